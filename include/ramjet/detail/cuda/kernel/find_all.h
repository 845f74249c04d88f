#pragma once

#include <ramjet/detail/base/byte_copies.h>
#include <ramjet/detail/common/pivot.h>
#include <ramjet/detail/cuda/kernel/flagged.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/detail/cuda/thread/stable_order.h>
#include <ramjet/iterator/counting_iterator.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The pivot is read once for a batch, whose items then need one comparison each.
template <class Shape, class Items, class Compare, class Source>
  requires travels_as_bytes<Items>
__device__ unsigned flag_bits(const map_iterator<ahead_of_pivot<Items, Compare>, Source, index_iterator>& flags,
                              index_t first) {
  using T = value_t<Items>;
  auto fetched = gpu::fetch<Shape, true>(flags.source(), first);
  auto& test = flags.function();
  placed<T> pivot{uninitialized<T>::of(gpu::read(test.items, *test.pivot)), *test.ties_end};
  const unsigned ahead = lane_keys<Shape, T>(fetched, flags.template source<1>()[first]).ahead_of(pivot, test.less);
  return test.wanted ? ahead : ahead ^ lane_keys<Shape, T>::all;
}

template <class Visit>
struct visit_flagged {
  Visit visit;

  __device__ auto load(index_t i, index_t position, index_t /*previous*/) const { return visit.load(i, position); }
  template <class Loaded>
  __device__ void operator()(index_t i, index_t position, index_t /*previous*/, const Loaded& loaded) const {
    visit(i, position, loaded);
  }
};

template <class D, class Flags, class Visit>
void find_all(const policy<D>& exec, Flags flags, index_t n, Visit visit, index_t* count) {
  call_scope call(exec);
  const auto lowered = gpu::on_device(visit);
  gpu::enqueue_for_flagged(call, gpu::lower(flags), gpu::length_for(exec, n), visit_flagged<decltype(lowered)>{lowered},
                           count);
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
