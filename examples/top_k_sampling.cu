// Picks a token for each row of a batch of logits, as a language model's last step does: keep the k likeliest tokens
// (top-k), then the fewest of those that have a given share of their probability (top-p), and draw one of them.
// Usage: top_k_sampling [ROWS]
#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>
#include <ramjet/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "example.h"

namespace ranges = ramjet::ranges;
namespace views = ramjet::views;

constexpr int vocabulary = 5000, top = 50;
constexpr double share = 0.9;

/// A token's probability, as a multiple of that of its row's likeliest.
struct weight_at {
  const float* best;

  HOST_DEVICE double operator()(int place) const { return exp(double{best[place]} - best[place - place % top]); }
};

/// Draws from one row, given the running sums of its weights and a random number in [0, 1).
struct draw_token {
  const double* sums;
  const int* tokens;

  HOST_DEVICE int operator()(int row, double chance) const {
    const double* const first = sums + row * top;
    const double* const last_kept = ramjet::lower_bound(ramjet::seq, first, first + top, share * first[top - 1]);
    return tokens[ramjet::upper_bound(ramjet::seq, first, last_kept, chance * *last_kept) - sums];
  }
};

ramjet::device_vector<int> sample(const ramjet::device_vector<float>& logits,
                                  const ramjet::device_vector<double>& chances) {
  const auto rows = static_cast<int>(chances.size());
  ramjet::device_vector<float> best(rows * top);
  ramjet::device_vector<int> tokens(rows * top), drawn(rows);
  ramjet::device_vector<double> sums(rows * top);

  ranges::segmented_top_k(logits | views::chunk(vocabulary), top, best.begin(), tokens.begin());
  const auto weights = views::iota(0, rows * top) | views::transform(weight_at{best.data().get()});
  ranges::segmented_inclusive_scan(weights | views::chunk(top), sums.begin());
  ranges::transform(views::iota(0, rows), chances, drawn.begin(), draw_token{sums.data().get(), tokens.data().get()});
  return drawn;
}

int sample_on_host(const float* row, double chance) {
  std::vector<int> order(vocabulary);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>{}, [&](int token) { return row[token]; });
  const auto weight = [&](int rank) { return std::exp(double{row[order[rank]]} - row[order[0]]); };
  double total = 0, kept = 0;
  for (int rank = 0; rank < top; ++rank) total += weight(rank);
  for (int rank = 0; kept < share * total; ++rank) kept += weight(rank);
  int rank = 0;
  for (double sum = weight(0); sum <= chance * kept; sum += weight(rank)) ++rank;
  return order[rank];
}

int main(int argc, char** argv) {
  const int rows = std::min(size_argument(argc, argv, 64), 100'000);
  std::mt19937 engine(1);
  std::normal_distribution<float> logit(0, 3);
  std::vector<float> logits(rows * vocabulary);
  for (float& each : logits) each = engine() % 4 == 0 ? -INFINITY : logit(engine);  // some tokens are forbidden
  std::vector<double> chances(rows);
  for (double& each : chances) each = std::uniform_real_distribution<>()(engine);

  const ramjet::host_vector<int> drawn = sample(logits, chances);
  std::cout << "the first of " << rows << " rows draws token " << drawn[0] << '\n';

  bool right = true;
  for (int row = 0; row < rows; ++row) right &= drawn[row] == sample_on_host(&logits[row * vocabulary], chances[row]);
  return verdict(right);
}
