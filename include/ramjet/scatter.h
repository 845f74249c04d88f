#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/iterator/flags.h>
#include <ramjet/detail/primitive/by_for_each.h>
#include <ramjet/detail/primitive/check_items.h>
#include <ramjet/iterator/permutation_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class Output>
struct scatter_if_flagged {
  using wraps_iterators = scatter_if_flagged;
  using visible_result = void;
  Output out;

  template <bool ResultCopied, class Item, class...>
  static constexpr bool takes_copies = stores_copies<Output, Item>;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Index>
  RAMJET_HOST_DEVICE void operator()(Item&& item, const Index& index, bool flag) const {
    if (flag) detail::assign(detail::deref(out, static_cast<index_t>(index)), item);
  }
};

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(scatter, 4, no_result)
RAMJET_DETAIL_ALGORITHM(scatter_if, 5, no_result)

inline namespace RAMJET_DETAIL_ABI {

/// Writes each item of [first, last) to `out[index]`, with its index from `indices`. No index may come twice.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Indices, class Output>
RAMJET_HOST_DEVICE void scatter(const detail::policy<D>& exec, Input first, Input last, Indices indices, Output out) {
  const auto call = detail::enter<detail::need::indices<Indices>, detail::need::copies<Input, Output>>(
      RAMJET_DETAIL_NAMED(scatter, exec, first, last, indices, out));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    RAMJET_DETAIL_CHECK(indices(exec, indices, detail::check::known_length(first, last), out, first));
    detail::assign_all(exec, first, last, ramjet::make_permutation_iterator(out, indices));
  }
}

/// `scatter` where `pred` is true of the entry in `stencil`; the other indices are not used.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Indices, class Stencil, class Output, class Predicate>
RAMJET_HOST_DEVICE void scatter_if(const detail::policy<D>& exec, Input first, Input last, Indices indices,
                                   Stencil stencil, Output out, Predicate pred) {
  const auto call = detail::enter<detail::need::indices<Indices>, detail::need::copies<Input, Output>,
                                  detail::need::tests<Predicate, Stencil>>(
      RAMJET_DETAIL_NAMED(scatter_if, exec, first, last, indices, stencil, out, pred));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    RAMJET_DETAIL_CHECK(
        indices(exec, indices, detail::check::known_length(first, last), out, first, detail::flags(stencil, pred)));
    detail::apply_to_each(exec, detail::scatter_if_flagged<Output>{out}, first, last, indices,
                          detail::flags(stencil, pred));
  }
}

/// `scatter` where the entry in `stencil` is true.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Indices, class Stencil, class Output>
RAMJET_HOST_DEVICE void scatter_if(const detail::policy<D>& exec, Input first, Input last, Indices indices,
                                   Stencil stencil, Output out) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(scatter_if, exec, first, last, indices, stencil, out));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::scatter_if(exec, first, last, indices, stencil, out, detail::truth{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
