// Copies, fills, transforms and `for_each` on CUB.
#pragma once

#include <ramjet/detail/cuda/cub/arguments.h>
#include <ramjet/detail/cuda/kernel/elementwise.h>

#include <cub/device/device_for.cuh>
#include <cub/device/device_transform.cuh>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

/// `F`, which accepts copies of its arguments, with a result of type `T`.
template <class T, class F>
struct on_copies {
  mutable F f;

  template <class... Items>
  __device__ T operator()(Items... items) const {
    return detail::convert<T>(f(items...));
  }
};

template <class Input, class Output>
inline constexpr bool transforms_arrays = false;
template <class F, class... Items, simple_array Output>
  requires(simple<std::remove_const_t<Items>> && ...) && visible_values<map_iterator<F, Items*...>> &&
              packs_rows<Output, map_iterator<F, Items*...>>
inline constexpr bool transforms_arrays<map_iterator<F, Items*...>, Output> = true;

template <class Input, class Output>
struct move_item {
  Input in;
  Output out;
  __device__ void operator()(index_t i) const { gpu::move_batch<single>(in, out, i); }
};

template <std::same_as<transform> Job, class Input, class Output>
bool enqueue_on_cub(Job /*job*/, call_scope& call, const Input& in, index_t n, const Output& out) {
  if (n == 0 || n > INT32_MAX) return false;  // CUB does not check that its blocks fit in one launch
  RAMJET_DETAIL_CHECK(launch(call.stream()));
  if constexpr (transforms_arrays<Input, Output>) {
    // A plain `if` instantiates both kernels: the host and device passes may disagree on `passes_copies`.
    if (footprint<Input>::template passes_copies<true>) {
      const auto arrays = in.sources().apply([](auto*... each) { return ::cuda::std::make_tuple(each...); });
      on_copies<value_t<Output>, std::remove_cvref_t<decltype(in.function())>> f{in.function()};
      gpu::check(CUB_NS_QUALIFIER::DeviceTransform::Transform(
                     arrays, out, n, ::cuda::proclaim_copyable_arguments(std::move(f)), call.stream()),
                 "cub::DeviceTransform");
      return true;
    }
  }
  gpu::check(CUB_NS_QUALIFIER::DeviceFor::Bulk(n, move_item<Input, Output>{in, out}, call.stream()), "cub::DeviceFor");
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
