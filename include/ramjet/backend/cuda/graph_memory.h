// Scratch memory for captured calls. A graph holds it until the graph, its clones and their instances are all gone.
// Allocation nodes would slow every replay, and a graph with them can be neither cloned nor instantiated twice.
#pragma once

#include <ramjet/backend/cuda/cache.h>
#include <ramjet/core/scratch_source.h>

#include <atomic>
#include <bit>

namespace ramjet::detail::gpu {

struct graph_block {
  /// More than this is left to allocation nodes, whose memory graphs can share.
  static constexpr std::size_t largest = std::size_t{32} << 20;
  enum class use { scratch, board };

  explicit graph_block(std::size_t size) : bytes(size) { check(cudaMalloc(&address, bytes), "cudaMalloc"); }
  graph_block(const graph_block&) = delete;
  ~graph_block() { succeeded(cudaFree(address)); }

  /// A block for the call that is being captured on `stream`. Earlier calls on that stream may have used it too.
  static graph_block* borrow(cudaStream_t stream, std::size_t bytes, use purpose) {
    auto status = cudaStreamCaptureStatusNone;
    unsigned long long capture = 0;
    cudaGraph_t graph = nullptr;
    check(cudaStreamGetCaptureInfo(stream, &status, &capture, &graph), "cudaStreamGetCaptureInfo");
    if (status != cudaStreamCaptureStatusActive) check(cudaErrorStreamCaptureInvalidated, "the capture");

    auto& blocks = shelf<graph_block>::of_current_context();
    graph_block* block = blocks.take([&](const graph_block& b) {
      return b.held_ && b.capture_ == capture && b.stream_ == stream && b.purpose_ == purpose && b.bytes >= bytes;
    });
    if (block) return block;

    const std::size_t size =
        detail::round_up(bytes, detail::greatest(std::size_t{64} << 10, std::bit_floor(bytes) / 2));
    block = blocks.take([&](const graph_block& b) { return !b.held_ && b.bytes == size; });
    if (!block) block = blocks.make(INT32_MAX, size);
    block->home_ = &blocks;
    block->capture_ = capture;
    block->stream_ = stream;
    block->purpose_ = purpose;
    block->tag = 0;
    const cudaError_t attached = block->attach_to(graph);
    if (attached != cudaSuccess) block->give_back();
    check(attached, "cudaGraphRetainUserObject");
    return block;
  }

  /// Ends the call's use of the block, though not the graph's.
  void give_back() noexcept { home_->put(this); }
  bool held_by_graph() const { return held_; }

  void* address = nullptr;
  std::size_t bytes;
  std::uint32_t tag = 0;  // as a board; 0: the graph has yet to clear it
  graph_block* next = nullptr;

 private:
  cudaError_t attach_to(cudaGraph_t graph) {
    cudaUserObject_t claim = nullptr;
    const auto release = [](void* block) { static_cast<graph_block*>(block)->held_ = false; };
    cudaError_t status = cudaUserObjectCreate(&claim, this, release, 1, cudaUserObjectNoDestructorSync);
    if (status != cudaSuccess) return status;
    held_ = true;
    status = cudaGraphRetainUserObject(graph, claim, 1, cudaGraphUserObjectMove);
    if (status != cudaSuccess) cudaUserObjectRelease(claim);
    return status;
  }

  shelf<graph_block>* home_ = nullptr;
  std::atomic<bool> held_ = false;
  unsigned long long capture_ = 0;
  cudaStream_t stream_ = nullptr;
  use purpose_ = use::scratch;
};

/// The source of one allocation of `bytes` during capture. It is never the user's allocator, which would hand the
/// memory out again while the graph still needs it.
inline scratch_source graph_scratch(cudaStream_t stream, std::size_t bytes) {
  if (bytes > graph_block::largest) return {};
  return {graph_block::borrow(stream, bytes, graph_block::use::scratch),
          [](void* block, std::size_t, cudaStream_t) { return static_cast<graph_block*>(block)->address; },
          [](void* block, void*, std::size_t, cudaStream_t) { static_cast<graph_block*>(block)->give_back(); }};
}

}  // namespace ramjet::detail::gpu
