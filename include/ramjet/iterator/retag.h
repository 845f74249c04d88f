#pragma once

#include <ramjet/detail/container/reference.h>
#include <ramjet/detail/iterator/wrapped_iterator.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// The same position as `it`, belonging to the system `Tag`, whatever system it belonged to.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Tag, class Iterator>
RAMJET_HOST_DEVICE auto reinterpret_tag(Iterator it) {
  if constexpr (std::is_pointer_v<Iterator> || detail::tagged_pointer<Iterator>) {
    auto* address = ramjet::unwrap_contiguous_iterator(it);
    return pointer<std::remove_pointer_t<decltype(address)>, Tag>(address);
  } else {
    return detail::wrapped_iterator<Iterator, Tag>(it);
  }
}

/// `reinterpret_tag` between related systems: calls without a policy then reach the overloads written for `Tag`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Tag, class Iterator>
  requires(std::is_convertible_v<Tag, iterator_system_t<Iterator>> ||
           std::is_convertible_v<iterator_system_t<Iterator>, Tag>)
RAMJET_HOST_DEVICE auto retag(Iterator it) {
  return ramjet::reinterpret_tag<Tag>(it);
}

}  // namespace ramjet
RAMJET_DETAIL_END
