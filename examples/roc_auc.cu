// The area under the ROC curve of a classifier: the chance that a positive sample outscores a negative one,
// where a tie counts as half. Usage: roc_auc [SAMPLES]
#include <ramjet/device_vector.h>
#include <ramjet/functional.h>
#include <ramjet/inner_product.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>
#include <ramjet/sort.h>
#include <ramjet/transform.h>

#include <cmath>
#include <cstdint>

#include "example.h"

using counts = ramjet::device_vector<std::int64_t>;

// `labels` is 1 for a positive sample and 0 for a negative one. With only one kind, the area is taken to be a half.
double roc_auc(ramjet::device_vector<float> scores, counts labels) {
  using namespace ramjet::placeholders;
  ramjet::sort_by_key(scores.begin(), scores.end(), labels.begin());

  // Samples with equal scores make one step of the curve.
  counts positives(scores.size()), negatives(scores.size());
  const auto count_per_score = [&](counts& result) {
    const auto ends = ramjet::reduce_by_key(scores.begin(), scores.end(), labels.begin(),
                                            ramjet::make_discard_iterator(), result.begin());
    result.erase(ends.second, result.end());
  };
  count_per_score(positives);
  ramjet::transform(labels.begin(), labels.end(), labels.begin(), 1 - _1);
  count_per_score(negatives);

  // A positive gets two points for each negative below it, and one for each that it ties with.
  counts points(negatives.size());
  ramjet::exclusive_scan(negatives.begin(), negatives.end(), points.begin());
  ramjet::transform(points.begin(), points.end(), negatives.begin(), points.begin(), 2 * _1 + _2);
  const auto total = ramjet::inner_product(positives.begin(), positives.end(), points.begin(), std::int64_t{0});

  const auto pairs =
      ramjet::reduce(positives.begin(), positives.end()) * ramjet::reduce(negatives.begin(), negatives.end());
  return pairs == 0 ? 0.5 : static_cast<double>(total) / static_cast<double>(2 * pairs);
}

int main(int argc, char** argv) {
  constexpr int levels = 128;  // few different scores, so many ties
  const int n = size_argument(argc, argv, 100'000);
  const auto labels = random_numbers(n, 2), noise = random_numbers(n, 100);
  std::vector<float> scores(n);
  std::int64_t histogram[2][levels] = {};
  for (int i = 0; i < n; ++i) {
    const int level = noise[i] + 28 * labels[i];
    scores[i] = static_cast<float>(level) / levels;
    ++histogram[labels[i]][level];
  }

  const double area = roc_auc(scores, labels);
  std::cout << "the area under the curve of " << n << " samples is " << area << '\n';

  double wins = 0, pairs = 0;
  for (int positive = 0; positive < levels; ++positive) {
    for (int negative = 0; negative < levels; ++negative) {
      const auto meetings = static_cast<double>(histogram[1][positive] * histogram[0][negative]);
      pairs += meetings;
      if (positive >= negative) wins += positive == negative ? meetings / 2 : meetings;
    }
  }
  return verdict(std::abs(area - (pairs == 0 ? 0.5 : wins / pairs)) < 1e-12);
}
