#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/by_for_each.h>
#include <ramjet/two_system_copy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// Calls `f` and drops its result. A functor that wants a mutable reference to a temporary item gets one.
template <class F>
struct for_effect {
  using wraps_functors = for_effect;
  using users_functor = F;
  using visible_result = void;
  F f;

  template <bool ResultCopied, class Item>
  static constexpr bool takes_copies = detail::takes_copies<F, true, Item>();

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE void operator()(Item&& item) {
    if constexpr (callable<F, Item>) {
      static_cast<void>(detail::invoke(f, static_cast<Item&&>(item)));
    } else {
      static_cast<void>(detail::invoke(f, item));
    }
  }
};

}  // namespace detail

RAMJET_DETAIL_FORMS(for_each, 2, no_result, false)
RAMJET_DETAIL_POLICY_OPTIONAL(for_each)
RAMJET_DETAIL_ALGORITHM(for_each_n, 1, none)

inline namespace RAMJET_DETAIL_ABI {

/// Calls `f` on each item of [first, last), once and in no fixed order. Returns `last`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class F>
RAMJET_HOST_DEVICE Input for_each(const detail::policy<D>& exec, Input first, Input last, F f) {
  const auto call = detail::enter<detail::need::calls<F, Input>>(RAMJET_DETAIL_NAMED(for_each, exec, first, last, f));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(as_long(exec, first, last));
    const auto calls = detail::map(detail::for_effect<F>{f}, first);
    return detail::primitive::evaluate(exec, calls, calls.until(last)).source();
  }
}

/// `for_each` over the `n` items from `first`. Returns their end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Size, class F>
RAMJET_HOST_DEVICE Input for_each_n(const detail::policy<D>& exec, Input first, Size n, F f) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(for_each_n, exec, first, n, f));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    const auto range = detail::counted(first, detail::count_of<Input>(n));
    if constexpr (detail::multi_pass<Input>) {
      return ramjet::for_each(exec, range.first, range.second, f);
    } else {
      return ramjet::for_each(exec, range.first, range.second, f).template source<1>();
    }
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
