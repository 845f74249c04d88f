#include <cuda_fp16.h>

#include "support/every_algorithm.h"

namespace {

/// The halves of the greatest magnitudes, from minus to plus infinity.
struct half_kind {
  using type = __half;
  static constexpr u32 codes = all_codes, alike = 1, middle = codes / 2, sign = 0x8000, least = 0x7c00 - (middle - 1);
  RAMJET_HOST_DEVICE static __half make(u32 code) {
    return __half_raw{static_cast<u16>(code < middle ? sign + least + middle - 1 - code : least + code - middle)};
  }
  RAMJET_HOST_DEVICE static u32 code_of(__half x) {
    const u32 bits = __half_raw(x).x;
    return bits >= sign ? sign + least + middle - 1 - bits : bits - least + middle;
  }
};

}  // namespace

TEST_CASE("every algorithm takes half floats, infinities among them") { check_every_algorithm<half_kind>(); }

TEST_CASE("an infinity stays in a sum of half floats, and no padding meets it") {
  const float infinity = std::numeric_limits<float>::infinity();
  ramjet::device_vector<__half> v(70001, __half(-infinity));
  CHECK(float{ramjet::reduce(v.begin(), v.end())} == -infinity);
  CHECK(float{ramjet::reduce(v.begin(), v.end(), __half(-infinity), ramjet::maximum<__half>{})} == -infinity);
  ramjet::inclusive_scan(v.begin(), v.end(), v.begin());
  CHECK(ramjet::find_if_not(v.begin(), v.end(), [] __device__(__half x) { return __hisinf(x) == -1; }) == v.end());
}
