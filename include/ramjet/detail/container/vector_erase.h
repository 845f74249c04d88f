// `std::erase` and `std::erase_if`, for the vectors of every system.
#pragma once

#include <ramjet/detail/container/vector_base.h>
#include <ramjet/remove.h>

namespace ramjet::inline RAMJET_DETAIL_ABI {

/// Erases the items of a vector for which `pred` is true, and returns how many they were. The rest keep their order.
template <class T, class Allocator, class Predicate>
std::size_t erase_if(detail::vector_base<T, Allocator>& items, Predicate pred) {
  const detail::named_call named("erase_if");
  const std::size_t before = items.size();
  items.erase(ramjet::remove_if(items.begin(), items.end(), pred), items.end());
  return before - items.size();
}

/// Erases the items that equal `value`, and returns how many they were.
template <class T, class Allocator, class Value>
std::size_t erase(detail::vector_base<T, Allocator>& items, const Value& value) {
  const detail::named_call named("erase");
  return ramjet::erase_if(items, detail::equals(value));
}

}  // namespace ramjet::inline RAMJET_DETAIL_ABI
