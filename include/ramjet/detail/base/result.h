// What an algorithm returns under the policy of an async call, whose result stays on the device.
#pragma once

#include <ramjet/detail/config.h>

#include <cuda/std/utility>
#include <type_traits>

#define RAMJET_DETAIL_NO_DEVICE_END \
  "ramjet: this call cannot take an async::end. Bring the count to the host, and pass first + count."

namespace ramjet::detail {

/// The policy of an async call. It has the lengths `n` and `second_n` of the call's ranges, and the output `result`.
template <class D>
concept is_deferred = requires { typename D::deferred_policy; };

/// Whether the code being compiled may be a call inside a kernel, which an async call never is.
template <class D>
concept may_be_in_kernel = device_pass && !is_deferred<D>;

template <class T>
concept no_number = !std::is_arithmetic_v<T>;

/// Stands for a result that a kernel has yet to write. It holds no value, so an algorithm can only pass it on: a body
/// that branches on it, or hands it to another primitive, does not compile.
/// It allows the steps from a primitive's position to an algorithm's result, which the `async_form` makes on the
/// device.
struct enqueued {
  template <std::size_t Index = 0>
  RAMJET_HOST_DEVICE enqueued source() const {
    return {};
  }
  RAMJET_HOST_DEVICE enqueued base() const { return {}; }
  RAMJET_HOST_DEVICE enqueued checked() const { return {}; }
  RAMJET_HOST_DEVICE enqueued operator!() const { return {}; }
  RAMJET_HOST_DEVICE enqueued operator==(const no_number auto& /*position*/) const { return {}; }
  RAMJET_HOST_DEVICE enqueued operator!=(const no_number auto& /*position*/) const { return {}; }
  RAMJET_HOST_DEVICE enqueued operator-(const no_number auto& /*position*/) const { return {}; }
};

/// What replaces a result of type `T`: `enqueued`, or a pair of them for a pair.
template <class T>
struct enqueued_for : std::type_identity<enqueued> {};
template <class A, class B>
struct enqueued_for<::cuda::std::pair<A, B>> : std::type_identity<::cuda::std::pair<enqueued, enqueued>> {};

/// `T`, unless the call is an async one.
template <class D, class T>
using result_t = typename std::conditional_t<is_deferred<D>, enqueued_for<T>, std::type_identity<T>>::type;

}  // namespace ramjet::detail
