// Checks that cost a pass over their argument, so only a program built with RAMJET_CHECKED makes them.
#pragma once

#include <ramjet/core/functors.h>

#ifdef RAMJET_CHECKED
#include <ramjet/primitive/find_first.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

/// Throws if `is_wrong(*sources...)` holds at any of `n` positions. It waits, so async calls and graphs go
/// unchecked.
RAMJET_DETAIL_COPIES
template <class D, class Test, class... Sources>
RAMJET_HOST_DEVICE void reject_any([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] const char* problem,
                                   [[maybe_unused]] index_t n, [[maybe_unused]] Test is_wrong,
                                   [[maybe_unused]] Sources... sources) {
#ifdef RAMJET_CHECKED
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
  if constexpr (on_cuda<D>) {
    if (gpu::is_capturing(gpu::stream_of(exec))) return;
  }
#endif
  if constexpr (!is_deferred<policy<D>>) {
    const auto wrong = detail::map(test<Test>{is_wrong}, sources...);
    const auto end = ramjet::next(wrong, n);
    if (primitive::find_first(exec, wrong, end) != end) detail::fail<std::invalid_argument>(problem);
  }
#endif
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
