#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/by_for_each.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class Generator>
struct ignoring_position {
  using wraps_functors = ignoring_position;
  Generator generator;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility /*arguments*/) {
    return detail::result_visibility<Generator>();
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE std::remove_cvref_t<call_t<Generator>> operator()(index_t /*position*/) {
    return detail::invoke(generator);
  }
};

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(generate, 2, no_result)
RAMJET_DETAIL_ALGORITHM(generate_n, 1, none)

inline namespace RAMJET_DETAIL_ABI {

/// Assigns `generator()` to each of the `n` items from `first`. Each thread calls a copy of its own. Returns their end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class Size, class Generator>
RAMJET_HOST_DEVICE Output generate_n(const detail::policy<D>& exec, Output first, Size n, Generator generator) {
  const auto call = detail::enter<detail::need::generates<Output, Generator>>(
      RAMJET_DETAIL_NAMED(generate_n, exec, first, n, generator));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::map_into(exec, first, detail::ignoring_position<Generator>{generator}, detail::index_iterator(0),
                            detail::index_iterator(detail::count_of<Output>(n)));
  }
}

/// Assigns `generator()` to each item of [first, last).
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class Generator>
RAMJET_HOST_DEVICE void generate(const detail::policy<D>& exec, Output first, Output last, Generator generator) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(generate, exec, first, last, generator));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::generate_n(exec, first, detail::length(first, last), generator);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
