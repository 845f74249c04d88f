// Reductions on CUB: of a range, and of each run of equal keys.
#pragma once

#include <ramjet/detail/cuda/cub/arguments.h>

#include <cub/device/device_reduce.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

template <std::same_as<reduce> Job, class Input, class T, indifferent<T> Op, class Output>
  requires visible_values<Input>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Input& in, index_t n, const T& init, const Op& op,
                    const Output& out) {
  by_cub::run(call, "cub::DeviceReduce", [&](void* memory, std::size_t& bytes) {
    return CUB_NS_QUALIFIER::DeviceReduce::Reduce(memory, bytes, by_cub::as_input<T>(in), by_cub::as_output<T>(out), n,
                                                  by_cub::as_operator<T>(op), init, call.stream());
  });
  return true;
}

/// CUB writes a run's last key, and not its first, so equal keys must be indistinguishable: `exact`.
template <std::same_as<reduce_by_key> Job, class Keys, yields_exact Values, class KeysOut, class ValuesOut,
          compares_exactly<Keys> Equal, indifferent<value_t<Values>> Op>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Keys& keys, const Values& values, index_t n,
                    const KeysOut& keys_out, const ValuesOut& values_out, const Equal& /*equal*/, const Op& op,
                    index_t* count_out) {
  using K = value_t<Keys>;
  using T = value_t<Values>;
  if (n > INT32_MAX) return false;
  by_cub::run(call, "cub::DeviceReduce", [&](void* memory, std::size_t& bytes) {
    return CUB_NS_QUALIFIER::DeviceReduce::ReduceByKey(
        memory, bytes, by_cub::as_input<K>(keys), by_cub::as_output<K>(keys_out), by_cub::as_input<T>(values),
        by_cub::as_output<T>(values_out), count_out, by_cub::as_operator<T>(op), static_cast<int>(n), call.stream());
  });
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
