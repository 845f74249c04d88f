#define RAMJET_CHECKED

#include <ramjet/segmented.h>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/testing.h"

using Catch::Matchers::Equals;
using ramjet::device_vector;

TEST_CASE("a checked build rejects offsets that decrease or are negative, and writes nothing") {
  const device_vector<int> items(10, 1);
  device_vector<int> offsets{0, 4, 4, 10}, sums(3, -1);
  const auto reduce = [&] { ramjet::segmented_reduce(items.begin(), offsets.begin(), offsets.end(), sums.begin()); };

  for (const std::vector<int>& bad : {std::vector{0, 5, 4, 10}, {0, 4, 10, 9}, {-1, 4, 4, 10}}) {
    offsets = bad;
    CHECK_THROWS_AS(reduce(), std::invalid_argument);
    CHECK_THROWS_WITH(reduce(), Equals("ramjet::segmented_reduce: the offsets decrease, or are negative"));
  }
  CHECK_SAME(sums, std::vector{-1, -1, -1});

  offsets = std::vector{0, 4, 4, 10};
  reduce();
  CHECK_SAME(sums, std::vector{4, 0, 6});
}

TEST_CASE("a checked build rejects a negative count") {
  device_vector<int> counts{1, -1, 2}, out(3);
  const auto expand = [&] { ramjet::expand(counts.begin(), counts.end(), counts.begin(), out.begin()); };
  CHECK_THROWS_WITH(expand(), Equals("ramjet::expand: a count is negative"));
  counts[1] = 0;
  expand();
  CHECK_SAME(out, std::vector{1, 2, 2});
}
