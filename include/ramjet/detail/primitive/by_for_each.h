// The elementwise primitives as algorithms use them: by way of the policy's own `for_each`, if it has one.
#pragma once

#include <ramjet/detail/policy/overloads.h>
#include <ramjet/detail/primitive/check_bounds.h>
#include <ramjet/detail/primitive/elementwise.h>
#include <ramjet/iterator/counting_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_PROBE(for_each)

namespace detail::inline RAMJET_DETAIL_ABI {

template <class Input, class Output>
struct copy_at {
  using wraps_iterators = copy_at;
  Input in;
  Output out;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t i) const {
    if constexpr (std::is_same_v<Output, no_override>) {
      static_cast<void>(in[i]);
    } else {
      detail::assign(detail::deref(out, i), detail::deref(in, i));
    }
  }
};

template <class D, class Input, class Output>
concept detours_by_for_each =
    overrides<probe::for_each_probe, D, index_iterator, index_iterator, copy_at<Input, Output>> && splittable<Input> &&
    splittable<Output>;

template <class D, class Input, class Output>
RAMJET_HOST_DEVICE index_t by_own_for_each(const policy<D>& exec, Input first, Input last, Output out) {
  index_iterator begin(0), end(detail::length(first, last));
  copy_at<Input, Output> body{first, out};
  probe::for_each_probe::call(detail::unwrapped(exec), begin, end, body);
  return *end;
}

/// Assigns the items of [first, last) to `out`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output assign_all(const policy<D>& exec, Input first, Input last, Output out) {
  RAMJET_DETAIL_CHECK(in_place_or_apart(out, first, last));
  RAMJET_DETAIL_CHECK(as_long(exec, first, last, out));
  if constexpr (detours_by_for_each<D, Input, Output>) {
    return ramjet::next(out, detail::by_own_for_each(exec, first, last, out));
  } else {
    return primitive::copy(exec, first, last, out);
  }
}

/// Assigns `f(item, others...)` to `out` for each item of [first, last).
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class F, class Input, class... Others>
RAMJET_HOST_DEVICE Output map_into(const policy<D>& exec, Output out, F f, Input first, Input last, Others... others) {
  const auto items = detail::map(f, first, others...);
  return detail::assign_all(exec, items, items.until(last), out);
}

/// Calls `f(item, others...)` for each item of [first, last). Returns a map whose sources have all reached their ends.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class F, class Input, class... Others>
RAMJET_HOST_DEVICE auto apply_to_each(const policy<D>& exec, F f, Input first, Input last, Others... others) {
  const auto calls = detail::map(f, first, others...);
  if constexpr (detours_by_for_each<D, std::remove_const_t<decltype(calls)>, no_override>) {
    return calls + detail::by_own_for_each(exec, calls, calls.until(last), no_override{});
  } else {
    return primitive::evaluate(exec, calls, calls.until(last));
  }
}

}  // namespace detail::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
