// The area under the ROC curve of a classifier: the chance that a positive sample outscores a negative one,
// where a tie counts as half.
#pragma once

#ifndef LIB  // the race brings its own library
#include <ramjet/device_vector.h>
#include <ramjet/functional.h>
#include <ramjet/inner_product.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>
#include <ramjet/sort.h>
#include <ramjet/transform.h>
#endif

#include <cstdint>

using counts = ramjet::device_vector<std::int64_t>;

// `labels` is 1 for a positive sample and 0 for a negative one. With only one kind, the area is taken to be a half.
// Both inputs are used as working space.
inline double roc_auc(ramjet::device_vector<float>& scores, counts& labels) {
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
