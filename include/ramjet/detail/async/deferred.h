// The policy under which an algorithm's one body becomes its async form. It stands in for the CUDA backend: each
// primitive takes its length from the policy, sends its result there, and gives the algorithm a dummy.
#pragma once

#include <ramjet/detail/common/widening.h>
#include <ramjet/detail/cuda/kernel/extrema.h>
#include <ramjet/detail/cuda/kernel/find.h>
#include <ramjet/detail/cuda/kernel/partition.h>
#include <ramjet/detail/cuda/kernel/reduce_by_key.h>
#include <ramjet/detail/cuda/kernel/scan.h>
#include <ramjet/detail/cuda/kernel/search/search.h>
#include <ramjet/detail/cuda/kernel/segmented/expand.h>
#include <ramjet/detail/primitive/set_operation.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/two_system_copy.h>

namespace ramjet::detail {
namespace gpu::inline RAMJET_DETAIL_ABI {

template <class T>
struct narrow_to {
  template <class Wide>
  RAMJET_HOST_DEVICE T operator()(Wide value) const {
    return static_cast<T>(value);
  }
};

/// Nothing can be thrown, so a total that a `T` cannot hold stops the kernel.
template <class T>
struct check_total {
  template <class Wide>
  RAMJET_HOST_DEVICE T operator()(Wide total) const {
    return narrowed<T>(total).checked();
  }
};

template <class Searcher, class Length, class T, class Output>
__global__ void deferred_search_kernel(Searcher searcher, Length n, T value, Output out) {
  if (thread_index() != 0) return;
  searcher.n = gpu::read_length(n);
  const auto found = searcher(value);
  if constexpr (std::is_same_v<typename Searcher::result, position_range>) {
    gpu::write(out, 0, found.begin);
    gpu::write(out, 1, found.end);
  } else {
    gpu::write(out, 0, found);
  }
}

/// The algorithm must use one primitive that has a result at most, and all of them over the whole range.
template <class Length, class Result>
struct deferred : ramjet::cuda::execution_policy<deferred<Length, Result>> {
  using stock_policy = deferred;

  ramjet::cuda::par_t exec;
  Length n;
  Result result;

  RAMJET_HOST_DEVICE friend cudaStream_t get_stream(const deferred& self) { return get_stream(self.exec); }
  RAMJET_HOST_DEVICE friend scratch_source own_scratch(const deferred& self) { return own_scratch(self.exec); }
  RAMJET_HOST_DEVICE friend bool must_perform_optional_stream_synchronization(const deferred& self) {
    return detail::policy_waits(self.exec);
  }

  template <class Map>
  Map evaluate(Map first, Map last) const {
    call_scope call(exec);
    gpu::enqueue_elementwise(call, gpu::lower(first), n, no_output{});
    call.finish();
    return last;
  }

  template <class Input, class Output>
  Output copy(Input first, Input /*last*/, Output out) const {
    call_scope call(exec);
    gpu::enqueue_elementwise(call, gpu::lower(first), n, gpu::lower(out));
    call.finish();
    return ramjet::next(out, n.capacity);
  }

  /// A copy that crosses to or from pageable memory waits in any case, so it fetches the count first.
  template <class Input, class Output>
  bool copy_by_mirror(const Input& first, const Output& out) const {
    if (host_arrays(get_stream(exec), first, detail::min<index_t>(n.capacity, 1), out).empty()) return false;
    index_t count = n.capacity;
    if constexpr (!std::is_same_v<Length, device_length<no_count>>)
      count = n.given(ramjet::get_iterator_value(exec, n.count));
    gpu::copy_by_mirror(exec, first, count, out);
    return true;
  }

  template <class Kind, class Input, class Output, class Init, class Op>
  Output scan(Kind /*kind*/, Input first, Input /*last*/, Output out, Init init, Op op) const {
    call_scope call(exec);
    gpu::enqueue_scan<Kind>(call, gpu::lower(first), n, gpu::lower(out), init, gpu::on_device(op));
    call.finish();
    return ramjet::next(out, n.capacity);
  }

  template <class Input, class T, class Op>
  T reduce(Input first, Input /*last*/, T init, Op op) const {
    call_scope call(exec);
    const auto start = gpu::widened_init<Op, Input>(init);
    if constexpr (std::is_same_v<decltype(start), const T>) {
      gpu::enqueue_reduce(call, gpu::lower(first), n, start, gpu::on_device(op), result);
    } else {
      gpu::enqueue_reduce(call, gpu::lower(first), n, start, gpu::on_device(op),
                          ramjet::make_transform_output_iterator(result, narrow_to<T>{}));
    }
    return init;
  }

  /// The total has the type of the result, unless that is no number or would drop its fractions.
  template <class Input, class T>
  T sum(Input first, T init) const {
    using stored = stored_number_t<Result>;
    using total = std::conditional_t<real_number<stored> || (integer_number<stored> && integer_number<T>), stored, T>;
    using wide = widening<checked_sum<T, total>, Input, T>;
    call_scope call(exec);
    gpu::enqueue_reduce(call, gpu::lower(wide::items(first)), n, wide::init(init),
                        gpu::on_device(::cuda::std::plus<>{}),
                        ramjet::make_transform_output_iterator(result, check_total<total>{}));
    return init;
  }

  template <goal Goal, class Input, class Compare>
  extremes<Input> extrema(seek<Goal> /*goal*/, Input first, Input last, Compare less) const {
    call_scope call(exec);
    gpu::enqueue_extrema<Goal>(call, gpu::lower(first), n, gpu::on_device(less), result);
    return {last, last};
  }

  template <class Flags>
  Flags find_first(Flags first, Flags last) const {
    call_scope call(exec);
    gpu::enqueue_find(call, gpu::lower(first), n, result);
    return last;
  }

  template <class Input, class Stencil, class Keep, class Output, class Rejected>
  pair<Output, Rejected> select(Input first, Input /*last*/, Stencil stencil, Keep keep, Output out,
                                Rejected rejected) const {
    call_scope call(exec);
    gpu::enqueue_select(call, gpu::lower(first), n, gpu::lower(stencil), gpu::on_device(keep), gpu::lower(out),
                        gpu::lower(rejected), result);
    return {out, rejected};
  }

  template <class Iterator, class Stencil, class Keep>
  Iterator partition(Iterator first, Iterator last, Stencil stencil, Keep keep) const {
    call_scope call(exec);
    gpu::enqueue_partition(exec, call, gpu::lower(first), n, gpu::lower(stencil), gpu::on_device(keep), result);
    return last;
  }

  template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
  pair<KeysOut, ValuesOut> reduce_by_key(Keys first, Keys /*last*/, Values values, KeysOut keys_out,
                                         ValuesOut values_out, Equal equal, Op op) const {
    call_scope call(exec);
    gpu::enqueue_reduce_by_key(call, gpu::lower(first), gpu::lower(values), n, gpu::lower(keys_out),
                               gpu::lower(values_out), gpu::on_device(equal), gpu::on_device(op), result);
    return {keys_out, values_out};
  }

  template <class Searcher, class T>
  typename Searcher::result search(const Searcher& searcher, const T& value) const {
    const call_scope call(exec);
    auto lowered = gpu::on_device(searcher);
    gpu::launch(&deferred_search_kernel<decltype(lowered), Length, stored_t<T>, Result>, call, 1, 0, lowered, n, value,
                result);
    return {};
  }

  template <class Rule, class A, class B, class Output, class Compare>
  Output set_operation(Rule /*rule*/, A a, A a_last, B b, B b_last, Output out, Compare less) const {
    const merge_partition<index_t> sizes{detail::length(a, a_last), detail::length(b, b_last)};
    if (call_scope call(exec); has_items(call, sizes.a + sizes.b))
      gpu::enqueue_set_operation<Rule>(exec, call, gpu::lower(a), gpu::lower(b), sizes, gpu::lower(out),
                                       gpu::on_device(less), result);
    return out;
  }

  template <class Counts, class Values, class Output>
  index_t expand(Counts counts, index_t size, Values values, Output out) const {
    if (call_scope call(exec); has_items(call, size))
      gpu::enqueue_expand(exec, call, gpu::lower(counts), size, gpu::lower(values), gpu::lower(out), result);
    return 0;
  }

  /// For kernels that need a length on the host, and at least one item. Without any, it writes the result itself.
  bool has_items(const call_scope& call, index_t size) const {
    static_assert(std::is_same_v<Length, device_length<no_count>>, RAMJET_DETAIL_NO_DEVICE_END);
    if (size == 0) gpu::enqueue_elementwise(call, constant_iterator<index_t>(0), 1, result);
    return size > 0;
  }
};

}  // namespace gpu::inline RAMJET_DETAIL_ABI

template <class Length, class Result>
inline constexpr bool is_deferred<policy<gpu::deferred<Length, Result>>> = true;

}  // namespace ramjet::detail
