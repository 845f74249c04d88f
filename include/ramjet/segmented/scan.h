// Running totals within each segment. segmented.h says what segments and offsets are.
#pragma once

#include <ramjet/detail/algorithm/segment_offsets.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail::inline RAMJET_DETAIL_ABI {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Kind, class Input, class Offsets, class Output, class Init, class Op>
RAMJET_HOST_DEVICE void scan_segments(const policy<D>& exec, Kind kind, Input in, Offsets first, Offsets last,
                                      Output out, Init init, Op op) {
  if (const index_t segments = detail::checked_segments<Input, Output>(exec, first, last))
    primitive::segmented_scan(exec, kind, in, first, segments, out, init, op);
}

}  // namespace detail::inline RAMJET_DETAIL_ABI

RAMJET_DETAIL_ALGORITHM(segmented_inclusive_scan, 4, none)
RAMJET_DETAIL_ALGORITHM(segmented_exclusive_scan, 4, none)

inline namespace RAMJET_DETAIL_ABI {

/// `inclusive_scan` of each segment. The result for `first[i]` goes to `out[i]`, and `out` may be `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class Op>
RAMJET_HOST_DEVICE void segmented_inclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out, Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output>>(
      RAMJET_DETAIL_NAMED(segmented_inclusive_scan, exec, first, offsets_first, offsets_last, out, op));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::scan_segments(exec, detail::inclusive{}, first, offsets_first, offsets_last, out, detail::without_init{},
                          op);
  }
}

/// `segmented_inclusive_scan` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output>
RAMJET_HOST_DEVICE void segmented_inclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_inclusive_scan, exec, first, offsets_first, offsets_last, out));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::segmented_inclusive_scan(exec, first, offsets_first, offsets_last, out, detail::default_sum<Input>{});
  }
}

/// `exclusive_scan` of each segment, each from `init`. The result for `first[i]` goes to `out[i]`, and `out` may be
/// `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class T, class Op>
RAMJET_HOST_DEVICE void segmented_exclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out, T init, Op op) {
  const auto call = detail::enter<detail::need::sums<D, Op, Input, Output, T>>(
      RAMJET_DETAIL_NAMED(segmented_exclusive_scan, exec, first, offsets_first, offsets_last, out, init, op));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::scan_segments(exec, detail::exclusive{}, first, offsets_first, offsets_last, out, init, op);
  }
}

/// `segmented_exclusive_scan` with sums.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output, class T>
RAMJET_HOST_DEVICE void segmented_exclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out, T init) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(segmented_exclusive_scan, exec, first, offsets_first, offsets_last, out, init));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::segmented_exclusive_scan(exec, first, offsets_first, offsets_last, out, init,
                                     detail::default_sum<Input, T>{});
  }
}

/// `segmented_exclusive_scan` with sums from zero.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Offsets, class Output>
RAMJET_HOST_DEVICE void segmented_exclusive_scan(const detail::policy<D>& exec, Input first, Offsets offsets_first,
                                                 Offsets offsets_last, Output out) {
  const auto call = detail::enter<detail::need::sums<D, detail::default_sum<Input>, Input, Output>>(
      RAMJET_DETAIL_NAMED(segmented_exclusive_scan, exec, first, offsets_first, offsets_last, out));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    detail::scan_segments(exec, detail::exclusive{}, first, offsets_first, offsets_last, out, detail::zero_of<Input>(),
                          detail::default_sum<Input>{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
