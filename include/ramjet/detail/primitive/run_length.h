#pragma once

#include <ramjet/detail/common/counts.h>
#include <ramjet/detail/primitive/reduce_by_key.h>
#include <ramjet/functional.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/run_length.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/run_length.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// `reduce_by_key` of ones, for which the GPU has a quicker kernel if the host knows the length.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class ValuesOut, class CountsOut, class Equal>
RAMJET_HOST_DEVICE result_t<D, pair<ValuesOut, CountsOut>> run_length_encode(const policy<D>& exec, Input first,
                                                                             Input last, ValuesOut values_out,
                                                                             CountsOut counts_out, Equal equal) {
  RAMJET_DETAIL_CHECK(starts_apart(values_out, first, last));
  RAMJET_DETAIL_CHECK(starts_apart(counts_out, first, last));
  [[maybe_unused]] const constant_iterator<index_t> ones(1);
  if constexpr (on_cuda<D> && !is_deferred<D>) {
    RAMJET_DETAIL_CHECK(room_for_runs(exec, first, last, equal, values_out, counts_out));
    RAMJET_DETAIL_LAUNCH(exec, gpu::run_length_encode(exec, first, last, values_out, counts_out, equal));
    if constexpr (device_pass)
      return primitive::run_length_encode(cpp::tag{}, first, last, values_out, counts_out, equal);
    __builtin_unreachable();
  } else if constexpr (count_limit<CountsOut> < INT64_MAX) {
    const auto checked = ramjet::make_transform_output_iterator(counts_out, check_count<count_limit<CountsOut>>{});
    const auto ends = primitive::reduce_by_key(exec, first, last, ones, values_out, checked, equal, plus<index_t>{});
    return {ends.first, ends.second.base()};
  } else {
    return primitive::reduce_by_key(exec, first, last, ones, values_out, counts_out, equal, plus<index_t>{});
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
