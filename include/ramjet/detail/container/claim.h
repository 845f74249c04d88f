// Registers a container's memory under its allocator's stream, so that calls without a policy wait for that stream.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/system/cuda/execution_policy.h>

#ifdef RAMJET_DETAIL_HAS_CUDA
#include <ramjet/detail/cuda/resources/stream_claim.h>
#endif

namespace ramjet::detail {

/// Does nothing for an allocator without a CUDA policy.
template <class Allocator>
struct claim {
  void hold(Allocator& /*allocator*/, const volatile void* /*block*/, std::size_t /*n*/) {}
  void drop() noexcept {}
};

#ifdef RAMJET_DETAIL_HAS_CUDA
template <class Allocator>
  requires on_cuda<std::remove_cvref_t<decltype(std::declval<Allocator&>().system())>>
struct claim<Allocator> : gpu::stream_claim {
  template <class T>
  void hold(Allocator& allocator, T* block, std::size_t n) {
    stream_claim::hold(block, n * sizeof(T), ramjet::cuda::stream(allocator.system()));
  }
};
#endif

}  // namespace ramjet::detail
