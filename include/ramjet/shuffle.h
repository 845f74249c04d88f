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

RAMJET_DETAIL_ALGORITHM(shuffle, 2, none)
RAMJET_DETAIL_ALGORITHM(shuffle_copy, 3, none)

inline namespace RAMJET_DETAIL_ABI {

/// Copies [first, last) in a random order to `out`, which may not overlap it. The order depends only on the length and
/// on a few draws from `engine`, so it is the same on every system.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output, class Engine>
RAMJET_HOST_DEVICE void shuffle_copy(const detail::policy<D>& exec, Input first, Input last, Output out,
                                     Engine&& engine) {
  const auto call = detail::enter<detail::need::copies<Input, Output>>(
      RAMJET_DETAIL_NAMED(shuffle_copy, exec, first, last, out, engine));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    const detail::index_t n = detail::length(first, last);
    const auto sources = detail::map(detail::random_permutation(n, engine), detail::index_iterator(0));
    ramjet::gather(exec, sources, sources + n, first, out);
  }
}

/// `shuffle_copy` in place.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class Engine>
RAMJET_HOST_DEVICE void shuffle(const detail::policy<D>& exec, Iterator first, Iterator last, Engine&& engine) {
  const auto call =
      detail::enter<detail::need::rearranges<Iterator>>(RAMJET_DETAIL_NAMED(shuffle, exec, first, last, engine));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
#ifdef __CUDACC__
    if constexpr (detail::on_cuda<D> && detail::stock<D> && detail::copies_as_bytes<Iterator, Iterator>) {
      if (!detail::device_pass) return detail::gpu::shuffle(exec, first, last, engine);
    }
#endif
    const detail::temporary<detail::value_t<Iterator>, D> items(exec, first, last);
    ramjet::shuffle_copy(exec, items.begin(), items.end(), first, engine);
  }
}

// The engine must not be constant.
RAMJET_DETAIL_TAKES_THRUST_POLICY(shuffle, Arguments&&)
RAMJET_DETAIL_TAKES_THRUST_POLICY(shuffle_copy, Arguments&&)

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
