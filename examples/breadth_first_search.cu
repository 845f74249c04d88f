// The distance of every vertex of a directed graph from vertex 0, found one whole frontier at a time.
// Usage: breadth_first_search [VERTICES]
#include <ramjet/binary_search.h>
#include <ramjet/device_vector.h>
#include <ramjet/fill.h>
#include <ramjet/functional.h>
#include <ramjet/host_vector.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/remove.h>
#include <ramjet/sort.h>
#include <ramjet/transform.h>
#include <ramjet/transform_scan.h>
#include <ramjet/unique.h>

#include <queue>

#include "example.h"

using ints = ramjet::device_vector<int>;
constexpr int unreached = -1;

const int* items_of(const ints& v) { return ramjet::raw_pointer_cast(v.data()); }

struct degree {
  const int* offsets;
  HOST_DEVICE int operator()(int vertex) const { return offsets[vertex + 1] - offsets[vertex]; }
};

// Follows one of the edges that leave the frontier, given its number and which frontier vertex it leaves.
struct follow {
  const int *offsets, *targets, *frontier, *edge_ends;
  HOST_DEVICE int operator()(int edge, int owner) const {
    return targets[offsets[frontier[owner] + 1] - (edge_ends[owner] - edge)];
  }
};

struct is_reached {
  const int* distances;
  HOST_DEVICE bool operator()(int vertex) const { return distances[vertex] != unreached; }
};

// Vertex v has edges to targets[offsets[v]], ..., targets[offsets[v + 1] - 1].
ints search(const ints& offsets, const ints& targets) {
  ints distances(offsets.size() - 1, unreached), frontier(1, 0), edge_ends, next;
  const ramjet::counting_iterator<int> edges(0);

  for (int distance = 0; !frontier.empty(); ++distance) {
    ramjet::fill_n(ramjet::make_permutation_iterator(distances.begin(), frontier.begin()), frontier.size(), distance);

    // One item for each edge, not each vertex, spreads the work evenly however the degrees vary.
    edge_ends.resize(frontier.size());
    ramjet::transform_inclusive_scan(frontier.begin(), frontier.end(), edge_ends.begin(), degree{items_of(offsets)},
                                     ramjet::plus<int>{});
    const int edge_count = edge_ends.back();
    next.resize(edge_count);
    ramjet::upper_bound(edge_ends.begin(), edge_ends.end(), edges, edges + edge_count, next.begin());
    ramjet::transform(edges, edges + edge_count, next.begin(), next.begin(),
                      follow{items_of(offsets), items_of(targets), items_of(frontier), items_of(edge_ends)});

    next.erase(ramjet::remove_if(next.begin(), next.end(), is_reached{items_of(distances)}), next.end());
    ramjet::sort(next.begin(), next.end());
    next.erase(ramjet::unique(next.begin(), next.end()), next.end());
    frontier.swap(next);
  }
  return distances;
}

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
