// For RAMJET_CHECKED: the bounds of the allocation around an address, from the containers' records or from CUDA.
#pragma once

#include <ramjet/detail/config.h>

#ifndef RAMJET_CHECKED
namespace ramjet::detail {
/// Defined by any unchecked file. Such files free containers without updating the records, so this turns recording off.
[[gnu::weak, gnu::visibility("default")]] char has_unchecked_file;  // NOLINT(misc-definitions-in-headers)
}  // namespace ramjet::detail
#else

#ifdef RAMJET_DETAIL_HAS_CUDA
#include <ramjet/detail/cuda/resources/driver.h>
#endif

#include <map>
#include <mutex>
#include <optional>

namespace ramjet::detail {

[[gnu::weak, gnu::visibility("default")]] extern char has_unchecked_file;

namespace check {

/// The addresses [low, high).
struct extent {
  std::intptr_t low, high;
};

/// The memory of all live containers. Files of every architecture and every shared library use the same records.
class [[gnu::visibility("default")]] containers {
 public:
  /// Call it after allocating, and again whenever the memory changes its owner.
  template <class T>
  static void record(const T* items, std::size_t capacity, const std::size_t& size) {
    if (capacity == 0 || !are_known()) return;
    const std::scoped_lock lock(all().mutex_);
    all().blocks_.insert_or_assign(reinterpret_cast<std::intptr_t>(items), block{capacity, sizeof(T), &size});
  }

  static void forget(const void* items) {
    const std::scoped_lock lock(all().mutex_);
    all().blocks_.erase(reinterpret_cast<std::intptr_t>(items));
  }

  /// The memory of the container that holds `byte`; without its spare capacity if `only_items`.
  static std::optional<extent> around(std::intptr_t byte, bool only_items) {
    const std::scoped_lock lock(all().mutex_);
    const auto next = all().blocks_.upper_bound(byte);
    if (next == all().blocks_.begin()) return {};
    const auto& [start, found] = *std::prev(next);
    if (static_cast<std::size_t>(byte - start) >= found.capacity * found.item_bytes) return {};
    const std::size_t items = only_items ? *found.size : found.capacity;
    return extent{start, start + static_cast<std::intptr_t>(items * found.item_bytes)};
  }

 private:
  struct block {
    std::size_t capacity, item_bytes;
    const std::size_t* size;
  };

  static bool are_known() { return &has_unchecked_file == nullptr; }

  /// Never destroyed, so that the destructors of static containers can still use it.
  static containers& all() {
    static auto* const records = new containers;
    return *records;
  }

  std::mutex mutex_;
  std::map<std::intptr_t, block> blocks_;
};

inline namespace RAMJET_DETAIL_ABI {

#ifdef RAMJET_DETAIL_HAS_CUDA
/// Nothing is known without a driver.
inline std::optional<cudaMemoryType> kind_of(std::intptr_t byte) {
  cudaPointerAttributes found{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (!gpu::succeeded(cudaPointerGetAttributes(&found, reinterpret_cast<const void*>(byte)))) return {};
  return found.type;
}

/// The device or managed allocation that holds `byte`. Registered host memory and `cuMemMap` mappings give no bounds,
/// since an array may extend past the registered part or into the next mapping.
inline std::optional<extent> cuda_allocation(std::intptr_t byte) {
  if (const auto kind = check::kind_of(byte); kind != cudaMemoryTypeDevice && kind != cudaMemoryTypeManaged) return {};
  using handle = unsigned long long;
  static const auto range_of =
      gpu::driver_function<std::intptr_t*, std::size_t*, std::intptr_t>("cuMemGetAddressRange");
  static const auto retain_mapping = gpu::driver_function<handle*, std::intptr_t>("cuMemRetainAllocationHandle");
  static const auto release = gpu::driver_function<handle>("cuMemRelease");

  const gpu::beside_captures relaxed;
  if (handle mapping = 0; retain_mapping(&mapping, byte) == 0) {
    release(mapping);
    return {};
  }
  std::intptr_t start = 0;
  std::size_t bytes = 0;
  if (range_of(&start, &bytes, byte) != 0) return {};
  return extent{start, start + static_cast<std::intptr_t>(bytes)};
}
#endif

inline constexpr index_t unbounded = INT64_MAX;

/// How many bytes there are from `address` on, or before it. A vector's own iterator reaches only the vector's items.
inline index_t bytes_beside(std::intptr_t address, bool ahead, bool of_vector) {
  if (address == 0) return 0;
  const std::intptr_t byte = ahead ? address : address - 1, opposite = ahead ? address - 1 : address;
  std::optional<extent> found = containers::around(byte, of_vector);
#ifdef RAMJET_DETAIL_HAS_CUDA
  if (!found) found = check::cuda_allocation(byte);
  if (!found && check::kind_of(opposite) == cudaMemoryTypeDevice && check::kind_of(byte) == cudaMemoryTypeUnregistered)
    return 0;
#endif
  if (found) return detail::max<index_t>(ahead ? found->high - address : address - found->low, 0);
  // A plain pointer at a container's edge may belong to the memory next to it.
  return of_vector && containers::around(opposite, false) ? 0 : unbounded;
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace check
}  // namespace ramjet::detail
#endif
