// Prefix sums on CUB. Its grouping depends on timing, so sums of reals, which must be repeatable, stay with our kernel.
#pragma once

#include <ramjet/detail/cuda/cub/arguments.h>

#include <cub/device/device_scan.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

template <class Input, class Init, class Op>
concept scans_exactly =
    visible_values<Input> && exact<accumulator_t<Init, Input>> && indifferent<Op, accumulator_t<Init, Input>>;

template <std::same_as<scan> Job, class Kind, class Input, class Output, class Init, class Op>
  requires scans_exactly<Input, Init, Op>
bool enqueue_on_cub(Job /*job*/, call_scope& call, Kind /*kind*/, const Input& items, index_t n, const Output& totals,
                    [[maybe_unused]] const Init& init, const Op& op) {
  using T = accumulator_t<Init, Input>;
  if (n == 0) return false;
  const auto in = by_cub::as_input<T>(items);
  const auto out = by_cub::as_output<T>(totals);
  const auto add = by_cub::as_operator<T>(op);
  by_cub::run(call, "cub::DeviceScan", [&](void* memory, std::size_t& bytes) {
    if constexpr (!has_init<Init>) {
      return CUB_NS_QUALIFIER::DeviceScan::InclusiveScan(memory, bytes, in, out, add, n, call.stream());
    } else if constexpr (std::is_same_v<Kind, inclusive>) {
      return CUB_NS_QUALIFIER::DeviceScan::InclusiveScanInit(memory, bytes, in, out, add, detail::init_value<T>(init),
                                                             n, call.stream());
    } else {
      return CUB_NS_QUALIFIER::DeviceScan::ExclusiveScan(memory, bytes, in, out, add, detail::init_value<T>(init), n,
                                                         call.stream());
    }
  });
  return true;
}

template <std::same_as<scan_by_key> Job, class Kind, class Keys, class Values, class Output, class Init,
          compares_exactly<Keys> Equal, class Op>
  requires scans_exactly<Values, Init, Op> && (has_init<Init> == std::is_same_v<Kind, exclusive>)
bool enqueue_on_cub(Job /*job*/, call_scope& call, Kind /*kind*/, const Keys& keys_in, const Values& values, index_t n,
                    const Output& totals, [[maybe_unused]] const Init& init, const Equal& /*equal*/, const Op& op) {
  using T = accumulator_t<Init, Values>;
  if (n == 0) return false;
  const auto keys = by_cub::as_input<value_t<Keys>>(keys_in);
  const auto in = by_cub::as_input<T>(values);
  const auto out = by_cub::as_output<T>(totals);
  const auto add = by_cub::as_operator<T>(op);
  constexpr ::cuda::std::equal_to<> equal;
  by_cub::run(call, "cub::DeviceScan", [&](void* memory, std::size_t& bytes) {
    if constexpr (has_init<Init>) {
      return CUB_NS_QUALIFIER::DeviceScan::ExclusiveScanByKey(memory, bytes, keys, in, out, add,
                                                              detail::init_value<T>(init), n, equal, call.stream());
    } else {
      return CUB_NS_QUALIFIER::DeviceScan::InclusiveScanByKey(memory, bytes, keys, in, out, add, n, equal,
                                                              call.stream());
    }
  });
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
