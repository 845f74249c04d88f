// Every algorithm on a plain type of 384 bytes that is aligned to 128 and has no default constructor.
#include "support/every_algorithm.h"

namespace {

struct alignas(128) wide {
  static constexpr u32 words = 96;
  u32 word[words];

  RAMJET_HOST_DEVICE explicit wide(u32 code) {
    for (u32 i = 0; i < words; ++i) word[i] = code + i;
  }
  RAMJET_HOST_DEVICE friend bool operator==(const wide& a, const wide& b) { return a.word[0] == b.word[0]; }
};

struct wide_kind {
  using type = wide;
  static constexpr u32 codes = all_codes, alike = 16;
  RAMJET_HOST_DEVICE static wide make(u32 code) { return wide(code); }
  RAMJET_HOST_DEVICE static u32 code_of(const wide& x) {
    const bool whole = x.word[49] == x.word[0] + 49 && x.word[wide::words - 1] == x.word[0] + wide::words - 1;
    return whole && reinterpret_cast<std::uintptr_t>(&x) % alignof(wide) == 0 ? x.word[0] : no_code;
  }
};

}  // namespace

TEST_CASE("every algorithm takes a wide, over-aligned type") { check_every_algorithm<wide_kind>(); }
