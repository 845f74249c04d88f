// Runs jobs/breadth_first_search.h on a random graph, and checks the answer.
// Usage: breadth_first_search [VERTICES]
#include "jobs/breadth_first_search.h"

#include <ramjet/host_vector.h>

#include <queue>

#include "example.h"

int main(int argc, char** argv) {
  const int n = size_argument(argc, argv, 100'000);
  auto degrees = random_numbers(n, 8);
  degrees[0] = 8;
  std::vector<int> offsets{0};
  for (const int count : degrees) offsets.push_back(offsets.back() + count);
  const auto targets = random_numbers(offsets.back(), n);

  const ints distances = search(offsets, targets);
  std::cout << "searched " << n << " vertices and " << targets.size() << " edges\n";

  ramjet::host_vector<int> expected(n, unreached);
  expected[0] = 0;
  for (std::queue<int> waiting({0}); !waiting.empty(); waiting.pop()) {
    const int vertex = waiting.front();
    for (int edge = offsets[vertex]; edge < offsets[vertex + 1]; ++edge) {
      if (expected[targets[edge]] != unreached) continue;
      expected[targets[edge]] = expected[vertex] + 1;
      waiting.push(targets[edge]);
    }
  }
  return verdict(distances == expected);
}
