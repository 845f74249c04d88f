// Runs jobs/roc_auc.h and jobs/roc_auc_ranges.h on random samples, and checks their answers.
// Usage: roc_auc [SAMPLES]
#include "jobs/roc_auc.h"

#include <cmath>

#include "example.h"
#include "jobs/roc_auc_ranges.h"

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

  const auto run = [&](auto job) {
    ramjet::device_vector<float> device_scores = scores;
    counts device_labels = labels;
    return job(device_scores, device_labels);
  };
  const double area = run(roc_auc);
  std::cout << "the area under the curve of " << n << " samples is " << area << '\n';

  double wins = 0, pairs = 0;
  for (int positive = 0; positive < levels; ++positive) {
    for (int negative = 0; negative < levels; ++negative) {
      const auto meetings = static_cast<double>(histogram[1][positive] * histogram[0][negative]);
      pairs += meetings;
      if (positive >= negative) wins += positive == negative ? meetings / 2 : meetings;
    }
  }
  return verdict(std::abs(area - (pairs == 0 ? 0.5 : wins / pairs)) < 1e-12 && run(with_ranges::roc_auc) == area);
}
