// Function objects that make and destroy a container's elements where they live.
#pragma once

#include <ramjet/detail/memory/allocate.h>
#include <ramjet/detail/primitive/temporary.h>

#include <cstring>
#include <memory>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class T>
struct construct_default {
  using rebuilt_self = construct_default;

#ifdef __CUDACC__
  struct in_kernel {  // so that a host-only constructor is an error
    __device__ void operator()(T& item) const { ::new (static_cast<void*>(__builtin_addressof(item))) T(); }
  };
  in_kernel rebuilt(auto /*lower*/) const { return {}; }
#endif
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(T& item) const { ::new (static_cast<void*>(__builtin_addressof(item))) T(); }
};

/// A bytewise copy of an allocator, to pass to a kernel. Its constructors and destructor are often host functions.
template <class Allocator>
class allocator_image {
 public:
  explicit allocator_image(const Allocator& allocator) {
    std::memcpy(bytes_, static_cast<const void*>(std::addressof(allocator)), sizeof(Allocator));
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Allocator* operator->() { return reinterpret_cast<Allocator*>(bytes_); }

 private:
  alignas(Allocator) unsigned char bytes_[sizeof(Allocator)];
};

/// Calls an allocator's own `construct`: to default-construct an item, or to construct item `i` from a value.
template <class Allocator, class T>
struct allocator_construct {
  allocator_image<Allocator> allocator;
  T* first;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(T& item) { allocator->construct(__builtin_addressof(item)); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class From>
  RAMJET_HOST_DEVICE void operator()(std::ptrdiff_t i, const From& from) {
    allocator->construct(first + i, detail::convert<T>(from));
  }
};

template <class Allocator>
struct allocator_destroy {
  allocator_image<Allocator> allocator;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE void operator()(T& item) {
    allocator->destroy(__builtin_addressof(item));
  }
};

/// Calls `destroy` on each of [first, last), on the device that holds them even if another is current.
template <class D, class Destroy, class T>
void destroy_with(const policy<D>& exec, Destroy destroy, T* first, T* last) {
  if (first == last) return;
#ifdef RAMJET_DETAIL_HAS_CUDA
  [[maybe_unused]] const std::conditional_t<on_cuda<D>, gpu::owner_is_current, T*> owner(first);
#endif
  detail::apply_to_each(exec, destroy, first, last);
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
