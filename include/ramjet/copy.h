#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/select.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/two_system_copy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_PROBE(copy_n)
RAMJET_DETAIL_FORMS(copy, 3, copied, true)
RAMJET_DETAIL_FORMS(copy_n, 3, none, true)
RAMJET_DETAIL_ALGORITHM(copy_if, 4, count)

inline namespace RAMJET_DETAIL_ABI {

/// Copies [first, last) to `out`, which must not overlap it. Returns the output's end.
/// The policy may be a `cross_system`. Under a CUDA policy, one of the two ranges may be the host's.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output copy(const detail::policy<D>& exec, Input first, Input last, Output out) {
  const detail::named_call named("copy");
  RAMJET_DETAIL_CHECK_CALL(3, exec, first, last, out);
  if constexpr (detail::is_cross_system<D>) {
    detail::wait_for_owners(detail::derived_cast(exec).sys1, first);
    detail::wait_for_owners(detail::derived_cast(exec).sys2, out);
  } else if constexpr (detail::names_no_stream<D>) {
    detail::wait_for_owners(exec, first);
    detail::wait_for_owners(exec, out);
  }
  return detail::copy_with(exec, first, last, out);
}

/// Without a policy, the two ranges may be on different systems.
template <class Input, class Output>
Output copy(Input first, Input last, Output out) {
  return ramjet::two_system_copy(iterator_system_t<Input>{}, iterator_system_t<Output>{}, first, last, out);
}

/// `copy` of the `n` items from `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Size, class Output>
RAMJET_HOST_DEVICE Output copy_n(const detail::policy<D>& exec, Input first, Size n, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(copy_n, exec, first, n, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto range = detail::counted(first, detail::count_of<Input>(n));
    return ramjet::copy(exec, range.first, range.second, out);
  }
}

template <class Input, class Size, class Output>
Output copy_n(Input first, Size n, Output out) {
  return ramjet::copy_n(ramjet::select_system(iterator_system_t<Input>{}, iterator_system_t<Output>{}), first, n, out);
}

/// Copies the items for which `pred` is true, in their order. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Output> copy_if(const detail::policy<D>& exec, Input first, Input last,
                                                       Output out, Predicate pred) {
  const auto call = detail::enter<detail::need::copies<Input, Output>, detail::need::tests<Predicate, Input>>(
      RAMJET_DETAIL_NAMED(copy_if, exec, first, last, out, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(starts_apart(out, first, last));
    return detail::primitive::select(exec, first, last, detail::index_iterator(0),
                                     detail::keep_if<detail::tested::item, true, Predicate>{pred}, out)
        .first;
  }
}

/// Copies the items for whose entry in `stencil` `pred` is true.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class Output, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Output> copy_if(const detail::policy<D>& exec, Input first, Input last,
                                                       Stencil stencil, Output out, Predicate pred) {
  const auto call = detail::enter<detail::need::copies<Input, Output>, detail::need::tests<Predicate, Stencil>>(
      RAMJET_DETAIL_NAMED(copy_if, exec, first, last, stencil, out, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(starts_apart(out, first, last, stencil));
    return detail::primitive::select(exec, first, last, stencil,
                                     detail::keep_if<detail::tested::stencil, true, Predicate>{pred}, out)
        .first;
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
