// The distance of every vertex of a directed graph from vertex 0, found one whole frontier at a time.
#pragma once

#ifndef LIB  // the race brings its own library
#include <ramjet/binary_search.h>
#include <ramjet/device_vector.h>
#include <ramjet/fill.h>
#include <ramjet/functional.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/remove.h>
#include <ramjet/sort.h>
#include <ramjet/transform.h>
#include <ramjet/transform_scan.h>
#include <ramjet/unique.h>
#endif

using ints = ramjet::device_vector<int>;
constexpr int unreached = -1;

inline const int* items_of(const ints& v) { return ramjet::raw_pointer_cast(v.data()); }

struct degree {
  const int* offsets;
  __host__ __device__ int operator()(int vertex) const { return offsets[vertex + 1] - offsets[vertex]; }
};

// Follows one of the edges that leave the frontier, given its number and which frontier vertex it leaves.
struct follow {
  const int *offsets, *targets, *frontier, *edge_ends;
  __host__ __device__ int operator()(int edge, int owner) const {
    return targets[offsets[frontier[owner] + 1] - (edge_ends[owner] - edge)];
  }
};

struct is_reached {
  const int* distances;
  __host__ __device__ bool operator()(int vertex) const { return distances[vertex] != unreached; }
};

// Vertex v has edges to targets[offsets[v]], ..., targets[offsets[v + 1] - 1].
inline ints search(const ints& offsets, const ints& targets) {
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
