// Loops that call a functor. Ours and the standard's operators on numbers are small, so those loops are unrolled. A
// user's may be of any size, so the compiler decides: it unrolls a loop over an array up to some 2,000 instructions,
// and otherwise keeps one copy of the functor.
#pragma once

#include <ramjet/detail/cuda/thread/operators.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Whether a lowered iterator or functor may run code of the user's: a functor, or the operators of a class.
template <class T>
inline constexpr bool runs_users_code = false;
template <class F>
inline constexpr bool runs_users_code<device_call<F>> = !only_reads<F>;
template <class T>
inline constexpr bool runs_users_code<T*> = std::is_class_v<T>;
template <template <class...> class Wrapper, class... Parts>
inline constexpr bool runs_users_code<Wrapper<Parts...>> = (runs_users_code<Parts> || ...);
template <template <class, auto> class Wrapper, class Part, auto Option>
inline constexpr bool runs_users_code<Wrapper<Part, Option>> = runs_users_code<Part>;
template <template <auto, class...> class Wrapper, auto Option, class... Parts>
inline constexpr bool runs_users_code<Wrapper<Option, Parts...>> = (runs_users_code<Parts> || ...);
template <template <auto, auto, class> class Wrapper, auto Option, auto Other, class Part>
inline constexpr bool runs_users_code<Wrapper<Option, Other, Part>> = runs_users_code<Part>;

template <class... Parts>
concept any_runs_users_code = (runs_users_code<Parts> || ...);

/// `Times`, or 0 if one of the `Parts` may run code of the user's.
template <int Times, class... Parts>
inline constexpr int unroll_for = any_runs_users_code<Parts...> ? 0 : Times;

/// Calls `step(i)` for each i of [begin, end), unrolled `Unroll` times. With 0 the compiler chooses.
template <int Unroll, class Step>
__device__ void for_range(int begin, int end, Step step) {
  if constexpr (Unroll > 0) {
#pragma unroll(Unroll)
    for (int i = begin; i < end; ++i) step(i);
  } else {
    for (int i = begin; i < end; ++i) step(i);
  }
}

/// Calls `step(row, k)` for each of a lane's items in a batch, in order.
template <int Rows, int Width, class... Parts, class Step>
__device__ void for_each_in_batch(Step step) {
  gpu::for_range<unroll_for<Rows, Parts...>>(
      0, Rows, [&](int row) { gpu::for_range<unroll_for<Width, Parts...>>(0, Width, [&](int k) { step(row, k); }); });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
