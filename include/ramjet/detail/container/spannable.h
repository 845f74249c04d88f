#pragma once

#include <cuda/std/__fwd/span.h>
#include <ramjet/detail/base/pointer.h>

namespace ramjet::detail::exposed {

/// Lets a container whose pointer is tagged convert to a `cuda::std::span`, as one with a plain pointer does anyway.
/// There is no conversion to `std::span`, which host code would read.
template <class Container, class T, class Pointer>
struct spannable {
  template <class Element>
    requires(!std::is_pointer_v<Pointer> && std::is_same_v<const Element, const T>)
  operator ::cuda::std::span<Element>() & {
    auto& items = static_cast<Container&>(*this);
    return {ramjet::raw_pointer_cast(items.data()), items.size()};
  }
  template <std::same_as<T> Element>
    requires(!std::is_pointer_v<Pointer>)
  operator ::cuda::std::span<const Element>() const& {
    const auto& items = static_cast<const Container&>(*this);
    return {ramjet::raw_pointer_cast(items.data()), items.size()};
  }
};

}  // namespace ramjet::detail::exposed
