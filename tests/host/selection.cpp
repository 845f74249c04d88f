// Selection and counting with what only the host has: items that own memory, and weak iterators.
#include <ramjet/histogram.h>
#include <ramjet/run_length.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

#include <list>
#include <memory>
#include <sstream>

#include "support/ordering.h"

TEST_CASE("nth_element and partial_sort take items that cannot be copied") {
  auto items = tabulated(1000, [](i64 i) { return std::make_unique<i64>(i * 7919 % 1000); });
  const auto by_target = [](const auto& a, const auto& b) { return *a < *b; };
  ramjet::nth_element(items.begin(), items.begin() + 333, items.end(), by_target);
  CHECK(*items[333] == 333);
  ramjet::partial_sort(items.begin(), items.begin() + 10, items.end(), by_target);
  CHECK(*items[9] == 9);
}

TEST_CASE("top_k and argsort of strings append to their outputs") {
  const auto words = tabulated(2000, [](i64 i) { return std::to_string(mix(static_cast<u64>(i))); });
  const auto expected = sorted(words, std::greater<>{});
  for (const int k : {3, 1500}) {
    std::vector<std::string> best;
    ramjet::top_k(words.begin(), words.end(), k, std::back_inserter(best));
    CHECK(best == std::vector(expected.begin(), expected.begin() + k));
  }
  std::vector<int> order;
  ramjet::argsort(words.begin(), words.end(), std::back_inserter(order), std::greater<>{});
  CHECK(gathered(words, order) == expected);
}

TEST_CASE("top_k is right when its sample is as unlucky as can be") {
  constexpr int n = 20000, k = 2000;
  for (const int step : {1, -1}) {
    // An item gets its key when it is first compared, so the sample has all the least keys, or all the greatest.
    std::vector<int> keys(n);
    int latest = 0;
    const auto key_of = [&](int i) { return keys.data()[i] != 0 ? keys.data()[i] : keys.data()[i] = latest += step; };
    const auto less = [&](int i, int j) { return key_of(i) < key_of(j); };
    const auto items = positions(n);
    std::vector<int> best(k);
    ramjet::top_k(ramjet::seq, items.begin(), items.end(), k, best.begin(), less);
    const auto expected = sorted(items, less);
    CHECK(best == std::vector(expected.begin(), expected.begin() + k));
  }
}

TEST_CASE("run_length_encode and histogram read their input in one pass") {
  using numbers = std::istream_iterator<int>;
  std::istringstream text("1 1 2 0 0"), again(text.str());
  std::list<int> values, lengths;
  ramjet::run_length_encode(numbers(text), numbers(), std::back_inserter(values), std::back_inserter(lengths));
  CHECK(values == std::list{1, 2, 0});
  CHECK(lengths == std::list{2, 1, 2});
  std::vector<double> counts(3);
  ramjet::histogram(numbers(again), numbers(), counts.begin(), counts.end());
  CHECK(counts == std::vector{2., 2., 1.});
}
