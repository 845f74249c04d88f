#include <ramjet/batched_copy.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>

#include <stdexcept>

#include "support/testing.h"

namespace {

using ramjet::device_vector;

/// Mostly short ranges, with some empty ones and a few that are long.
std::vector<int> mixed_sizes(i64 ranges) {
  return tabulated(ranges, [](i64 i) {
    return static_cast<int>(mix(static_cast<u64>(i)) % (i % 500 == 1 ? 100'000 : i % 9 == 2 ? 700 : 7));
  });
}

template <class Iterator>
struct advanced {
  Iterator first;
  RAMJET_HOST_DEVICE Iterator operator()(i64 offset) const { return first + offset; }
};

struct repeated {
  RAMJET_HOST_DEVICE ramjet::constant_iterator<int> operator()(int value) const {
    return ramjet::constant_iterator<int>(value);
  }
};

}  // namespace

TEMPLATE_TEST_CASE("batched_copy copies each range, and nothing between them", "", u8, u64, affine<3>) {
  using T = TestType;
  for (const i64 ranges : {0, 1, 2, 3000}) {
    CAPTURE(ranges);
    const auto sizes = mixed_sizes(ranges);
    const i64 total = std::accumulate(sizes.begin(), sizes.end(), i64{0});
    const auto items = random_items<T>(total);
    const device_vector<T> in = items;
    std::vector<T> expected(static_cast<std::size_t>(total + ranges), T(7));
    device_vector<T> out = expected;

    // The destinations are in reverse order, with a gap after each.
    std::vector<const T*> sources;
    std::vector<T*> destinations;
    i64 from = 0, to = total + ranges;
    for (const int size : sizes) {
      to -= size + 1;
      sources.push_back(ramjet::raw_pointer_cast(in.data()) + from);
      destinations.push_back(ramjet::raw_pointer_cast(out.data()) + to);
      std::copy_n(items.begin() + from, size, expected.begin() + to);
      from += size;
    }
    const device_vector<const T*> all_sources = sources;
    const device_vector<T*> all_destinations = destinations;
    const device_vector<int> all_sizes = sizes;
    ramjet::batched_copy(all_sources.begin(), all_sources.end(), all_destinations.begin(), all_sizes.begin());
    CHECK_SAME(out, expected);
  }
}

TEST_CASE("batched_copy takes fancy iterators, and converts") {
  const device_vector<i64> offsets{0, 2, 2, 5000};
  device_vector<int> sizes{2, 0, 4998, 1};
  device_vector<double> out(5001);
  const auto sources = ramjet::make_transform_iterator(ramjet::counting_iterator(10), repeated{});
  const auto destinations = ramjet::make_transform_iterator(offsets.begin(), advanced{out.begin()});
  const auto expected = tabulated(5001, [](i64 i) { return i < 2 ? 10.0 : i < 5000 ? 12.0 : 13.0; });

  ramjet::batched_copy(ramjet::device, sources, sources + 4, destinations, sizes.begin());
  CHECK_SAME(out, expected);

#ifdef __CUDACC__
  out.assign(5001, 0);
  REQUIRE(cudaSetDevice(-1) == cudaErrorInvalidDevice);
  ramjet::batched_copy(ramjet::device, sources, sources + 4, destinations, sizes.begin());
  CHECK(cudaGetLastError() == cudaErrorInvalidDevice);  // still pending
  CHECK_SAME(out, expected);
#endif

  sizes[1] = -1;
  CHECK_THROWS_AS(ramjet::batched_copy(sources, sources + 4, destinations, sizes.begin()), std::invalid_argument);
}
