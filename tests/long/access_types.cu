// Long gathers and scatters of other types and of zips, and their _if forms.
#include <ramjet/copy.h>
#include <ramjet/equal.h>
#include <ramjet/fill.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/sequence.h>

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

struct same_number {
  RAMJET_HOST_DEVICE bool operator()(int index, u64 number) const { return static_cast<u64>(index) == number; }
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

TEST_CASE("zips go through windows an array at a time", "[no_sanitizer]") {
  ramjet::device_vector<u64> wide_array(shuffled::below + many), wide_items(many);
  u64 *const wide = wide_array.data().get() + shuffled::below, *const moved = wide_items.data().get();
  const auto zip = [](auto... columns) { return ramjet::make_zip_iterator(columns...); };
  const auto number = [&] { ramjet::sequence(wide_array.begin(), wide_array.end(), -shuffled::below); };
  for (const shuffled order : {shuffled{25}, shuffled{9}, shuffled{0}}) {
    for (const auto exec : {ramjet::cuda::par, ramjet::cuda::par_nosync}) {
      const std::function gather = [&](int* indices, u32* array, u32* items) {
        STATIC_CHECK(ramjet::detail::gpu::accesses_by_index<
                     decltype(ramjet::detail::gpu::lower(ramjet::make_permutation_iterator(zip(wide, array), indices))),
                     decltype(ramjet::detail::gpu::lower(zip(moved, items)))>);
        number();
        ramjet::gather(exec, indices, indices + many, zip(wide, array), zip(moved, items));
        CHECK(ramjet::equal(device, indices, indices + many, moved, same_number{}));
      };
      const std::function scatter = [&](u32* items, int* indices, u32* array) {
        ramjet::fill(wide_array.begin(), wide_array.end(), 0);
        ramjet::scatter(exec, zip(moved, items), zip(moved, items) + many, indices, zip(wide, array));
        CHECK(ramjet::equal(device, indices, indices + many, ramjet::make_permutation_iterator(wide, indices),
                            same_number{}));
      };
      far_access::check<u32, int>(order, gather, scatter);
    }
  }

  // Neither of these can go by one plan: the first has two lists of indices, and the second writes over its list.
  ramjet::device_vector<int> first(many), second(many), copy(many), numbers(shuffled::below + many);
  ramjet::tabulate(first.begin(), first.end(), shuffled{25});
  ramjet::tabulate(second.begin(), second.end(), shuffled{24});
  ramjet::sequence(numbers.begin(), numbers.end(), -shuffled::below);
  number();
  const auto by_first = ramjet::make_permutation_iterator(numbers.begin() + shuffled::below, first.begin());
  ramjet::copy_n(device, zip(by_first, ramjet::make_permutation_iterator(wide, second.begin())), many,
                 zip(copy.begin(), moved));
  CHECK(ramjet::equal(device, second.begin(), second.end(), moved, same_number{}));
  ramjet::sequence(numbers.begin(), numbers.end());
  ramjet::copy_n(device, zip(by_first, ramjet::make_permutation_iterator(wide, first.begin())), many,
                 zip(first.begin(), moved));
  CHECK(ramjet::equal(device, copy.begin(), copy.end(), moved, same_number{}));
}
