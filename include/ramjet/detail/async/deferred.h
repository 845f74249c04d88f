// The policy under which an algorithm's one body becomes its async form. Each primitive takes its length from the
// policy and sends its result there (cuda/runtime/compute.h), and the body gets an `enqueued` in place of that result.
#pragma once

#include <ramjet/detail/async/report.h>
#include <ramjet/two_system_copy.h>

namespace ramjet::detail::async_policy::inline RAMJET_DETAIL_ABI {

/// The policy is a nested class, so that `Length` and `Result` do not bring the backend's namespaces into ADL.
template <class Length, class Result, class SecondLength = device_length<no_count>>
struct deferred {
  struct type : ramjet::cuda::execution_policy<type> {
    using stock_policy = type;
    using deferred_policy = type;

    ramjet::cuda::par_t exec;
    Length n;
    Result result;
    SecondLength second_n = {};  // in an algorithm of two ranges

    RAMJET_HOST_DEVICE friend cudaStream_t get_stream(const type& self) { return get_stream(self.exec); }
    RAMJET_HOST_DEVICE friend scratch_source own_scratch(const type& self) { return own_scratch(self.exec); }
    RAMJET_HOST_DEVICE friend bool must_perform_optional_stream_synchronization(const type& self) {
      return detail::policy_waits(self.exec);
    }
    RAMJET_HOST_DEVICE friend bool is_deterministic(const type& self) { return is_deterministic(self.exec); }

    /// The policy for a step that has another length or result.
    template <class StepLength, class StepResult>
    typename deferred<StepLength, StepResult>::type with(const StepLength& length, const StepResult& out) const {
      return {{}, exec, length, out};
    }

    /// The policy for the steps that have no more than `most` of the items.
    type limited_to(index_t most) const { return {{}, exec, n.limited_to(most), result, second_n}; }

    /// The output for a total that is accumulated as a `Wide` and converted to a `T`.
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
      if constexpr (has_count<Length>) count = n.given(ramjet::get_iterator_value(exec, n.count));
      gpu::copy_by_mirror(exec, first, count, out);
      return true;
    }
  };
};

}  // namespace ramjet::detail::async_policy::inline RAMJET_DETAIL_ABI
