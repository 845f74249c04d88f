#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/algorithm/early_steps.h>
#include <ramjet/detail/iterator/moving.h>
#include <ramjet/detail/primitive/temporary.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

inline namespace RAMJET_DETAIL_ABI {

/// Moves the `n` items at position `from` to position `to`. The two ranges may overlap.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE void slide(const policy<D>& exec, Iterator first, index_t from, index_t to, index_t n) {
  constexpr index_t most_pieces = 8;  // each is a launch or a fork
  const index_t gap = from < to ? to - from : from - to;
  if (gap == 0 || n == 0) return;
  const auto source = detail::moving<D>(ramjet::next(first, from));
  const Iterator target = ramjet::next(first, to);
  if (n / most_pieces > gap) {
    temporary<value_t<Iterator>, D> spare(exec, n);
    primitive::copy(detail::for_early_steps(exec), source, ramjet::next(source, n), spare.output());
    spare.hold(n);
    const auto back = detail::moving<D>(spare.begin());
    primitive::copy(exec, back, back + n, target);
    return;
  }
  // A piece that is no longer than the gap does not overlap its target, which the piece before it has just left.
  for (index_t done = 0; done < n; done += gap) {
    const index_t count = detail::min(gap, n - done), start = to < from ? done : n - done - count;
    const auto piece = ramjet::next(source, start);
    if (done + count < n) {
      primitive::copy(detail::for_early_steps(exec), piece, ramjet::next(piece, count), ramjet::next(target, start));
    } else {
      primitive::copy(exec, piece, ramjet::next(piece, count), ramjet::next(target, start));
    }
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace detail

RAMJET_DETAIL_ALGORITHM(shift_left, 2, none)
RAMJET_DETAIL_ALGORITHM(shift_right, 2, none)

inline namespace RAMJET_DETAIL_ABI {

/// Moves each item of [first, last) `n` places towards the front, and drops the first `n`. Returns the end of those
/// that are left. The items after it have unspecified values.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE Iterator shift_left(const detail::policy<D>& exec, Iterator first, Iterator last,
                                       detail::index_t n) {
  const auto call = detail::enter<detail::need::swaps<Iterator>>(RAMJET_DETAIL_NAMED(shift_left, exec, first, last, n));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const detail::index_t size = detail::length(first, last), gone = detail::min(detail::checked_count(n), size);
    detail::slide(exec, first, gone, 0, size - gone);
    return ramjet::next(first, size - gone);
  }
}

/// Moves each item `n` places towards the end, and drops the last `n`. Returns the start of those that are left. The
/// items before it have unspecified values.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE Iterator shift_right(const detail::policy<D>& exec, Iterator first, Iterator last,
                                        detail::index_t n) {
  const auto call =
      detail::enter<detail::need::swaps<Iterator>>(RAMJET_DETAIL_NAMED(shift_right, exec, first, last, n));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const detail::index_t size = detail::length(first, last), gone = detail::min(detail::checked_count(n), size);
    detail::slide(exec, first, 0, gone, size - gone);
    return ramjet::next(first, gone);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
