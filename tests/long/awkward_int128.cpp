#include <ramjet/sequence.h>

#include "support/every_algorithm.h"

namespace {

using i128 = __int128_t;

/// Of both signs. Many share their upper halves, and many their lower ones.
struct int128_kind {
  using type = i128;
  static constexpr u32 codes = all_codes, alike = 1;
  RAMJET_HOST_DEVICE static i128 make(u32 code) {
    return (i128{code / 16} - 1024) * (i128{1} << 110) + (i128{code % 16} << 60);
  }
  RAMJET_HOST_DEVICE static u32 code_of(i128 x) {
    const auto code = static_cast<u32>(((x >> 110) + 1024) * 16 + (x >> 60 & 15));
    return make(code % codes) == x ? code : no_code;
  }
};

}  // namespace

TEST_CASE("every algorithm takes 128-bit integers") { check_every_algorithm<int128_kind>(); }

TEST_CASE("sums of 128-bit integers carry into the upper half") {
  constexpr i64 n = 70001;
  constexpr i128 step = (i128{1} << 63) + 1, total = step * (n * (n - 1) / 2);
  ramjet::device_vector<i128> v(n);
  ramjet::sequence(v.begin(), v.end(), i128{0}, step);
  CHECK((ramjet::reduce(v.begin(), v.end()) == total));
  ramjet::inclusive_scan(v.begin(), v.end(), v.begin());
  CHECK((i128{v.back()} == total));
}
