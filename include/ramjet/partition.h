#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/iterator/flags.h>
#include <ramjet/detail/primitive/partition.h>
#include <ramjet/logical.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// True at a flag that is set when the one before it is not.
struct rises {
  RAMJET_HOST_DEVICE bool operator()(bool /*first*/) const { return false; }
  RAMJET_HOST_DEVICE bool operator()(bool flag, bool previous) const { return flag && !previous; }
};

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(partition, 3, kept)
RAMJET_DETAIL_ALGORITHM(partition_copy, 5, both_counts)
RAMJET_DETAIL_ALGORITHM(stable_partition, 3, kept)
RAMJET_DETAIL_ALGORITHM(stable_partition_copy, 5, both_counts)
RAMJET_DETAIL_ALGORITHM(partition_point, 2, count)
RAMJET_DETAIL_ALGORITHM(is_partitioned, 2, not_found)

inline namespace RAMJET_DETAIL_ABI {

/// Copies the items of [first, last) for which `pred` is true to `out_true` and the others to `out_false`, both in
/// their order. Returns the ends of both outputs.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class True, class False, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, pair<True, False>> stable_partition_copy(const detail::policy<D>& exec,
                                                                                Input first, Input last, True out_true,
                                                                                False out_false, Predicate pred) {
  const auto call = detail::enter<detail::need::copies<Input, True>, detail::need::copies<Input, False>,
                                  detail::need::tests<Predicate, Input>>(
      RAMJET_DETAIL_NAMED(stable_partition_copy, exec, first, last, out_true, out_false, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(starts_apart(out_true, first, last));
    RAMJET_DETAIL_CHECK(starts_apart(out_false, first, last));
    return detail::primitive::select(exec, first, last, detail::index_iterator(0),
                                     detail::keep_if<detail::tested::item, true, Predicate>{pred}, out_true, out_false);
  }
}

/// The same, with `pred` applied to each item's entry in `stencil`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class True, class False, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, pair<True, False>> stable_partition_copy(const detail::policy<D>& exec,
                                                                                Input first, Input last,
                                                                                Stencil stencil, True out_true,
                                                                                False out_false, Predicate pred) {
  const auto call = detail::enter<detail::need::copies<Input, True>, detail::need::copies<Input, False>,
                                  detail::need::tests<Predicate, Stencil>>(
      RAMJET_DETAIL_NAMED(stable_partition_copy, exec, first, last, stencil, out_true, out_false, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(starts_apart(out_true, first, last, stencil));
    RAMJET_DETAIL_CHECK(starts_apart(out_false, first, last, stencil));
    return detail::primitive::select(exec, first, last, stencil,
                                     detail::keep_if<detail::tested::stencil, true, Predicate>{pred}, out_true,
                                     out_false);
  }
}

/// `stable_partition_copy`, without its promise of order.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class True, class False, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, pair<True, False>> partition_copy(const detail::policy<D>& exec, Input first,
                                                                         Input last, True out_true, False out_false,
                                                                         Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(partition_copy, exec, first, last, out_true, out_false, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::stable_partition_copy(exec, first, last, out_true, out_false, pred);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class True, class False, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, pair<True, False>> partition_copy(const detail::policy<D>& exec, Input first,
                                                                         Input last, Stencil stencil, True out_true,
                                                                         False out_false, Predicate pred) {
  const auto call =
      detail::enter(RAMJET_DETAIL_NAMED(partition_copy, exec, first, last, stencil, out_true, out_false, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::stable_partition_copy(exec, first, last, stencil, out_true, out_false, pred);
  }
}

/// Moves the items for which `pred` is true before the others, both in their order. Returns where the others begin.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> stable_partition(const detail::policy<D>& exec, Iterator first,
                                                                  Iterator last, Predicate pred) {
  const auto call = detail::enter<detail::need::rearranges<Iterator>, detail::need::tests<Predicate, Iterator>>(
      RAMJET_DETAIL_NAMED(stable_partition, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return detail::primitive::partition(exec, first, last, detail::index_iterator(0),
                                        detail::keep_if<detail::tested::item, true, Predicate>{pred});
  }
}

/// The same, with `pred` applied to each item's entry in `stencil`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Stencil, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> stable_partition(const detail::policy<D>& exec, Iterator first,
                                                                  Iterator last, Stencil stencil, Predicate pred) {
  const auto call = detail::enter<detail::need::rearranges<Iterator>, detail::need::tests<Predicate, Stencil>>(
      RAMJET_DETAIL_NAMED(stable_partition, exec, first, last, stencil, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(in_place_or_apart(first, first, last, stencil));
    return detail::primitive::partition(exec, first, last, stencil,
                                        detail::keep_if<detail::tested::stencil, true, Predicate>{pred});
  }
}

/// `stable_partition`, without its promise of order.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> partition(const detail::policy<D>& exec, Iterator first, Iterator last,
                                                           Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(partition, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::stable_partition(exec, first, last, pred);
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Stencil, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Iterator> partition(const detail::policy<D>& exec, Iterator first, Iterator last,
                                                           Stencil stencil, Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(partition, exec, first, last, stencil, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::stable_partition(exec, first, last, stencil, pred);
  }
}

/// In a partitioned range, the first item for which `pred` is false.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, Input> partition_point(const detail::policy<D>& exec, Input first, Input last,
                                                              Predicate pred) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(partition_point, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::find_if_not(exec, first, last, pred);
  }
}

/// Whether the items for which `pred` is true all come before the others.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Predicate>
RAMJET_HOST_DEVICE detail::result_t<D, bool> is_partitioned(const detail::policy<D>& exec, Input first, Input last,
                                                            Predicate pred) {
  const auto call = detail::enter<detail::need::tests<Predicate, Input>>(
      RAMJET_DETAIL_NAMED(is_partitioned, exec, first, last, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else if constexpr (detail::on_cuda<D>) {  // one launch, at the price of testing items twice
    const auto misplaced = detail::with_previous(detail::rises{}, detail::flags(first, pred));
    return ramjet::none_of(exec, misplaced, misplaced + detail::length(first, last), detail::truth{});
  } else {
    Input rejected = ramjet::find_if_not(exec, first, last, pred);
    return rejected == last || ramjet::none_of(exec, ++rejected, last, pred);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
