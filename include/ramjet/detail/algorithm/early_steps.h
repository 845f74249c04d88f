// An algorithm of several steps waits for the GPU once, in the last of them.
#pragma once

#include <ramjet/detail/memory/scratch.h>
#include <ramjet/system/cuda/execution_policy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The policy for every step but the last. It does not wait, unless `exec` waits and has a user's allocator, which
/// might reuse a freed block while the GPU still works on it. An async call keeps its policy, which has the length.
template <class D>
RAMJET_HOST_DEVICE std::conditional_t<on_cuda<D> && !is_deferred<D>, cuda::par_t, const policy<D>&> for_early_steps(
    const policy<D>& exec) {
  if constexpr (on_cuda<D> && !is_deferred<D>) {
    const scratch_source source = detail::scratch_of(exec);
    return {cuda::stream(exec), source && detail::policy_waits(exec), source};
  } else {
    return exec;
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
