// The scope of one call on the GPU: its stream, the result slot and tile state that it leases, and the wait at its end.
#pragma once

#include <ramjet/detail/cuda/resources/free_list.h>
#include <ramjet/detail/cuda/runtime/result_slot.h>
#include <ramjet/detail/cuda/runtime/tile_state_memory.h>
#include <ramjet/detail/memory/scratch.h>

#include <cstring>
#include <optional>
#include <utility>

namespace ramjet::detail::gpu {

inline namespace RAMJET_DETAIL_ABI {

/// A CUDA policy's stream and source of scratch memory, in the one type that `cuda::par` has.
template <class D>
ramjet::cuda::par_t stock_copy(const policy<D>& exec, bool waits) {
  return {gpu::stream_of(exec), waits, detail::scratch_of(exec)};
}

class call_scope {
 public:
  template <class D>
  explicit call_scope(const policy<D>& exec)
      : exec_(gpu::stock_copy(exec, detail::policy_waits(exec))), where_(stream()), capturing_(is_capturing(stream())) {
    forbid_wait_if(capturing_ && waits());
  }
  call_scope(const call_scope&) = delete;
  ~call_scope() {
    if (slot_ && !idle_) idle_ = succeeded(cudaStreamSynchronize(stream()));  // a failed call's kernel may write there
    if (idle_ && fresh_) fresh_->work_has_ended();
    if (graph_state_) graph_state_->give_back();
    if (!cached_) return;
    cached_->in_flight = false;
    if (!idle_) cached_->keep_for(stream());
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
    if (capturing_) {
      // A graph replays its epochs, so it clears its tile state each time; but only once, however many launches share
      // it.
      if (graph_state_) std::exchange(graph_state_, nullptr)->give_back();
      graph_state_ = graph_block::borrow(stream(), bytes, graph_block::use::tile_state);
      return next_turn(graph_state_->address, graph_state_->bytes, graph_state_->epoch);
    }
    if (bytes <= cached_tile_state::bytes && !own_scratch(exec_) && lease_tile_state())
      return next_turn(cached_->words, cached_tile_state::bytes, cached_->epoch);
    std::uint32_t epoch = 0;
    return next_turn(fresh_.emplace(exec_, static_cast<index_t>(bytes)).data(), bytes, epoch);
  }

  void clear(void* block, std::size_t bytes) const {
    check(cudaMemsetAsync(block, 0, bytes, stream()), "cudaMemsetAsync");
  }

  void wait() {
    forbid_wait_if(capturing_);
    check(cudaStreamSynchronize(stream()), "cudaStreamSynchronize");
    idle_ = true;
  }

  /// Ends a call that returns nothing computed.
  void finish() {
    if (waits()) wait();
  }

 private:
  /// Takes the epoch after `last_epoch`, which is 0 for memory that must be cleared first.
  tile_state next_turn(void* words, std::size_t bytes, std::uint32_t& last_epoch) const {
    if (last_epoch == 0) clear(words, bytes);
    const tile_state next{static_cast<std::uint64_t*>(words), last_epoch + 2};
    last_epoch = next.epoch == UINT32_MAX - 1 ? 0 : next.epoch;
    return next;
  }

  bool lease_tile_state() const {
    return cached_.borrow(cached_tile_state::limit, [this](const cached_tile_state& candidate) {
      return (candidate.in_flight && candidate.stream == id_of(stream())) || candidate.is_idle();
    });
  }

  beside_captures relaxed_;
  ramjet::cuda::par_t exec_;
  in_context_of where_;
  bool capturing_;
  mutable bool idle_ = false;
  lease<result_slot> slot_;
  mutable lease<cached_tile_state> cached_;
  mutable graph_block* graph_state_ = nullptr;
  mutable std::optional<scratch<char, ramjet::cuda::par_t>> fresh_;
};

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail::gpu
