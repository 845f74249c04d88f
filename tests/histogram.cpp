// histogram and run_length_encode.
#include <ramjet/histogram.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/run_length.h>

#include "support/ordering.h"

using ramjet::device_vector;

namespace {

/// Some items fall before the first bin.
struct shifted {
  RAMJET_HOST_DEVICE int operator()(u32 x) const { return static_cast<int>(x) - 3; }
};

template <class Count>
std::vector<Count> counted(const std::vector<u32>& items, i64 bins) {
  std::vector<Count> counts(static_cast<std::size_t>(bins));
  for (const u32 item : items) {
    if (const int bin = shifted{}(item); bin >= 0 && bin < bins) ++counts.data()[bin];
  }
  return counts;
}

struct notes_call {
  int* calls;

  RAMJET_HOST_DEVICE int operator()(int i) const { return ++calls[i] + i; }
};

/// It converts to an integer only by way of a real.
struct metres {
  double value;

  RAMJET_HOST_DEVICE operator double() const { return value; }
};

struct same_tens {
  RAMJET_HOST_DEVICE bool operator()(u32 a, u32 b) const { return a / 10 == b / 10; }
};

}  // namespace

TEMPLATE_TEST_CASE("histogram overwrites the bins, and skips the items outside them", "", int, u64, float) {
  for (const i64 n : {0, 1, 1025, 70001}) {
    for (const i64 bins : {0, 1, 256, 5000, 20000, 300000}) {
      const auto limit = static_cast<u64>(bins + 6);
      const auto skewed = tabulated(n, [=](i64 i) {
        const u64 bits = mix(static_cast<u64>(i));
        return static_cast<u32>(bits % limit >> (bits >> 60));
      });
      for (const auto& items : {random_items<u32>(n, 1, limit), skewed, runs(n, 20), runs(n, 1 << 30)}) {
        CAPTURE(n, bins);
        const device_vector<u32> v(items);
        device_vector<TestType> counts(static_cast<std::size_t>(bins), 77);
        ramjet::histogram(v.begin(), v.end(), counts.begin(), counts.end(), shifted{});
        CHECK_SAME(counts, counted<TestType>(items, bins));
      }
    }
  }
}

TEST_CASE("histogram calls its function once for each item, and can do without one") {
  constexpr int n = 70001;
  const auto index = ramjet::make_counting_iterator(0);
  device_vector<int> calls(n), counts(4);
  ramjet::histogram(index, index + n, counts.begin(), counts.end(), notes_call{ramjet::raw_pointer_cast(calls.data())});
  CHECK_SAME(counts, std::vector{0, 1, 1, 1});
  ramjet::histogram(calls.begin(), calls.end(), counts.begin(), counts.end());
  CHECK_SAME(counts, std::vector{0, n, 0, 0});
}

TEST_CASE("a bin's number keeps its sign and all its bits") {
  const device_vector<i64> wide(std::vector<i64>{1, -1, (i64{1} << 32) + 1, INT64_MIN});
  const device_vector<float> real(std::vector{1.5F, -0.5F, -1e-40F, 1e30F, std::numeric_limits<float>::quiet_NaN()});
  const device_vector<metres> lengths(std::vector<metres>{{1.5}, {-0.5}, {-3}, {0x1p64}});
  device_vector<int> counts(2);
  ramjet::histogram(wide.begin(), wide.end(), counts.begin(), counts.end());
  CHECK_SAME(counts, std::vector{0, 1});
  ramjet::histogram(real.begin(), real.end(), counts.begin(), counts.end());
  CHECK_SAME(counts, std::vector{0, 1});
  ramjet::histogram(lengths.begin(), lengths.end(), counts.begin(), counts.end());
  CHECK_SAME(counts, std::vector{0, 1});
}

TEST_CASE("run_length_encode writes each run's first item and length") {
  for (const i64 n : sizes()) {
    for (const u64 mean : {1, 5, 30000}) {
      CAPTURE(n, mean);
      const auto items = runs(n, mean);
      const device_vector<u32> v(items);
      const auto check = [&](auto equal, auto... given) {
        std::vector<u32> firsts;
        std::vector<i64> lengths;
        for (const u32 item : items) {
          if (firsts.empty() || !equal(firsts.back(), item)) {
            firsts.push_back(item);
            lengths.push_back(0);
          }
          ++lengths.back();
        }
        device_vector<u32> values(v.size());
        device_vector<i64> counts(v.size());
        const auto ends = ramjet::run_length_encode(v.begin(), v.end(), values.begin(), counts.begin(), given...);
        CHECK_SAME(values.begin(), ends.first, firsts);
        CHECK_SAME(counts.begin(), ends.second, lengths);
      };
      check(std::equal_to<>{});
      if (n < 100000) check(same_tens{}, same_tens{});
    }
  }
}
