// Compile errors for a functor that is called in the wrong execution space, where nvcc itself would give none.
#pragma once

#include <ramjet/detail/nvcc/visibility.h>

#include <cuda/functional>

namespace ramjet::detail {

/// Whether `F` is the host compiler's stub for a __device__ lambda, bare or inside one of libcu++'s `proclaim_`
/// wrappers. The stub is a template instance whose call does nothing.
template <class F>
inline constexpr bool is_lambda_stub = is_device_lambda<F> && is_template_instance<F>;
template <template <class> class Wrapper, class F>
  requires is_lambda_stub<F>
inline constexpr bool is_lambda_stub<Wrapper<F>> = ::cuda::proclaims_copyable_arguments<Wrapper<F>>::value;
template <template <class, class> class Wrapper, class Result, class F>
  requires is_lambda_stub<F>
inline constexpr bool is_lambda_stub<Wrapper<Result, F>> =
    std::is_same_v<Wrapper<Result, F>, decltype(::cuda::proclaim_return_type<Result>(std::declval<F>()))>;

/// Instantiated wherever `F` is called. The host compiler sees only host code, so a stub here is a call on the CPU.
template <class F>
struct refused_on_host : std::false_type {
  static_assert(!is_lambda_stub<F>,
                "ramjet: the CPU would call this __device__ lambda. Add __host__ to it, or give it device data.");
};

#if defined(__NVCC__) && defined(__CUDA_ARCH__)

/// The name of `T` as nvcc prints it, followed by a bracket.
template <class T>
RAMJET_HOST_DEVICE constexpr const char* type_name() {
  const char* name = __PRETTY_FUNCTION__;
  while (*name != '=') ++name;
  return name + 2;
}

template <class T>
RAMJET_HOST_DEVICE constexpr bool name_starts_with(const char* start) {
  for (const char* name = detail::type_name<T>(); *start && *name == *start; ++name) ++start;
  return !*start;
}

/// Whether calling `F` could reach a host function. A lambda in a kernel is device code, our functors check what they
/// wrap, and the standard function objects only apply the operands' own operators.
template <class F, class... Arguments>
inline constexpr bool may_be_host_only =
    std::is_class_v<F> && !detail::name_starts_with<F>("ramjet::detail::") &&
    !detail::name_starts_with<F>("lambda [") &&
    !(detail::name_starts_with<F>("cuda::") && (std::is_arithmetic_v<std::remove_reference_t<Arguments>> && ...));

/// The start of the name of `F`, as a PTX identifier.
template <class F, class Positions = std::make_index_sequence<64>>
struct identifier;
template <class F, std::size_t... I>
struct identifier<F, std::index_sequence<I...>> {
  static constexpr std::size_t length = __builtin_strlen(detail::type_name<F>());
  RAMJET_HOST_DEVICE static constexpr char at(std::size_t i) {
    const char c = i < length ? detail::type_name<F>()[i] : '_';
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ? c : '_';
  }
  static constexpr char text[] = {at(I)..., 0};
};

/// An object of which the optimiser knows nothing.
template <class T>
__device__ T&& opaque_object() {
  std::remove_reference_t<T>* address;
  asm volatile("mov.u64 %0, 0;" : "=l"(address));
  return static_cast<T&&>(*address);
}

/// Folds to false if the optimiser knows that every byte of `value` is undefined. Otherwise it cannot be folded.
template <class T, std::size_t... I>
__device__ __forceinline__ bool may_be_defined(const T& value, std::index_sequence<I...> /*bytes*/) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(__builtin_addressof(value));
  const unsigned char* masks = &detail::opaque_object<unsigned char&>();
  return (((bytes[I] ^ masks[2 * I]) & masks[2 * I + 1]) | ...) != 0;
}

/// Turns a call of a host-only functor into a build error; it never runs. nvcc treats that call as unreachable, and
/// deletes it and all that follows, which here includes the target of a branch. ptxas then stops with "Unknown symbol"
/// and the label, which spells the functor's name.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class F, class... Arguments>
RAMJET_HOST_DEVICE __noinline__ void call_before_label() {
  asm volatile("{ .reg .pred p; @p bra ramjet_add___device___to_%0; }" ::"C"(identifier<F>::text));
  if constexpr (std::is_void_v<call_t<F, Arguments...>>) {
    detail::opaque_object<F&>()(detail::opaque_object<Arguments>()...);
  } else {
    auto&& result = detail::opaque_object<F&>()(detail::opaque_object<Arguments>()...);
    // If a standard function object calls a host-only operator, nvcc deletes only that inner call, and the result is
    // undefined. Making that case unreachable deletes the label too.
    using T = std::remove_reference_t<call_t<F, Arguments...>>;
    if constexpr (detail::name_starts_with<F>("cuda::") && !std::is_empty_v<T> && sizeof(T) <= 64) {
      if (!detail::may_be_defined(result, std::make_index_sequence<sizeof(T)>{})) __builtin_unreachable();
    }
    asm volatile("" ::"l"(__builtin_addressof(result)) : "memory");
  }
  asm volatile("ramjet_add___device___to_%0:" ::"C"(identifier<F>::text));
}

#endif

/// Compiles only if `F` can be called in the caller's execution space. It generates no instructions.
template <class F, class... Arguments>
RAMJET_HOST_DEVICE void require_callable_here() {
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
  if constexpr (may_be_host_only<F, Arguments...>) {
    int never;  // only ptxas sees that it is 0
    asm("mov.u32 %0, 0;" : "=r"(never));
    if (never) {
      detail::call_before_label<F, Arguments...>();
      __trap();
      __builtin_unreachable();
    }
  }
#else
  static_assert(!refused_on_host<F>::value);
#endif
}

}  // namespace ramjet::detail
