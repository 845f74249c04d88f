#pragma once

#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/tuple.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Compares two rows by their first members.
template <class Compare>
struct by_first {
  using wraps_functors = by_first;
  mutable Compare compare;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A&& a, B&& b) const {
    return detail::holds_for(compare, get<0>(a), get<0>(b));
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
