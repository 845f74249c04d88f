// Finds a pattern in a text, both of which are ranges of any items.
//
// Trying every position takes as many comparisons as text and pattern have items multiplied, if both repeat themselves.
// So where `==` allows it, a long pattern is looked for by its first few items. If the first such place is no match,
// the rest of the text is cut into stretches, and Knuth, Morris and Pratt's linear search runs on each.
#pragma once

#include <ramjet/detail/memory/scratch.h>
#include <ramjet/detail/primitive/elementwise.h>
#include <ramjet/detail/primitive/find_first.h>
#include <ramjet/detail/primitive/reduce.h>
#include <ramjet/functional.h>
#include <ramjet/iterator/counting_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// A text, a pattern of `size` items, and the comparison of the two. `Step::at` says what it yields for a position.
template <class Step, class Text, class Pattern, class Equal>
struct substring_step {
  using rebuilt_self = substring_step;
  using only_reads = void;
  using visible_result = void;
  Step step;
  Text text;
  Pattern pattern;
  index_t size;
  mutable Equal equal;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    auto new_text = lower.iterator(text);
    auto new_pattern = lower.iterator(pattern);
    auto new_equal = lower.function(equal);
    return substring_step<Step, decltype(new_text), decltype(new_pattern), decltype(new_equal)>{
        step, new_text, new_pattern, size, new_equal};
  }

  /// Whether `item` equals item `j` of the pattern.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE bool same(Item&& item, index_t j) const {
    auto&& wanted = detail::deref(pattern, j);
    return static_cast<bool>(detail::invoke(equal, item, wanted));
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class... Items>
  RAMJET_HOST_DEVICE typename Step::result operator()(index_t i, Items&&... items) const {
    return step.at(*this, i, items...);
  }
};

/// Whether the pattern starts at a position. The item under its end is tried first, since that often ends a repetition.
/// That item is an argument, so that a kernel loads it in batches.
struct starts_here {
  using result = bool;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Search, class Item>
  RAMJET_HOST_DEVICE bool at(const Search& search, index_t start, Item& last_item) const {
    const index_t last = search.size - 1;
    if (!search.same(last_item, last)) return false;
    index_t j = 0;
    while (j < last && search.same(detail::deref(search.text, start + j), j)) ++j;
    return j == last;
  }
};

/// Whether an item of the text differs from item `j` of the pattern.
struct differs_here {
  using result = bool;

  template <class Search, class Item>
  RAMJET_HOST_DEVICE bool at(const Search& search, index_t j, Item& item) const {
    return !search.same(item, j);
  }
};

/// `lengths[j]` is the length of the longest proper prefix of the pattern that ends with its item `j`.
struct prefix_table {
  using result = void;
  index_t* lengths;

  /// How much of the pattern matches after `item`, if `matched` items did before it.
  template <class Search, class Item>
  RAMJET_HOST_DEVICE index_t extend(const Search& search, index_t matched, Item&& item) const {
    while (!search.same(item, matched)) {
      if (matched == 0) return 0;
      matched = lengths[matched - 1];
    }
    return matched + 1;
  }

  /// Fills the whole table.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Search>
  RAMJET_HOST_DEVICE void at(const Search& search, index_t /*only*/) const {
    index_t matched = lengths[0] = 0;
    for (index_t j = 1; j < search.size; ++j)
      matched = lengths[j] = extend(search, matched, detail::deref(search.pattern, j));
  }
};

/// The first match that starts in a stretch of `length` positions after `from`, or else `n`, the text's length.
struct first_in_stretch {
  using result = index_t;
  prefix_table table;
  index_t from, length, n;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Search>
  RAMJET_HOST_DEVICE index_t at(const Search& search, index_t stretch) const {
    const index_t start = from + stretch * length, end = detail::min(start + length, n);
    for (index_t i = start, matched = 0; i < n && i - matched < end; ++i) {
      matched = table.extend(search, matched, detail::deref(search.text, i));
      if (matched == search.size) return i + 1 - matched;
    }
    return n;
  }
};

/// The linear search compares the pattern with itself, and relies on the comparison being an equivalence.
template <class Equal, class A, class B>
concept is_equivalence =
    visible_values<A> && visible_values<B> &&
    (std::is_same_v<value_t<A>, value_t<B>> || (integer_number<value_t<A>> && integer_number<value_t<B>>)) &&
    (stands_for<Equal, ramjet::equal_to<>> || std::is_same_v<Equal, ramjet::equal_to<value_t<A>>> ||
     std::is_same_v<Equal, std::equal_to<>> || std::is_same_v<Equal, std::equal_to<value_t<A>>>);

inline namespace RAMJET_DETAIL_ABI {

/// The position of the first match of `size` items in a text of `n`, or else `n`. `size` is from 1 to `n`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Text, class Pattern, class Equal>
RAMJET_HOST_DEVICE index_t find_substring(const policy<D>& exec, Text text, index_t n, Pattern pattern, index_t size,
                                          Equal equal) {
  constexpr index_t short_pattern = 32, shortest_stretch = 128;
  const auto steps = [&]<class Step>(Step step, index_t items, auto... sources) {
    return detail::map(substring_step<Step, Text, Pattern, Equal>{step, text, pattern, items, equal}, index_iterator(0),
                       sources...);
  };
  const auto first_true = [&](auto flags, index_t count) {
    return primitive::find_first(exec, flags, flags + count) - flags;
  };

  const index_t starts = n - size + 1;
  const index_t tried = is_equivalence<Equal, Text, Pattern> ? detail::min(size, short_pattern) : size;
  const index_t found = first_true(steps(starts_here{}, tried, ramjet::next(text, tried - 1)), starts);
  if (found == starts) return n;
  if constexpr (is_equivalence<Equal, Text, Pattern>) {
    if (tried < size && first_true(steps(differs_here{}, size, ramjet::next(text, found)), size) < size) {
      const scratch<index_t, D> lengths(exec, size);
      const auto table = steps(prefix_table{lengths.data()}, size);
      primitive::evaluate(exec, table, table + 1);
      const index_t length = detail::max(size, shortest_stretch);
      const auto matches = steps(first_in_stretch{{lengths.data()}, found, length, n}, size);
      return primitive::reduce(exec, matches, matches + detail::ceil_div(starts - found, length), n,
                               minimum<index_t>{});
    }
  }
  return found;
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
