#pragma once

#include <ramjet/execution_policy.h>
#include <ramjet/memory.h>
#include <ramjet/mr/allocator.h>

#include <map>
#include <mutex>

namespace ramjet {
namespace detail {

template <class Resource>
struct resources_by_device {
  std::mutex mutex;
  std::map<int, Resource> resources;
};

}  // namespace detail

/// A default-constructed `Resource` for the current CUDA device, or on any other system the process's one. It is never
/// destroyed.
template <class Resource, class D>
Resource* get_per_device_resource(const detail::policy<D>& /*system*/) {
#ifdef RAMJET_DETAIL_HAS_CUDA
  if constexpr (detail::on_cuda<D>) {
    auto& known = *mr::get_global_resource<detail::resources_by_device<Resource>>();
    const int current = detail::gpu::current_device();
    const std::lock_guard lock(known.mutex);
    return &known.resources[current];
  }
#endif
  return mr::get_global_resource<Resource>();
}

/// Allocates from the `Resource` of the device that was current when the allocator was made.
template <class T, class Resource, class Policy>
class per_device_allocator : public mr::allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = per_device_allocator<U, Resource, Policy>;
  };

  per_device_allocator() : mr::allocator<T, Resource>(ramjet::get_per_device_resource<Resource>(Policy())) {}
  template <class U>
  RAMJET_HOST_DEVICE per_device_allocator(const per_device_allocator<U, Resource, Policy>& other)
      : mr::allocator<T, Resource>(other) {}
};

}  // namespace ramjet
