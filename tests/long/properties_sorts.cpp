// More types and nestings than tests/properties.cpp has time for.
#include "support/ordering_properties.h"

using namespace properties;

TEST_CASE("random sorts and rankings agree with the standard library", "[property]") {
  check_properties({
      PROPERTY(sorts<direct<float>>),
      PROPERTY(sorts<zipped<direct<std::int16_t>, reversed<ints>>, down>),
      PROPERTY(sorts<odd_records>),
      PROPERTY(sorts<wide_records, down>),
      PROPERTY(sorts_by_key<bytes, odd_records>),
      PROPERTY(sorts_positions<computed<ints>, ints>),
      PROPERTY(selects_nth<direct<i64>, down>),
      PROPERTY(takes_top<direct<i64>>),
      PROPERTY(takes_top<direct<float>, reversed<direct<float>>, up>),
      PROPERTY(shuffles<bytes>),
      PROPERTY(shuffles<zipped<bytes, ints>>),
  });
}
