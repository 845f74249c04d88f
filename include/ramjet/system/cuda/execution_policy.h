#pragma once

#include <ramjet/detail/base/systems.h>
#include <ramjet/detail/policy/scratch_source.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::cuda {

/// The type of `par`, `par_nosync` and their edits: a stream, a source of scratch memory, whether to wait, and whether
/// sums must be repeatable.
class par_t : public execution_policy<par_t>, public ramjet::detail::allocator_aware<par_t> {
 public:
  using stock_policy = par_t;

  par_t() = default;
  RAMJET_HOST_DEVICE constexpr explicit par_t(CUstream_st* stream, bool waits = true)
      : stream_(stream), waits_(waits) {}
  /// Would point at an allocator that it does not keep alive: store the policy as `auto`.
  par_t(const std::derived_from<ramjet::detail::owns_allocator> auto&) = delete;
  void operator=(const std::derived_from<ramjet::detail::owns_allocator> auto&) = delete;

  /// This policy, with its work ordered on `stream`.
  RAMJET_HOST_DEVICE par_t on(CUstream_st* stream) const {
    par_t edited = *this;
    edited.stream_ = stream;
    return edited;
  }
  /// The same for a `cuda::stream_ref`.
  template <ramjet::detail::stream_holder Stream>
  RAMJET_HOST_DEVICE par_t on(const Stream& stream) const {
    return on(ramjet::detail::stream_handle(stream));
  }

  /// This policy, with the promise that floating-point scans, by-key sums and `group_reduce` have the same bits on
  /// every run on one card. Only `group_reduce` is slower for it.
  RAMJET_HOST_DEVICE constexpr par_t deterministic() const {
    par_t edited = *this;
    edited.deterministic_ = true;
    return edited;
  }

  RAMJET_HOST_DEVICE friend CUstream_st* get_stream(const par_t& policy) { return policy.stream_; }
  RAMJET_HOST_DEVICE friend bool must_perform_optional_stream_synchronization(const par_t& policy) {
    return policy.waits_;
  }
  RAMJET_HOST_DEVICE friend bool is_deterministic(const par_t& policy) { return policy.deterministic_; }

 private:
  // A new setting also needs a line in `detail::as_par`, through which it reaches the steps of an algorithm.
  CUstream_st* stream_ = nullptr;
  bool waits_ = true, deterministic_ = false;
};

/// Runs an algorithm on the GPU, and waits for it.
RAMJET_DETAIL_CONSTANT par_t par;

/// Runs an algorithm on the GPU, and waits only if it has to return something that the GPU computes.
RAMJET_DETAIL_CONSTANT par_t par_nosync{nullptr, false};

/// The stream on which a CUDA policy orders its work.
template <class D>
RAMJET_HOST_DEVICE CUstream_st* stream(const ramjet::detail::policy<D>& exec) {
  if constexpr (requires(D& policy) { get_stream(policy); }) {
    return ramjet::detail::stream_handle(get_stream(ramjet::detail::unwrapped(exec)));
  } else {
    return nullptr;
  }
}

}  // namespace ramjet::cuda
RAMJET_DETAIL_END
