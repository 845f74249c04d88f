// roc_auc.h with ranges. Views stand in for its intermediate arrays and most of its passes.
#pragma once

#include <ramjet/device_vector.h>
#include <ramjet/ranges.h>

#include <cstdint>

namespace with_ranges {

// How many samples of each kind there are.
struct tally {
  std::int64_t positives, negatives;
};

__host__ __device__ inline tally operator+(tally a, tally b) {
  return {a.positives + b.positives, a.negatives + b.negatives};
}

struct tally_of_label {
  __host__ __device__ tally operator()(std::int64_t label) const { return {label, 1 - label}; }
};

struct differ {
  __host__ __device__ bool operator()(ramjet::tuple<float, float> scores) const {
    return get<0>(scores) != get<1>(scores);
  }
};

// From the tallies before and after one step of the curve. A positive gets two points for each negative below it, and
// one for each that it ties with.
struct points_of_step {
  __host__ __device__ std::int64_t operator()(ramjet::tuple<tally, tally> step) const {
    const auto [before, after] = step;
    return (after.positives - before.positives) * (before.negatives + after.negatives);
  }
};

inline double roc_auc(ramjet::device_vector<float>& scores, ramjet::device_vector<std::int64_t>& labels) {
  namespace ranges = ramjet::ranges;
  namespace views = ramjet::views;
  ranges::sort_by_key(scores, labels);

  // The curve starts from nothing. Samples with equal scores make one step of it.
  const auto steps = 1 + ranges::count_if(scores | views::pairwise, differ{});
  ramjet::device_vector<tally> curve(1 + steps);
  ranges::reduce_by_key(scores, labels | views::transform(tally_of_label{}), ramjet::make_discard_iterator(),
                        curve.begin() + 1);
  ranges::inclusive_scan(curve, curve.begin());

  const auto total = ranges::reduce(curve | views::pairwise | views::transform(points_of_step{}));
  const tally all = curve.back();
  const auto pairs = all.positives * all.negatives;
  return pairs == 0 ? 0.5 : static_cast<double>(total) / static_cast<double>(2 * pairs);
}

}  // namespace with_ranges
