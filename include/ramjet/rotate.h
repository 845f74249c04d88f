#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/algorithm/early_steps.h>
#include <ramjet/reverse.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(rotate, 3, none)

inline namespace RAMJET_DETAIL_ABI {

/// Makes `middle` the first item of [first, last), and puts those before it at the end. Returns the new place of the
/// item that was first. It swaps items, so it needs no scratch memory.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE Iterator rotate(const detail::policy<D>& exec, Iterator first, Iterator middle, Iterator last) {
  const auto call =
      detail::enter<detail::need::swaps<Iterator>>(RAMJET_DETAIL_NAMED(rotate, exec, first, middle, last));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const detail::index_t head = detail::length(first, middle), tail = detail::length(middle, last);
    if (head > 0 && tail > 0) {
      ramjet::reverse(detail::for_early_steps(exec), first, middle);
      ramjet::reverse(detail::for_early_steps(exec), middle, last);
      ramjet::reverse(exec, first, last);
    }
    return ramjet::next(first, tail);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
