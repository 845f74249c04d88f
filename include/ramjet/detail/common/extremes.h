// What a search for extrema looks for, and what it finds.
#pragma once

#include <ramjet/detail/base/result.h>

namespace ramjet::detail {

enum class goal { smallest, largest, both };

template <goal Goal>
struct seek {};

/// Only the members that were sought mean anything.
template <class Position>
struct extremes {
  Position smallest, largest;
};

template <class Position>
struct enqueued_for<extremes<Position>> : std::type_identity<extremes<enqueued>> {};

}  // namespace ramjet::detail
