#pragma once

#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/iterator/map_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// `pred(item)` as a `bool` for each item from `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator, class Predicate>
RAMJET_HOST_DEVICE auto flags(Iterator first, Predicate pred) {
  return detail::map(test<Predicate>{pred}, first);
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
