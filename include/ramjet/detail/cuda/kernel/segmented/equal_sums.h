// The totals of short segments of one length. Each gets a few lanes of a warp, and each lane a run of neighbouring
// items. That keeps the operands in order, and needs neither a search nor shared memory.
#pragma once

#include <ramjet/detail/common/segment_sizes.h>
#include <ramjet/detail/cuda/kernel/segmented/lane_sums.h>
#include <ramjet/detail/functional/init.h>

#include <bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A lane's run is up to `vectors` loads of `width` items.
template <class Input>
struct lane_run {
  static constexpr int vectors = tuning::thread_load_bytes / widest_load;
  static constexpr int width = detail::max(lane_items(footprint<Input>::bytes) / vectors, 1);
  static constexpr int items = vectors * width;
};

template <class Input, class Output, class Init, class Op>
__global__ void __launch_bounds__(block_size)
    equal_sums_kernel(Input in, equal_offsets_iterator offsets, index_t segments, int lane_bits, Output out, Init init,
                      Op op) {
  using T = accumulator_t<Init, Input>;
  using run = lane_run<Input>;
  constexpr int at_once = detail::min(run::width, plan<Input>::width);
  using vector = shape<at_once, run::width / at_once, at_once>;
  const index_t segment = (index_t{block_index()} * block_size + thread_index()) >> lane_bits;
  const int lanes = 1 << lane_bits, member = thread_index() & (lanes - 1);
  const index_t first = offsets[detail::min(segment, segments)];
  const int length = static_cast<int>(offsets[detail::min(segment + 1, segments)] - first);

  auto total = uninitialized<T>::of(detail::init_value<T>(init));
#pragma unroll 1
  for (int done = 0; done < static_cast<int>(offsets.length()); done += lanes * run::items) {
    const int begin = done + member * run::items;
    uninitialized<T> sum = total;
    if (begin + run::items <= length) {
      auto items = gpu::fetch<shape<at_once, run::items / at_once, at_once>, true>(in, first + begin);
      sum = gpu::fold_lane<T, run::items / at_once, at_once, Input>(items, 0, op);
    } else {
      for (int i = 0; i < run::vectors - 1 && begin + i * run::width < length; ++i) {
        auto items = gpu::fetch<vector, true>(in, first + begin + i * run::width);
        const auto more = gpu::fold_lane<T, vector::rows, at_once, Input>(items, 0, op);
        sum = i == 0 ? more : gpu::combine(op, sum, more);
      }
    }
    for (int distance = 1; distance < lanes; distance *= 2) {
      const uninitialized<T> later = gpu::shuffle_down(sum, distance);
      if ((member & (2 * distance - 1)) == 0 && begin + distance * run::items < length)
        sum = gpu::combine(op, sum, later);
    }
    if (member == 0 && begin < length) total = gpu::combine(op, total, sum);
  }
  if (member == 0 && segment < segments) gpu::write(out, segment, total.value);
}

/// Returns false, having done nothing, if the segments do not suit this kernel.
template <class Input, class Output, class Init, class Op>
bool enqueue_equal_sums(const call_scope& call, const Input& in, const equal_offsets_iterator& offsets,
                        index_t segments, const Output& out, const Init& init, const Op& op) {
  using run = lane_run<Input>;
  const index_t length = offsets.length(), runs = detail::ceil_div<index_t>(length, run::items);
  if ((length | offsets[segments]) % run::width != 0 || runs > warp_size * tuning::equal_sum_rounds(segments))
    return false;
  const int lane_bits = std::countr_zero(std::bit_ceil(detail::min<std::uint64_t>(runs, warp_size)));
  gpu::launch(&equal_sums_kernel<Input, Output, Init, Op>, call,
              detail::ceil_div<index_t>(segments << lane_bits, block_size), 0, in, offsets, segments, lane_bits, out,
              init, op);
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
