// Long gathers and scatters of other types, and their _if forms.
#include <ramjet/copy.h>

#include "support/access.cuh"

using far_access::many;
using far_access::mostly;
using far_access::shuffled;
using ramjet::device;

namespace {

template <int Words>
struct words {
  u32 word[Words];

  RAMJET_HOST_DEVICE bool operator==(const words& other) const {
    bool same = true;
    for (int i = 0; i < Words; ++i) same = same && word[i] == other.word[i];
    return same;
  }
};

}  // namespace

TEMPLATE_TEST_CASE("elements of up to 16 bytes go through windows", "[no_sanitizer]", u8, u64, words<3>) {
  for (const shuffled order : {shuffled{25, sizeof(TestType) == 1 ? 5 : 1}, shuffled{8}})
    far_access::check_under<TestType, i64>(device, order);
}

TEST_CASE("gather_if and scatter_if use no other index", "[no_sanitizer]") {
  const ramjet::counting_iterator<i64> positions(0);
  const std::function gather = [&](int* indices, u32* array, u32* items) {
    ramjet::gather_if(device, indices, indices + many, positions, array, items, mostly{});
  };
  const std::function scatter = [&](u32* items, int* indices, u32* array) {
    ramjet::scatter_if(device, items, items + many, indices, positions, array, mostly{});
  };
  for (const shuffled order : {shuffled{25}, shuffled{9}, shuffled{0}})
    far_access::check<u32, int, true>(order, gather, scatter);
}

TEST_CASE("copies through a permutation_iterator go through windows, and convert their items", "[no_sanitizer]") {
  ramjet::device_vector<i64> wide(many);
  const std::function gather = [&](int* indices, u32* array, u32* items) {
    ramjet::copy_n(device, ramjet::make_permutation_iterator(array, indices), many, wide.data().get());
    ramjet::copy(device, wide.begin(), wide.end(), items);
  };
  const std::function scatter = [&](u32* items, int* indices, u32* array) {
    ramjet::copy_n(device, items, many, wide.begin());
    ramjet::copy(device, wide.begin(), wide.end(), ramjet::make_permutation_iterator(array, indices));
  };
  far_access::check<u32, int>(shuffled{25}, gather, scatter);
}
