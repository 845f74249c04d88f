// Algorithms that a warp or a block runs together, inside your own kernel. Every thread of the group makes the call,
// with the same arguments. Each then has the result, and sees what the call wrote.
//
//   int sum = ramjet::reduce(ramjet::block<256>, first, last, 0);
//   ramjet::sort(ramjet::warp, first, last);
#pragma once

#ifndef __CUDACC__
#error "ramjet: warp and block algorithms are device code. Compile this file with nvcc."
#endif

#include <ramjet/detail/cuda/collective/reduce.h>
#include <ramjet/detail/cuda/collective/scan.h>
#include <ramjet/detail/cuda/collective/sort.h>
#include <ramjet/detail/diagnostics/mistakes.h>
#include <ramjet/detail/functional/default_order.h>
#include <ramjet/detail/policy/implied.h>
#include <ramjet/functional.h>

namespace ramjet {
namespace detail {

template <class Policy>
using group_of = typename Policy::collective_group;

}  // namespace detail

inline namespace RAMJET_DETAIL_ABI {

/// The type of `warp`.
struct warp_policy {
  using collective_group = detail::collective::warp_group;
};

/// The type of `block<Threads>`.
template <int Threads>
struct block_policy {
  static_assert(Threads >= 1 && Threads <= 1024, "ramjet: a block has from 1 to 1,024 threads");
  using collective_group = detail::collective::block_group<Threads>;
};

/// Runs an algorithm on the 32 threads of the calling warp. Other warps may do other things.
RAMJET_DETAIL_CONSTANT warp_policy warp;

/// Runs an algorithm on the calling block, which must have `Threads` threads, all along x.
template <int Threads>
RAMJET_DETAIL_CONSTANT block_policy<Threads> block;

/// Calls `f` on each item.
template <detail::collective_policy Group, class Input, class F>
__device__ Input for_each(Group /*group*/, Input first, Input last, F f) {
  detail::collective::for_all<detail::group_of<Group>>(last - first,
                                                       [&](detail::index_t i) { f(detail::deref(first, i)); });
  return last;
}

/// Writes `f(item)` for each item. `out` may be `first`.
template <detail::collective_policy Group, class Input, class Output, class F>
__device__ Output transform(Group /*group*/, Input first, Input last, Output out, F f) {
  detail::collective::for_all<detail::group_of<Group>>(
      last - first, [&](detail::index_t i) { detail::gpu::store(detail::deref(out, i), f(detail::deref(first, i))); });
  return ramjet::next(out, last - first);
}

/// Writes `f(item, other item)` for each position. `out` may be either input.
template <detail::collective_policy Group, class Input, class Other, class Output, class F>
__device__ Output transform(Group /*group*/, Input first, Input last, Other other, Output out, F f) {
  detail::collective::for_all<detail::group_of<Group>>(last - first, [&](detail::index_t i) {
    detail::gpu::store(detail::deref(out, i), f(detail::deref(first, i), detail::deref(other, i)));
  });
  return ramjet::next(out, last - first);
}

/// Copies the items to `out`, and returns the end of the copy.
template <detail::collective_policy Group, class Input, class Output>
__device__ Output copy(Group /*group*/, Input first, Input last, Output out) {
  detail::collective::for_all<detail::group_of<Group>>(
      last - first, [&](detail::index_t i) { detail::gpu::store(detail::deref(out, i), detail::deref(first, i)); });
  return ramjet::next(out, last - first);
}

/// Assigns `value` to each item.
template <detail::collective_policy Group, class Output, class T>
__device__ void fill(Group /*group*/, Output first, Output last, const T& value) {
  detail::collective::for_all<detail::group_of<Group>>(
      last - first, [&](detail::index_t i) { detail::gpu::store(detail::deref(first, i), value); });
}

/// Combines `init` and the items with `op`, which must be associative but need not commute. Under `plus<>`, numbers add
/// up in a type that is wide enough, and a total that `T` cannot hold stops the kernel.
template <detail::collective_policy Group, class Input, class T, class Op = detail::default_to<plus, T, Input>>
__device__ T reduce(Group /*group*/, Input first, Input last, T init, Op op = {}) {
  using rules =
      detail::need::all<detail::need::reduces<cuda::tag, Op, Input, T>, detail::need::keeps_fractions<Op, Input, T>>;
  if constexpr (rules::made != detail::mistake::none) {
    rules::divert();
    return init;
  } else if constexpr (detail::widens<Op, Input, T>) {
    return detail::collective::sum<detail::group_of<Group>>(first, last - first, init);
  } else {
    return detail::collective::reduce<detail::group_of<Group>>(first, last - first, init, op);
  }
}

/// The sum of the items.
template <detail::collective_policy Group, class Input>
__device__ detail::value_t<Input> reduce(Group group, Input first, Input last) {
  return ramjet::reduce(group, first, last, detail::value_t<Input>{});
}

/// `reduce` of `f(item)`.
template <detail::collective_policy Group, class Input, class F, class T, class Op>
__device__ T transform_reduce(Group group, Input first, Input last, F f, T init, Op op) {
  const auto terms = detail::map(f, first);
  return ramjet::reduce(group, terms, terms.until(last), init, op);
}

/// `init` plus the products of the items of two ranges.
template <detail::collective_policy Group, class Input, class Other, class T>
__device__ T inner_product(Group group, Input first, Input last, Other other, T init) {
  using product = std::conditional_t<detail::any_number<T>, detail::whole_product<T>, multiplies<T>>;
  static_assert(!(detail::integer_number<T> &&
                  (detail::real_number<detail::value_t<Input>> || detail::real_number<detail::value_t<Other>>)),
                "ramjet: an integer init would drop the fractions of these items. Pass a real one, as in 0.0 or 0.0F.");
  const auto terms = detail::map(product{}, first, other);
  return ramjet::reduce(group, terms, terms.until(last), init);
}

/// Counts the items for which `pred` is true.
template <detail::collective_policy Group, class Input, class Predicate>
__device__ detail::difference_t<Input> count_if(Group /*group*/, Input first, Input last, Predicate pred) {
  return static_cast<detail::difference_t<Input>>(detail::collective::count<detail::group_of<Group>>(
      detail::map(detail::test<Predicate>{pred}, first), last - first));
}

/// Counts the items that equal `value`.
template <detail::collective_policy Group, class Input, class T>
__device__ detail::difference_t<Input> count(Group group, Input first, Input last, const T& value) {
  return ramjet::count_if(group, first, last, detail::equals(value));
}

/// The first of the smallest items, or `last`.
template <detail::collective_policy Group, class Input, class Compare = detail::default_order<Input, Input>>
__device__ Input min_element(Group /*group*/, Input first, Input last, Compare comp = {}) {
  return ramjet::next(first, detail::collective::extremum<detail::group_of<Group>, false>(first, last - first, comp));
}

/// The first of the largest items, or `last`.
template <detail::collective_policy Group, class Input, class Compare = detail::default_order<Input, Input>>
__device__ Input max_element(Group /*group*/, Input first, Input last, Compare comp = {}) {
  return ramjet::next(first, detail::collective::extremum<detail::group_of<Group>, true>(first, last - first, comp));
}

/// `min_element` and `max_element`.
template <detail::collective_policy Group, class Input, class Compare = detail::default_order<Input, Input>>
__device__ pair<Input, Input> minmax_element(Group group, Input first, Input last, Compare comp = {}) {
  return {ramjet::min_element(group, first, last, comp), ramjet::max_element(group, first, last, comp)};
}

/// The first item for which `pred` is true, or `last`. Items after it may be tested too.
template <detail::collective_policy Group, class Input, class Predicate>
__device__ Input find_if(Group /*group*/, Input first, Input last, Predicate pred) {
  return ramjet::next(first, detail::collective::find_first<detail::group_of<Group>>(
                                 detail::map(detail::test<Predicate>{pred}, first), last - first));
}

/// The first item for which `pred` is false, or `last`.
template <detail::collective_policy Group, class Input, class Predicate>
__device__ Input find_if_not(Group group, Input first, Input last, Predicate pred) {
  return ramjet::find_if(group, first, last, [&](auto&& item) { return !pred(item); });
}

/// The first item that equals `value`, or `last`.
template <detail::collective_policy Group, class Input, class T>
__device__ Input find(Group group, Input first, Input last, const T& value) {
  return ramjet::find_if(group, first, last, detail::equals(value));
}

/// Whether `pred` is true of any item.
template <detail::collective_policy Group, class Input, class Predicate>
__device__ bool any_of(Group group, Input first, Input last, Predicate pred) {
  return ramjet::find_if(group, first, last, pred) != last;
}

/// Whether `pred` is true of every item.
template <detail::collective_policy Group, class Input, class Predicate>
__device__ bool all_of(Group group, Input first, Input last, Predicate pred) {
  return ramjet::find_if_not(group, first, last, pred) == last;
}

/// Whether `pred` is true of no item.
template <detail::collective_policy Group, class Input, class Predicate>
__device__ bool none_of(Group group, Input first, Input last, Predicate pred) {
  return !ramjet::any_of(group, first, last, pred);
}

/// Writes each item combined with all before it. `out` may be `first`.
template <detail::collective_policy Group, class Input, class Output, class Op = detail::default_sum<Input>>
__device__ Output inclusive_scan(Group /*group*/, Input first, Input last, Output out, Op op = {}) {
  detail::collective::scan<detail::group_of<Group>, detail::inclusive>(first, last - first, out, detail::without_init{},
                                                                       op);
  return ramjet::next(out, last - first);
}

/// The same, starting from `init`.
template <detail::collective_policy Group, class Input, class Output, class T, class Op>
__device__ Output inclusive_scan(Group /*group*/, Input first, Input last, Output out, T init, Op op) {
  detail::collective::scan<detail::group_of<Group>, detail::inclusive>(first, last - first, out, init, op);
  return ramjet::next(out, last - first);
}

/// Writes, for each item, `init` combined with all the items before it. `out` may be `first`.
template <detail::collective_policy Group, class Input, class Output, class T = detail::value_t<Input>,
          class Op = detail::default_sum<Input, T>>
__device__ Output exclusive_scan(Group /*group*/, Input first, Input last, Output out, T init = {}, Op op = {}) {
  detail::collective::scan<detail::group_of<Group>, detail::exclusive>(first, last - first, out, init, op);
  return ramjet::next(out, last - first);
}

/// Copies the items for which `pred` is true, in order, and returns the end of the copy.
template <detail::collective_policy Group, class Input, class Output, class Predicate>
__device__ Output copy_if(Group /*group*/, Input first, Input last, Output out, Predicate pred) {
  const auto keep = [&](auto& item, detail::index_t /*i*/) { return static_cast<bool>(pred(item)); };
  return ramjet::next(out, detail::collective::copy_if<detail::group_of<Group>>(first, last - first, out, keep));
}

/// The same, where `pred` tests each item's entry in `stencil`.
template <detail::collective_policy Group, class Input, class Stencil, class Output, class Predicate>
__device__ Output copy_if(Group /*group*/, Input first, Input last, Stencil stencil, Output out, Predicate pred) {
  const auto keep = [&](auto& /*item*/, detail::index_t i) {
    return static_cast<bool>(pred(detail::deref(stencil, i)));
  };
  return ramjet::next(out, detail::collective::copy_if<detail::group_of<Group>>(first, last - first, out, keep));
}

/// Sorts the keys stably, and moves each value with its key.
template <detail::collective_policy Group, class Keys, class Values, class Compare = detail::default_order<Keys, Keys>>
__device__ void sort_by_key(Group /*group*/, Keys first, Keys last, Values values, Compare comp = {}) {
  using rules = detail::need::all<detail::need::output<Keys>, detail::need::orders<Compare, Keys>>;
  if constexpr (rules::made != detail::mistake::none) {
    rules::divert();
  } else {
    detail::collective::sort<detail::group_of<Group>>(first, last - first, values, comp);
  }
}

/// Sorts the items stably.
template <detail::collective_policy Group, class Keys, class Compare = detail::default_order<Keys, Keys>>
__device__ void sort(Group group, Keys first, Keys last, Compare comp = {}) {
  ramjet::sort_by_key(group, first, last, detail::no_values{}, comp);
}

/// The same as `sort_by_key`.
template <detail::collective_policy Group, class Keys, class Values, class Compare = detail::default_order<Keys, Keys>>
__device__ void stable_sort_by_key(Group group, Keys first, Keys last, Values values, Compare comp = {}) {
  ramjet::sort_by_key(group, first, last, values, comp);
}

/// The same as `sort`.
template <detail::collective_policy Group, class Keys, class Compare = detail::default_order<Keys, Keys>>
__device__ void stable_sort(Group group, Keys first, Keys last, Compare comp = {}) {
  ramjet::sort(group, first, last, comp);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
