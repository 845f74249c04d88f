// Partition in place. A selection packs the kept items to the front, and the others wait in scratch memory until a
// second kernel, which reads the counts on the device, moves them behind those.
#pragma once

#include <ramjet/detail/cuda/kernel/elementwise.h>
#include <ramjet/detail/cuda/kernel/select.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/detail/cuda/thread/relocate.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Writes the number of items that a selection keeps, and then the number that it rejects.
template <class Output, class Length>
struct both_counts {
  Output out;
  Length n;

  __device__ void operator()(index_t kept) const {
    const index_t rejected = gpu::read_length(n) - kept;
    gpu::write(out, 0, kept);
    gpu::write(out, 1, rejected);
  }
};

template <class T, class Output, class Count>
__global__ void __launch_bounds__(block_size)
    append_kernel(T* rejected, const index_t* counts, Output out, Count count_out) {
  gpu::move_all(rejected, counts[1], ramjet::next(out, counts[0]));
  if (block_index() == 0 && thread_index() == 0) gpu::write(count_out, 0, counts[0]);
}

template <class D, class Iterator, class Length, class Stencil, class Keep, class Count>
void enqueue_partition(const policy<D>& exec, call_scope& call, const Iterator& items, Length n, const Stencil& stencil,
                       const Keep& keep, const Count& count_out) {
  using T = value_t<Iterator>;
  constexpr std::size_t counts_bytes = 128;  // keeps the items aligned
  const index_t capacity = gpu::capacity_of(n);
  const scratch<char, D> memory(
      exec, static_cast<index_t>(counts_bytes + detail::checked_bytes<T>(static_cast<std::size_t>(capacity))));
  auto* counts = reinterpret_cast<index_t*>(memory.data());
  auto* rejected = reinterpret_cast<uninitialized<T>*>(memory.data() + counts_bytes);
  auto out = gpu::new_places(items);
  gpu::enqueue_select(call, items, n, stencil, keep, out, uninitialized_writer<T>{rejected},
                      gpu::on_result(both_counts<index_t*, Length>{counts, n}));
  constexpr auto kernel = &append_kernel<T, decltype(out), Count>;
  gpu::launch(kernel, call, gpu::moving_blocks<kernel>(capacity), 0, reinterpret_cast<T*>(rejected), counts, out,
              count_out);
}

template <class D, class Iterator, class Stencil, class Keep>
result_t<D, Iterator> partition(const policy<D>& exec, Iterator first, Iterator last, Stencil stencil, Keep keep) {
  const auto enqueue = [&](call_scope& call, auto n, auto kept) {
    const auto items = gpu::lower(first);
    const auto marks = gpu::lower(stencil);
    const auto test = gpu::on_device(keep);
    if (!gpu::try_cub<D>(by_cub::partition{}, call, items, n, marks, test, kept))
      gpu::enqueue_partition(exec, call, items, n, marks, test, kept);
  };
  return gpu::compute(exec, detail::length(first, last), enqueue,
                      [&](index_t kept, index_t) { return ramjet::next(first, kept); });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
