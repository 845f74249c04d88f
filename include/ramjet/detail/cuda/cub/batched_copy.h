// Many copies in one call, on CUB.
#pragma once

#include <ramjet/detail/cuda/cub/arguments.h>
#include <ramjet/detail/cuda/kernel/scan.h>
#include <ramjet/detail/cuda/kernel/segmented/for_each.h>

#include <cub/device/device_copy.cuh>
#include <cub/device/device_memcpy.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A contiguous iterator as a pointer, which is all that CUB should hold in shared memory.
struct unwrap_range {
  using only_reads = void;

  template <class Iterator>
  RAMJET_HOST_DEVICE auto operator()(const Iterator& it) const {
    return ramjet::try_unwrap_contiguous_iterator(it);
  }
};

/// A size times `Scale`. A negative size sets `*negative` and counts as 0, or without that flag stops the kernel.
template <std::size_t Scale>
struct checked_size {
  using only_reads = void;
  bool* negative;

  RAMJET_HOST_DEVICE std::uint64_t operator()(index_t size) const {
    if (size >= 0) return static_cast<std::uint64_t>(size) * Scale;
    if (!negative) detail::fail_negative_size();
    *negative = true;
    return 0;
  }
};

template <class Sources, class Destinations>
struct copy_item {
  Sources sources;
  Destinations destinations;

  __device__ void operator()(index_t range, index_t i) const {
    gpu::write(gpu::read(destinations, range), i, gpu::read(gpu::read(sources, range), i));
  }
};

template <class D, class Sources, class Destinations, class Sizes>
void batched_copy(const policy<D>& exec, Sources from, index_t ranges, Destinations to, Sizes lengths) {
  call_scope call(exec);
  bool* const negative = call.waits() ? ::new (call.result<bool>()) bool{false} : nullptr;
  const auto sources = detail::map(unwrap_range{}, detail::map(converted<value_t<Sources>>{}, gpu::lower(from)));
  const auto destinations =
      detail::map(unwrap_range{}, detail::map(converted<value_t<Destinations>>{}, gpu::lower(to)));
  const auto sizes = detail::map(converted<index_t>{}, gpu::lower(lengths));
  if (gpu::cub_may_run()) {
    by_cub::run(call, "CUB's batched copy", [&](void* memory, std::size_t& bytes) {
      if constexpr (copies_as_bytes<value_t<Sources>, value_t<Destinations>>) {
        const checked_size<sizeof(value_t<value_t<Sources>>)> in_bytes{negative};
        return CUB_NS_QUALIFIER::DeviceMemcpy::Batched(memory, bytes, sources, destinations,
                                                       detail::map(in_bytes, sizes), ranges, call.stream());
      } else {
        return CUB_NS_QUALIFIER::DeviceCopy::Batched(
            memory, bytes, sources, destinations, detail::map(checked_size<1>{negative}, sizes), ranges, call.stream());
      }
    });
  } else {
    const scratch<index_t, D> offsets(exec, ranges + 1);
    call.clear(offsets.data(), sizeof(index_t));
    gpu::enqueue_scan<inclusive>(call, detail::map(checked_size<1>{negative}, sizes), ranges, offsets.data() + 1,
                                 index_t{0}, add_lengths{});
    using copy = copy_item<std::remove_const_t<decltype(sources)>, std::remove_const_t<decltype(destinations)>>;
    gpu::enqueue_for_each_in_segments(call, offsets.data(), ranges,
                                      with_position<index_t*, copy>{offsets.data(), {sources, destinations}});
  }
  call.finish();
  if (negative && *negative) detail::fail_negative_size();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
