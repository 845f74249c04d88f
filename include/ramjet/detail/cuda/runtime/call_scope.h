// The scope of one call on the GPU: its stream, the result slot and tile state that it leases, and the wait at its end.
#pragma once

#include <ramjet/detail/cuda/resources/free_list.h>
#include <ramjet/detail/cuda/runtime/result_slot.h>
#include <ramjet/detail/cuda/runtime/tile_state_memory.h>
#include <ramjet/detail/memory/scratch.h>

#include <cstring>
#include <utility>

namespace ramjet::detail::gpu {

inline namespace RAMJET_DETAIL_ABI {

/// `as_par`, with the stream resolved.
template <class D>
ramjet::cuda::par_t stock_copy(const policy<D>& exec, bool waits) {
  return detail::as_par(exec, waits).on(gpu::stream_of(exec));
}

class call_scope {
 public:
  template <class D>
  explicit call_scope(const policy<D>& exec)
      : call_scope(gpu::stock_copy(exec, detail::policy_waits(exec)), stock_tag{}) {}
  call_scope(const call_scope&) = delete;
  [[gnu::noinline]] ~call_scope() {
    // After an exception, a kernel may still be about to write to the slot.
    if (slot_ && !idle_) idle_ = succeeded(cudaStreamSynchronize(stream()));
    tile_states_.end_call(stream(), idle_);
  }

  const ramjet::cuda::par_t& exec() const { return exec_; }
  cudaStream_t stream() const { return get_stream(exec_); }
  /// Whether the call ends with a wait. If so, it is not being captured.
  bool waits() const { return detail::policy_waits(exec_); }

  /// Where a kernel should write the value that `wait` makes readable.
  template <class T>
  T* result() {
    static_assert(sizeof(T) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");
    forbid_wait_if(capturing_);
    slot_.borrow();
    return static_cast<T*>(slot_->address);
  }

  /// A tile state of `bytes` for the next launch.
  tile_state new_tile_state(std::size_t bytes) const {
    idle_ = false;
    return tile_states_.next({stream(), stream(), waits(), own_scratch(exec_)}, capturing_, bytes);
  }

  void clear(void* block, std::size_t bytes) const {
    check(cudaMemsetAsync(block, 0, bytes, stream()), "cudaMemsetAsync");
  }

  [[gnu::noinline]] void wait() {
    forbid_wait_if(capturing_);
    check(cudaStreamSynchronize(stream()), "cudaStreamSynchronize");
    idle_ = true;
  }

  /// Ends a call that returns nothing computed.
  void finish() {
    if (waits()) wait();
  }

 private:
  struct stock_tag {};

  [[gnu::noinline]] call_scope(const ramjet::cuda::par_t& exec, stock_tag /*tag*/)
      : exec_(exec), where_(stream()), capturing_(is_capturing(stream())) {
    forbid_wait_if(capturing_ && waits());
  }

  beside_captures relaxed_;
  ramjet::cuda::par_t exec_;
  in_context_of where_;
  bool capturing_;
  mutable bool idle_ = false;  // the host has waited for every launch that has a tile state
  lease<result_slot> slot_;
  mutable tile_state_memory tile_states_;
};

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail::gpu
