#include "support/every_algorithm.h"

namespace {

struct bool_kind {
  using type = bool;
  static constexpr u32 codes = 2, alike = 1;
  RAMJET_HOST_DEVICE static bool make(u32 code) { return code != 0; }
  RAMJET_HOST_DEVICE static u32 code_of(bool x) { return x ? 1 : 0; }
};

}  // namespace

TEST_CASE("every algorithm takes bool") { check_every_algorithm<bool_kind>(); }

TEST_CASE("a sum of bools has the type of its initial value") {
  ramjet::device_vector<bool> flags(70000, true);
  CHECK(ramjet::reduce(flags.begin(), flags.end()));
  CHECK(ramjet::reduce(flags.begin(), flags.end(), 0) == 70000);
  flags[0] = false;
  ramjet::inclusive_scan(flags.begin(), flags.end(), flags.begin());
  CHECK(ramjet::reduce(flags.begin(), flags.end(), 0) == 69999);
}

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CPP  // only one thread may write such a vector
TEST_CASE("every algorithm takes the proxy references of std::vector<bool>") {
  struct packed_kind : bool_kind {
    using range [[maybe_unused]] = std::vector<bool>;
  };
  check_every_algorithm<packed_kind>();
}
#endif
