// More types and nestings than tests/properties.cpp has time for.
#include "support/ordering_properties.h"

using namespace properties;

TEST_CASE("random merges, searches and segments agree with the standard library", "[property]") {
  check_properties({
      PROPERTY(combines<by_merge, quads>),
      PROPERTY(combines<by_merge, computed<shorts>, longs, reversed<longs>>),
      PROPERTY(combines<by_set_union, odd_records>),
      PROPERTY(combines<by_set_union, bytes, words, words>),
      PROPERTY(combines<by_set_intersection, quads>),
      PROPERTY(combines<by_set_difference, permuted<wide_records>, wide_records, converted<wide_records>>),
      PROPERTY(merges_by_key<ints, triples>),
      PROPERTY(searches<bound::upper, longs>),
      PROPERTY(searches<bound::present, shorts, computed<shorts>, bytes>),
      PROPERTY(searches<bound::lower, reversed<triples>, triples>),
      PROPERTY(reduces_segments<bytes, direct<i64>, longs>),
      PROPERTY(reduces_segments<reversed<wide_records>, computed<words>>),
      PROPERTY(scans_segments_inclusive<odd_records>),
      PROPERTY(scans_segments_exclusive<computed<triples>, ints, triples>),
      PROPERTY(sorts_segments<direct<float>, longs, down>),
      PROPERTY(sorts_segments<zipped<bytes, longs>>),
      PROPERTY(expands<computed<triples>, longs, permuted<triples>>),
  });
}
