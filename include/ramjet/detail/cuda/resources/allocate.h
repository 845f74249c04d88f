// Long-lived memory from the CUDA runtime: aligned as asked, and freed on the device that it came from.
#pragma once

#include <ramjet/detail/base/address_tree.h>
#include <ramjet/detail/base/align.h>
#include <ramjet/detail/cuda/resources/driver.h>
#include <ramjet/detail/cuda/resources/std_mutex.h>

#include <atomic>
#include <utility>

namespace ramjet::detail::gpu {

/// Makes the device that holds `address` current until the end of the scope.
class owner_is_current {
 public:
  [[gnu::noinline]] explicit owner_is_current(const void* address) noexcept {
    cudaPointerAttributes owner{};
    int device = 0;
    if (!succeeded(cudaPointerGetAttributes(&owner, address)) || owner.type != cudaMemoryTypeDevice ||
        !succeeded(cudaGetDevice(&device)) || device == owner.device)
      return;
    const auto visit = [&] {
      before_ = current_context();
      switched_ = succeeded(cudaSetDevice(owner.device));
    };
    detail::attempt(visit, [] {});
  }
  owner_is_current(const owner_is_current&) = delete;
  ~owner_is_current() {
    if (switched_) driver().set_current(before_);  // which need not be a device's primary context
  }

 private:
  void* before_ = nullptr;
  bool switched_ = false;
};

/// The true start of each block that was padded for alignment. The host cannot keep a header in device memory.
class padded_blocks {
 public:
  RAMJET_DETAIL_PER_PROCESS static padded_blocks& all() {
    static auto* const blocks = new padded_blocks;  // outlives every static vector
    return *blocks;
  }

  template <class Allocate>
  [[gnu::cold, gnu::noinline]] void* allocate(std::size_t bytes, std::size_t alignment, Allocate allocate_raw) {
    struct holder {
      record* held = new record;  // first, so that no block is lost if it throws
      ~holder() { delete held; }
    } entry;
    void* const start = allocate_raw(detail::checked_bytes<char>(bytes) + alignment);
    void* const block = detail::align_up(start, alignment);
    if (block == start) return block;
    entry.held->address = reinterpret_cast<std::uintptr_t>(block);
    entry.held->start = start;
    forget(block);  // a stale record, if cudaDeviceReset has freed a block here
    const std::lock_guard lock(mutex_);
    records_.insert(std::exchange(entry.held, nullptr));
    any_ = true;
    return block;
  }

  /// Drops the record of `block`, if it has one, and returns its true start.
  [[gnu::cold, gnu::noinline]] void* forget(void* block) noexcept {
    const std::lock_guard lock(mutex_);
    const auto* found = static_cast<record*>(records_.extract(reinterpret_cast<std::uintptr_t>(block)));
    void* const start = found ? found->start : block;
    delete found;
    return start;
  }

  bool any() const { return any_; }

 private:
  struct record : address_node {
    void* start = nullptr;
  };

  std::atomic<bool> any_ = false;
  std::mutex mutex_;
  address_tree records_;
};

/// The alignment that CUDA promises for every allocation.
inline constexpr std::size_t allocation_alignment = 256;

/// `allocate(bytes)`, padded if the runtime's own alignment is too small.
template <class Allocate>
void* allocate_aligned(std::size_t bytes, std::size_t alignment, Allocate allocate) {
  if (bytes == 0) return nullptr;
  const beside_other_threads allowed;
  return alignment <= allocation_alignment ? allocate(bytes)
                                           : padded_blocks::all().allocate(bytes, alignment, allocate);
}

/// Passes `free` what the runtime returned for a block from `allocate_aligned`.
template <class Free>
[[gnu::noinline]] void free_aligned(void* block, Free free) noexcept {
  if (!block) return;
  if (padded_blocks& padded = padded_blocks::all(); padded.any()) block = padded.forget(block);
  const beside_other_threads allowed;
  const owner_is_current owner(block);
  free(block);
}

}  // namespace ramjet::detail::gpu
