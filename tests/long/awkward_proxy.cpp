// Every algorithm on a proxy reference that the library knows nothing of.
#include <ramjet/iterator/transform_input_output_iterator.h>

#include "support/every_algorithm.h"

namespace {

struct proxy_kind {
  using type = u32;
  static constexpr u32 codes = all_codes, alike = 1;
  RAMJET_HOST_DEVICE static u32 make(u32 code) { return code; }
  RAMJET_HOST_DEVICE static u32 code_of(u32 x) { return x; }

  struct range : ramjet::device_vector<u32> {
    range(std::size_t n, u32 x) : ramjet::device_vector<u32>(n, -x) {}
    auto begin() {
      return ramjet::make_transform_input_output_iterator(data(), ramjet::negate<u32>{}, ramjet::negate<u32>{});
    }
  };
};

}  // namespace

TEST_CASE("every algorithm reads and writes through a proxy") { check_every_algorithm<proxy_kind>(); }
