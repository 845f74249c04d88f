// The hook through which CUB's device-wide algorithms take over from our kernels. It needs no header of CUB.
#pragma once

#include <ramjet/detail/cuda/runtime/call_scope.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The jobs that CUB can take. For each, a header in cub/ has an `enqueue_on_cub(job, call, arguments...)`, found by
/// argument-dependent lookup. Its constraints say for which types CUB keeps our guarantees, and it returns false,
/// having changed nothing, for sizes or policies with which CUB does not. Its first constraint names the job,
/// since g++ tests constraints before it converts arguments.
namespace by_cub {
struct transform {};
struct reduce {};
struct scan {};
struct scan_by_key {};
struct select {};
struct partition {};
struct reduce_by_key {};
struct run_length {};
struct sort {};
struct merge {};
struct histogram {};
struct segmented_reduce {};
struct segmented_sort {};
}  // namespace by_cub

template <class D>
concept on_cub = RAMJET_CUDA_ENGINE == RAMJET_CUDA_ENGINE_CUB || requires { typename D::cub_engine; };

template <class Job, class... Arguments>
concept cub_takes =
    requires(call_scope& call, const Arguments&... arguments) { enqueue_on_cub(Job{}, call, arguments...); };

template <class D, class Job, class... Arguments>
concept goes_to_cub = on_cub<D> && cub_takes<Job, Arguments...>;

/// CUB would report and clear an error that the program has left pending.
RAMJET_DETAIL_PER_LIBRARY inline bool cub_may_run() { return cudaPeekAtLastError() == cudaSuccess; }

/// Has CUB enqueue the job, if the policy asks for that and CUB can. The arguments are lowered.
template <class D, class Job, class... Arguments>
bool try_cub([[maybe_unused]] Job job, [[maybe_unused]] call_scope& call,
             [[maybe_unused]] const Arguments&... arguments) {
  if constexpr (goes_to_cub<D, Job, Arguments...>) {
    return gpu::cub_may_run() && enqueue_on_cub(job, call, arguments...);
  } else {
    return false;
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
