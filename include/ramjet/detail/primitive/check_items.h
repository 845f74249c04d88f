// The checks of RAMJET_CHECKED that read the items. They wait, so async calls and graphs go without them.
#pragma once

#include <ramjet/detail/primitive/check_bounds.h>

#ifdef RAMJET_CHECKED
#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/common/search.h>
#include <ramjet/detail/functional/by_first.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/functional/init.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/counting_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::check::inline RAMJET_DETAIL_ABI {

// Indices, offsets and counts

struct is_within {
  index_t low, high;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Index>
  RAMJET_HOST_DEVICE bool operator()(const Index& index, bool is_used = true) const {
    return is_used && low <= static_cast<index_t>(index) && static_cast<index_t>(index) < high;
  }
};

struct is_no_segment {
  RAMJET_HOST_DEVICE bool operator()(index_t begin, index_t end) const { return begin < 0 || end < begin; }
};

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Offsets>
RAMJET_HOST_DEVICE void offsets(const policy<D>& exec, Offsets first, index_t segments) {
  check::within(exec, segments + 1, first);
  check::reject_at(check::first_wrong(exec, segments, is_no_segment{}, first, ramjet::next(first)), first,
                   "`offsets_first`", "is negative or decreases", "Make offsets from sizes with exclusive_scan.");
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Counts>
RAMJET_HOST_DEVICE void counts(const policy<D>& exec, Counts first, index_t n) {
  check::reject_at(check::first_wrong(exec, n, is_within{INT64_MIN, 0}, first), first, "`counts_first`",
                   "has a negative count", "A count of 0 skips a value.");
}

/// The `n` indices of a gather from `array` or a scatter to it, where `used` is true. None may be negative, leave the
/// array, or reach the `n` items on the other side.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Indices, class Array, class Items, class... Used>
RAMJET_HOST_DEVICE void indices(const policy<D>& exec, Indices first, index_t n, [[maybe_unused]] Array array,
                                [[maybe_unused]] Items items, Used... used) {
  check::within(exec, n, used...);
  check::within(exec, n, first);
  check::reject_at(check::first_wrong(exec, n, is_within{INT64_MIN, 0}, first, used...), first, "the map",
                   "has a negative index", "To skip an item, use gather_if or scatter_if.");
  if constexpr (has_category<Array> && sizeof...(Used) > 0)  // without flags, the copy that follows checks this
    check::within_where(exec, n, used..., detail::map(element_at<Array>{array}, first), items);
#ifndef __CUDA_ARCH__
  for (const strand& indexed : check::strands_of(array, true)) {
    for (const strand& other : check::strands_of(items, true)) {
      if (indexed.step != 1 || other.step == 0 || other.high(n) <= indexed.base) continue;
      const is_within shared{(other.low(n) - indexed.base) / indexed.item_bytes,
                             detail::ceil_div<index_t>(other.high(n) - indexed.base, indexed.item_bytes)};
      check::reject_at(check::first_wrong(exec, n, shared, first, used...), first, "the map",
                       "has an index at which the input and the output overlap", "Use separate memory.");
    }
  }
#endif
}

/// The indices of a gather from a range, which knows its `size`.
template <class D, class Indices>
void indices_below(const policy<D>& exec, Indices first, Indices last, index_t size) {
  check::as_long(exec, first, last);
  check::reject_at(check::first_wrong(exec, check::known_length(first, last), is_within{size, unbounded}, first), first,
                   "`indices`", "has an index past the end of `source`", "Check the indices and its length.");
}

// Order

template <class Compare, class Iterator>
struct key_of : std::type_identity<value_t<Iterator>> {
  using order = Compare;
};
template <class Compare, class Rows>
struct key_of<by_first<Compare>, Rows> : tuple_element<0, value_t<Rows>> {
  using order = Compare;
};

template <class Compare, class Key>
concept orders_numbers = std::is_arithmetic_v<Key> && (ranks_keys<Compare> || is_converting_order<Compare>);

/// Whether the comparison can check the order within one range. Written for two different types, it need not accept two
/// keys of one type, or order them the same way.
template <class A, class B>
concept comparable_alone =
    std::is_same_v<typename A::type, typename B::type> ||
    (std::is_arithmetic_v<typename B::type> && orders_numbers<typename A::order, typename A::type>);

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Compare>
RAMJET_HOST_DEVICE index_t first_descent(const policy<D>& exec, Iterator first, index_t n, Compare less) {
  return n < 2 ? -1 : check::first_wrong(exec, n - 1, less, ramjet::next(first), first);
}

/// The inputs of a merge or a set operation, which writes at least `written` items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class A, class B, class Output, class Compare>
RAMJET_HOST_DEVICE void merge([[maybe_unused]] const policy<D>& exec, A a, A a_last, B b, B b_last, Output out,
                              [[maybe_unused]] Compare less, bool writes_all) {
  const index_t size_a = check::known_length(a, a_last), size_b = check::known_length(b, b_last);
  check::within(exec, size_a, a);
  check::within(exec, size_b, b);
  check::within(exec, writes_all ? size_a + size_b : 0, out);
  check::apart(writes_all ? size_a + size_b : 1, out, a, a_last);
  check::apart(writes_all ? size_a + size_b : 1, out, b, b_last);
  if constexpr (std::is_same_v<A, B> ||
                (visible_values<A> && visible_values<B> && comparable_alone<key_of<Compare, A>, key_of<Compare, B>>)) {
    const char* remedy = "Sort it with the same comparison.";
    check::reject_at(check::first_descent(exec, a, size_a, less), a, "the first range", "is out of order", remedy);
    check::reject_at(check::first_descent(exec, b, size_b, less), b, "the second range", "is out of order", remedy);
  }
}

/// Whether a pair of adjacent items shows that the range is not partitioned by some sought value. It makes only
/// comparisons that the search itself could make.
template <class Searcher, class Values>
struct misleads {
  using rebuilt_self = misleads;
  Searcher searcher;
  Values values;
  index_t from, pairs, stride;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return misleads<decltype(lower.function(searcher)), decltype(lower.iterator(values))>{
        lower.function(searcher), lower.iterator(values), from, pairs, stride};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE bool operator()(index_t k) const {
    auto&& value = detail::deref(values, k / pairs * stride);
    return (Searcher::what != sought::upper_bound && at<(Searcher::what == sought::upper_bound)>(k, value)) ||
           (Searcher::what != sought::lower_bound && at<(Searcher::what != sought::lower_bound)>(k, value));
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <bool Upper, class T>
  RAMJET_HOST_DEVICE bool at(index_t k, T& value) const {
    const index_t i = from + k % pairs;
    return !searcher.template lies_before<Upper>(detail::deref(searcher.first, i), value) &&
           searcher.template lies_before<Upper>(detail::deref(searcher.first, i + 1), value);
  }
};

/// A search needs its range to be partitioned by each of `count` values, not sorted. Trying every value could be slow,
/// so this tries a sample. For numbers it also tries every value at the range's first descent.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, sought What, class Iterator, class Compare, class Values>
RAMJET_HOST_DEVICE void partitioned([[maybe_unused]] const policy<D>& exec,
                                    [[maybe_unused]] const searcher<What, Iterator, Compare>& search,
                                    [[maybe_unused]] Values values, [[maybe_unused]] index_t count) {
  if constexpr (random_access<Iterator> && random_access<Values>) {
    if (device_pass || search.n < 2 || count == 0) return;  // in a kernel, each thread would read the whole range
#ifndef __CUDA_ARCH__
    if (search.n > (1 << 24) && check::strands_of(search.first).empty()) return;  // a computed range can be vast
#endif
    check::within(exec, search.n, search.first);
    const auto try_pairs = [&](index_t from, index_t pairs, index_t stride) {
      const misleads<searcher<What, Iterator, Compare>, Values> test{search, values, from, pairs, stride};
      const index_t k = check::first_wrong(exec, pairs * detail::ceil_div(count, stride), test, index_iterator(0));
      check::reject_at(k < 0 ? k : from + k % pairs, search.first, "the range", "is out of order",
                       "Sort it with the same comparison.");
    };
    if constexpr (visible_values<Iterator> && orders_numbers<Compare, value_t<Iterator>>) {
      if (const index_t descent = count > 1 ? check::first_descent(exec, search.first, search.n, search.less) : -1;
          descent >= 0)
        try_pairs(descent, 1, 1);
    }
    try_pairs(0, search.n - 1, detail::ceil_div(count, detail::max<index_t>(8, (1 << 20) / search.n)));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Searcher, class T>
RAMJET_HOST_DEVICE void partitioned(const policy<D>& exec, const Searcher& search, const T& value) {
  if constexpr (on_cuda<D> || holds_tagged_proxy<T>) {
    check::partitioned(exec, search, constant_iterator<stored_t<T>>(detail::convert<stored_t<T>>(value)), 1);
  } else {
    check::partitioned(exec, search, __builtin_addressof(value), 1);
  }
}

// Totals

template <class T, class Item>
concept narrows =
    std::is_arithmetic_v<Item> &&
    (std::is_integral_v<T> == std::is_integral_v<Item> ? sizeof(T) < sizeof(Item) : std::is_integral_v<T>);

/// Answers on the device, which alone may know the items' type.
template <class T, class Input>
struct narrows_items {
  RAMJET_HOST_DEVICE bool operator()(index_t /*position*/) const { return narrows<T, value_t<Input>>; }
};

/// Rejects an `init` that is narrower than the items. A `bool` passes: it is taken to ask whether any item is true.
template <class Init, class Input, class D>
RAMJET_HOST_DEVICE void init([[maybe_unused]] const policy<D>& exec) {
  using T = std::remove_cvref_t<Init>;
  if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
    bool is_narrow = narrows<T, value_t<Input>>;
    if constexpr (!visible_values<Input>)
      is_narrow = check::first_wrong(exec, 1, narrows_items<T, Input>{}, index_iterator(0)) == 0;
    if (is_narrow)
      detail::fail<std::invalid_argument>(
          "`init` has a narrower type than the items, and so would the total. Give it their type, as in 0LL or 0.0.");
  }
}

}  // namespace ramjet::detail::check::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
#endif
