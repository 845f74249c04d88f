// One or two instances of each family's properties. tests/long has more types and nestings.
#include "support/properties.h"

#include "support/ordering_properties.h"

using namespace properties;

TEST_CASE("random cases of every family agree with the standard library", "[property]") {
  check_properties({
      PROPERTY(transforms<bytes>),
      PROPERTY(copies<permuted<triples>, reversed<triples>>),
      PROPERTY(joins_neighbours<quads>),
      PROPERTY(reduces<triples>),
      PROPERTY(finds_extrema<computed<shorts>>),
      PROPERTY(finds<bytes>),
      PROPERTY(scans_inclusive<triples>),
      PROPERTY(scans_by_key_exclusive<words, words>),
      PROPERTY(reduces_by_key<shorts, triples>),
      PROPERTY(encodes_runs<ints>),
      PROPERTY(keeps_unique<quads>),
      PROPERTY(partitions<zipped<bytes, ints>>),
      PROPERTY(counts_in_bins<ints, words>),
      PROPERTY(sorts_by_key<direct<double>, odd_records, down>),
      PROPERTY(selects_nth<ints>),
      PROPERTY(takes_top<triples, triples, up>),
      PROPERTY(sorts<triples>),
      PROPERTY(combines<by_merge, triples>),
      PROPERTY(combines<by_set_symmetric_difference, triples>),
      PROPERTY(searches<bound::lower, ints>),
      PROPERTY(shuffles<triples>),
      PROPERTY(reduces_segments<triples>),
      PROPERTY(scans_segments_exclusive<words>),
      PROPERTY(sorts_segments<triples>),
      PROPERTY(expands<shorts>),
  });
}
