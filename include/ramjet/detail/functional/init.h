// The starting value of a reduction or a scan, which may be absent or of a type that only the device knows.
#pragma once

#include <ramjet/detail/nvcc/visibility.h>
#include <ramjet/iterator/iterator_traits.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

struct without_init {};

/// A value-initialised item of the input.
struct zero_init {};

/// `value`, converted to an item of the input.
template <class T>
struct converted_init {
  T value;
};

template <class Init>
inline constexpr bool is_converted_init = false;
template <class T>
inline constexpr bool is_converted_init<converted_init<T>> = true;

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Input>
RAMJET_HOST_DEVICE auto zero_of() {
  return std::conditional_t<visible_values<Input>, value_t<Input>, zero_init>{};
}

template <class Init>
concept has_init = !std::is_same_v<Init, without_init>;

template <class Init>
concept init_is_value = has_init<Init> && !std::is_same_v<Init, zero_init> && !is_converted_init<Init>;

/// What partial results are kept as: the type of `init`, or else the input's.
template <class Init, class Input>
using accumulator_t = std::conditional_t<init_is_value<Init>, Init, value_t<Input>>;

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class T, class Init>
RAMJET_HOST_DEVICE T init_value([[maybe_unused]] const Init& init) {
  if constexpr (init_is_value<Init>) {
    return init;
  } else if constexpr (is_converted_init<Init>) {
    return static_cast<T>(init.value);
  } else {
    return T{};
  }
}

/// On CUDA, as in Thrust, a reduction or an inclusive scan of numbers adds up in the type that the operator returns.
template <class T, class Op, class Input>
struct widened : std::type_identity<T> {};
template <class T, class Op, class Input>
  requires(std::is_arithmetic_v<T> && visible_values<Input> && detail::result_visibility<Op>() == visibility::visible &&
           std::is_arithmetic_v<std::remove_cvref_t<call_t<Op, T&, value_t<Input>&>>>)
struct widened<T, Op, Input> : std::remove_cvref<call_t<Op, T&, value_t<Input>&>> {};

/// Whether each output of a scan counts its own item.
struct inclusive {};
struct exclusive {};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
