// The jobs in examples/jobs, as they stand: no policy is passed, and their own vectors are allocated on the clock.
#include "race.cuh"
#include HEADER(binary_search.h)
#include HEADER(copy.h)
#include HEADER(count.h)
#include HEADER(device_vector.h)
#include HEADER(fill.h)
#include HEADER(functional.h)
#include HEADER(inner_product.h)
#include HEADER(reduce.h)
#include HEADER(remove.h)
#include HEADER(scan.h)
#include HEADER(sort.h)
#include HEADER(transform.h)
#include HEADER(transform_reduce.h)
#include HEADER(transform_scan.h)
#include HEADER(unique.h)
// clang-format off
#include HEADER(iterator/counting_iterator.h)
#include HEADER(iterator/discard_iterator.h)
#include HEADER(iterator/permutation_iterator.h)
#include HEADER(iterator/zip_iterator.h)
// clang-format on

#ifndef RAMJET_VERSION
namespace ramjet = lib;
#endif

#include <bit>

#include "../examples/jobs/breadth_first_search.h"
#include "../examples/jobs/coo_to_csr.h"
#include "../examples/jobs/group_by.h"
#include "../examples/jobs/roc_auc.h"
#include "../examples/jobs/voxel_downsample.h"
#include "../examples/jobs/word_stats.h"
#ifdef RAMJET_VERSION
#include "../examples/jobs/roc_auc_ranges.h"
#include "../examples/jobs/word_stats_ranges.h"
#endif

template <class T, class F>
void generate(lib::device_vector<T>& items, i64 n, F make) {
  items.resize(n);
  machine::generate(lib::raw_pointer_cast(items.data()), n, make);
}

template <class T>
u64 checksum(const lib::device_vector<T>& items) {
  const auto* bytes = reinterpret_cast<const u8*>(lib::raw_pointer_cast(items.data()));
  return machine::sum(i64(items.size() * sizeof(T) / 4), word_hash<u32>{bytes, true});
}

// On a lattice, so that the sums are exact in any order.
struct random_point {
  __device__ point operator()(i64 i) const {
    const u64 bits = mix(i);
    return {u8(bits) / 256.f, u8(bits >> 8) / 256.f, u8(bits >> 16) / 256.f, 1};
  }
};

// Positive samples score higher on average.
struct random_score {
  __device__ float operator()(i64 i) const { return float(uniform{100, 2}(i) + 28 * uniform{2}(i)) / 128; }
};

// From 1 to 7 edges a vertex.
struct edge_offset {
  __device__ i64 operator()(i64 vertex) const { return 4 * vertex + i64(mix(vertex) % 4); }
};

struct random_text {
  __device__ char operator()(i64 i) const {
    const u64 draw = mix(i) % 64;
    return draw == 0 ? '\n' : draw < 12 ? ' ' : char('a' + draw % 26);
  }
};

void race_coo_to_csr(i64 n, i64 entries) {
  const int row_count = int(entries / 4 + 1);
  ints rows, columns, values;
  csr_matrix matrix;
  const auto reset = [&] {
    generate(rows, entries, uniform{u64(row_count), 1});
    generate(columns, entries, uniform{50, 2});
    generate(values, entries, uniform{100, 3});
    matrix = {};
  };
  race(
      "jobs/coo_to_csr", n, 21.0 * entries / n, reset, [&] { matrix = to_csr(row_count, rows, columns, values); },
      [&] { return mix(mix(checksum(matrix.row_offsets)) + checksum(matrix.columns)) + checksum(matrix.values); });
}

void race_group_by(i64 n, i64 rows) {
  sales all, totals;
  const auto reset = [&] {
    generate(all.shop, rows, uniform{1000, 1});
    generate(all.price, rows, uniform{2000, 2});
    totals = {};
  };
  race(
      "jobs/group_by", n, 12.0 * rows / n, reset, [&] { totals = totals_of_large_sales(all); },
      [&] { return mix(checksum(totals.shop)) + checksum(totals.price); });
}

void race_voxel_downsample(i64 n, i64 points) {
  lib::device_vector<point> cloud, thinned;
  const auto reset = [&] {
    generate(cloud, points, random_point{});
    thinned = lib::device_vector<point>();
  };
  race(
      "jobs/voxel_downsample", n, 16.0 * points / n, reset, [&] { thinned = downsample(cloud); },
      [&] { return checksum(thinned); });
}

template <class Job>
void race_roc_auc(const char* name, i64 n, i64 samples, Job job) {
  lib::device_vector<float> scores;
  counts labels;
  double area = 0;
  const auto reset = [&] {
    generate(scores, samples, random_score{});
    generate(labels, samples, uniform{2});
  };
  race(
      name, n, 12.0 * samples / n, reset, [&] { area = job(scores, labels); },
      [&] { return std::bit_cast<u64>(area); });
}

void race_breadth_first_search(i64 n, i64 edges) {
  const i64 vertices = edges / 4 + 1;
  ints offsets, targets, distances;
  const auto reset = [&] {
    generate(offsets, vertices + 1, edge_offset{});
    generate(targets, 4 * (vertices + 1), uniform{u64(vertices)});
    distances = ints();
  };
  race(
      "jobs/breadth_first_search", n, 6.0 * edges / n, reset, [&] { distances = search(offsets, targets); },
      [&] { return checksum(distances); });
}

template <class Job>
void race_word_stats(const char* name, i64 n, i64 bytes, Job job) {
  lib::device_vector<char> text;
  statistics total;
  const auto reset = [&] {
    generate(text, bytes, random_text{});
    total = {};
  };
  race(
      name, n, 1.0 * bytes / n, reset, [&] { job(text, total); },
      [&] { return mix(mix(mix(total.lines) + total.words) + total.longest_line) + total.open_line; });
}

void cases(i64 n) {
  const i64 items = n / 4 + 1;
  lib::device_vector<i64> line_starts;
  const auto count_words = [&](const auto& text, statistics& total) {
    add_piece(lib::device, text, line_starts, total);
  };

  race_coo_to_csr(n, items);
  race_group_by(n, items);
  race_voxel_downsample(n, items);
  race_roc_auc("jobs/roc_auc", n, items, roc_auc);
  race_breadth_first_search(n, items);
  race_word_stats("jobs/word_stats", n, items, count_words);

  // Thrust has no ranges, so it runs these two the old way.
#ifdef RAMJET_VERSION
  race_roc_auc("jobs/roc_auc with ranges", n, items, with_ranges::roc_auc);
  race_word_stats("jobs/word_stats with ranges", n, items, with_ranges::add_piece<lib::device_vector<char>>);
#else
  race_roc_auc("jobs/roc_auc with ranges", n, items, roc_auc);
  race_word_stats("jobs/word_stats with ranges", n, items, count_words);
#endif
}
