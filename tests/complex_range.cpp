// The complex functions over the whole range of their type, part by part, against the standard's in long double.
#include <ramjet/complex.h>
#include <ramjet/functional.h>
#include <ramjet/transform.h>

#include <cmath>
#include <complex>
#include <limits>

#include "support/testing.h"

namespace {

constexpr const char* names[] = {"asin", "acos", "atan", "asinh", "acosh", "atanh", "log", "log10", "sqrt", "abs"};

// A macro, since only our functions are device code.
#define FUNCTION(i, z)   \
  ((i) == 0   ? asin(z)  \
   : (i) == 1 ? acos(z)  \
   : (i) == 2 ? atan(z)  \
   : (i) == 3 ? asinh(z) \
   : (i) == 4 ? acosh(z) \
   : (i) == 5 ? atanh(z) \
   : (i) == 6 ? log(z)   \
   : (i) == 7 ? log10(z) \
   : (i) == 8 ? sqrt(z)  \
              : decltype(z)(abs(z)))

struct function_number {
  int i;

  template <class T>
  RAMJET_HOST_DEVICE ramjet::complex<T> operator()(ramjet::complex<T> z) const {
    return FUNCTION(i, z);
  }
};

/// Each pair of the ends of the range, the neighbours of 1 and the special values; then points of every magnitude, and
/// on the unit circle.
template <class T>
std::vector<ramjet::complex<T>> arguments() {
  using limits = std::numeric_limits<T>;
  constexpr T eps = limits::epsilon();
  std::vector<T> values;
  for (const T x : {T(0),
                    limits::denorm_min(),
                    limits::min() / 3,
                    limits::min(),
                    std::sqrt(limits::min()),
                    eps * eps,
                    eps / 2,
                    eps * 3,
                    T(1e-4),
                    T(0.3),
                    T(0.75),
                    1 - eps,
                    T(1),
                    1 + eps,
                    T(1.5),
                    T(40),
                    T(0.5) / eps,
                    2 / eps,
                    T(1e20),
                    std::sqrt(limits::max()),
                    limits::max() / 3,
                    limits::max(),
                    limits::infinity(),
                    limits::quiet_NaN()})
    values.insert(values.end(), {x, -x});

  std::vector<ramjet::complex<T>> all;
  for (const T re : values) {
    for (const T im : values) all.emplace_back(re, im);
  }
  const auto any = [](u64 seed, int exponents) {
    const int exponent = static_cast<int>(mix(seed) % static_cast<u64>(2 * exponents)) - exponents;
    return static_cast<T>(std::ldexp(static_cast<double>(static_cast<i64>(mix(~seed))) * 0x1p-63, exponent));
  };
  for (u64 i = 0; i < 4000; ++i) {
    const int exponents = i % 2 ? limits::max_exponent : 4;
    all.emplace_back(any(2 * i, exponents), any(2 * i + 1, exponents));
  }
  for (int i = 1; i < 100; ++i) all.push_back(ramjet::polar(T(1), T(i) / 16));
  return all;
}

/// Beside a NaN, C leaves the sign of some parts open.
template <class T>
bool agrees(T got, long double exact, bool has_nan) {
  using limits = std::numeric_limits<T>;
  const auto want = static_cast<T>(exact);
  if (std::isnan(want)) return std::isnan(got);
  if (!has_nan && std::signbit(got) != std::signbit(want)) return false;
  if (std::isinf(want)) return std::isinf(got);
  return std::abs(std::abs(got) - std::abs(want)) <= 8 * (limits::epsilon() * std::abs(want) + limits::denorm_min());
}

template <class T>
bool flushes_subnormals() {
  ramjet::device_vector<T> number(1, std::numeric_limits<T>::min());
  ramjet::transform(number.begin(), number.end(), number.begin(), ramjet::placeholders::_1 / T(4));
  return number[0] == T(0);
}

}  // namespace

TEMPLATE_TEST_CASE("complex inverse functions, log and sqrt hold for every argument", "[complex]", float, double) {
  using T = TestType;
  if (flushes_subnormals<T>()) SKIP("--use_fast_math makes float arithmetic approximate");
  const auto all = arguments<T>();
  const ramjet::device_vector<ramjet::complex<T>> on_device = all;
  ramjet::device_vector<ramjet::complex<T>> results(all.size());
  for (int i = 0; i < static_cast<int>(std::size(names)); ++i) {
    ramjet::transform(on_device.begin(), on_device.end(), results.begin(), function_number{i});
    const auto from_device = to_host(results.begin(), results.end());
    int wrong = 0;
    for (std::size_t k = 0; k < all.size() && wrong < 5; ++k) {
      std::complex<long double> z(all[k].real(), all[k].imag());
      const std::complex<long double> want = FUNCTION(i, z);
      const bool has_nan = std::isnan(z.real()) || std::isnan(z.imag());
      for (const auto got : {from_device[k], function_number{i}(all[k])}) {
        if (agrees(got.real(), want.real(), has_nan) && agrees(got.imag(), want.imag(), has_nan)) continue;
        ++wrong;
        UNSCOPED_INFO(names[i] << z << " is " << want << ", not " << got);
      }
    }
    CHECK(wrong == 0);
  }
}

TEMPLATE_TEST_CASE("complex division holds at both ends of the range", "[complex]", float, double) {
  using T = TestType;
  using limits = std::numeric_limits<T>;
  using complex = ramjet::complex<T>;
  for (const T size : {limits::denorm_min(), limits::min() / 4, limits::min(), T(1), limits::max() / 4}) {
    const complex quotient = complex(size, 3 * size) / complex(4 * size, 2 * size);
    CAPTURE(size, quotient);
    CHECK((agrees(quotient.real(), 0.5L, false) && agrees(quotient.imag(), 0.5L, false)));
  }
  CHECK(complex(1, -2) / complex(0, 0) == complex(limits::infinity(), -limits::infinity()));
  CHECK(complex(1, -2) / complex(3, limits::infinity()) == 0);
}
