// Every algorithm on proxy references.
#include <ramjet/iterator/zip_iterator.h>

#include "support/every_algorithm.h"

namespace {

struct zip_kind {
  using type = ramjet::tuple<u8, u32>;
  static constexpr u32 codes = all_codes, alike = 1;
  RAMJET_HOST_DEVICE static type make(u32 code) { return {static_cast<u8>(code / 256), code % 256}; }
  RAMJET_HOST_DEVICE static u32 code_of(const type& x) { return ramjet::get<0>(x) * 256U + ramjet::get<1>(x); }

  struct range {
    ramjet::device_vector<u8> high;
    ramjet::device_vector<u32> low;

    range(std::size_t n, const type& x) : high(n, ramjet::get<0>(x)), low(n, ramjet::get<1>(x)) {}
    auto begin() { return ramjet::make_zip_iterator(high.begin(), low.begin()); }
  };
};

}  // namespace

TEST_CASE("every algorithm reads and moves whole rows of a zip") { check_every_algorithm<zip_kind>(); }
