// The built-in numbers, with the 128-bit integers and the half floats, and what each of them can hold.
#pragma once

#include <ramjet/detail/base/proxy.h>
#include <ramjet/detail/base/specialised.h>

#include <climits>

struct __half;         // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier)

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class T>
concept integer_number = std::is_integral_v<T> || one_of<T, __int128_t, __uint128_t>;

template <class T>
concept half_float = one_of<T, __half, __nv_bfloat16>;

template <class T>
concept real_number = std::is_floating_point_v<T> || half_float<T>;

template <class T>
concept any_number = integer_number<T> || real_number<T>;

template <class T>
concept signed_integer = integer_number<T> && (std::is_signed_v<T> || std::is_same_v<T, __int128_t>);

/// The bits of an integer, less its sign.
template <class T>
inline constexpr int value_bits =
    std::is_same_v<T, bool> ? 1 : static_cast<int>(sizeof(T)) * CHAR_BIT - (signed_integer<T> ? 1 : 0);

/// The wider of two numbers, or `A` if they tie or `B` is no number. A real is wider than any integer.
template <class A, class B>
struct wider : std::type_identity<A> {};
template <integer_number A, integer_number B>
struct wider<A, B> : std::conditional<(value_bits<A> < value_bits<B>), B, A> {};
template <integer_number A, real_number B>
struct wider<A, B> : std::type_identity<B> {};
template <real_number A, real_number B>
struct wider<A, B> : std::conditional<(sizeof(A) < sizeof(B)), B, A> {};
template <>
struct wider<__half, __nv_bfloat16> : std::type_identity<float> {};
template <>
struct wider<__nv_bfloat16, __half> : std::type_identity<float> {};

template <class A, class B>
using wider_t = typename wider<A, B>::type;

/// The numeric type that an output stores directly, or `void`: what a proxy does with a value is unknown.
template <class Output>
struct stored_number
    : std::conditional<any_number<value_t<Output>> && std::is_reference_v<item_t<Output>>, value_t<Output>, void> {};
template <class Inserter>
  requires std::is_void_v<value_t<Inserter>> && any_number<typename Inserter::container_type::value_type>
struct stored_number<Inserter> : std::type_identity<typename Inserter::container_type::value_type> {};
template <template <class, class, class> class StreamIterator, any_number T, class Char, class Traits>
  requires requires { typename StreamIterator<T, Char, Traits>::ostream_type; }
struct stored_number<StreamIterator<T, Char, Traits>> : std::type_identity<T> {};

template <class Output>
using stored_number_t = typename stored_number<Output>::type;

}  // namespace ramjet::detail
RAMJET_DETAIL_END
