#pragma once

#include <ramjet/copy.h>
#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/temporary.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_PROBE(uninitialized_copy)
RAMJET_DETAIL_PROBE(uninitialized_copy_n)
RAMJET_DETAIL_FORMS(uninitialized_copy, 3, no_result, true)
RAMJET_DETAIL_FORMS(uninitialized_copy_n, 3, none, true)

inline namespace RAMJET_DETAIL_ABI {

/// Constructs copies of [first, last) in the raw memory at `out`. Returns the output's end. If that throws on the
/// host, it leaves no objects behind.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output uninitialized_copy(const detail::policy<D>& exec, Input first, Input last, Output out) {
  const auto call =
      detail::enter<detail::need::raw_memory<Output>>(RAMJET_DETAIL_NAMED(uninitialized_copy, exec, first, last, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else if constexpr (detail::needs_log<typename detail::writing_policy<D>::type, Output>) {
    auto log = detail::log_of_copies(first, last, out);
    const auto end = ramjet::copy(exec, first, last, log.output());
    log.keep();
    return end.source();
  } else {
    return detail::base_of<Output>(ramjet::copy(exec, first, last, detail::constructing<detail::value_t<Input>>(out)));
  }
}

/// `uninitialized_copy` of the `n` items from `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Size, class Output>
RAMJET_HOST_DEVICE Output uninitialized_copy_n(const detail::policy<D>& exec, Input first, Size n, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(uninitialized_copy_n, exec, first, n, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto range = detail::counted(first, detail::count_of<Input>(n));
    return ramjet::uninitialized_copy(exec, range.first, range.second, out);
  }
}

/// Without a policy, the two ranges may be on different systems.
template <class Input, class Output>
Output uninitialized_copy(Input first, Input last, Output out) {
  return ramjet::uninitialized_copy(ramjet::select_system(iterator_system_t<Input>{}, iterator_system_t<Output>{}),
                                    first, last, out);
}

template <class Input, class Size, class Output>
Output uninitialized_copy_n(Input first, Size n, Output out) {
  return ramjet::uninitialized_copy_n(ramjet::select_system(iterator_system_t<Input>{}, iterator_system_t<Output>{}),
                                      first, n, out);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
