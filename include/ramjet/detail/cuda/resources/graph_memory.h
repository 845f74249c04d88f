// Scratch memory for captured calls. A user object keeps it until the graph, its clones and their instances are gone.
// Allocation nodes would slow every replay, and a graph with them can be neither cloned, nested nor instantiated twice.
#pragma once

#include <ramjet/detail/cuda/resources/capture.h>
#include <ramjet/detail/cuda/resources/free_list.h>
#include <ramjet/detail/cuda/resources/vector_cache.h>
#include <ramjet/detail/policy/scratch_source.h>

#include <atomic>
#include <bit>

namespace ramjet::detail::gpu {

struct graph_block {
  enum class use { none, scratch, tile_state };

  explicit graph_block(std::size_t size) : bytes(size) {
    check(gpu::evicting_vectors([&] { return cudaMalloc(&address, bytes); }), "cudaMalloc");
  }
  graph_block(const graph_block&) = delete;
  ~graph_block() { succeeded(cudaFree(address)); }

  /// A block for the call that is being captured on `stream`: one whose earlier users the call depends on, or else one
  /// that no graph holds.
  [[gnu::cold, gnu::noinline]] static graph_block* borrow(cudaStream_t stream, std::size_t bytes, use purpose) {
    const in_context_of where(stream);
    const beside_captures relaxed;
    auto& blocks = free_list<graph_block>::of_current_context();
    const capture_point here(stream);
    graph_block* block = take_from_ancestors(blocks, here, bytes, purpose);
    if (!block) {
      block = take_unheld(blocks, bytes);
      block->home_ = &blocks;
      block->capture_ = here.capture;
      block->purpose_ = purpose;
      block->epoch = 0;
      const cudaError_t attached = block->attach_to(here.graph);
      if (attached != cudaSuccess) blocks.put(block);
      check(attached, "cudaGraphRetainUserObject");
    }
    block->stream_ = stream;
    return block;
  }

  /// Ends the call's use of the block, though not the graph's.
  [[gnu::cold, gnu::noinline]] void give_back() noexcept {
    const auto note_users = [this] {
      const capture_point here(stream_);
      cudaGraphNode_t* const users = last_users_.reset(here.count);
      for (std::size_t i = 0; i < here.count; ++i) users[i] = here.sources[i];
    };
    detail::attempt(note_users, [this] { purpose_ = use::none; });
    home_->put(this);
  }

  bool held_by_graph() const { return held_; }

  /// Frees the current context's blocks that no graph holds. False if there were none.
  [[gnu::cold, gnu::noinline]] static bool free_unheld() {
    const beside_captures relaxed;
    return free_list<graph_block>::of_current_context().discard([](const graph_block& each) { return !each.held_; });
  }

  void* address = nullptr;
  std::size_t bytes;
  std::uint32_t epoch = 0;  // of its last launch as a tile state; 0 if the graph must clear it first
  graph_block* next = nullptr;

 private:
  /// A block of this capture whose last users are all ancestors of `here`, or null. Near ones come first, then small.
  static graph_block* take_from_ancestors(free_list<graph_block>& blocks, const capture_point& here, std::size_t bytes,
                                          use purpose) {
    const auto suits = [&](const graph_block& b) {
      return b.held_ && b.capture_ == here.capture && b.purpose_ == purpose && b.bytes >= bytes;
    };
    if (!blocks.has(suits)) return nullptr;
    for (ancestors earlier(here);;) {
      const auto is_free = [&](const graph_block& b) { return suits(b) && earlier.include(b.last_users_); };
      if (graph_block* block = blocks.take_smallest(is_free)) return block;
      if (!earlier.look_further()) return nullptr;
    }
  }

  static graph_block* take_unheld(free_list<graph_block>& blocks, std::size_t bytes) {
    const std::size_t size = detail::round_up(bytes, detail::max(std::size_t{64} << 10, std::bit_floor(bytes) / 16));
    graph_block* block =
        blocks.take_smallest([&](const graph_block& b) { return !b.held_ && b.bytes >= size && b.bytes / 2 < size; });
    if (block) return block;
    const auto make = [&] { block = blocks.make(INT32_MAX, size); };
    detail::attempt<std::bad_alloc>(make, [&] { free_unheld() ? make() : detail::rethrow(); });
    return block;
  }

  cudaError_t attach_to(cudaGraph_t graph) {
    cudaUserObject_t claim = nullptr;
    const auto release = [](void* block) { static_cast<graph_block*>(block)->held_ = false; };
    cudaError_t status = cudaUserObjectCreate(&claim, this, release, 1, cudaUserObjectNoDestructorSync);
    if (status != cudaSuccess) return status;
    held_ = true;
    const std::lock_guard lock(graph_mutex());
    status = cudaGraphRetainUserObject(graph, claim, 1, cudaGraphUserObjectMove);
    if (status != cudaSuccess) cudaUserObjectRelease(claim);
    return status;
  }

  free_list<graph_block>* home_ = nullptr;
  std::atomic<bool> held_ = false;
  unsigned long long capture_ = 0;
  use purpose_ = use::none;                 // none: the capture may not use the block again
  cudaStream_t stream_ = nullptr;           // of the call that has borrowed it
  heap_array<cudaGraphNode_t> last_users_;  // every use of the block in the capture ends before or with these nodes
};

/// The source of one allocation of `bytes` under capture. It replaces even a user's allocator, which would hand the
/// memory out again while the graph still needs it.
[[gnu::cold]] inline scratch_source graph_scratch(cudaStream_t stream, std::size_t bytes) {
  return {graph_block::borrow(stream, bytes, graph_block::use::scratch),
          [](void* block, std::size_t, cudaStream_t) { return static_cast<graph_block*>(block)->address; },
          [](void* block, void*, std::size_t, cudaStream_t) { static_cast<graph_block*>(block)->give_back(); }};
}

}  // namespace ramjet::detail::gpu
