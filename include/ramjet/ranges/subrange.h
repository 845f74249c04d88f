// A pair of iterators, which is what every view comes down to unless it has a filter.
#pragma once

#include <ramjet/advance.h>
#include <ramjet/distance.h>

#include <cuda/std/span>
#include <ranges>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace ranges {

/// The items [first, last). With `std::unreachable_sentinel_t` for `Sentinel`, they never end.
template <class Iterator, class Sentinel = Iterator>
struct subrange {
  Iterator first;  ///< Where the items begin.
  Sentinel last;   ///< Where they end.

  subrange() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE subrange(Iterator begin, Sentinel end) : first(begin), last(end) {}

  /// Returns `first`.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Iterator begin() const { return first; }
  /// Returns `last`.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Sentinel end() const { return last; }
  /// Whether there are no items.
  RAMJET_HOST_DEVICE bool empty() const { return first == last; }
  /// The number of items.
  RAMJET_HOST_DEVICE std::size_t size() const
    requires(std::is_same_v<Iterator, Sentinel> && detail::random_access<Iterator>)
  {
    return static_cast<std::size_t>(last - first);
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE detail::reference_t<Iterator> operator[](detail::index_t i) const {
    return *ramjet::next(first, i);
  }
};

}  // namespace ranges

namespace detail {

template <class R>
concept range = std::is_bounded_array_v<std::remove_reference_t<R>> || requires(R& items) {
  items.begin();
  items.end();
};

template <class R>
auto begin_of(R& items) -> decltype(items.begin()) {
  return items.begin();
}
template <class T, std::size_t N>
T* begin_of(T (&items)[N]) {
  return items;
}

template <class R>
using iterator_t = decltype(detail::begin_of(std::declval<R&>()));

template <class R>
concept endless = std::is_same_v<decltype(std::declval<R&>().end()), std::unreachable_sentinel_t>;

/// The range ends at an `async::end`.
template <class R>
concept ends_on_device = requires(R& items) { items.end().moved_to(items.end().limit); };

/// The items outlast the argument: it has a name, or is itself only a view of them.
template <class R>
concept borrowed = std::is_lvalue_reference_v<R> || std::ranges::enable_borrowed_range<std::remove_cvref_t<R>> ||
                   ::cuda::std::ranges::enable_borrowed_range<std::remove_cvref_t<R>>;

template <class... Ranges>
void require_borrowed() {
  static_assert((borrowed<Ranges> && ...),
                "ramjet: this view would outlive its container, which is a temporary. Give the container a name.");
}

template <class Iterator>
ranges::subrange<Iterator> counted_range(Iterator first, index_t n) {
  return {first, ramjet::next(first, n)};
}

/// Both ends of a range.
template <class R>
ranges::subrange<iterator_t<R>> ends_of(R& items) {
  static_assert(!endless<R>, "ramjet: this range never ends. Bound it with views::take, or zip it with one that does.");
  static_assert(
      !ends_on_device<R>,
      "ramjet: this needs the range's length, which is on the device. Use an async call, or apply async::take "
      "later in the pipeline.");
  if constexpr (std::is_array_v<R>) {
    return {items, items + std::extent_v<R>};
  } else if constexpr (std::is_same_v<decltype(items.end()), iterator_t<R>>) {
    return {items.begin(), items.end()};
  } else if constexpr (endless<R> || ends_on_device<R>) {
    return {items.begin(), items.begin()};
  } else {
    return detail::counted_range(items.begin(), std::ranges::distance(items));
  }
}

/// The number of items; the largest number there is if they never end.
template <class R>
index_t size_of(R& items) {
  if constexpr (endless<R>) {
    return INT64_MAX;
  } else {
    const auto [first, last] = detail::ends_of(items);
    return detail::length(first, last);
  }
}

}  // namespace detail
}  // namespace ramjet
RAMJET_DETAIL_END

template <class Iterator, class Sentinel>
inline constexpr bool std::ranges::enable_borrowed_range<ramjet::ranges::subrange<Iterator, Sentinel>> = true;
template <class Iterator, class Sentinel>
inline constexpr bool std::ranges::enable_view<ramjet::ranges::subrange<Iterator, Sentinel>> = true;
