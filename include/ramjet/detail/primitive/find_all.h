#pragma once

#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/serial/select.h>
#include <ramjet/detail/threads/select.h>
#include <ramjet/iterator/tabulate_output_iterator.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/find_all.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

template <class Visit>
struct load_and_visit {
  Visit visit;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t i, index_t position) const { visit(i, position, visit.load(i, position)); }
};

/// Calls `visit(i, position, visit.load(i, position))` for the i-th true flag among `n` > 0, and leaves the number of
/// true flags in `*count`, on the policy's system. A visit may change what its own flag was computed from.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Flags, class Visit>
RAMJET_HOST_DEVICE void find_all(const policy<D>& exec, Flags flags, index_t n, Visit visit, index_t* count) {
  if constexpr (on_cuda<D>) {
    RAMJET_DETAIL_LAUNCH(exec, gpu::find_all(exec, flags, n, visit, count));
  }
  const index_iterator first(0);
  const keep_if<tested::stencil, true, truth> keep{};
  const tabulate_output_iterator<load_and_visit<Visit>> out({visit});
  if constexpr (!device_pass && on_threads<D>) {
    *count = threads::select(exec, first, first + n, flags, keep, out, drop_rejected{}).first - out;
  } else {
    *count = serial::select(exec, first, first + n, flags, keep, out, drop_rejected{}).first - out;
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
