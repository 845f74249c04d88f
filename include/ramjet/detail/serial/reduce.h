#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/base/proxy.h>
#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/common/extremes.h>
#include <ramjet/detail/functional/sum_types.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// A 128-bit sum of narrow integers. A block of 2^30 of them adds up in 64 bits, where the compiler can vectorise.
template <class Op, class T, class Input>
concept sums_in_blocks = untyped_plus<Op> && std::is_same_v<T, __int128_t> && random_access<Input> &&
                         std::is_integral_v<value_t<Input>> && sizeof(value_t<Input>) <= 4;

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class T, class Op>
RAMJET_HOST_DEVICE T reduce([[maybe_unused]] const policy<D>& exec, Input first, Input last, T sum, Op op) {
  if constexpr (sums_in_blocks<Op, T, Input>) {
    constexpr index_t block = index_t{1} << 30;
    for (index_t done = 0, n = last - first; done < n; done += block) {
      sum += serial::reduce(exec, ramjet::next(first, done), ramjet::next(first, detail::min(done + block, n)),
                            std::int64_t{0}, op);
    }
  } else {
    for (; first != last; ++first) detail::assign(sum, detail::call_with(op, sum, detail::deref(first)));
  }
  return sum;
}

/// Compares two items in place, as lvalues.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Compare, class A, class B>
RAMJET_HOST_DEVICE bool precedes(Compare& less, const A& a, const B& b) {
  auto&& x = detail::deref(a);
  auto&& y = detail::deref(b);
  return detail::invoke(less, x, y);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, goal Goal, class Input, class Compare>
RAMJET_HOST_DEVICE extremes<Input> extrema(const policy<D>& /*exec*/, seek<Goal> /*goal*/, Input first, Input last,
                                           Compare less) {
  extremes<Input> best{first, first};
  if (first == last) return best;
  if constexpr (copied_as_bytes<value_t<Input>> && sizeof(value_t<Input>) <= 16 &&
                std::is_copy_assignable_v<value_t<Input>>) {
    value_t<Input> smallest = detail::deref(first), largest = smallest;  // in registers
    while (++first != last) {
      value_t<Input> item = detail::deref(first);
      if (Goal != goal::largest && detail::invoke(less, item, smallest)) [[unlikely]] {
        smallest = item;
        best.smallest = first;
      }
      if (Goal != goal::smallest && detail::invoke(less, largest, item)) [[unlikely]] {
        largest = item;
        best.largest = first;
      }
    }
  } else {
    while (++first != last) {
      if (Goal != goal::largest && serial::precedes(less, first, best.smallest)) best.smallest = first;
      if (Goal != goal::smallest && serial::precedes(less, best.largest, first)) best.largest = first;
    }
  }
  return best;
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Flags>
RAMJET_HOST_DEVICE Flags find_first(const policy<D>& /*exec*/, Flags first, Flags last) {
  while (first != last && !*first) ++first;
  return first;
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
