// Dependencies in a graph under capture: which nodes are sure to end before the next node of a stream starts.
#pragma once

#include <ramjet/detail/base/address_tree.h>
#include <ramjet/detail/cuda/resources/status.h>
#include <ramjet/detail/cuda/resources/std_mutex.h>

#include <utility>

namespace ramjet::detail::gpu {

/// Graphs are not thread-safe, and several threads may be capturing branches of one.
inline std::mutex& graph_mutex() {
  static auto* const mutex = new std::mutex;
  return *mutex;
}

/// An array on the heap whose items start as zeros.
template <class T>
class heap_array {
 public:
  heap_array() = default;
  heap_array(const heap_array&) = delete;
  ~heap_array() { delete[] items_; }

  /// Discards the items, and makes `size` new ones.
  T* reset(std::size_t size) {
    delete[] std::exchange(items_, new T[size]{});
    size_ = size;
    return items_;
  }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }

 private:
  T* items_ = nullptr;
  std::size_t size_ = 0;
};

/// The edges into the next node that `stream` captures. The arrays are CUDA's, and last until the stream's next use.
struct capture_point {
  [[gnu::cold, gnu::noinline]] explicit capture_point(cudaStream_t stream) {
#if CUDART_VERSION >= 13000
    const auto query = cudaStreamGetCaptureInfo;
#else
    const auto query = cudaStreamGetCaptureInfo_v3;
#endif
    auto status = cudaStreamCaptureStatusNone;
    check(query(stream, &status, &capture, &graph, &sources, &kinds, &count), "cudaStreamGetCaptureInfo");
    if (status != cudaStreamCaptureStatusActive) check(cudaErrorStreamCaptureInvalidated, "the capture");
  }

  unsigned long long capture = 0;
  cudaGraph_t graph = nullptr;
  const cudaGraphNode_t* sources = nullptr;
  const cudaGraphEdgeData* kinds = nullptr;  // may be null if all are ordinary
  std::size_t count = 0;
};

/// A breadth-first search backwards from a capture point, which goes only as far as it is asked to.
class ancestors {
 public:
  explicit ancestors(const capture_point& point) : ancestors() { add(point.sources, point.kinds, point.count); }
  ancestors(const ancestors&) = delete;
  ~ancestors() {
    while (first_) delete std::exchange(first_, first_->next);
  }

  /// Whether all of `nodes` have been found so far.
  bool include(const heap_array<cudaGraphNode_t>& nodes) const {
    for (cudaGraphNode_t node : nodes) {
      if (!known_.contains(reinterpret_cast<std::uintptr_t>(node))) return false;
    }
    return true;
  }

  /// Doubles the number of nodes visited. False if the search had already ended.
  bool look_further() {
    if (!*unvisited_) return false;
    for (const std::size_t goal = 2 * visited_ + 8; *unvisited_ && visited_ < goal; ++visited_) {
      visit((*unvisited_)->node);
      unvisited_ = &(*unvisited_)->next;
    }
    return true;
  }

 private:
  struct found : address_node {
    cudaGraphNode_t node;
    found* next;
  };

  ancestors() = default;  // the public constructor delegates, so that the destructor runs if it throws

  void visit(cudaGraphNode_t node) {
#if CUDART_VERSION >= 13000
    const auto query = cudaGraphNodeGetDependencies;
#else
    const auto query = cudaGraphNodeGetDependencies_v2;
#endif
    const std::lock_guard lock(graph_mutex());
    std::size_t count = 0;
    check(query(node, nullptr, nullptr, &count), "cudaGraphNodeGetDependencies");
    if (count == 0) return;
    heap_array<cudaGraphNode_t> sources;
    heap_array<cudaGraphEdgeData> kinds;
    check(query(node, sources.reset(count), kinds.reset(count), &count), "cudaGraphNodeGetDependencies");
    add(sources.begin(), kinds.begin(), count);
  }

  /// Skips programmatic edges, which let a node start before their source has ended.
  [[gnu::cold, gnu::noinline]] void add(const cudaGraphNode_t* sources, const cudaGraphEdgeData* kinds,
                                        std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const bool ordinary = !kinds || (kinds[i].type == cudaGraphDependencyTypeDefault && kinds[i].from_port == 0);
      const auto address = reinterpret_cast<std::uintptr_t>(sources[i]);
      if (!ordinary || known_.contains(address)) continue;
      *end_ = new found{{address}, sources[i], nullptr};
      known_.insert(*end_);
      end_ = &(*end_)->next;
    }
  }

  address_tree known_;
  found* first_ = nullptr;  // the same nodes, as the search's queue
  found **unvisited_ = &first_, **end_ = &first_;
  std::size_t visited_ = 0;
};

}  // namespace ramjet::detail::gpu
