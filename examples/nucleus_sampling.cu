// Nucleus (top-p) sampling, as a language model's last step does it: of each row of scores, keep the likeliest tokens
// that together have a given share of the probability. One block takes a row, and works on it in shared memory.
#include <ramjet/collective.h>
#include <ramjet/device_vector.h>
#include <ramjet/iterator/counting_iterator.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

constexpr int threads = 256, vocabulary = 1000, rows = 100;
constexpr double share = 0.9;

/// Writes each row's nucleus to `tokens`, the likeliest first, and its size to `sizes`.
__global__ void __launch_bounds__(threads) find_nuclei(const float* scores, int* tokens, int* sizes) {
  __shared__ double weights[vocabulary];
  __shared__ int order[vocabulary];
  const auto block = ramjet::block<threads>;
  const float* const row = scores + blockIdx.x * vocabulary;
  double* const end = weights + vocabulary;

  const double best = *ramjet::max_element(block, row, row + vocabulary);
  ramjet::transform(block, row, row + vocabulary, weights, [=](double score) { return exp(score - best); });
  ramjet::copy(block, ramjet::counting_iterator(0), ramjet::counting_iterator(vocabulary), order);
  ramjet::sort_by_key(block, weights, end, order, ramjet::greater<>{});
  ramjet::inclusive_scan(block, weights, end, weights);
  const double enough = share * end[-1];
  const auto size = 1 + ramjet::count_if(block, weights, end, [=](double sum) { return sum < enough; });
  ramjet::copy(block, order, order + size, tokens + blockIdx.x * vocabulary);
  if (threadIdx.x == 0) sizes[blockIdx.x] = static_cast<int>(size);
}

std::vector<int> nucleus_on_host(const float* row) {
  std::vector<int> order(vocabulary);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>{}, [&](int token) { return row[token]; });
  double total = 0, sum = 0;
  for (const int token : order) total += std::exp(double{row[token]});
  std::size_t size = 0;
  while (sum < share * total) sum += std::exp(double{row[order[size++]]});
  order.resize(size);
  return order;
}

int main() {
  std::mt19937 engine(1);
  std::normal_distribution<float> score(0, 3);
  std::vector<float> scores(rows * vocabulary);
  for (float& each : scores) each = score(engine);

  const ramjet::device_vector<float> on_device = scores;
  ramjet::device_vector<int> tokens(scores.size()), sizes(rows);
  find_nuclei<<<rows, threads>>>(on_device.data().get(), tokens.data().get(), sizes.data().get());

  for (int row = 0; row < rows; ++row) {
    const auto first = tokens.begin() + row * vocabulary;
    std::vector<int> found(static_cast<std::size_t>(int{sizes[static_cast<std::size_t>(row)]}));
    ramjet::copy_n(first, found.size(), found.begin());
    if (found != nucleus_on_host(scores.data() + row * vocabulary)) return std::printf("row %d is wrong\n", row), 1;
  }
  std::printf("The first row's nucleus has %d of %d tokens.\n", int{sizes[0]}, vocabulary);
}
