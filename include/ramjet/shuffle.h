#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/primitive/temporary.h>
#include <ramjet/detail/random/permutation.h>
#include <ramjet/gather.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/shuffle.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(shuffle, 2)
RAMJET_DETAIL_ALGORITHM(shuffle_copy, 3)

inline namespace RAMJET_DETAIL_ABI {

/// Copies [first, last) in a random order to `out`, which may not overlap it. The order depends only on the length and
/// on a few draws from `engine`, so it is the same on every system.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Engine>
RAMJET_HOST_DEVICE void shuffle_copy(const detail::policy<D>& exec, Input first, Input last, Output out,
                                     Engine&& engine) {
  RAMJET_DETAIL_OVERRIDABLE(shuffle_copy, exec, first, last, out, engine)
  RAMJET_DETAIL_NEEDS(need::copies<Input, Output>)
  {
    const detail::index_t n = detail::length(first, last);
    const auto sources = detail::map(detail::random_permutation(n, engine), detail::index_iterator(0));
    ramjet::gather(exec, sources, sources + n, first, out);
  }
}

/// `shuffle_copy` in place.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Engine>
RAMJET_HOST_DEVICE void shuffle(const detail::policy<D>& exec, Iterator first, Iterator last, Engine&& engine) {
  RAMJET_DETAIL_OVERRIDABLE(shuffle, exec, first, last, engine)
  RAMJET_DETAIL_NEEDS(need::rearranges<Iterator>)
  {
    if constexpr (detail::on_cuda<D> && detail::stock<D> && detail::copies_as_bytes<Iterator, Iterator>) {
      RAMJET_DETAIL_LAUNCH(exec, detail::gpu::shuffle(exec, first, last, engine));
    }
    const detail::temporary<detail::value_t<Iterator>, D> items(exec, first, last);
    ramjet::shuffle_copy(exec, items.begin(), items.end(), first, engine);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
