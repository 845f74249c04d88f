// What a search for extrema looks for, and what it finds.
#pragma once

namespace ramjet::detail {

enum class goal { smallest, largest, both };

template <goal Goal>
struct seek {};

/// Only the members that were sought mean anything.
template <class Position>
struct extremes {
  Position smallest, largest;
};

}  // namespace ramjet::detail
