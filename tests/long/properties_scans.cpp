// More types and nestings than tests/properties.cpp has time for.
#include "support/properties.h"

using namespace properties;

TEST_CASE("random scans and selections agree with the standard library", "[property]") {
  check_properties({
      PROPERTY(scans_inclusive<bytes>),
      PROPERTY(scans_inclusive<odd_records>),
      PROPERTY(scans_inclusive<computed<quads>, converted<reversed<quads>>>),
      PROPERTY(scans_exclusive<shorts, longs>),
      PROPERTY(scans_exclusive<words>),
      PROPERTY(scans_exclusive<wide_records>),
      PROPERTY(scans_by_key_inclusive<bytes, bytes>),
      PROPERTY(scans_by_key_inclusive<zipped<bytes, ints>, triples>),
      PROPERTY(scans_by_key_exclusive<quads, quads>),
      PROPERTY(reduces_by_key<words, words>),
      PROPERTY(reduces_by_key<odd_records, bytes>),
      PROPERTY(reduces_by_key<zipped<bytes, longs>, computed<quads>, zipped<bytes, longs>, permuted<quads>>),
      PROPERTY(reduces_by_key<bytes, wide_records>),
      PROPERTY(encodes_runs<bytes, bytes, longs>),
      PROPERTY(encodes_runs<computed<triples>, reversed<triples>>),
      PROPERTY(selects_by_stencil<longs, bytes>),
      PROPERTY(selects_by_stencil<permuted<odd_records>, computed<ints>, converted<odd_records>>),
      PROPERTY(removes<bytes>),
      PROPERTY(removes<wide_records>),
      PROPERTY(keeps_unique<shorts>),
      PROPERTY(keeps_unique<reversed<triples>>),
      PROPERTY(partitions<quads>),
      PROPERTY(partitions_copies<ints, ints, reversed<ints>>),
  });
}
