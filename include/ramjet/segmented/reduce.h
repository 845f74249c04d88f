// A total for each segment. segmented.h says what segments and offsets are.
#pragma once

#include <ramjet/detail/algorithm/segment_offsets.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(segmented_reduce, 4, none)

inline namespace RAMJET_DETAIL_ABI {

/// Writes, for each segment, `init` combined with its items. `op` must be associative but need not commute. Totals have
/// the type that they have in `exclusive_scan`. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class T, class Op>
RAMJET_HOST_DEVICE Output segmented_reduce(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                           Offsets offsets_last, Output out, T init, Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output, T>>(
      RAMJET_DETAIL_NAMED(segmented_reduce, exec, first, offsets_first, offsets_last, out, init, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const detail::index_t segments = detail::checked_segments<Input, Output>(exec, offsets_first, offsets_last);
    if (segments > 0) detail::primitive::segmented_reduce(exec, first, offsets_first, segments, out, init, op);
    return ramjet::next(out, segments);
  }
}

/// `segmented_reduce` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class T>
RAMJET_HOST_DEVICE Output segmented_reduce(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                           Offsets offsets_last, Output out, T init) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_reduce, exec, first, offsets_first, offsets_last, out, init));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::segmented_reduce(exec, first, offsets_first, offsets_last, out, init,
                                    detail::default_to<plus, T, Input>{});
  }
}

/// `segmented_reduce` with sums from zero.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output>
RAMJET_HOST_DEVICE Output segmented_reduce(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                           Offsets offsets_last, Output out) {
  const auto call = detail::enter<detail::need::output<Output>>(
      RAMJET_DETAIL_NAMED(segmented_reduce, exec, first, offsets_first, offsets_last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    detail::require_visible_values<Input>();
    return ramjet::segmented_reduce(exec, first, offsets_first, offsets_last, out, detail::value_t<Input>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
