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
  using rebuilt_self = scatter_if_flagged;
  Output out;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility /*arguments*/) {
    return visibility::visible;
  }
  template <bool ResultCopied, class Item, class...>
  static constexpr bool takes_copies = stores_copies<Output, Item>;
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return scatter_if_flagged<decltype(lower.iterator(out))>{lower.iterator(out)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Index>
  RAMJET_HOST_DEVICE void operator()(Item&& item, const Index& index, bool flag) const {
    if (flag) detail::assign(detail::deref(out, static_cast<index_t>(index)), item);
  }
};

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(scatter, 4)
RAMJET_DETAIL_ALGORITHM(scatter_if, 5)

inline namespace RAMJET_DETAIL_ABI {

/// Writes each item of [first, last) to `out[index]`, with its index from `indices`. No index may come twice.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Indices, class Output>
RAMJET_HOST_DEVICE void scatter(const detail::policy<D>& exec, Input first, Input last, Indices indices, Output out) {
  RAMJET_DETAIL_OVERRIDABLE(scatter, exec, first, last, indices, out)
  RAMJET_DETAIL_NEEDS(need::indices<Indices>, need::copies<Input, Output>)
  {
    RAMJET_DETAIL_CHECK(indices(exec, indices, detail::check::known_length(first, last), out, first));
    detail::assign_all(exec, first, last, ramjet::make_permutation_iterator(out, indices));
  }
}

/// `scatter` where `pred` is true of the entry in `stencil`; the other indices are not used.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Indices, class Stencil, class Output, class Predicate>
RAMJET_HOST_DEVICE void scatter_if(const detail::policy<D>& exec, Input first, Input last, Indices indices,
                                   Stencil stencil, Output out, Predicate pred) {
  RAMJET_DETAIL_OVERRIDABLE(scatter_if, exec, first, last, indices, stencil, out, pred)
  RAMJET_DETAIL_NEEDS(need::indices<Indices>, need::copies<Input, Output>, need::tests<Predicate, Stencil>)
  {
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
  RAMJET_DETAIL_OVERRIDABLE(scatter_if, exec, first, last, indices, stencil, out)
  ramjet::scatter_if(exec, first, last, indices, stencil, out, detail::truth{});
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
