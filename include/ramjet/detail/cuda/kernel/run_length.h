// A run's length is the distance between the flagged ends of two runs, so there is nothing to add up.
#pragma once

#include <ramjet/detail/base/byte_copies.h>
#include <ramjet/detail/common/counts.h>
#include <ramjet/detail/cuda/kernel/flagged.h>
#include <ramjet/pair.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Visits the last item of each run.
template <class Input, class ValuesOut, class CountsOut>
struct write_run {
  Input in;
  ValuesOut values_out;
  CountsOut counts_out;
  check_count<count_limit<CountsOut>> checked;

  __device__ auto load(index_t /*run*/, index_t /*tail*/, index_t previous_tail) const {
    if constexpr (travels_as_bytes<Input>) {
      return uninitialized<value_t<Input>>::of(gpu::read(in, previous_tail + 1));
    } else {
      return uninitialized<char>();
    }
  }
  template <class T>
  __device__ void operator()(index_t run, index_t tail, index_t previous_tail,
                             [[maybe_unused]] uninitialized<T>& head) const {
    if constexpr (travels_as_bytes<Input>) {
      gpu::write(values_out, run, head.value);
    } else {
      gpu::write(values_out, run, detail::convert<value_t<Input>>(gpu::read(in, previous_tail + 1)));
    }
    gpu::write(counts_out, run, checked(tail - previous_tail));
  }
};

struct run_totals {
  index_t runs;
  bool overflowed;
};

template <class D, class Input, class ValuesOut, class CountsOut, class Equal>
pair<ValuesOut, CountsOut> run_length_encode(const policy<D>& exec, Input first, Input last, ValuesOut values_out,
                                             CountsOut counts_out, Equal equal) {
  const index_t n = detail::length(first, last);
  if (n == 0) return {values_out, counts_out};
  call_scope call(exec);
  auto& [runs, overflowed] = *::new (call.result<run_totals>()) run_totals{};
  const write_run<decltype(gpu::lower(first)), decltype(gpu::lower(values_out)), decltype(gpu::lower(counts_out))>
      visit{gpu::lower(first), gpu::lower(values_out), gpu::lower(counts_out), {&overflowed}};
  if (!gpu::try_cub<D>(by_cub::run_length{}, call, visit.in, n, visit.values_out, visit.counts_out,
                       gpu::on_device(equal), &runs))
    gpu::enqueue_for_flagged(call, gpu::lower(detail::run_tails(first, n, equal)), n, visit, &runs);
  call.wait();
  if (overflowed) detail::fail_count();
  return {ramjet::next(values_out, runs), ramjet::next(counts_out, runs)};
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
