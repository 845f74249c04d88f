// Run-length encoding on CUB.
#pragma once

#include <ramjet/detail/common/counts.h>
#include <ramjet/detail/cuda/cub/arguments.h>

#include <cub/device/device_run_length_encode.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

template <std::same_as<run_length> Job, class Input, class ValuesOut, class CountsOut, compares_exactly<Input> Equal>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Input& in, index_t n, const ValuesOut& values_out,
                    const CountsOut& counts_out, const Equal& /*equal*/, index_t* runs_out) {
  using T = value_t<Input>;
  if (n > detail::min<index_t>(INT32_MAX, count_limit<CountsOut>)) return false;  // so no count overflows
  by_cub::run(call, "cub::DeviceRunLengthEncode", [&](void* memory, std::size_t& bytes) {
    return CUB_NS_QUALIFIER::DeviceRunLengthEncode::Encode(
        memory, bytes, by_cub::as_input<T>(in), by_cub::as_output<T>(values_out), by_cub::as_output<int>(counts_out),
        runs_out, static_cast<int>(n), call.stream());
  });
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
