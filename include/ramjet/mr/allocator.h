#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/base/handles.h>
#include <ramjet/detail/mr/allocator_types.h>
#include <ramjet/mr/polymorphic_adaptor.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::mr {

/// Allocates from a resource, which must outlive it. It follows its memory when a vector is assigned or swapped.
template <class T, class Resource>
class allocator : public detail::allocator_types<T, typename Resource::pointer> {
 public:
  using typename allocator::allocator_types::pointer;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <class U>
  struct rebind {
    using other = allocator<U, Resource>;
  };

  RAMJET_HOST_DEVICE allocator(Resource* source) : resource_(source) {}
  template <class U>
  RAMJET_HOST_DEVICE allocator(const allocator<U, Resource>& other) : resource_(other.resource()) {}

  /// Uninitialised memory for `n` items, from the resource.
  [[nodiscard]] pointer allocate(std::size_t n) {
    using untyped = typename Resource::pointer;
    const std::size_t bytes = detail::checked_bytes<T>(n);
    if constexpr (detail::carries_handle<untyped> && std::is_constructible_v<pointer, untyped>) {
      return pointer(detail::kept_pointers<untyped>::keep(*resource_, bytes, alignof(T)));
    } else {
      return pointer(static_cast<T*>(detail::allocate_address(*resource_, bytes, alignof(T))));
    }
  }
  /// Gives back what `allocate(n)` returned.
  void deallocate(pointer p, std::size_t n) noexcept {
    detail::deallocate_address(*resource_, static_cast<void*>(ramjet::raw_pointer_cast(p)), n * sizeof(T), alignof(T));
  }

  /// Where the memory comes from.
  RAMJET_HOST_DEVICE Resource* resource() const { return resource_; }

 private:
  Resource* resource_;
};

template <class T, class U, class Resource>
RAMJET_HOST_DEVICE bool operator==(const allocator<T, Resource>& a, const allocator<U, Resource>& b) noexcept {
  return *a.resource() == *b.resource();
}

/// An allocator whose type does not depend on its resource's.
template <class T, class Pointer>
using polymorphic_allocator = allocator<T, polymorphic_adaptor_resource<Pointer>>;

/// Allocates from `get_global_resource<Resource>()`.
template <class T, class Resource>
class stateless_resource_allocator : public allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = stateless_resource_allocator<U, Resource>;
  };

  RAMJET_HOST_DEVICE stateless_resource_allocator() : allocator<T, Resource>(global()) {}
  template <class U>
  RAMJET_HOST_DEVICE stateless_resource_allocator(const stateless_resource_allocator<U, Resource>& other)
      : allocator<T, Resource>(other) {}

 private:
  RAMJET_HOST_DEVICE static Resource* global() {
#ifdef __CUDA_ARCH__
    return nullptr;  // a kernel may hold an allocator, but cannot allocate from it
#else
    return mr::get_global_resource<Resource>();
#endif
  }
};

}  // namespace ramjet::mr
RAMJET_DETAIL_END
