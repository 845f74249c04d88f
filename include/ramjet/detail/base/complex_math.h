// The complex square root, logarithm and inverse functions, from real ones. libcu++'s square their argument or add 1 to
// it, so they overflow on huge values and lose the digits of tiny ones. Infinities, NaNs and zeros follow C's Annex G.
#pragma once

#include <ramjet/detail/config.h>

#include <cuda/std/cmath>
#include <cuda/std/limits>

namespace ramjet::detail {

template <class T>
struct parts {
  T re, im;
};

inline constexpr double log10_e = 0.43429448190325182765, ln_2 = 0.69314718055994530942;

template <class T>
RAMJET_HOST_DEVICE constexpr T epsilon() {
  return ::cuda::std::numeric_limits<T>::epsilon();
}

/// Whether x or y is so large that adding 1 is lost in rounding.
template <class T>
RAMJET_HOST_DEVICE bool is_huge(T x, T y) {
  return ::cuda::std::abs(x) > T(1) / epsilon<T>() || ::cuda::std::abs(y) > T(1) / epsilon<T>();
}

/// A power of 2 by whose square to scale x + iy, to keep it clear of overflow and underflow.
template <class T>
RAMJET_HOST_DEVICE T safe_scale(T x, T y) {
  using limits = ::cuda::std::numeric_limits<T>;
  const T size = ::cuda::std::abs(x) + ::cuda::std::abs(y);
  return size > limits::max() / T(4) ? T(0.5) : size < limits::min() * T(4) ? T(1) / epsilon<T>() : T(1);
}

template <class T>
RAMJET_HOST_DEVICE parts<T> complex_sqrt(T x, T y) {
  namespace math = ::cuda::std;
  if (math::isinf(y)) return {math::abs(y), y};
  if (x == T(0) && y == T(0)) return {T(0), y};
  const T scale = detail::safe_scale(x, y), a = math::abs(x) * (scale * scale), b = y * (scale * scale);
  const T larger = math::isinf(x) ? a : math::sqrt((a + math::hypot(a, b)) / T(2)) / scale;
  const T smaller = y / (T(2) * larger);
  if (x >= T(0)) return {larger, smaller};
  return {math::abs(smaller), math::copysign(larger, y)};
}

/// log |x + iy|
template <class T>
RAMJET_HOST_DEVICE T log_hypot(T x, T y) {
  namespace math = ::cuda::std;
  const T scale = detail::safe_scale(x, y), size = math::hypot(x * (scale * scale), y * (scale * scale));
  if (scale != T(1)) return math::log(size) - T(2) * math::log(scale);
  if (!(size > T(0.75) && size < T(1.25))) return math::log(size);

  // Near the unit circle, x^2 + y^2 - 1 cancels, so the squares' rounding errors are recovered with fma and added back.
  // The squares use fma too, since the compiler could fuse a plain product with the next subtraction.
  const T a = detail::max(math::abs(x), math::abs(y)), b = detail::min(math::abs(x), math::abs(y));
  const T aa = math::fma(a, a, T(0)), bb = math::fma(b, b, T(0));
  const T excess = aa >= T(0.5) ? (aa - T(1)) + bb : (aa - T(0.5)) + (bb - T(0.5));
  return math::log1p((excess + math::fma(a, a, -aa)) + math::fma(b, b, -bb)) / T(2);
}

// The inverse sine and cosine are Kahan's formulas in sqrt(1 - z) and sqrt(1 + z), whose terms never cancel.

template <class T>
RAMJET_HOST_DEVICE parts<T> complex_asin(T x, T y) {
  namespace math = ::cuda::std;
  if (detail::is_huge(x, y))
    return {math::atan2(x, math::abs(y)), math::copysign(detail::log_hypot(x, y) + T(ln_2), y)};
  if (x == T(0)) return {x, math::asinh(y)};
  if (math::abs(x) + math::abs(y) < epsilon<T>()) return {x, y};
  const parts<T> m = detail::complex_sqrt(T(1) - x, -y), p = detail::complex_sqrt(T(1) + x, y);
  return {math::atan2(x, m.re * p.re - m.im * p.im), math::asinh(m.re * p.im - m.im * p.re)};
}

template <class T>
RAMJET_HOST_DEVICE parts<T> complex_acos(T x, T y) {
  namespace math = ::cuda::std;
  if (detail::is_huge(x, y))
    return {math::atan2(math::abs(y), x), math::copysign(detail::log_hypot(x, y) + T(ln_2), -y)};
  if (x == T(0) || math::abs(x) + math::abs(y) < epsilon<T>()) return {math::acos(x), -math::asinh(y)};
  const parts<T> m = detail::complex_sqrt(T(1) - x, -y), p = detail::complex_sqrt(T(1) + x, y);
  return {T(2) * math::atan2(m.re, p.re), math::asinh(p.re * m.im - p.im * m.re)};
}

template <class T>
RAMJET_HOST_DEVICE parts<T> complex_atanh(T x, T y) {
  namespace math = ::cuda::std;
  const T a = math::abs(x), b = math::abs(y);
  parts<T> w{};
  if (math::isinf(a) || math::isinf(b)) {
    w = {T(0), math::isnan(b) ? b : math::acos(T(0))};
  } else if (a == T(0)) {
    w = {a, math::atan(b)};
  } else if (detail::is_huge(a, b)) {  // atanh(z) tends to 1 / z + i pi / 2
    const T half = math::hypot(a / T(2), b / T(2));
    w = {a / half / half / T(4), math::isnan(half) ? half : math::acos(T(0))};
  } else {
    const bool near_pole = a == T(1) && b < epsilon<T>();  // where b * b may underflow
    w.re =
        near_pole ? (T(ln_2) - math::log(b)) / T(2) : math::log1p(T(4) * a / ((T(1) - a) * (T(1) - a) + b * b)) / T(4);
    w.im = math::atan2(T(2) * b, (T(1) - a) * (T(1) + a) - b * b) / T(2);
  }
  return {math::copysign(w.re, x), math::copysign(w.im, y)};
}

}  // namespace ramjet::detail
