// Sorts and partitions only change the places of items. One that may own memory moves as its bytes, since assigning to
// its place would free what the bytes of another item, still on their way, refer to.
#pragma once

#include <ramjet/detail/base/byte_copies.h>
#include <ramjet/detail/cuda/thread/fetch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Iterator>
concept relocates =
    visible_values<Iterator> && may_own<value_t<Iterator>> && is_place_of<item_t<Iterator>, value_t<Iterator>>;

template <class Item>
struct overwritten {
  Item item;

  template <class T>
  __device__ void operator=(const T& value) {
    detail::copy_object_bytes(item, value);
  }
};

struct overwrite {
  template <class Item>
  RAMJET_HOST_DEVICE overwritten<Item> operator()(Item&& item) const {
    return {item};
  }
};

/// A lowered range as the output for its own items.
template <class Iterator>
auto new_places(const Iterator& items) {
  if constexpr (relocates<Iterator>) {
    return detail::map(overwrite{}, items);
  } else {
    return items;
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
