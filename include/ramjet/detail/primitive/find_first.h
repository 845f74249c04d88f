#pragma once

#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/serial/reduce.h>
#include <ramjet/detail/threads/reduce.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/find.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// The first true flag, or `last`. Some of the flags after it may be read too.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Flags>
RAMJET_HOST_DEVICE result_t<D, Flags> find_first(const policy<D>& exec, Flags first, Flags last) {
  RAMJET_DETAIL_DISPATCH(find_first, exec, first, last);
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
