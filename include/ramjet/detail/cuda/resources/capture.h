// Where a stream stands in the graph that it is capturing, and which nodes are sure to end before that.
#pragma once

#include <ramjet/detail/cuda/resources/host_threads.h>
#include <ramjet/detail/cuda/resources/status.h>

#include <set>
#include <vector>

namespace ramjet::detail::gpu {

/// Graphs are not thread-safe, and several threads may be capturing branches of one.
inline std::mutex& graph_mutex() {
  static auto* const mutex = new std::mutex;
  return *mutex;
}

/// The edges into a node. A programmatic one lets the node start before its source has ended.
struct incoming_edges {
  std::vector<cudaGraphNode_t> sources;
  std::vector<cudaGraphEdgeData> kinds;

  bool waits_for_end(std::size_t i) const {
    return kinds.empty() || (kinds[i].type == cudaGraphDependencyTypeDefault && kinds[i].from_port == 0);
  }
};

inline incoming_edges edges_into(cudaGraphNode_t node) {
#if CUDART_VERSION >= 13000
  const auto query = cudaGraphNodeGetDependencies;
#else
  const auto query = cudaGraphNodeGetDependencies_v2;
#endif
  const std::lock_guard lock(graph_mutex());
  std::size_t count = 0;
  check(query(node, nullptr, nullptr, &count), "cudaGraphNodeGetDependencies");
  incoming_edges edges{std::vector<cudaGraphNode_t>(count), std::vector<cudaGraphEdgeData>(count)};
  if (count > 0) check(query(node, edges.sources.data(), edges.kinds.data(), &count), "cudaGraphNodeGetDependencies");
  return edges;
}

/// The place of the next node that `stream` captures.
struct capture_point {
  explicit capture_point(cudaStream_t stream) {
#if CUDART_VERSION >= 13000
    const auto query = cudaStreamGetCaptureInfo;
#else
    const auto query = cudaStreamGetCaptureInfo_v3;
#endif
    auto status = cudaStreamCaptureStatusNone;
    const cudaGraphNode_t* nodes = nullptr;
    const cudaGraphEdgeData* kinds = nullptr;
    std::size_t count = 0;
    check(query(stream, &status, &capture, &graph, &nodes, &kinds, &count), "cudaStreamGetCaptureInfo");
    if (status != cudaStreamCaptureStatusActive) check(cudaErrorStreamCaptureInvalidated, "the capture");
    edges.sources.assign(nodes, nodes + count);
    if (kinds) edges.kinds.assign(kinds, kinds + count);
  }

  unsigned long long capture = 0;
  cudaGraph_t graph = nullptr;
  incoming_edges edges;
};

/// The nodes that end before a point starts, found from the nearest on.
class ancestors {
 public:
  explicit ancestors(const capture_point& point) { add(point.edges); }

  /// Whether all of `nodes` are among those found so far.
  bool include(const std::vector<cudaGraphNode_t>& nodes) const {
    for (cudaGraphNode_t node : nodes) {
      if (!known_.contains(node)) return false;
    }
    return true;
  }

  /// Follows the edges of as many nodes again. False if there were none left to follow.
  bool look_further() {
    if (followed_ == found_.size()) return false;
    for (const std::size_t goal = 2 * followed_ + 8; followed_ < detail::min(goal, found_.size());)
      add(gpu::edges_into(found_[followed_++]));
    return true;
  }

 private:
  void add(const incoming_edges& edges) {
    for (std::size_t i = 0; i < edges.sources.size(); ++i) {
      if (edges.waits_for_end(i) && known_.insert(edges.sources[i]).second) found_.push_back(edges.sources[i]);
    }
  }

  std::set<cudaGraphNode_t> known_;
  std::vector<cudaGraphNode_t> found_;
  std::size_t followed_ = 0;
};

}  // namespace ramjet::detail::gpu
