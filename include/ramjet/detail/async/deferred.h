// The policy under which an algorithm's one body becomes its async form. Each primitive takes its length from the
// policy and sends its result there (cuda/runtime/compute.h), and the body gets an `enqueued` in place of that result.
#pragma once

#include <ramjet/detail/async/report.h>
#include <ramjet/two_system_copy.h>

namespace ramjet::detail::async_policy::inline RAMJET_DETAIL_ABI {

/// The policy is a member class, so that argument-dependent lookup does not reach the backend through these types.
template <class Length, class Result>
struct deferred {
  struct type : ramjet::cuda::execution_policy<type> {
    using stock_policy = type;
    using deferred_policy = type;

    ramjet::cuda::par_t exec;
    Length n;
    Result result;

    RAMJET_HOST_DEVICE friend cudaStream_t get_stream(const type& self) { return get_stream(self.exec); }
    RAMJET_HOST_DEVICE friend scratch_source own_scratch(const type& self) { return own_scratch(self.exec); }
    RAMJET_HOST_DEVICE friend bool must_perform_optional_stream_synchronization(const type& self) {
      return detail::policy_waits(self.exec);
    }

    /// The output for a total that adds up as a `Wide`, and is then a `T`.
    template <class T, class Wide>
    auto total_output() const {
      if constexpr (std::is_same_v<T, Wide>) {
        return result;
      } else {
        return ramjet::make_transform_output_iterator(result, gpu::convert_total<T>{});
      }
    }

    /// A copy that crosses to or from pageable memory waits in any case, so it fetches the count first.
    template <class Input, class Output>
    bool copy_by_mirror(const Input& first, const Output& out) const {
      if (gpu::host_arrays(get_stream(exec), first, detail::min<index_t>(n.capacity, 1), out).empty()) return false;
      index_t count = n.capacity;
      if constexpr (!std::is_same_v<Length, gpu::device_length<gpu::no_count>>)
        count = n.given(ramjet::get_iterator_value(exec, n.count));
      gpu::copy_by_mirror(exec, first, count, out);
      return true;
    }
  };
};

}  // namespace ramjet::detail::async_policy::inline RAMJET_DETAIL_ABI
