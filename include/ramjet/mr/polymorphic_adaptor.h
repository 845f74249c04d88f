#pragma once

#include <ramjet/mr/memory_resource.h>

namespace ramjet::mr {

/// Forwards to a resource whose type is chosen at run time.
template <class Pointer = void*>
class polymorphic_adaptor_resource final : public memory_resource<Pointer> {
 public:
  polymorphic_adaptor_resource(memory_resource<Pointer>* target) : target_(target) {}

  Pointer do_allocate(std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    return target_->allocate(bytes, alignment);
  }
  void do_deallocate(Pointer p, std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    target_->deallocate(p, bytes, alignment);
  }
  RAMJET_HOST_DEVICE bool do_is_equal(const memory_resource<Pointer>& other) const noexcept override {
    return this == &other || other == *target_;
  }

 private:
  memory_resource<Pointer>* target_;
};

}  // namespace ramjet::mr
