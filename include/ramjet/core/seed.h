// The starting value of a reduction or a scan, which may be absent or of a type that only the device knows.
#pragma once

#include <ramjet/core/sight.h>
#include <ramjet/iterator/iterator_traits.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

struct no_seed {};

/// A value-initialised item of the input.
struct zero_seed {};

/// `value`, converted to an item of the input.
template <class T>
struct converted_seed {
  T value;
};

template <class Seed>
inline constexpr bool is_converted_seed = false;
template <class T>
inline constexpr bool is_converted_seed<converted_seed<T>> = true;

RAMJET_DETAIL_COPIES
template <class Input>
RAMJET_HOST_DEVICE auto zero_of() {
  return std::conditional_t<visible_values<Input>, value_t<Input>, zero_seed>{};
}

template <class Seed>
concept has_seed = !std::is_same_v<Seed, no_seed>;

template <class Seed>
concept seed_is_value = has_seed<Seed> && !std::is_same_v<Seed, zero_seed> && !is_converted_seed<Seed>;

/// What partial results are kept as: the seed's type, or else the input's.
template <class Seed, class Input>
using accumulator_t = std::conditional_t<seed_is_value<Seed>, Seed, value_t<Input>>;

RAMJET_DETAIL_COPIES
template <class T, class Seed>
RAMJET_HOST_DEVICE T seed_value([[maybe_unused]] const Seed& seed) {
  if constexpr (seed_is_value<Seed>) {
    return seed;
  } else if constexpr (is_converted_seed<Seed>) {
    return static_cast<T>(seed.value);
  } else {
    return T{};
  }
}

/// On CUDA, as in Thrust, a reduction or an inclusive scan of numbers adds up in the type that the operator returns.
template <class T, class Op, class Input>
struct widened : std::type_identity<T> {};
template <class T, class Op, class Input>
  requires(std::is_arithmetic_v<T> && visible_values<Input> && detail::result_sight<Op>() == sight::visible &&
           std::is_arithmetic_v<std::remove_cvref_t<call_t<Op, T&, value_t<Input>&>>>)
struct widened<T, Op, Input> : std::remove_cvref<call_t<Op, T&, value_t<Input>&>> {};

/// Whether each output of a scan counts its own item.
struct inclusive {};
struct exclusive {};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
