#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/iterator/flags.h>
#include <ramjet/detail/primitive/check_items.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/transform.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(gather, 4, no_result)
RAMJET_DETAIL_ALGORITHM(gather_if, 5, no_result)

inline namespace RAMJET_DETAIL_ABI {

/// Writes `source[index]` for each index of [first, last) to `out`. Returns the output's end.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Indices, class Source, class Output>
RAMJET_HOST_DEVICE Output gather(const detail::policy<D>& exec, Indices first, Indices last, Source source,
                                 Output out) {
  const auto call = detail::enter<detail::need::indices<Indices>, detail::need::indexed<Source>>(
      RAMJET_DETAIL_NAMED(gather, exec, first, last, source, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(indices(exec, first, detail::check::known_length(first, last), source, out));
    return ramjet::transform(exec, first, last, out, detail::element_at<Source>{source});
  }
}

/// `gather` where `pred` is true of the entry in `stencil`; the other indices are not used.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Indices, class Stencil, class Source, class Output, class Predicate>
RAMJET_HOST_DEVICE Output gather_if(const detail::policy<D>& exec, Indices first, Indices last, Stencil stencil,
                                    Source source, Output out, Predicate pred) {
  const auto call = detail::enter<detail::need::indices<Indices>, detail::need::indexed<Source>,
                                  detail::need::tests<Predicate, Stencil>>(
      RAMJET_DETAIL_NAMED(gather_if, exec, first, last, stencil, source, out, pred));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    RAMJET_DETAIL_CHECK(
        indices(exec, first, detail::check::known_length(first, last), source, out, detail::flags(stencil, pred)));
    return ramjet::transform_if(exec, first, last, stencil, out, detail::element_at<Source>{source}, pred);
  }
}

/// `gather` where the entry in `stencil` is true.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Indices, class Stencil, class Source, class Output>
RAMJET_HOST_DEVICE Output gather_if(const detail::policy<D>& exec, Indices first, Indices last, Stencil stencil,
                                    Source source, Output out) {
  const auto call = detail::enter<detail::need::output<Output>>(
      RAMJET_DETAIL_NAMED(gather_if, exec, first, last, stencil, source, out));
  if constexpr (call.is_diverted) {
    return call.divert();
  } else {
    return ramjet::gather_if(exec, first, last, stencil, source, out, detail::truth{});
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
