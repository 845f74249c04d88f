// The types that count as numbers.
#pragma once

#include <ramjet/core/specialised.h>

struct __half;         // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier)

namespace ramjet::detail {

template <class T>
concept half_float = one_of<T, __half, __nv_bfloat16>;

template <class T>
concept any_number = std::is_arithmetic_v<T> || half_float<T> || one_of<T, __int128_t, __uint128_t>;

}  // namespace ramjet::detail
