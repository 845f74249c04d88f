#pragma once

#include <ramjet/copy.h>
#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/compact.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(remove, 2, kept)
RAMJET_DETAIL_ALGORITHM(remove_if, 3, kept)
RAMJET_DETAIL_ALGORITHM(remove_copy, 3, count)
RAMJET_DETAIL_ALGORITHM(remove_copy_if, 4, count)

inline namespace RAMJET_DETAIL_ABI {

/// Copies the items of [first, last) for which `pred` is false, in their order. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Output> remove_copy_if(const detail::policy<D>& exec, Input first, Input last,
                                                              Output out, Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(remove_copy_if, exec, first, last, out, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::copy_if(exec, first, last, out, detail::test<Predicate, false>{pred});
  }
}

/// Copies the items for whose entry in `stencil` `pred` is false.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class Output, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Output> remove_copy_if(const detail::policy<D>& exec, Input first, Input last,
                                                              Stencil stencil, Output out, Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(remove_copy_if, exec, first, last, stencil, out, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::copy_if(exec, first, last, stencil, out, detail::test<Predicate, false>{pred});
  }
}

/// Copies the items that do not equal `value`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class T>
RAMJET_HOST_DEVICE detail::result_t<D, Output> remove_copy(const detail::policy<D>& exec, Input first, Input last,
                                                           Output out, const T& value) {
  const auto call =
      detail::enter<detail::need::equals<Input, T>>(RAMJET_DETAIL_NAMED(remove_copy, exec, first, last, out, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::remove_copy_if(exec, first, last, out, detail::equals(value));
  }
}

/// Moves the items for which `pred` is false to the front, in their order, and returns their end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> remove_if(const detail::policy<D>& exec, Iterator first, Iterator last,
                                                           Predicate pred) {
  const auto call = detail::enter<detail::need::rearranges<Iterator>, detail::need::tests<Predicate, Iterator>>(
      RAMJET_DETAIL_NAMED(remove_if, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::compact(exec, first, last, detail::index_iterator(0),
                                      detail::keep_if<detail::tested::item, false, Predicate>{pred});
  }
}

/// Keeps the items for whose entry in `stencil` `pred` is false.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Stencil, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> remove_if(const detail::policy<D>& exec, Iterator first, Iterator last,
                                                           Stencil stencil, Predicate pred) {
  const auto call = detail::enter<detail::need::rearranges<Iterator>, detail::need::tests<Predicate, Stencil>>(
      RAMJET_DETAIL_NAMED(remove_if, exec, first, last, stencil, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(in_place_or_apart(first, first, last, stencil));
    return detail::primitive::compact(exec, first, last, stencil,
                                      detail::keep_if<detail::tested::stencil, false, Predicate>{pred});
  }
}

/// Keeps the items that do not equal `value`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class T>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> remove(const detail::policy<D>& exec, Iterator first, Iterator last,
                                                        const T& value) {
  const auto call =
      detail::enter<detail::need::equals<Iterator, T>>(RAMJET_DETAIL_NAMED(remove, exec, first, last, value));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::remove_if(exec, first, last, detail::equals(value));
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
