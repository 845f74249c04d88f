#pragma once

#include <ramjet/iterator/iterator_traits.h>

#include <memory>

namespace ramjet::detail {

namespace exposed {

/// The members that Thrust's allocators have, and that classes derived from them name.
template <class T, class VoidPointer>
struct allocator_types {
  using value_type = T;
  using void_pointer = VoidPointer;
  using pointer = typename std::pointer_traits<VoidPointer>::template rebind<T>;
  using const_pointer = typename std::pointer_traits<VoidPointer>::template rebind<const T>;
  using reference =
      typename std::conditional_t<std::is_void_v<T>, std::iterator_traits<char*>, traits_of<pointer>>::reference;
  using const_reference =
      typename std::conditional_t<std::is_void_v<T>, std::iterator_traits<char*>, traits_of<const_pointer>>::reference;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;

  RAMJET_HOST_DEVICE size_type max_size() const { return SIZE_MAX / sizeof(T); }
};

}  // namespace exposed

}  // namespace ramjet::detail
