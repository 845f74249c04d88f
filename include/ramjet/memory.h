// Tagged pointers and references, and raw memory on a policy's system.
#pragma once

#include <ramjet/detail/container/reference.h>
#include <ramjet/detail/memory/allocate.h>
#include <ramjet/detail/memory/scratch.h>
#include <ramjet/pair.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// `static_cast` between pointers, tagged or plain. `To` is the whole pointer type.
template <class To, class From>
RAMJET_HOST_DEVICE To static_pointer_cast(From p) {
  return To(static_cast<decltype(ramjet::raw_pointer_cast(To()))>(ramjet::raw_pointer_cast(p)));
}

/// `reinterpret_cast` between pointers, tagged or plain. `To` is the whole pointer type.
template <class To, class From>
RAMJET_HOST_DEVICE To reinterpret_pointer_cast(From p) {
  return To(reinterpret_cast<decltype(ramjet::raw_pointer_cast(To()))>(ramjet::raw_pointer_cast(p)));
}

/// Uninitialised memory for `n` objects, or `n` bytes if no type is given, from the policy's own `malloc` or else its
/// system. If there is none to be had, `cudaMalloc` throws `std::bad_alloc` and the heap gives a null pointer.
template <class T = void, class D>
RAMJET_HOST_DEVICE pointer<T, D> malloc([[maybe_unused]] const detail::policy<D>& exec, std::size_t n) {
  using unit = detail::unit_t<T>;
  const detail::named_call named("malloc");
  std::size_t bytes = n > SIZE_MAX / sizeof(unit) ? SIZE_MAX : n * sizeof(unit);
  void* block = nullptr;
  if constexpr (detail::has_own_malloc<D>) {
    block = ramjet::raw_pointer_cast(detail::probe::malloc_probe::call(detail::unwrapped(exec), bytes));
  } else {
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
    [[maybe_unused]] const std::conditional_t<detail::on_cuda<D>, detail::gpu::in_context_of, void*> where(
        cuda::stream(exec));
#endif
    block = detail::allocate_bytes<D>(bytes, alignof(unit));
  }
  return pointer<T, D>(static_cast<T*>(block));
}

/// Frees what `malloc` returned for the same kind of policy.
template <class D, class Pointer>
RAMJET_HOST_DEVICE void free(const detail::policy<D>& exec, Pointer p) {
  if constexpr (detail::overrides<detail::probe::free_probe, D, Pointer>) {
    detail::probe::free_probe::call(detail::unwrapped(exec), p);
  } else {
    const pointer<std::remove_pointer_t<decltype(ramjet::raw_pointer_cast(p))>, D> block(ramjet::raw_pointer_cast(p));
    if (!detail::try_own_free(detail::unwrapped(exec), block)) detail::free_bytes<D>(block.get());
  }
}

/// Uninitialised memory for `n` objects, and how many fit (0 on failure). It comes from the policy's own
/// `get_temporary_buffer`, or else its `(allocator)`, or else `malloc`.
template <class T, class D>
RAMJET_HOST_DEVICE pair<pointer<T, D>, std::ptrdiff_t> get_temporary_buffer(const detail::policy<D>& exec,
                                                                            std::ptrdiff_t n) {
  const detail::named_call named("get_temporary_buffer");
  if constexpr (detail::has_own_buffers<D, T>) {
    const auto own = detail::probe::get_temporary_buffer_probe<T>::call(detail::unwrapped(exec), n);
    return {ramjet::reinterpret_pointer_cast<pointer<T, D>>(own.first), static_cast<std::ptrdiff_t>(own.second)};
  } else {
    const auto count = static_cast<std::size_t>(detail::checked_count(n));
    const detail::scratch_source source = detail::scratch_of(exec);
    void* block = source ? source.allocate(source.owner, detail::checked_bytes<T>(count), cuda::stream(exec))
                         : ramjet::malloc<T>(exec, count).get();
    return {pointer<T, D>(static_cast<T*>(block)), block ? n : 0};
  }
}

/// Gives back the room for `n` objects that `get_temporary_buffer` returned for the same policy.
template <class D, class Pointer>
RAMJET_HOST_DEVICE void return_temporary_buffer(const detail::policy<D>& exec, Pointer p, std::ptrdiff_t n) {
  using T = detail::unit_t<std::remove_pointer_t<decltype(ramjet::raw_pointer_cast(p))>>;
  if (detail::try_own_return(detail::unwrapped(exec), p, n)) return;
  if constexpr (!detail::has_own_buffers<D, T> && !detail::has_own_malloc<D>) {
    if (const detail::scratch_source source = detail::scratch_of(exec)) {
      return source.deallocate(source.owner, ramjet::raw_pointer_cast(p), static_cast<std::size_t>(n) * sizeof(T),
                               cuda::stream(exec));
    }
  }
  ramjet::free(exec, p);
}

}  // namespace ramjet
RAMJET_DETAIL_END
