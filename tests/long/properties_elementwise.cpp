// More types and nestings than tests/properties.cpp has time for.
#include "support/properties.h"

using namespace properties;

TEST_CASE("random elementwise calls, reductions and finds agree with the standard library", "[property]") {
  check_properties({
      PROPERTY(copies<bytes>),
      PROPERTY(copies<quads>),
      PROPERTY(copies<wide_records>),
      PROPERTY(copies<computed<bytes>, longs>),
      PROPERTY(copies<zipped<shorts, reversed<longs>>, permuted<zipped<shorts, longs>>>),
      PROPERTY(fills<shorts>),
      PROPERTY(fills<odd_records>),
      PROPERTY(transforms<longs>),
      PROPERTY(transforms<computed<shorts>, reversed<shorts>, converted<shorts>>),
      PROPERTY(replaces<bytes>),
      PROPERTY(reverses<shorts>),
      PROPERTY(reverses<zipped<bytes, ints>>),
      PROPERTY(gathers_and_scatters<words>),
      PROPERTY(joins_neighbours<bytes>),
      PROPERTY(joins_neighbours<computed<reversed<triples>>, triples>),
      PROPERTY(reduces<bytes, u64>),
      PROPERTY(reduces<reversed<words>>),
      PROPERTY(reduces<quads>),
      PROPERTY(reduces<computed<permuted<wide_records>>>),
      PROPERTY(counts<bytes>),
      PROPERTY(counts<zipped<shorts, ints>>),
      PROPERTY(finds_extrema<bytes>),
      PROPERTY(finds_extrema<reversed<triples>>),
      PROPERTY(finds<computed<reversed<longs>>>),
      PROPERTY(finds<odd_records>),
      PROPERTY(finds_mismatch<shorts>),
      PROPERTY(finds_mismatch<ints, permuted<ints>>),
      PROPERTY(counts_in_bins<direct<std::int8_t>, longs>),
      PROPERTY(counts_in_bins<computed<direct<i64>>, reversed<bytes>>),
  });
}
