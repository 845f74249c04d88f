// An algorithm of several steps waits for the GPU once, in the last of them.
#pragma once

#include <ramjet/detail/memory/scratch.h>
#include <ramjet/system/cuda/execution_policy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The stock policy that has the engine of `D`.
template <class D>
struct with_engine_of : std::type_identity<cuda::par_t> {};
template <class D>
  requires requires { typename D::cub_engine; }
struct with_engine_of<D> : std::type_identity<typename D::stock_policy> {};

/// The policy for every step but the last. It does not wait, unless `exec` waits and has a user's allocator, which
/// might reuse a freed block while the GPU still works on it. An async call keeps its policy, which has the length.
template <class D, class Stock = typename with_engine_of<D>::type>
RAMJET_HOST_DEVICE std::conditional_t<on_cuda<D> && !is_deferred<D>, Stock, const policy<D>&> for_early_steps(
    const policy<D>& exec) {
  if constexpr (on_cuda<D> && !is_deferred<D>) {
    return Stock(detail::as_par(exec, detail::scratch_of(exec) && detail::policy_waits(exec)));
  } else {
    return exec;
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
