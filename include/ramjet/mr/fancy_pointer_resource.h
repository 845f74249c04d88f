#pragma once

#include <ramjet/detail/base/handles.h>
#include <ramjet/mr/memory_resource.h>

namespace ramjet::mr {

/// The memory of `Upstream`, by default the global one, handed out as another kind of pointer.
template <class Upstream, class Pointer>
class fancy_pointer_resource final : public memory_resource<Pointer> {
 public:
  fancy_pointer_resource() : upstream_(mr::get_global_resource<Upstream>()) {}
  fancy_pointer_resource(Upstream* upstream) : upstream_(upstream) {}

  Pointer do_allocate(std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    return Pointer(detail::allocate_address(*upstream_, bytes, alignment));
  }
  void do_deallocate(Pointer p, std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    detail::deallocate_address(*upstream_, ramjet::raw_pointer_cast(p), bytes, alignment);
  }

 private:
  Upstream* upstream_;
};

}  // namespace ramjet::mr
