#pragma once

#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/detail/iterator/row.h>
#include <ramjet/tuple.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// What a zip of `Iterators` does to their items.
template <class... Iterators>
struct zip_step {
  using mapped_value = tuple<value_t<Iterators>...>;

  template <bool ResultCopied, class...>
  static constexpr bool takes_copies = ResultCopied;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class... Items>
  RAMJET_HOST_DEVICE row<Items...> operator()(Items&&... items) const {
    return row<Items...>(static_cast<Items&&>(items)...);
  }
};

}  // namespace detail

template <class IteratorTuple>
class zip_iterator;

/// Walks several ranges in step, and yields a tuple of references to their items.
template <class... Iterators>
class zip_iterator<tuple<Iterators...>>
    : public iterator_facade<zip_iterator<tuple<Iterators...>>, tuple<detail::value_t<Iterators>...>,
                             detail::system_of<Iterators...>, detail::traversal_t<Iterators...>,
                             detail::row<decltype(*std::declval<Iterators&>())...>> {
 public:
  /// The iterators that are zipped.
  using iterator_tuple = tuple<Iterators...>;
  using reference = typename zip_iterator::iterator_facade::reference;
  static constexpr detail::visibility value_visibility =
      detail::worst_visibility(detail::value_visibility<Iterators>...);

  zip_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE zip_iterator(const iterator_tuple& iterators)
      : zip_iterator(iterators, std::index_sequence_for<Iterators...>{}) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE zip_iterator(const Iterators&... iterators)
    requires(sizeof...(Iterators) > 1)
      : parts_{{iterators}...} {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class... Others>
    requires(sizeof...(Others) == sizeof...(Iterators) && (std::is_convertible_v<Others, Iterators> && ...))
  RAMJET_HOST_DEVICE zip_iterator(const zip_iterator<tuple<Others...>>& other)
      : zip_iterator(iterator_tuple(other.get_iterator_tuple())) {}

  /// The iterators, at their present positions.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE iterator_tuple get_iterator_tuple() const {
    return parts_.apply([](const Iterators&... each) { return iterator_tuple(each...); });
  }

 private:
  template <class>
  friend class zip_iterator;
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = zip_iterator;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <std::size_t... I>
  RAMJET_HOST_DEVICE zip_iterator(const iterator_tuple& iterators, std::index_sequence<I...> /*indices*/)
      : parts_{{get<I>(iterators)}...} {}

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return parts_.apply([&](const Iterators&... each) { return lower.map(detail::zip_step<Iterators...>{}, each...); });
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference dereference() const {
    return parts_.apply([](Iterators&... each) { return reference(*each...); });
  }
  template <class Other>
  RAMJET_HOST_DEVICE bool equal(const zip_iterator<Other>& other) const {
    return detail::member<0>(parts_) == detail::member<0>(other.parts_);
  }
  template <class Other>
  RAMJET_HOST_DEVICE std::ptrdiff_t distance_to(const zip_iterator<Other>& other) const {
    return static_cast<std::ptrdiff_t>(detail::member<0>(other.parts_) - detail::member<0>(parts_));
  }
  RAMJET_HOST_DEVICE void increment() {
    parts_.apply([](Iterators&... each) { (static_cast<void>(++each), ...); });
  }
  RAMJET_HOST_DEVICE void decrement() {
    parts_.apply([](Iterators&... each) { (static_cast<void>(--each), ...); });
  }
  RAMJET_HOST_DEVICE void advance(std::ptrdiff_t n) {
    parts_.apply([n](Iterators&... each) { (ramjet::advance(each, n), ...); });
  }

  mutable detail::pack<Iterators...> parts_;
};

template <class... Iterators>
zip_iterator(tuple<Iterators...>) -> zip_iterator<tuple<Iterators...>>;
template <class First, class Second, class... Rest>
zip_iterator(First, Second, Rest...) -> zip_iterator<tuple<First, Second, Rest...>>;

/// Makes a `zip_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class... Iterators>
RAMJET_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(tuple<Iterators...> iterators,
                                                                       detail::yields_to_thrust auto...) {
  return iterators;
}

// Not one pack, which would tie with Thrust's function where lookup finds both.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class First, class... Rest>
RAMJET_HOST_DEVICE zip_iterator<tuple<First, Rest...>> make_zip_iterator(First first, Rest... rest) {
  return tuple<First, Rest...>(first, rest...);
}

}  // namespace ramjet
RAMJET_DETAIL_END
