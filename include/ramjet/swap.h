#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/by_for_each.h>

#include <cstring>
#include <cuda/std/utility>

RAMJET_DETAIL_BEGIN
namespace ramjet {

using ::cuda::std::swap;

namespace detail {

/// Only the iterator can say what value its proxy stands for; a copy of the proxy would change with the item.
template <class Iterator>
struct swap_items {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE void operator()(A&& a, B&& b) const {
    if constexpr (std::is_lvalue_reference_v<A> && std::is_same_v<A, B>) {
      using ::cuda::std::swap;
      swap(a, b);
    } else {
      const auto kept = detail::convert<value_t<Iterator>>(a);
      detail::assign(a, b);
      detail::assign(b, kept);
    }
  }
};

/// An item that has no `swap` of its own to call.
template <class Iterator>
concept swapped_by_copying =
    std::is_scalar_v<value_t<Iterator>> || (row_proxy<item_t<Iterator>> && plain<value_t<Iterator>>);

template <class Iterator>
struct value_of_item {
  using only_reads = void;

  template <class Item>
  RAMJET_HOST_DEVICE value_t<Iterator> operator()(Item&& item) const {
    return detail::convert<value_t<Iterator>>(item);
  }
};

/// Takes the old values as arguments, so that a kernel loads a whole batch of them first. A store to a cache line whose
/// load is still under way would take more than twice the time.
struct exchange_items {
  template <class A, class B, class OldA, class OldB>
  RAMJET_HOST_DEVICE void operator()(A&& a, B&& b, const OldA& old_a, const OldB& old_b) const {
    if constexpr (sizeof(OldA) <= 8 && std::is_same_v<OldA, OldB>) {  // so that both stores wait for both loads
      std::uint64_t bits_a = 0, bits_b = 0;
      memcpy(&bits_a, &old_a, sizeof old_a);
      memcpy(&bits_b, &old_b, sizeof old_b);
      if (bits_a == bits_b) return;
    }
    detail::assign(a, old_b);
    detail::assign(b, old_a);
  }
};

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(swap_ranges, 3, no_result)

inline namespace RAMJET_DETAIL_ABI {

/// Exchanges the items of two ranges that are the same or do not overlap. Returns the second one's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator1, class Iterator2>
RAMJET_HOST_DEVICE Iterator2 swap_ranges(const detail::policy<D>& exec, Iterator1 first1, Iterator1 last1,
                                         Iterator2 first2) {
  const auto call = detail::enter<detail::need::swaps<Iterator1>, detail::need::swaps<Iterator2>>(
      RAMJET_DETAIL_NAMED(swap_ranges, exec, first1, last1, first2));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(in_place_or_apart(first2, first1, last1));
    RAMJET_DETAIL_CHECK(as_long(exec, first1, last1, first2));
    if constexpr (detail::on_cuda<D> && detail::swapped_by_copying<Iterator1> &&
                  detail::swapped_by_copying<Iterator2>) {
      const auto old1 = detail::map(detail::value_of_item<Iterator1>{}, first1);
      const auto old2 = detail::map(detail::value_of_item<Iterator2>{}, first2);
      return detail::apply_to_each(exec, detail::exchange_items{}, first1, last1, first2, old1, old2)
          .template source<1>();
    } else {
      return detail::apply_to_each(exec, detail::swap_items<Iterator1>{}, first1, last1, first2).template source<1>();
    }
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
