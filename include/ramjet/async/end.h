#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/algorithm/declare.h>

namespace ramjet {
namespace detail::exposed {

/// `capacity - *count` items before `limit`.
template <class Iterator, class Count>
struct device_end {
  Iterator limit;
  Count count;
  index_t capacity;

  /// The same end in another range, where `limit` corresponds to `other_limit`.
  template <class Other>
  device_end<Other, Count> moved_to(const Other& other_limit) const {
    return {other_limit, count, capacity};
  }
};

}  // namespace detail::exposed

namespace async {

/// The end of the `*count` items from `first`, where `count` points to an integer in device or pinned memory. A call
/// that gets it as `last` reads the count when it runs, clamps it to [0, capacity], and touches no item past that.
template <class Iterator, class Count>
detail::device_end<Iterator, Count> end(Iterator first, Count count, std::int64_t capacity) {
  static_assert(std::is_integral_v<detail::value_t<Count>>,
                "ramjet: async::end takes a pointer to an integer count. For a count that the host knows, pass "
                "first + count.");
  const detail::named_call named("async::end");
  return {ramjet::next(first, detail::checked_count(capacity)), count, capacity};
}

}  // namespace async
}  // namespace ramjet
