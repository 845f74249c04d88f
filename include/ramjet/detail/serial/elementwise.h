#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/base/proxy.h>
#include <ramjet/distance.h>
#include <ramjet/type_traits/is_trivially_relocatable.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

#include <cstring>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Map>
RAMJET_HOST_DEVICE Map evaluate(const policy<D>& /*exec*/, Map first, Map last) {
  for (; first != last; ++first) static_cast<void>(*first);
  return first;
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output copy(const policy<D>& /*exec*/, Input first, Input last, Output out) {
  if constexpr (copies_as_bytes<Input, Output> && !device_pass) {
    const index_t n = detail::length(first, last);
    if (n == 0) return out;
    std::memmove(static_cast<void*>(ramjet::unwrap_contiguous_iterator(out)), ramjet::unwrap_contiguous_iterator(first),
                 static_cast<std::size_t>(n) * sizeof(value_t<Input>));
    return ramjet::next(out, n);
  } else {
    for (; first != last; ++first, ++out) detail::assign(detail::deref(out), detail::deref(first));
    return out;
  }
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
