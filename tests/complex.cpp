#include <ramjet/complex.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <cmath>
#include <complex>
#include <limits>
#include <sstream>
#include <type_traits>

namespace {

using cfloat = ramjet::complex<float>;
using cdouble = ramjet::complex<double>;

static_assert(std::is_trivial_v<cfloat> && std::is_standard_layout_v<cfloat>);
static_assert(sizeof(cfloat) == 8 && alignof(cfloat) == 8 && sizeof(cdouble) == 16 && alignof(cdouble) == 16);
static_assert(std::is_same_v<decltype(cfloat{} * 2), cfloat>);
static_assert(std::is_same_v<decltype(cfloat{} * 2.0), cdouble>);
static_assert(std::is_same_v<decltype(2.0f / cdouble{}), cdouble>);
static_assert(std::is_same_v<decltype(cfloat{} + cdouble{}), cdouble>);
static_assert(std::is_same_v<decltype(pow(cfloat{}, 2)), cfloat>);
static_assert(std::is_same_v<decltype(pow(2.0, cfloat{})), cdouble>);
static_assert(std::is_same_v<decltype(ramjet::polar(1.0f, 1.0)), cdouble>);

template <class T>
bool agree(std::complex<T> got, std::complex<T> want) {
  return std::abs(got - want) <= 64 * std::numeric_limits<T>::epsilon() * std::abs(want);
}

constexpr int function_count = 27;

// Calls everything unqualified, so it serves our type and the standard's. A macro, since only ours is device code.
#define ALL_FUNCTIONS(z, w)                                                               \
  {z + w,   z - w,   z * w,   z / w,    abs(z),   arg(z),   norm(z),  conj(z),   proj(z), \
   sqrt(z), exp(z),  log(z),  log10(z), sin(z),   cos(z),   tan(z),   sinh(z),   cosh(z), \
   tanh(z), asin(z), acos(z), atan(z),  asinh(z), acosh(z), atanh(z), pow(z, w), pow(z, w.real())}

template <class T>
RAMJET_HOST_DEVICE void evaluate(ramjet::complex<T> z, ramjet::complex<T> w, ramjet::complex<T>* out) {
  const ramjet::complex<T> results[function_count] = ALL_FUNCTIONS(z, w);
  for (const auto& result : results) *out++ = result;
}

}  // namespace

TEST_CASE("complex converts and compares", "[complex]") {
  cfloat z = cdouble(1, 2);
  const std::complex<float> standard = z;
  CHECK(standard == std::complex<float>(1, 2));
  CHECK((z == standard && standard == z && z == cdouble(standard) && z != std::complex<double>(1, 3)));
  z = std::complex<double>(3, 4);
  CHECK(z == cdouble(3, 4));
  CHECK(z != 3);
  z = 5;
  CHECK((z == 5 && 5.0 == z && cfloat{} == 0));

  volatile cfloat shared;
  shared.real(1);
  shared.imag(2);
  CHECK(cfloat(shared.real(), shared.imag()) == standard);
}

TEST_CASE("complex arithmetic mixes types", "[complex]") {
  const cfloat z(3, 4);
  CHECK((z + 1 == cfloat(4, 4) && 1.0 + z == cfloat(4, 4)));
  CHECK((z - 1 == cfloat(2, 4) && 1.0 - z == cfloat(-2, -4)));
  CHECK((z * 2 == cfloat(6, 8) && 2.0 * z == cfloat(6, 8) && z / 2 == cfloat(1.5f, 2)));
  CHECK((+z == z && -z == cfloat(-3, -4)));
  CHECK(agree<double>(25.0 / z, {3, -4}));
  CHECK((z * 0.1).real() == 3 * 0.1);

  cfloat w = z;
  w *= w;
  w += cdouble(1, 0);
  w -= 2;
  w /= 8.0;
  CHECK(w == cfloat(-1, 3));

  CHECK(ramjet::complex<int>(-5, 10) / ramjet::complex<int>(1, 2) == ramjet::complex<int>(3, 4));
  for (const float size : {1e-30f, 1e30f}) CHECK(agree<float>((z * size) / cfloat(0, size), {4, -3}));
}

TEMPLATE_TEST_CASE("complex functions match the standard's", "[complex]", float, double) {
  using T = TestType;
  const std::complex<T> w(T(0.75), T(-0.5));
  for (const double re : {-40.0, -2.0, -0.3, -1e-9, 1e-4, 0.6, 3.0}) {
    for (const double im : {-30.0, -0.7, -0.0, 0.0, 1e-9, 0.2, 2.5}) {
      const std::complex<T> z{T(re), T(im)};
      const std::complex<T> want[function_count] = ALL_FUNCTIONS(z, w);
      ramjet::complex<T> got[function_count];
      evaluate<T>(z, w, got);
      for (int i = 0; i < function_count; ++i) {
        CAPTURE(z, i, got[i], want[i]);
        CHECK(agree<T>(got[i], want[i]));
      }
    }
  }
}

TEST_CASE("complex functions at special values", "[complex]") {
  const double infinity = std::numeric_limits<double>::infinity();
  CHECK(sqrt(cdouble(-4, 0.0)) == cdouble(0, 2));
  CHECK(sqrt(cdouble(-4, -0.0)) == cdouble(0, -2));
  CHECK(sqrt(cdouble{}) == 0);
  CHECK(sqrt(cdouble(1, infinity)) == cdouble(infinity, infinity));
  CHECK(proj(cdouble(1, -infinity)) == infinity);
  CHECK(pow(cdouble{}, 2) == 0);
  CHECK(agree<double>(pow(-4.0, cdouble(0.5)), {0, 2}));
  CHECK(ramjet::polar(-2.0) == -2);
  CHECK(agree<double>(ramjet::polar(2, 0.5), std::polar(2.0, 0.5)));
}

TEST_CASE("complex functions do not hide the real ones", "[complex]") {
  using namespace ramjet;
  CHECK((abs(-2) == 2 && sqrt(4.0) == 2 && pow(2.0, 3) == 8 && exp(0.0) == 1));
  using namespace std;
  CHECK((abs(-2.5) == 2.5 && abs(cfloat(3, 4)) == 5 && abs(std::complex<float>(3, 4)) == 5));
}

TEST_CASE("complex streams", "[complex]") {
  std::stringstream text;
  text << cfloat(1.5f, -2) << " (3) 4 (5;6)";
  CHECK(text.str().starts_with("(1.5,-2) "));
  cdouble a{}, b{}, c{};
  text >> a >> b >> c;
  CHECK((a == cdouble(1.5, -2) && b == 3 && c == 4));
  CHECK((text >> c).fail());
  CHECK(c == 4);
}

#ifdef __CUDACC__
namespace {

template <class T>
__global__ void evaluate_kernel(std::complex<T> z, ramjet::complex<T> w, ramjet::complex<T>* out) {
  __shared__ ramjet::complex<T> staged;
  staged = z;
  if (staged == z) evaluate(staged, w, out);
}

}  // namespace

TEMPLATE_TEST_CASE("complex works in a kernel", "[complex]", float, double) {
  using T = TestType;
  const ramjet::complex<T> w(T(0.75), T(-0.5));
  ramjet::complex<T> got[function_count], want[function_count], *on_device = nullptr;
  REQUIRE(cudaMalloc(&on_device, sizeof got) == cudaSuccess);
  for (const std::complex<T> z : {std::complex<T>(-2, 3), std::complex<T>(T(0.25), T(-0.125))}) {
    evaluate_kernel<T><<<1, 1>>>(z, w, on_device);
    CHECK(cudaMemcpy(got, on_device, sizeof got, cudaMemcpyDeviceToHost) == cudaSuccess);
    evaluate<T>(z, w, want);
    for (int i = 0; i < function_count; ++i) {
      CAPTURE(z, i, got[i], want[i]);
      CHECK(agree<T>(got[i], want[i]));
    }
  }
  cudaFree(on_device);
}
#endif
