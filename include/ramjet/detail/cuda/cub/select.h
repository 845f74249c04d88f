// Selections and partitions on CUB.
#pragma once

#include <ramjet/detail/common/selection.h>
#include <ramjet/detail/cuda/cub/arguments.h>
#include <ramjet/detail/cuda/kernel/elementwise.h>
#include <ramjet/iterator/counting_iterator.h>

#include <cub/device/device_partition.cuh>
#include <cub/device/device_select.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

/// CUB loads an item and computes its flag separately, so reading the item twice must have no side effects.
template <class Input>
concept rereadable = visible_values<Input> && simple<value_t<Input>> &&
                     (std::is_pointer_v<Input> || std::is_same_v<Input, counting_iterator<value_t<Input>>>);

template <class Keep>
inline constexpr bool tests_item = false;
template <bool Wanted, class Predicate>
inline constexpr bool tests_item<keep_if<tested::item, Wanted, Predicate>> = true;

/// CUB tests its own copy of each item, which saves the second read.
template <class Keep>
struct test_item {
  mutable Keep keep;

  template <class T>
  __device__ bool operator()(T item) const {
    return keep(item, item);
  }
};

/// Calls `Algorithm::If` or `Algorithm::Flagged`. Without an `out`, that works in place.
template <class Algorithm, class Input, class Stencil, class Keep, class... Output>
void run_selection(const call_scope& call, const Input& in, index_t n, const Stencil& stencil, const Keep& keep,
                   index_t* count_out, const Output&... out) {
  by_cub::run(call, "CUB's selection", [&](void* memory, std::size_t& bytes) {
    if constexpr (tests_item<Keep>) {
      // A plain `if` instantiates both kernels: the host and device passes may disagree on `takes_copies`.
      if (detail::takes_copies<Keep, true, item_t<Input>, item_t<Stencil>>())
        return Algorithm::If(memory, bytes, in, out..., count_out, n, test_item<Keep>{keep}, call.stream());
    }
    const auto flags = detail::map(converted<bool>{}, detail::map(keep, in, stencil));
    return Algorithm::Flagged(memory, bytes, in, flags, out..., count_out, n, call.stream());
  });
}

template <std::same_as<select> Job, rereadable Input, class Stencil, class Keep, class Output>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Input& in, index_t n, const Stencil& stencil, const Keep& keep,
                    const Output& out, const drop_rejected& /*rejected*/, index_t* count_out) {
  if constexpr (std::is_same_v<Output, Input>) {
    if (in == out)
      return by_cub::run_selection<CUB_NS_QUALIFIER::DeviceSelect>(call, in, n, stencil, keep, count_out), true;
  }
  by_cub::run_selection<CUB_NS_QUALIFIER::DeviceSelect>(call, in, n, stencil, keep, count_out,
                                                        by_cub::as_output<value_t<Input>>(out));
  return true;
}

/// Item `i` of a stable partition, read from CUB's output, in which the rejected items are in reverse order.
template <class T>
struct unreversed {
  using only_reads = void;
  const T* items;
  index_t n;
  const index_t* kept;

  __device__ T operator()(index_t i) const { return items[i < *kept ? i : n - 1 - (i - *kept)]; }
};

template <std::same_as<partition> Job, simple_array Iterator, class Stencil, class Keep>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Iterator& items, index_t n, const Stencil& stencil,
                    const Keep& keep, index_t* count_out) {
  using T = value_t<Iterator>;
  const scratch<T, ramjet::cuda::par_t> parted(call.exec(), n);
  const scratch<index_t, ramjet::cuda::par_t> kept(call.exec(), 1);
  by_cub::run_selection<CUB_NS_QUALIFIER::DevicePartition>(call, items, n, stencil, keep, kept.data(), parted.data());
  gpu::enqueue_elementwise(call, detail::map(unreversed<T>{parted.data(), n, kept.data()}, index_iterator(0)), n,
                           items);
  gpu::enqueue_elementwise(call, kept.data(), 1, count_out);
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
