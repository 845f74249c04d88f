// Complex numbers for host and device code.
#pragma once

#include <ramjet/detail/base/complex_math.h>

#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/type_traits>

#include <complex>
#include <iosfwd>

namespace ramjet {

/// A complex number, laid out as `T[2]` and aligned to its size, so that a kernel loads it in one instruction.
/// Unlike `cuda::std::complex` it mixes precisions freely, and is trivial, so it can be `__shared__`.
template <class T>
struct alignas(2 * sizeof(T)) complex {
  using value_type = T;

  /// Leaves both parts uninitialised; `complex{}` is zero.
  complex() = default;
  RAMJET_HOST_DEVICE constexpr complex(const T& re, const T& im = T()) : re_(re), im_(im) {}
  template <class U>
  RAMJET_HOST_DEVICE constexpr complex(const complex<U>& z) : re_(T(z.real())), im_(T(z.imag())) {}

  /// Works in kernels too: the accessors of `std::complex` are host code, but its layout is guaranteed.
  template <class U>
  RAMJET_HOST_DEVICE complex(const std::complex<U>& z)
      : re_(T(reinterpret_cast<const U*>(&z)[0])), im_(T(reinterpret_cast<const U*>(&z)[1])) {}

  /// Host only.
  constexpr operator std::complex<T>() const { return {re_, im_}; }

  RAMJET_HOST_DEVICE constexpr complex& operator=(const T& re) { return *this = complex(re); }
  template <class U>
  RAMJET_HOST_DEVICE constexpr complex& operator+=(const U& y) {
    return *this = *this + y;
  }
  template <class U>
  RAMJET_HOST_DEVICE constexpr complex& operator-=(const U& y) {
    return *this = *this - y;
  }
  template <class U>
  RAMJET_HOST_DEVICE constexpr complex& operator*=(const U& y) {
    return *this = *this * y;
  }
  template <class U>
  RAMJET_HOST_DEVICE constexpr complex& operator/=(const U& y) {
    return *this = *this / y;
  }

  /// Reads or sets the real part.
  RAMJET_HOST_DEVICE constexpr T real() const { return re_; }
  /// Reads or sets the imaginary part.
  RAMJET_HOST_DEVICE constexpr T imag() const { return im_; }
  RAMJET_HOST_DEVICE T real() const volatile { return re_; }
  RAMJET_HOST_DEVICE T imag() const volatile { return im_; }

  /// Sets one part.
  RAMJET_HOST_DEVICE constexpr void real(T re) { re_ = re; }
  RAMJET_HOST_DEVICE constexpr void imag(T im) { im_ = im; }
  RAMJET_HOST_DEVICE void real(T re) volatile { re_ = re; }
  RAMJET_HOST_DEVICE void imag(T im) volatile { im_ = im; }

 private:
  T re_;
  T im_;
};

namespace detail {

/// The real type of an operation between a `complex<T>` and a `U`. Ill-formed if `U` is not real.
template <class T, class U>
  requires ::cuda::std::is_convertible_v<::cuda::std::common_type_t<T, U>, T>
using common_real_t = ::cuda::std::common_type_t<T, U>;

template <class T>
RAMJET_HOST_DEVICE ::cuda::std::complex<T> to_libcudacxx(const complex<T>& z) {
  return {z.real(), z.imag()};
}

template <class T>
RAMJET_HOST_DEVICE complex<T> from_libcudacxx(const ::cuda::std::complex<T>& z) {
  return {z.real(), z.imag()};
}

template <class T>
RAMJET_HOST_DEVICE complex<T> from_parts(const parts<T>& z) {
  return {z.re, z.im};
}

}  // namespace detail

/// `z` itself.
template <class T>
RAMJET_HOST_DEVICE constexpr complex<T> operator+(const complex<T>& z) {
  return z;
}

/// `z` with both parts negated.
template <class T>
RAMJET_HOST_DEVICE constexpr complex<T> operator-(const complex<T>& z) {
  return {T(-z.real()), T(-z.imag())};
}

/// The sum of two complex numbers, or of a complex and a real one, in their common precision.
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr complex<R> operator+(const complex<T>& x, const complex<U>& y) {
  return {R(R(x.real()) + R(y.real())), R(R(x.imag()) + R(y.imag()))};
}
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr complex<R> operator+(const complex<T>& x, const U& y) {
  return {R(R(x.real()) + R(y)), R(x.imag())};
}
template <class T, class U, class R = detail::common_real_t<U, T>>
RAMJET_HOST_DEVICE constexpr complex<R> operator+(const T& x, const complex<U>& y) {
  return y + x;
}

/// The difference of two complex numbers, or of a complex and a real one, in their common precision.
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr complex<R> operator-(const complex<T>& x, const complex<U>& y) {
  return {R(R(x.real()) - R(y.real())), R(R(x.imag()) - R(y.imag()))};
}
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr complex<R> operator-(const complex<T>& x, const U& y) {
  return {R(R(x.real()) - R(y)), R(x.imag())};
}
template <class T, class U, class R = detail::common_real_t<U, T>>
RAMJET_HOST_DEVICE constexpr complex<R> operator-(const T& x, const complex<U>& y) {
  return -complex<R>(y) + x;
}

/// The product of two complex numbers, or of a complex and a real one, in their common precision.
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr complex<R> operator*(const complex<T>& x, const complex<U>& y) {
  // The plain formula: recovering infinities from NaNs, as C does, would put branches in every inner loop.
  const R a = R(x.real()), b = R(x.imag()), c = R(y.real()), d = R(y.imag());
  return {R(a * c - b * d), R(a * d + b * c)};
}
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr complex<R> operator*(const complex<T>& x, const U& y) {
  return {R(R(x.real()) * R(y)), R(R(x.imag()) * R(y))};
}
template <class T, class U, class R = detail::common_real_t<U, T>>
RAMJET_HOST_DEVICE constexpr complex<R> operator*(const T& x, const complex<U>& y) {
  return y * x;
}

/// The quotient of two complex numbers, or of a complex and a real one, in their common precision.
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr complex<R> operator/(const complex<T>& x, const complex<U>& y) {
  if constexpr (::cuda::std::is_integral_v<R>) {
    const complex<R> mirrored(R(y.real()), R(-R(y.imag())));
    return x * mirrored / (y * mirrored).real();
  } else {
    using limits = ::cuda::std::numeric_limits<R>;
    const auto size_of = [](const complex<R>& z) { return R(::cuda::std::abs(z.real()) + ::cuda::std::abs(z.imag())); };
    complex<R> top = x, bottom = y;
    if (const R size = size_of(bottom); size < limits::min() || size > limits::max() / R(4)) {
      if (size == R(0)) return top / bottom.real();
      const R factor = size < R(1) ? R(1) / limits::epsilon() : R(0.125);
      top *= factor;
      bottom *= factor;
      if (size_of(bottom) > limits::max()) return top * R(0);
    }
    // Scale the divisor to near 1, so that its square neither overflows nor underflows.
    const R scale = R(1) / size_of(bottom);
    top *= scale;
    bottom *= scale;
    const R a = top.real(), b = top.imag(), c = bottom.real(), d = bottom.imag();
    return complex<R>(a * c + b * d, b * c - a * d) * (R(1) / (c * c + d * d));
  }
}
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr complex<R> operator/(const complex<T>& x, const U& y) {
  return {R(R(x.real()) / R(y)), R(R(x.imag()) / R(y))};
}
template <class T, class U, class R = detail::common_real_t<U, T>>
RAMJET_HOST_DEVICE constexpr complex<R> operator/(const T& x, const complex<U>& y) {
  return complex<R>(R(x)) / y;
}

/// Compares with a complex number of any precision, a `std::complex` or a real number, on either side.
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr bool operator==(const complex<T>& x, const complex<U>& y) {
  return R(x.real()) == R(y.real()) && R(x.imag()) == R(y.imag());
}
template <class T, class U>
RAMJET_HOST_DEVICE bool operator==(const complex<T>& x, const std::complex<U>& y) {
  return x == complex<U>(y);
}
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE constexpr bool operator==(const complex<T>& x, const U& y) {
  return x == complex<R>(R(y));
}

/// Writes `(real,imag)`.
template <class T, class Char, class Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const complex<T>& z) {
  return out << '(' << z.real() << ',' << z.imag() << ')';
}

/// Reads `real`, `(real)` or `(real,imag)`. Bad input leaves `z` as it was.
template <class T, class Char, class Traits>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, complex<T>& z) {
  if (std::complex<T> parsed; in >> parsed) z = parsed;
  return in;
}

/// The magnitude, free of overflow in its intermediate steps.
template <class T>
RAMJET_HOST_DEVICE T abs(const complex<T>& z) {
  const T size = T(::cuda::std::hypot(z.real(), z.imag()));
  if constexpr (::cuda::std::is_floating_point_v<T>) {
    if (::cuda::std::isinf(size)) {  // a GPU's hypot may round the largest number up
      const T a = ::cuda::std::abs(z.real()), b = ::cuda::std::abs(z.imag()), larger = ::cuda::std::fmax(a, b);
      if (::cuda::std::fmin(a, b) < larger * ::cuda::std::sqrt(detail::epsilon<T>())) return larger;
    }
  }
  return size;
}

/// The phase angle, in [-pi, pi].
template <class T>
RAMJET_HOST_DEVICE T arg(const complex<T>& z) {
  return T(::cuda::std::atan2(z.imag(), z.real()));
}

/// The squared magnitude.
template <class T>
RAMJET_HOST_DEVICE constexpr T norm(const complex<T>& z) {
  return T(z.real() * z.real() + z.imag() * z.imag());
}

/// The conjugate.
template <class T>
RAMJET_HOST_DEVICE constexpr complex<T> conj(const complex<T>& z) {
  return {z.real(), T(-z.imag())};
}

/// The number with the given magnitude, which may be negative, and phase angle.
template <class T, class U = T, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE complex<R> polar(const T& magnitude, const U& angle = U()) {
  return complex<R>(R(::cuda::std::cos(angle)), R(::cuda::std::sin(angle))) * magnitude;
}

/// The projection onto the Riemann sphere: all infinities become one.
template <class T>
RAMJET_HOST_DEVICE complex<T> proj(const complex<T>& z) {
  return detail::from_libcudacxx(::cuda::std::proj(detail::to_libcudacxx(z)));
}

/// The square root in the right half-plane.
template <class T>
RAMJET_HOST_DEVICE complex<T> sqrt(const complex<T>& z) {
  return detail::from_parts(detail::complex_sqrt(z.real(), z.imag()));
}

/// e to the power `z`.
template <class T>
RAMJET_HOST_DEVICE complex<T> exp(const complex<T>& z) {
  return detail::from_libcudacxx(::cuda::std::exp(detail::to_libcudacxx(z)));
}

/// The natural logarithm, cut along the negative real axis.
template <class T>
RAMJET_HOST_DEVICE complex<T> log(const complex<T>& z) {
  return {detail::log_hypot(z.real(), z.imag()), ramjet::arg(z)};
}

/// The logarithm to base 10, cut along the negative real axis.
template <class T>
RAMJET_HOST_DEVICE complex<T> log10(const complex<T>& z) {
  return ramjet::log(z) * T(detail::log10_e);
}

/// `x` to the power `y`, in their common precision. Either may be real.
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE complex<R> pow(const complex<T>& x, const complex<U>& y) {
  return ramjet::exp(ramjet::log(complex<R>(x)) * y);
}
template <class T, class U, class R = detail::common_real_t<T, U>>
RAMJET_HOST_DEVICE complex<R> pow(const complex<T>& x, const U& y) {
  return ramjet::exp(ramjet::log(complex<R>(x)) * y);
}
template <class T, class U, class R = detail::common_real_t<U, T>>
RAMJET_HOST_DEVICE complex<R> pow(const T& x, const complex<U>& y) {
  return ramjet::pow(complex<R>(R(x)), y);
}

/// The sine.
template <class T>
RAMJET_HOST_DEVICE complex<T> sin(const complex<T>& z) {
  return detail::from_libcudacxx(::cuda::std::sin(detail::to_libcudacxx(z)));
}

/// The cosine.
template <class T>
RAMJET_HOST_DEVICE complex<T> cos(const complex<T>& z) {
  return detail::from_libcudacxx(::cuda::std::cos(detail::to_libcudacxx(z)));
}

/// The tangent.
template <class T>
RAMJET_HOST_DEVICE complex<T> tan(const complex<T>& z) {
  return detail::from_libcudacxx(::cuda::std::tan(detail::to_libcudacxx(z)));
}

/// The hyperbolic sine.
template <class T>
RAMJET_HOST_DEVICE complex<T> sinh(const complex<T>& z) {
  return detail::from_libcudacxx(::cuda::std::sinh(detail::to_libcudacxx(z)));
}

/// The hyperbolic cosine.
template <class T>
RAMJET_HOST_DEVICE complex<T> cosh(const complex<T>& z) {
  return detail::from_libcudacxx(::cuda::std::cosh(detail::to_libcudacxx(z)));
}

/// The hyperbolic tangent.
template <class T>
RAMJET_HOST_DEVICE complex<T> tanh(const complex<T>& z) {
  return detail::from_libcudacxx(::cuda::std::tanh(detail::to_libcudacxx(z)));
}

/// The inverse sine, cut along the real axis outside [-1, 1].
template <class T>
RAMJET_HOST_DEVICE complex<T> asin(const complex<T>& z) {
  return detail::from_parts(detail::complex_asin(z.real(), z.imag()));
}

/// The inverse hyperbolic sine, cut along the imaginary axis outside [-i, i].
template <class T>
RAMJET_HOST_DEVICE complex<T> asinh(const complex<T>& z) {
  const complex<T> w = ramjet::asin(complex<T>(z.imag(), z.real()));
  return {w.imag(), w.real()};
}

/// The inverse cosine, cut along the real axis outside [-1, 1].
template <class T>
RAMJET_HOST_DEVICE complex<T> acos(const complex<T>& z) {
  return detail::from_parts(detail::complex_acos(z.real(), z.imag()));
}

/// The inverse hyperbolic cosine, cut along the real axis below 1.
template <class T>
RAMJET_HOST_DEVICE complex<T> acosh(const complex<T>& z) {
  const complex<T> w = ramjet::acos(z);
  return {::cuda::std::abs(w.imag()), ::cuda::std::copysign(w.real(), z.imag())};
}

/// The inverse hyperbolic tangent, cut along the real axis outside [-1, 1].
template <class T>
RAMJET_HOST_DEVICE complex<T> atanh(const complex<T>& z) {
  return detail::from_parts(detail::complex_atanh(z.real(), z.imag()));
}

/// The inverse tangent, cut along the imaginary axis outside [-i, i].
template <class T>
RAMJET_HOST_DEVICE complex<T> atan(const complex<T>& z) {
  const complex<T> w = ramjet::atanh(complex<T>(z.imag(), z.real()));
  return {w.imag(), w.real()};
}

}  // namespace ramjet
