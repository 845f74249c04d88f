// Finds the source of scratch memory that a policy's author chose, if any.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/policy/overloads.h>
#include <ramjet/detail/policy/scratch_source.h>
#include <ramjet/execution_policy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_PROBE(malloc)
RAMJET_DETAIL_PROBE(free)
RAMJET_DETAIL_PROBE(return_temporary_buffer)

namespace detail {
namespace probe {

template <class T, class D, class... A>
no_override get_temporary_buffer(execution_policy<D>&, A...);

template <class T>
struct get_temporary_buffer_probe {
  template <class D>
  RAMJET_HOST_DEVICE static auto call(D& exec, std::ptrdiff_t n) -> decltype(get_temporary_buffer<T>(exec, n)) {
    return get_temporary_buffer<T>(exec, n);
  }
};

}  // namespace probe

template <class D, class T = char>
concept has_own_buffers = overrides<probe::get_temporary_buffer_probe<T>, D, std::ptrdiff_t>;

template <class D>
concept has_own_malloc = overrides<probe::malloc_probe, D, std::size_t>;

/// Calls the policy's `free`, which may take a tagged pointer or a plain one. False if it has none.
template <class D, class T>
RAMJET_HOST_DEVICE bool try_own_free(D& exec, pointer<T, D> block) {
  if constexpr (overrides<probe::free_probe, D, pointer<T, D>>) {
    probe::free_probe::call(exec, block);
  } else if constexpr (pointer<void, D> untyped = block; overrides<probe::free_probe, D, pointer<void, D>>) {
    probe::free_probe::call(exec, untyped);
  } else if constexpr (void* address = block.get(); overrides<probe::free_probe, D, void*>) {
    probe::free_probe::call(exec, address);
  } else {
    return false;
  }
  return true;
}

/// Calls the policy's `return_temporary_buffer`, with the size or without. False if it has none.
template <class D, class Pointer>
RAMJET_HOST_DEVICE bool try_own_return(D& exec, Pointer block, [[maybe_unused]] std::ptrdiff_t n) {
  if constexpr (overrides<probe::return_temporary_buffer_probe, D, Pointer, std::ptrdiff_t>) {
    probe::return_temporary_buffer_probe::call(exec, block, n);
  } else if constexpr (overrides<probe::return_temporary_buffer_probe, D, Pointer>) {
    probe::return_temporary_buffer_probe::call(exec, block);
  } else {
    return false;
  }
  return true;
}

}  // namespace detail
}  // namespace ramjet
RAMJET_DETAIL_END
