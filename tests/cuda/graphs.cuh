// Capturing a graph, and replaying it.
#pragma once

#include "cuda/support.cuh"

template <class Work>
cudaGraph_t capture(cudaStream_t on, Work work) {
  cudaGraph_t graph = nullptr;
  REQUIRE_CUDA(cudaStreamBeginCapture(on, cudaStreamCaptureModeGlobal));
  work();
  REQUIRE_CUDA(cudaStreamEndCapture(on, &graph));
  return graph;
}

/// An instance of a graph.
class replay {
 public:
  explicit replay(cudaGraph_t graph);
  replay(const replay&) = delete;
  ~replay() { cudaGraphExecDestroy(instance_); }

  void operator()(cudaStream_t on) const;

 private:
  cudaGraphExec_t instance_ = nullptr;
};

inline replay::replay(cudaGraph_t graph) { REQUIRE_CUDA(cudaGraphInstantiate(&instance_, graph, 0)); }
inline void replay::operator()(cudaStream_t on) const {
  REQUIRE_CUDA(cudaDeviceSynchronize());
  REQUIRE_CUDA(cudaGraphLaunch(instance_, on));
  REQUIRE_CUDA(cudaStreamSynchronize(on));
}
