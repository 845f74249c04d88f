// Containers of the caller's to which an algorithm gives the size of its result.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/container/vector_storage.h>

#include <cstring>

namespace ramjet::detail {

template <class Container>
concept resizes_without_init =
    plain<typename Container::value_type> && requires(Container& items) { items.resize(0, no_init); };

/// A container that can be given its size first and its items afterwards.
template <class Container>
concept resizable =
    resizes_without_init<Container> || (std::is_default_constructible_v<typename Container::value_type> &&
                                        requires(Container& items) { items.resize(0); });

/// A `device_vector`, a `host_vector` or a `std::vector` that is not const, or their like.
template <class Vector>
concept resizable_vector = requires(Vector& items) {
  items.reserve(items.capacity());
  Vector(items.get_allocator()).swap(items);
  *items.data();
};

/// Resizes a container whose new items are about to be overwritten, in the cheapest way that it has.
template <class Container>
void set_size(Container& items, index_t n) {
  const auto size = static_cast<std::size_t>(n);
  if constexpr (resizes_without_init<Container>) {
    items.resize(size, no_init);
  } else if constexpr (resizable<Container>) {
    items.resize(size);
  } else {
    static_assert(plain<typename Container::value_type>);
    uninitialized<typename Container::value_type> zeros;  // for want of a default constructor
    std::memset(static_cast<void*>(&zeros), 0, sizeof zeros);
    items.resize(size, zeros.value);
  }
}

}  // namespace ramjet::detail
