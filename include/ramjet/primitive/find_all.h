#pragma once

#include <ramjet/primitive/select.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Tests an item and its position with `pred`, for a selection whose items are the positions.
template <class Predicate>
struct keep_position {
  using rebuilt_self = keep_position;
  Predicate pred;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return keep_position<decltype(lower.function(pred))>{lower.function(pred)};
  }

  RAMJET_DETAIL_COPIES
  template <class Item>
  RAMJET_HOST_DEVICE bool operator()(index_t position, Item&& item) {
    return pred(item, position);
  }
};

#ifdef __CUDACC__
namespace gpu::inline RAMJET_DETAIL_ABI {

template <class D, class Input, class Keep, class Output>
void find_all(const policy<D>& exec, Input items, index_t begin, index_t end, Keep keep, Output out, index_t* count) {
  context call(exec);
  gpu::enqueue_select(call, gpu::lower(index_iterator(begin)), end - begin, gpu::lower(ramjet::next(items, begin)),
                      gpu::on_device(keep), gpu::lower(out), drop_rejected{}, count);
  call.finish();
}

}  // namespace gpu::inline RAMJET_DETAIL_ABI
#endif

namespace primitive::inline RAMJET_DETAIL_ABI {

/// Writes, in order, each position of [begin, end) at which `pred(item, position)` is true, and their number to
/// `*count`, on the policy's system. Needs at least one item.
RAMJET_DETAIL_COPIES
template <class D, class Input, class Predicate, class Output>
RAMJET_HOST_DEVICE void find_all(const policy<D>& exec, Input items, index_t begin, index_t end, Predicate pred,
                                 Output out, index_t* count) {
  const keep_position<Predicate> keep{pred};
  if constexpr (on_cuda<D>) {
    RAMJET_DETAIL_LAUNCH(exec, gpu::find_all(exec, items, begin, end, keep, out, count));
  }
  const index_iterator first(begin), last(end);
  if constexpr (device_pass || !on_threads<D>) {
    *count = serial::select(exec, first, last, ramjet::next(items, begin), keep, out, drop_rejected{}).first - out;
  } else {
    *count = parallel::select(exec, first, last, ramjet::next(items, begin), keep, out, drop_rejected{}).first - out;
  }
}

}  // namespace primitive::inline RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
