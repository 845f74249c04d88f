#include <ramjet/ranges/segmented.h>
#include <ramjet/ranges/views.h>

#include "support/rows.h"

using ramjet::device_vector;
namespace ranges = ramjet::ranges;
namespace views = ramjet::views;

namespace {

constexpr int some = on_gpu ? 150'000 : 6000;

}  // namespace

TEST_CASE("segmented_top_k gives each segment k places, and leaves the spare values alone") {
  const device_vector<float> items{5, 1, 5, 9, NAN, 0.0F, -0.0F, 2};
  const device_vector<int> offsets{0, 3, 3, 4, 8};
  device_vector<float> best(8, -1);
  device_vector<int> where(8);
  const auto ends = ranges::segmented_top_k(items, offsets, 2, best.begin(), where.begin());
  CHECK((ends.first == best.end() && ends.second == where.end()));
  CHECK_SAME(where, std::vector<int>{0, 2, -1, -1, 0, -1, 0, 3});
  CHECK_SAME(best.begin(), best.begin() + 6, std::vector<float>{5, 5, -1, -1, 9, -1});
  CHECK(std::isnan(float{best[6]}));

  CHECK(ranges::segmented_top_k(items, offsets, 0, best.begin(), where.begin()).second == where.begin());
  CHECK_THROWS_AS(ranges::segmented_top_k(items, offsets, -1, best.begin(), where.begin()), std::invalid_argument);
}

TEST_CASE("top-k, argsort and the extrema of segments agree with a stable sort") {
  for (const layout& shape : layouts(some)) {
    CAPTURE(shape.name);
    const device_vector<int> offsets = shape.offsets;
    const auto kinds = kinds_of_scores(shape.items());
    const auto& scores = kinds[shape.name.size() % kinds.size()];
    const device_vector<float> items = scores;
    const auto falling = argsort_of(scores, shape, std::greater<>{});
    for (const int k : {1, 2, 7, 50, 300, 2500}) {
      if (shape.segments() * k > 10 * some) continue;
      CAPTURE(k);
      device_vector<float> best(static_cast<std::size_t>(shape.segments() * k));
      device_vector<int> where(best.size());
      ranges::segmented_top_k(items, offsets, k, best.begin(), where.begin());
      CHECK_SAME(where, first_of_each(falling, shape, k));
    }

    device_vector<int> order(scores.size(), -7), smallest(shape.offsets.size() - 1), largest(smallest.size());
    ranges::segmented_argsort(items, offsets, order.begin(), ramjet::greater<float>{});
    CHECK_SAME(order, falling);
    CHECK(ranges::segmented_minmax_element(items, offsets, smallest.begin(), largest.begin()).second == largest.end());
    CHECK_SAME(largest, first_of_each(falling, shape, 1));
    CHECK_SAME(smallest, first_of_each(argsort_of(scores, shape, std::less<>{}), shape, 1));
  }
}

TEST_CASE("sums of chunks, of which the last may be shorter") {
  const auto numbers = random_items<u32>(some);
  const device_vector<u32> items = numbers;
  for (const int length : {1, 4, 7, 8, 20, 64, 100, 256, 512, 1000, some + 1}) {
    CAPTURE(length);
    layout shape = equal_rows((some + length - 1) / length, length);
    shape.offsets.back() = some;
    device_vector<u32> sums(shape.offsets.size() - 1);
    CHECK(ranges::segmented_reduce(items | views::chunk(length), sums.begin(), 3U) == sums.end());
    CHECK_SAME(sums, totals_of(numbers, shape, 3U));
  }
}

TEST_CASE("views::chunk is a range of subranges, and a part of it is a batch of segments") {
  device_vector<u32> items{9, 8, 7, 3, 2, 1, 5, 4};
  const auto rows = items | views::chunk(3);
  REQUIRE(rows.size() == 3);
  CHECK_SAME(rows[2].begin(), rows[2].end(), std::vector<u32>{5, 4});
  ranges::segmented_sort(rows | views::drop(1));
  CHECK_SAME(items, std::vector<u32>{9, 8, 7, 1, 2, 3, 4, 5});
  CHECK(views::chunk(items | views::take(0), 3).empty());

  CHECK_THROWS_AS(views::chunk(items, 0), std::invalid_argument);
  CHECK_THROWS_AS(ramjet::equal_offsets(-1), std::invalid_argument);
  const auto offsets = ramjet::equal_offsets(3);
  CHECK_THROWS_AS(ranges::segmented_sort(items, ranges::subrange(offsets, offsets + 4)), std::invalid_argument);
}
