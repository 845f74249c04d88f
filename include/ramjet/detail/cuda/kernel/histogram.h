// Each block counts in shared memory, and then adds what it has to the totals. It has counters for all the bins if they
// fit, and otherwise for those that it meets most.
#pragma once

#include <ramjet/detail/common/bins.h>
#include <ramjet/detail/common/counts.h>
#include <ramjet/detail/cuda/block/shared_memory.h>
#include <ramjet/detail/cuda/kernel/elementwise.h>
#include <ramjet/detail/cuda/thread/unroll.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Calls `tally(bin number)` for the block's items, with whole warps: a lane that has no item passes `no_bin`.
/// All its threads call `pause(rounds)` each time that they have done another batch.
template <class Input, class Tally, class Pause>
__device__ void for_each_bin(const Input& in, index_t n, Tally tally, Pause pause) {
  using batch = typename plan<Input>::type;
  constexpr index_t tile = batch::items * block_warps;
  const index_t whole = n - n % batch::items;
  unsigned rounds = 0;
#pragma unroll 1
  for (index_t start = block_index() * tile; start < whole; start += block_count() * tile) {
    if (rounds++ > 0) pause(rounds - 1);
    const index_t first = start + warp_index() * batch::items;
    if (first >= whole) break;
    auto items = gpu::fetch<batch, true>(in, first + lane_index() * batch::width);
    std::uint64_t bins[batch::rows * batch::width];  // no load may move past an atomic, so all of them go first
    gpu::for_each_in_batch<batch::rows, batch::width, Input>(
        [&](int row, int k) { bins[row * batch::width + k] = detail::bin_number(items(row, k)); });
#pragma unroll
    for (const std::uint64_t bin : bins) tally(bin);
  }
#pragma unroll 1
  for (index_t first = whole + warp_index() * warp_size; first < n && block_index() == block_count() - 1;
       first += block_size)
    tally(first + lane_index() < n ? detail::bin_number(gpu::read(in, first + lane_index())) : no_bin);
}

/// Keeps `copies` counters, a power of two, for each bin, so that the lanes of a warp use different banks. One more bin
/// takes the items that are skipped, which costs less than a branch.
template <class Input, class Total>
__global__ void __launch_bounds__(block_size)
    few_bins_kernel(Input in, index_t n, Total* totals, unsigned bins, unsigned copies) {
  extern __shared__ unsigned ramjet_bin_counters[];
  unsigned* const counters = ramjet_bin_counters;
  for (unsigned i = threadIdx.x; i < (bins + 1) * copies; i += block_size) counters[i] = 0;
  __syncthreads();
  auto* const mine = reinterpret_cast<char*>(counters + (threadIdx.x & (copies - 1)));
  const unsigned pitch = 4 * copies;  // in bytes, so that an address takes one instruction
  gpu::for_each_bin(
      in, n,
      [=](std::uint64_t bin) {
        atomicAdd(reinterpret_cast<unsigned*>(mine + (bin < bins ? static_cast<unsigned>(bin) : bins) * pitch), 1U);
      },
      [](unsigned /*rounds*/) {});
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

/// Atomics on one total would be serialised. So neighbours in a warp that share a bin add to it once, and each block
/// has a direct-mapped cache of counters, whose slots go to the first bin that asks. After 1, 2, 4... batches, the
/// slots that were little used are evicted, which leaves the popular bins.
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
  const auto tally = [&](std::uint64_t bin) {
    const bool leads = __shfl_up_sync(all_lanes, bin, 1) != bin || lane_index() == 0;
    const unsigned later_leaders = __ballot_sync(all_lanes, leads) >> lane_index() >> 1;
    if (!leads || bin >= bins) return;
    const auto repeats =
        static_cast<unsigned>(later_leaders ? __ffs(static_cast<int>(later_leaders)) : warp_size - lane_index());
    const unsigned slot = static_cast<unsigned>(bin) * 0x9e3779b9U >> (32 - slot_bits);
    unsigned long long owner = *static_cast<volatile unsigned long long*>(owners + slot);
    if (owner == no_bin) owner = atomicCAS(owners + slot, no_bin, bin);
    if (owner == no_bin || owner == bin) {
      atomicAdd(counters + slot, repeats);
    } else {
      atomicAdd(totals + bin, Total{repeats});
    }
  };
  const auto free_slots = [&](unsigned highest_count) {
    __syncthreads();
    for (int slot = thread_index(); slot < slots; slot += block_size) {
      if (counters[slot] == 0 || counters[slot] > highest_count) continue;
      atomicAdd(totals + owners[slot], Total{counters[slot]});
      owners[slot] = no_bin;
      counters[slot] = 0;
    }
    __syncthreads();
  };
  gpu::for_each_bin(in, n, tally, [&](unsigned rounds) {
    if (__popc(rounds) == 1) free_slots(rounds);
  });
  free_slots(UINT32_MAX);
}

/// How many blocks should share `n` items: no more than run at once, unless a 32-bit counter could overflow.
RAMJET_DETAIL_PER_LIBRARY inline index_t counting_blocks(const void* kernel, std::size_t shared_bytes, index_t n,
                                                         index_t fewest_items) {
  if (n < 2 * fewest_items) return 1;
  int each = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, block_size, shared_bytes), "the occupancy query");
  const index_t resident =
      index_t{detail::min(each, tuning::histogram_blocks)} * gpu::device_attribute(cudaDevAttrMultiProcessorCount);
  return detail::max(detail::min(detail::ceil_div(n, fewest_items), resident), n / INT32_MAX + 1);
}

/// `Total` is an unsigned type that has atomics.
template <class Input, class Total>
void enqueue_histogram(const call_scope& call, const Input& in, index_t n, Total* totals, index_t bins) {
  constexpr bool tiny = footprint<Input>::bytes == 1 || footprint<Input>::bytes == 2;
  constexpr index_t fewest = tiny ? tuning::tiny_histogram_block_items : tuning::histogram_block_items;
  const std::size_t spread_bytes = tiny ? gpu::tile_budget(tuning::scan_blocks) : tuning::histogram_copies_bytes;
  const auto count = static_cast<std::size_t>(bins);
  const auto few = &few_bins_kernel<Input, Total>;
  const auto many = &many_bins_kernel<Input, Total>;
  const int most_bytes = gpu::device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  if (bins >= most_bytes / 4) {
    call.clear(totals, count * sizeof(Total));
    return gpu::launch(many, call, gpu::counting_blocks(reinterpret_cast<const void*>(many), 0, n, fewest), 0, in, n,
                       totals, count);
  }
  unsigned copies = warp_size;
  while (copies > 1 && 4 * (count + 1) * copies > spread_bytes) copies /= 2;
  const std::size_t bytes = 4 * (count + 1) * copies;
  const auto* kernel = reinterpret_cast<const void*>(few);
  if (bytes > tuning::default_shared_bytes)
    gpu::set_attribute(few, cudaFuncAttributeMaxDynamicSharedMemorySize, most_bytes);
  const index_t blocks = gpu::counting_blocks(kernel, bytes, n, fewest);
  if (blocks > 1) call.clear(totals, count * sizeof(Total));
  gpu::launch(few, call, blocks, bytes, in, n, totals, static_cast<unsigned>(bins), copies);
}

template <class D, class Input, class Counts>
void histogram(const policy<D>& exec, Input first, Input last, Counts counts, index_t bins) {
  using T = value_t<Counts>;
  const index_t n = detail::length(first, last);
  const auto out = gpu::lower(counts);
  call_scope call(exec);
  const auto count_into = [&, in = gpu::lower(first)](auto* totals) {
    if (!gpu::try_cub<D>(by_cub::histogram{}, call, in, n, totals, bins))
      gpu::enqueue_histogram(call, in, n, totals, bins);
  };
  constexpr bool has_atomics = is_contiguous_iterator_v<Counts> && std::is_integral_v<T> &&
                               requires { requires sizeof(T) == 4 || sizeof(T) == 8; };
  if constexpr (has_atomics) {
    using total = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
    if (n <= count_limit<Counts>) {
      count_into(reinterpret_cast<total*>(out));
      return call.finish();
    }
  }
  if constexpr (!has_atomics || count_limit<Counts> < INT64_MAX) {
    const scratch<index_t, D> totals(exec, bins);
    const check_count<count_limit<Counts>> checked{call.waits() ? ::new (call.result<bool>()) bool{false} : nullptr};
    count_into(reinterpret_cast<unsigned long long*>(totals.data()));
    gpu::enqueue_elementwise(call, detail::map(checked, totals.data()), bins, out);
    call.finish();
    if (checked.overflowed && *checked.overflowed) detail::fail_count();
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
