// Histograms on CUB.
#pragma once

#include <ramjet/detail/common/bins.h>
#include <ramjet/detail/cuda/cub/arguments.h>

#include <cub/device/device_histogram.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

/// An item's bin, or -1, which CUB skips. It is a `float`, since CUB would bin an integer with a 64-bit division.
struct bin_or_none {
  using only_reads = void;
  using visible_result = void;
  int bins;

  template <class Number>
  __device__ float operator()(const Number& number) const {
    const std::uint64_t bin = detail::bin_number(number);
    return bin < static_cast<std::uint64_t>(bins) ? static_cast<float>(static_cast<int>(bin)) : -1.0F;
  }
};

template <std::same_as<histogram> Job, class Input, class Total>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Input& in, index_t n, Total* totals, index_t bins) {
  if (n == 0 || n > INT32_MAX || bins == 0 || bins > tuning::cub_histogram_bins) return false;
  const auto last = static_cast<int>(bins);
  by_cub::run(call, "cub::DeviceHistogram", [&](void* memory, std::size_t& bytes) {
    return CUB_NS_QUALIFIER::DeviceHistogram::HistogramEven(memory, bytes, detail::map(bin_or_none{last}, in), totals,
                                                            last + 1, 0.0F, static_cast<float>(last),
                                                            static_cast<int>(n), call.stream());
  });
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
