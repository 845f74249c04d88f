// A scan turns the counts into offsets, and each item of those segments then fetches its value.
#pragma once

#include <ramjet/detail/cuda/kernel/scan.h>
#include <ramjet/detail/cuda/kernel/segmented/for_each.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/iterator/tabulate_output_iterator.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Takes the running totals of `n` counts. A negative total leaves the segments without items.
template <class Total>
struct store_offset {
  index_t* offsets;
  index_t n;
  Total total;

  __device__ void operator()(index_t segment, index_t end) const {
    offsets[segment + 1] = detail::max<index_t>(end, 0);
    if (segment == 0) offsets[0] = 0;
    if (segment == n - 1) gpu::write(total, 0, end);
  }
};

template <class Values, class Output>
struct copy_to_segment {
  Values values;
  Output out;

  __device__ void operator()(index_t segment, index_t item) const { gpu::write(out, item, gpu::read(values, segment)); }
};

/// Needs at least one count. Writes the output's length to `*total`.
template <class D, class Counts, class Values, class Output, class Total>
void enqueue_expand(const policy<D>& exec, call_scope& call, const Counts& counts, index_t n, const Values& values,
                    const Output& out, const Total& total) {
  const scratch<index_t, D> offsets(exec, n + 1);
  const auto ends = ramjet::make_tabulate_output_iterator(store_offset<Total>{offsets.data(), n, total});
  gpu::enqueue_scan<inclusive>(call, counts, n, gpu::lower(ends), index_t{0}, add_lengths{});
  gpu::enqueue_for_each_in_segments(call, offsets.data(), n, copy_to_segment<Values, Output>{values, out});
}

template <class D, class Counts, class Values, class Output>
result_t<D, index_t> expand(const policy<D>& exec, Counts counts, index_t n, Values values, Output out) {
  static_assert(!has_count<decltype(gpu::length_for(exec, n))>, RAMJET_DETAIL_NO_DEVICE_END);
  const auto enqueue = [&](call_scope& call, auto total) {
    gpu::enqueue_expand(exec, call, gpu::lower(counts), n, gpu::lower(values), gpu::lower(out), total);
  };
  return gpu::compute_unless_empty(exec, n, enqueue,
                                   [](index_t total, index_t) { return detail::checked_total(total); });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
