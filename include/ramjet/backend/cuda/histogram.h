// Each block counts in shared memory, and then adds what it has to the totals. It has counters for all the bins if they
// fit, and otherwise for those that it meets first.
#pragma once

#include <ramjet/backend/cuda/elementwise.h>
#include <ramjet/core/bins.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Calls `tally(bin number)` for the block's items, with whole warps: a lane that has no item passes `no_bin`.
template <class Input, class Tally>
__device__ void for_each_bin(const Input& in, index_t n, Tally tally) {
  using batch = typename plan<Input>::type;
  const index_t warp = index_t{block_index()} * block_warps + warp_index();
  const index_t warps = index_t{block_count()} * block_warps, whole = n - n % batch::items;
#pragma unroll 1
  for (index_t first = warp * batch::items; first < whole; first += warps * batch::items) {
    auto items = gpu::fetch<batch, true>(in, first + lane_index() * batch::width);
    std::uint64_t bins[batch::rows * batch::width];  // no load may move past an atomic, so all of them go first
#pragma unroll
    for (int i = 0; i < batch::rows * batch::width; ++i)
      bins[i] = detail::bin_number(items(i / batch::width, i % batch::width));
#pragma unroll
    for (const std::uint64_t bin : bins) tally(bin);
  }
#pragma unroll 1
  for (index_t first = whole + (warps - 1 - warp) * warp_size; first < n; first += warps * warp_size)
    tally(first + lane_index() < n ? detail::bin_number(gpu::read(in, first + lane_index())) : no_bin);
}

/// Keeps 2^`spread` counters for each bin, so that the lanes of a warp use different banks.
template <class Input, class Total>
__global__ void __launch_bounds__(block_size)
    few_bins_kernel(Input in, index_t n, Total* totals, unsigned bins, int spread) {
  extern __shared__ unsigned ramjet_bin_counters[];
  unsigned* const counters = ramjet_bin_counters;
  const unsigned copies = 1U << spread;
  for (unsigned i = threadIdx.x; i < bins * copies; i += block_size) counters[i] = 0;
  __syncthreads();
  unsigned* const mine = counters + (threadIdx.x & (copies - 1));
  gpu::for_each_bin(in, n, [=](std::uint64_t bin) {
    if (bin < bins) atomicAdd(mine + static_cast<unsigned>(bin) * copies, 1U);
  });
  __syncthreads();
  for (unsigned bin = threadIdx.x; bin < bins; bin += block_size) {
    Total count = 0;
    for (unsigned copy = 0; copy < copies; ++copy) count += counters[bin * copies + ((bin + copy) & (copies - 1))];
    if (block_count() == 1) {
      totals[bin] = count;
    } else if (count > 0) {
      atomicAdd(totals + bin, count);
    }
  }
}

/// Atomics on one total would queue. So neighbours in a warp that share a bin add to it once, and the first bin that
/// falls on a slot of the block's table keeps that slot, which a popular bin is likely to be.
template <class Input, class Total>
__global__ void __launch_bounds__(block_size) many_bins_kernel(Input in, index_t n, Total* totals, std::uint64_t bins) {
  constexpr int slot_bits = 11, slots = 1 << slot_bits;
  __shared__ unsigned long long owners[slots];
  __shared__ unsigned counters[slots];
  for (int slot = thread_index(); slot < slots; slot += block_size) {
    owners[slot] = no_bin;
    counters[slot] = 0;
  }
  __syncthreads();
  gpu::for_each_bin(in, n, [&](std::uint64_t bin) {
    const bool leads = __shfl_up_sync(all_lanes, bin, 1) != bin || lane_index() == 0;
    const unsigned later_leaders = __ballot_sync(all_lanes, leads) >> lane_index() >> 1;
    if (!leads || bin >= bins) return;
    const auto run =
        static_cast<unsigned>(later_leaders ? __ffs(static_cast<int>(later_leaders)) : warp_size - lane_index());
    const unsigned slot = static_cast<unsigned>(bin) * 0x9e3779b9U >> (32 - slot_bits);
    unsigned long long owner = *static_cast<volatile unsigned long long*>(owners + slot);
    if (owner == no_bin) owner = atomicCAS(owners + slot, no_bin, bin);
    if (owner == no_bin || owner == bin) {
      atomicAdd(counters + slot, run);
    } else {
      atomicAdd(totals + bin, Total{run});
    }
  });
  __syncthreads();
  for (int slot = thread_index(); slot < slots; slot += block_size) {
    if (counters[slot] > 0) atomicAdd(totals + owners[slot], Total{counters[slot]});
  }
}

inline int device_attribute(cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, current_device()), "cudaDeviceGetAttribute");
  return value;
}

/// How many blocks should share `n` items: no more than run at once, unless a 32-bit counter could overflow.
inline index_t counting_blocks(const void* kernel, std::size_t shared_bytes, index_t n, index_t fewest_items) {
  if (n < 2 * fewest_items) return 1;
  int each = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, block_size, shared_bytes), "the occupancy query");
  const index_t resident = index_t{each} * gpu::device_attribute(cudaDevAttrMultiProcessorCount);
  return detail::greatest(detail::least(n / fewest_items, resident), n / INT32_MAX + 1);
}

/// `Total` is an unsigned type that has atomics.
template <class Input, class Total>
void enqueue_histogram(const context& call, const Input& in, index_t n, Total* totals, index_t bins) {
  constexpr index_t fewest_items = 4096;
  constexpr std::size_t usual_bytes = 48 << 10, spread_bytes = 32 << 10;
  const auto count = static_cast<std::size_t>(bins);
  const auto few = &few_bins_kernel<Input, Total>;
  const auto many = &many_bins_kernel<Input, Total>;
  const int most_bytes = gpu::device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  if (bins > most_bytes / 4) {
    call.clear(totals, count * sizeof(Total));
    return gpu::launch(many, call, gpu::counting_blocks(reinterpret_cast<const void*>(many), 0, n, fewest_items), 0, in,
                       n, totals, count);
  }
  int spread = 0;
  while (1 << spread < warp_size && 8 * count << spread <= spread_bytes) ++spread;
  const std::size_t bytes = 4 * count << spread;
  const auto* kernel = reinterpret_cast<const void*>(few);
  if (bytes > usual_bytes)
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most_bytes),
          "cudaFuncSetAttribute");
  const index_t blocks = gpu::counting_blocks(kernel, bytes, n, fewest_items);
  if (blocks > 1) call.clear(totals, count * sizeof(Total));
  gpu::launch(few, call, blocks, bytes, in, n, totals, static_cast<unsigned>(bins), spread);
}

template <class D, class Input, class Counts>
void histogram(const policy<D>& exec, Input first, Input last, Counts counts, index_t bins) {
  using T = value_t<Counts>;
  const index_t n = detail::length(first, last);
  const auto out = gpu::lower(counts);
  context call(exec);
  if constexpr (is_contiguous_iterator_v<Counts> && std::is_integral_v<T> &&
                requires { requires sizeof(T) == 4 || sizeof(T) == 8; }) {
    using total = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
    gpu::enqueue_histogram(call, gpu::lower(first), n, reinterpret_cast<total*>(out), bins);
  } else {
    const scratch<index_t, D> totals(exec, bins);
    gpu::enqueue_histogram(call, gpu::lower(first), n, reinterpret_cast<unsigned long long*>(totals.data()), bins);
    gpu::enqueue_elementwise(call, totals.data(), bins, out);
  }
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
