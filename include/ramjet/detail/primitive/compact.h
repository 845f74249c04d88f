// Selections in place.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/primitive/partition.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Moves the items for which `keep(item, stencil entry)` is true to the front, in their order, and returns their end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Stencil, class Keep>
RAMJET_HOST_DEVICE result_t<D, Iterator> compact(const policy<D>& exec, Iterator first, Iterator last, Stencil stencil,
                                                 Keep keep) {
  if constexpr (on_cuda<D> && visible_values<Iterator> && !is_its_bytes<value_t<Iterator>>) {
    // Such an item cannot be assigned over while another thread may yet need it, so the rejected ones move too.
    RAMJET_DETAIL_LAUNCH(exec, primitive::partition(exec, first, last, stencil, keep));
    if constexpr (may_be_in_kernel<D>) return primitive::compact(cpp::tag{}, first, last, stencil, keep);
    __builtin_unreachable();
  } else {
    return primitive::select(exec, first, last, stencil, keep, first).first;
  }
}

/// Moves the first item of each run of `equal` items to the front, and returns their end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Equal>
RAMJET_HOST_DEVICE result_t<D, Iterator> compact_runs(const policy<D>& exec, Iterator first, Iterator last,
                                                      Equal equal) {
  constexpr backend chosen = backend_of<D, Iterator>;
  constexpr keep_if<tested::stencil, true, truth> keep{};
  if constexpr (chosen == backend::serial) {
    RAMJET_DETAIL_CHECK(as_long(exec, first, last));
    return serial::unique(first, last, first, equal);
  } else if constexpr (chosen == backend::threads && !plain<value_t<Iterator>>) {
    // One thread may be assigning to the item that the next has yet to compare with its own first.
    const auto heads = detail::run_heads(first, equal);
    const temporary<bool, D> flags(exec, heads, heads + detail::length(first, last));
    return primitive::compact(exec, first, last, flags.begin(), keep);
  } else {
    return primitive::compact(exec, first, last, detail::run_heads(first, equal), keep);
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
