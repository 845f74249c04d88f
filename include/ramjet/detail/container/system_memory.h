// The pointers, resources and allocators of a system. Each system's namespace only gives them names.
#pragma once

#include <ramjet/memory.h>
#include <ramjet/mr/allocator.h>

namespace ramjet::detail {

template <class T, class System>
using system_pointer = pointer<T, System, tagged_reference<T, System>>;

/// For memory that the host can read too, so no proxy is needed.
template <class T, class System>
using universal_pointer = pointer<T, System, std::add_lvalue_reference_t<T>>;

namespace exposed {

template <class System, memory_kind Kind, class Pointer>
class system_resource final : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    return Pointer(detail::allocate_or_throw<System, Kind>(bytes, alignment));
  }
  void do_deallocate(Pointer p, std::size_t /*bytes*/,
                     std::size_t /*alignment*/ = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    detail::free_bytes<System, Kind>(ramjet::raw_pointer_cast(p));
  }
};

}  // namespace exposed

template <class System>
using native_resource = system_resource<System, memory_kind::native, system_pointer<void, System>>;
template <class System>
using managed_resource = system_resource<System, memory_kind::managed, universal_pointer<void, System>>;
template <class System>
using pinned_resource = system_resource<System, on_cuda<System> ? memory_kind::pinned : memory_kind::managed,
                                        universal_pointer<void, System>>;

}  // namespace ramjet::detail
