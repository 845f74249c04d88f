// CUDA policies under which CUB's device-wide algorithms do the work, wherever they give the same answers as our
// kernels. RAMJET_CUDA_ENGINE makes that choice for a whole file, and needs no header.
#pragma once

#ifndef __CUDACC__
#error "ramjet: CUB's algorithms launch CUDA kernels. Compile this file with nvcc."
#endif

#include <ramjet/detail/cuda/cub/histogram.h>
#include <ramjet/detail/cuda/cub/merge.h>
#include <ramjet/detail/cuda/cub/reduce.h>
#include <ramjet/detail/cuda/cub/run_length.h>
#include <ramjet/detail/cuda/cub/scan.h>
#include <ramjet/detail/cuda/cub/segmented.h>
#include <ramjet/detail/cuda/cub/select.h>
#include <ramjet/detail/cuda/cub/sort.h>
#include <ramjet/detail/cuda/cub/transform.h>
#include <ramjet/system/cuda/execution_policy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::cuda {

/// The type of `cub_par`, `cub_par_nosync` and their edits, which are those of a `par_t`.
class cub_par_t : public execution_policy<cub_par_t>, public ramjet::detail::allocator_aware<cub_par_t> {
 public:
  using stock_policy = cub_par_t;
  using cub_engine = void;

  cub_par_t() = default;
  RAMJET_HOST_DEVICE constexpr explicit cub_par_t(CUstream_st* stream, bool waits = true) : order_(stream, waits) {}
  /// `exec`, on CUB.
  RAMJET_HOST_DEVICE explicit cub_par_t(const par_t& exec) : order_(exec) { scratch_ = own_scratch(exec); }
  /// Would point at an allocator that it does not keep alive: store the policy as `auto`.
  cub_par_t(const std::derived_from<ramjet::detail::owns_allocator> auto&) = delete;
  void operator=(const std::derived_from<ramjet::detail::owns_allocator> auto&) = delete;

  /// This policy, with its work ordered on `stream`, which may also be a `cuda::stream_ref`.
  RAMJET_HOST_DEVICE cub_par_t on(CUstream_st* stream) const {
    cub_par_t edited = *this;
    edited.order_ = order_.on(stream);
    return edited;
  }
  template <ramjet::detail::stream_holder Stream>
  RAMJET_HOST_DEVICE cub_par_t on(const Stream& stream) const {
    return on(ramjet::detail::stream_handle(stream));
  }

  /// Sums whose bits could differ between runs never go to CUB, so this only affects `group_reduce`.
  RAMJET_HOST_DEVICE constexpr cub_par_t deterministic() const {
    cub_par_t edited = *this;
    edited.order_ = order_.deterministic();
    return edited;
  }

  RAMJET_HOST_DEVICE friend CUstream_st* get_stream(const cub_par_t& policy) { return get_stream(policy.order_); }
  RAMJET_HOST_DEVICE friend bool must_perform_optional_stream_synchronization(const cub_par_t& policy) {
    return must_perform_optional_stream_synchronization(policy.order_);
  }
  RAMJET_HOST_DEVICE friend bool is_deterministic(const cub_par_t& policy) { return is_deterministic(policy.order_); }

 private:
  par_t order_;
};

/// `par`, on CUB.
RAMJET_DETAIL_CONSTANT cub_par_t cub_par;

/// `par_nosync`, on CUB.
RAMJET_DETAIL_CONSTANT cub_par_t cub_par_nosync{nullptr, false};

}  // namespace ramjet::cuda
RAMJET_DETAIL_END
