#pragma once

#include <ramjet/detail/iterator/map_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

struct take_item {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE T operator()(T& item) const {
    return static_cast<T&&>(item);
  }
};

/// The items from `first`, for a copy that reads each once and needs the originals no more. On the CPU they are moved,
/// unless a copy is the same thing.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE auto moving(const Iterator& first) {
  if constexpr (on_cuda<D> || std::is_trivially_copyable_v<value_t<Iterator>> ||
                !std::is_lvalue_reference_v<item_t<Iterator>>) {
    return first;
  } else {
    return detail::map(take_item{}, first);
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
