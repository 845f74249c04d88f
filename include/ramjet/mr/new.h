#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/mr/memory_resource.h>

#include <new>

namespace ramjet::mr {

/// `new_delete_resource`, open to derivation.
class new_delete_resource_base : public memory_resource<> {
 public:
  void* do_allocate(std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    // The aligned `new` may round such a size up to nothing.
    if (bytes > PTRDIFF_MAX) detail::fail<detail::out_of_memory>("the size in bytes overflows");
    return ::operator new(bytes, std::align_val_t{alignment});
  }
  void do_deallocate(void* p, std::size_t /*bytes*/, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    ::operator delete(p, std::align_val_t{alignment});
  }
};

/// Host memory from the global `operator new`.
class new_delete_resource final : public new_delete_resource_base {};

}  // namespace ramjet::mr
