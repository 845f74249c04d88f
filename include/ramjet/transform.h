#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/iterator/flags.h>
#include <ramjet/detail/primitive/by_for_each.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// Assigns `op(item, others...)` to the target if the flag is set.
template <class Op>
struct assign_if_flagged {
  using wraps_functors = assign_if_flagged;
  using visible_result = void;
  Op op;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Target, class... Others>
  RAMJET_HOST_DEVICE void operator()(Item&& item, Target&& target, bool flag, Others&&... others) {
    if (flag) detail::assign(target, detail::invoke(op, item, others...));
  }
};

/// The same where the item itself is tested, and may be read only once.
template <class Op, class Predicate>
struct assign_if_passing {
  using wraps_functors = assign_if_passing;
  using visible_result = void;
  Op op;
  Predicate pred;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Target>
  RAMJET_HOST_DEVICE void operator()(Item&& item, Target&& target) {
    if (detail::invoke(pred, item)) detail::assign(target, detail::invoke(op, item));
  }
};

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(transform, 4, no_result)
RAMJET_DETAIL_ALGORITHM(transform_if, 5, no_result)
RAMJET_DETAIL_ALGORITHM(transform_n, 4, none)
RAMJET_DETAIL_ALGORITHM(transform_if_n, 5, none)

inline namespace RAMJET_DETAIL_ABI {

/// Writes `op(item)` for each item of [first, last) to `out`, which may be `first`. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Op>
RAMJET_HOST_DEVICE Output transform(const detail::policy<D>& exec, Input first, Input last, Output out, Op op) {
  const auto call = detail::enter<detail::need::transforms<Output, Op, Input>>(
      RAMJET_DETAIL_NAMED(transform, exec, first, last, out, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::map_into(exec, out, op, first, last);
  }
}

/// Writes `op(a, b)` for each pair of items of two ranges to `out`, which may be either of them.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2, class Output, class Op>
RAMJET_HOST_DEVICE Output transform(const detail::policy<D>& exec, Input1 first1, Input1 last1, Input2 first2,
                                    Output out, Op op) {
  const auto call = detail::enter<detail::need::transforms<Output, Op, Input1, Input2>>(
      RAMJET_DETAIL_NAMED(transform, exec, first1, last1, first2, out, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::map_into(exec, out, op, first1, last1, first2);
  }
}

/// Writes `op(item)` where `pred(item)` is true, and leaves the other outputs as they are.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Op, class Predicate>
RAMJET_HOST_DEVICE Output transform_if(const detail::policy<D>& exec, Input first, Input last, Output out, Op op,
                                       Predicate pred) {
  const auto call =
      detail::enter<detail::need::transforms_some<Output, Op, Input>, detail::need::tests<Predicate, Input>>(
          RAMJET_DETAIL_NAMED(transform_if, exec, first, last, out, op, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(in_place_or_apart(out, first, last));
    RAMJET_DETAIL_CHECK(as_long_where(exec, detail::flags(first, pred), first, last, out));
    return detail::apply_to_each(exec, detail::assign_if_passing<Op, Predicate>{op, pred}, first, last, out)
        .template source<1>();
  }
}

/// Writes `op(item)` where `pred` is true of the item's entry in `stencil`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class Output, class Op, class Predicate>
RAMJET_HOST_DEVICE Output transform_if(const detail::policy<D>& exec, Input first, Input last, Stencil stencil,
                                       Output out, Op op, Predicate pred) {
  const auto call =
      detail::enter<detail::need::transforms_some<Output, Op, Input>, detail::need::tests<Predicate, Stencil>>(
          RAMJET_DETAIL_NAMED(transform_if, exec, first, last, stencil, out, op, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(in_place_or_apart(out, first, last, stencil));
    RAMJET_DETAIL_CHECK(as_long_where(exec, detail::flags(stencil, pred), first, last, out));
    return detail::apply_to_each(exec, detail::assign_if_flagged<Op>{op}, first, last, out,
                                 detail::flags(stencil, pred))
        .template source<1>();
  }
}

/// Writes `op(a, b)` where `pred` is true of the pair's entry in `stencil`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2, class Stencil, class Output, class Op, class Predicate>
RAMJET_HOST_DEVICE Output transform_if(const detail::policy<D>& exec, Input1 first1, Input1 last1, Input2 first2,
                                       Stencil stencil, Output out, Op op, Predicate pred) {
  const auto call =
      detail::enter<detail::need::transforms_some<Output, Op, Input1, Input2>, detail::need::tests<Predicate, Stencil>>(
          RAMJET_DETAIL_NAMED(transform_if, exec, first1, last1, first2, stencil, out, op, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(in_place_or_apart(out, first1, last1, first2, stencil));
    RAMJET_DETAIL_CHECK(as_long_where(exec, detail::flags(stencil, pred), first1, last1, first2, out));
    return detail::apply_to_each(exec, detail::assign_if_flagged<Op>{op}, first1, last1, out,
                                 detail::flags(stencil, pred), first2)
        .template source<1>();
  }
}

/// `transform` of the `n` items from `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Op>
RAMJET_HOST_DEVICE Output transform_n(const detail::policy<D>& exec, Input first, detail::index_t n, Output out,
                                      Op op) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(transform_n, exec, first, n, out, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::transform(exec, first, ramjet::next(first, detail::count_of<Input>(n)), out, op);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2, class Output, class Op>
RAMJET_HOST_DEVICE Output transform_n(const detail::policy<D>& exec, Input1 first1, detail::index_t n, Input2 first2,
                                      Output out, Op op) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(transform_n, exec, first1, n, first2, out, op));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::transform(exec, first1, ramjet::next(first1, detail::count_of<Input1>(n)), first2, out, op);
  }
}

/// `transform_if` of the `n` items from `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Op, class Predicate>
RAMJET_HOST_DEVICE Output transform_if_n(const detail::policy<D>& exec, Input first, detail::index_t n, Output out,
                                         Op op, Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(transform_if_n, exec, first, n, out, op, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::transform_if(exec, first, ramjet::next(first, detail::count_of<Input>(n)), out, op, pred);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class Output, class Op, class Predicate>
RAMJET_HOST_DEVICE Output transform_if_n(const detail::policy<D>& exec, Input first, detail::index_t n, Stencil stencil,
                                         Output out, Op op, Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(transform_if_n, exec, first, n, stencil, out, op, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::transform_if(exec, first, ramjet::next(first, detail::count_of<Input>(n)), stencil, out, op, pred);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input1, class Input2, class Stencil, class Output, class Op, class Predicate>
RAMJET_HOST_DEVICE Output transform_if_n(const detail::policy<D>& exec, Input1 first1, detail::index_t n, Input2 first2,
                                         Stencil stencil, Output out, Op op, Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(transform_if_n, exec, first1, n, first2, stencil, out, op, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::transform_if(exec, first1, ramjet::next(first1, detail::count_of<Input1>(n)), first2, stencil, out,
                                op, pred);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
