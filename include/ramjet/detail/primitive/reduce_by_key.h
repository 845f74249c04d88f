#pragma once

#include <ramjet/detail/common/widening.h>
#include <ramjet/detail/primitive/check_lengths.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/serial/by_key.h>
#include <ramjet/detail/threads/reduce_by_key.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/reduce_by_key.h>
#endif
#ifdef RAMJET_DETAIL_ALL_ON_CUB
#include <ramjet/detail/cuda/cub/reduce.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

/// Writes the first key and the total of each run of keys that are `equal` to their neighbours.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
RAMJET_HOST_DEVICE result_t<D, pair<KeysOut, ValuesOut>> reduce_by_key(const policy<D>& exec, Keys first, Keys last,
                                                                       Values values, KeysOut keys_out,
                                                                       ValuesOut values_out, Equal equal, Op op) {
  RAMJET_DETAIL_CHECK(starts_apart(keys_out, first, last, values));
  RAMJET_DETAIL_CHECK(starts_apart(values_out, first, last, values));
  RAMJET_DETAIL_CHECK(as_long(exec, first, last, values));
  RAMJET_DETAIL_CHECK(room_for_runs(exec, first, last, equal, keys_out, values_out));
  using wide = widening_to<Op, Values, without_init, ValuesOut>;
  RAMJET_DETAIL_DISPATCH(reduce_by_key, exec, first, last, wide::items(values), keys_out, values_out, equal, op);
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
