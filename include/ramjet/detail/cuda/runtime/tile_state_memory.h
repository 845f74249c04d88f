// The device memory behind a launch's tile state.
#pragma once

#include <ramjet/detail/cuda/resources/scratch_block.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::gpu {

/// Device memory through which the blocks of one launch talk. A word counts only if it bears this launch's epoch,
/// so the memory needs no clearing between launches.
struct tile_state {
  std::uint64_t* words = nullptr;
  std::uint32_t epoch = 0;
};

/// An item of a free list. One that is in flight serves only its stream, whose order keeps the launches apart.
struct cached_tile_state {
  static constexpr std::size_t bytes = tuning::cached_tile_state_bytes;
  static constexpr int limit = tuning::cached_tile_states;
  static constexpr unsigned long long no_stream = ~0ULL;

  cached_tile_state()
      : cached_tile_state(allocate_words()) {  // delegating, so that the destructor runs if the event fails
    check(gpu::evicting_vectors([&] { return cudaEventCreateWithFlags(&released, cudaEventDisableTiming); }),
          "cudaEventCreate");
  }
  cached_tile_state(const cached_tile_state&) = delete;
  ~cached_tile_state() {
    if (released) succeeded(cudaEventDestroy(released));
    succeeded(cudaFree(words));
  }

  bool is_idle() const { return !in_flight || (recorded && cudaEventQuery(released) == cudaSuccess); }

  /// Marks it as in flight until the work now on `user` has ended. If the event cannot be recorded, it stays so.
  void keep_for(cudaStream_t user) noexcept {
    in_flight = true;
    if (!succeeded(cudaStreamGetId(user, &stream))) stream = no_stream;
    recorded = succeeded(cudaEventRecord(released, user));
  }

  std::uint64_t* words = nullptr;
  std::uint32_t epoch = 0;        // 0: must be cleared before use
  bool in_flight = false;         // a kernel may use it until `released`
  bool recorded = false;          // whether `released` follows that kernel
  unsigned long long stream = 0;  // the id of that kernel's stream
  cudaEvent_t released = nullptr;
  cached_tile_state* next = nullptr;

 private:
  explicit cached_tile_state(void* memory) : words(static_cast<std::uint64_t*>(memory)) {}

  static void* allocate_words() {
    void* memory = nullptr;
    check(gpu::reclaiming_malloc(&memory, bytes), "cudaMalloc");
    return memory;
  }
};

/// The tile states of one call. Their memory is the graph's under capture; else a cached one's, if that is large
/// enough and the user has named no source; else scratch memory.
class tile_state_memory {
 public:
  [[gnu::noinline]] tile_state next(const scratch_terms& terms, bool capturing, std::size_t bytes) {
    if (capturing) {
      // A replay repeats its epochs, so the graph clears the block: once, however many of its launches share it.
      if (in_graph_) std::exchange(in_graph_, nullptr)->give_back();
      in_graph_ = graph_block::borrow(terms.stream, bytes, graph_block::use::tile_state);
      return next_epoch(in_graph_->address, in_graph_->bytes, in_graph_->epoch, terms.stream);
    }
    const auto available = [&](const cached_tile_state& each) {
      return (each.in_flight && each.stream == id_of(terms.stream)) || each.is_idle();
    };
    if (bytes <= cached_tile_state::bytes && !terms.source && cached_.borrow(cached_tile_state::limit, available))
      return next_epoch(cached_->words, cached_tile_state::bytes, cached_->epoch, terms.stream);
    std::uint32_t epoch = 0;
    return next_epoch(scratch_.acquire(terms, bytes, allocation_alignment), bytes, epoch, terms.stream);
  }

  /// Must come before the destructor. `idle` says that the host has waited for the call's launches on `stream`.
  void end_call(cudaStream_t stream, bool idle) noexcept {
    if (idle) scratch_.work_has_ended();
    if (in_graph_) in_graph_->give_back();
    if (!cached_) return;
    cached_->in_flight = false;
    if (!idle) cached_->keep_for(stream);
  }

 private:
  /// Advances `last_epoch`, which is 0 for memory that must be cleared first, and again before the epochs wrap round.
  [[gnu::noinline]] static tile_state next_epoch(void* words, std::size_t bytes, std::uint32_t& last_epoch,
                                                 cudaStream_t stream) {
    if (last_epoch == 0) check(cudaMemsetAsync(words, 0, bytes, stream), "cudaMemsetAsync");
    const tile_state state{static_cast<std::uint64_t*>(words), last_epoch + 2};
    last_epoch = state.epoch == UINT32_MAX - 1 ? 0 : state.epoch;
    return state;
  }

  graph_block* in_graph_ = nullptr;
  lease<cached_tile_state> cached_;
  scratch_block scratch_;
};

}  // namespace ramjet::detail::gpu
