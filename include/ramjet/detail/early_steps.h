// An algorithm of several steps waits for the GPU once, in the last of them.
#pragma once

#include <ramjet/backend/scratch.h>
#include <ramjet/system/cuda/execution_policy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// A CUDA policy's stream and memory. It waits only where a user's allocator could hand a block out again too soon.
class early_policy : public cuda::execution_policy<early_policy> {
 public:
  using stock_policy = early_policy;

  template <class D>
  RAMJET_HOST_DEVICE explicit early_policy(const policy<D>& exec)
      : stream_(cuda::stream(exec)), source_(detail::scratch_of(exec)), waits_(source_ && detail::policy_waits(exec)) {}

  RAMJET_HOST_DEVICE friend CUstream_st* get_stream(const early_policy& exec) { return exec.stream_; }
  RAMJET_HOST_DEVICE friend scratch_source own_scratch(const early_policy& exec) { return exec.source_; }
  RAMJET_HOST_DEVICE friend bool must_perform_optional_stream_synchronization(const early_policy& exec) {
    return exec.waits_;
  }

 private:
  CUstream_st* stream_;
  scratch_source source_;
  bool waits_;
};

/// The policy for every step but the last.
template <class D>
RAMJET_HOST_DEVICE std::conditional_t<on_cuda<D>, early_policy, const policy<D>&> for_early_steps(
    const policy<D>& exec) {
  if constexpr (on_cuda<D>) {
    return early_policy(exec);
  } else {
    return exec;
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
