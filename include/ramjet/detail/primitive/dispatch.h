// Sends a primitive to its backend. Each backend has a function of the primitive's name and signature.
#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/base/systems.h>
#include <ramjet/detail/diagnostics/check_arguments.h>
#include <ramjet/iterator/iterator_traits.h>

namespace ramjet::detail {

enum class backend { serial, threads, cuda };

template <class Argument>
concept splittable = !has_category<Argument> || random_access<Argument>;

/// Threads need random access; with weaker iterators their policies run serially.
template <class D, class... Arguments>
inline constexpr backend backend_of = on_cuda<D>                                        ? backend::cuda
                                      : on_threads<D> && (splittable<Arguments> && ...) ? backend::threads
                                                                                        : backend::serial;

template <class D, class... Arguments>
struct dispatch_to {
  static constexpr backend chosen = backend_of<D, Arguments...>;
  static constexpr bool runs_serially = may_be_in_kernel<D> || chosen == backend::serial;
};

template <class D, class... Arguments>
RAMJET_HOST_DEVICE dispatch_to<D, Arguments...> choose_backend(const policy<D>&, const Arguments&...);

/// The iterator at a position that a primitive has found.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE Iterator iterator_at(const Iterator& first, index_t position) {
  return ramjet::next(first, position);
}
template <class Iterator>
RAMJET_HOST_DEVICE enqueued iterator_at(const Iterator& /*first*/, enqueued position) {
  return position;
}

}  // namespace ramjet::detail

#ifdef __CUDACC__
// A plain `if`: the device pass has to name the launch that it never makes, or the kernel is left out of the binary.
#define RAMJET_DETAIL_LAUNCH(exec, ...) \
  if (!detail::device_pass) return __VA_ARGS__
#else
#define RAMJET_DETAIL_LAUNCH(exec, ...)                                                                              \
  static_assert(detail::always_false<decltype(exec)>,                                                                \
                "ramjet: this call launches a CUDA kernel. Compile the file with nvcc, or choose a CPU system with " \
                "RAMJET_DEVICE_SYSTEM.")
#endif

// Returns the result of the backend's function. Inside a kernel, every policy runs on the calling thread.
#define RAMJET_DETAIL_DISPATCH(name, exec, ...)                         \
  using dispatch = decltype(detail::choose_backend(exec, __VA_ARGS__)); \
  if constexpr (dispatch::chosen == detail::backend::cuda) {            \
    RAMJET_DETAIL_LAUNCH(exec, detail::gpu::name(exec, __VA_ARGS__));   \
  }                                                                     \
  if constexpr (dispatch::runs_serially) {                              \
    return detail::serial::name(exec, __VA_ARGS__);                     \
  } else if constexpr (dispatch::chosen == detail::backend::threads) {  \
    return detail::threads::name(exec, __VA_ARGS__);                    \
  }                                                                     \
  __builtin_unreachable()
