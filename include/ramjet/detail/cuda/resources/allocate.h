// Long-lived memory from the CUDA runtime: aligned as asked, and freed on the device that it came from.
#pragma once

#include <ramjet/detail/cuda/resources/driver.h>
#include <ramjet/detail/cuda/resources/host_threads.h>

#include <atomic>
#include <map>

namespace ramjet::detail::gpu {

/// Makes the device that holds `address` current until the end of the scope.
class owner_is_current {
 public:
  explicit owner_is_current(const void* address) noexcept {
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

/// Where each block that had to be padded really starts. The host cannot keep a header in device memory.
struct padded_blocks {
  std::atomic<bool> any = false;
  std::mutex mutex;
  std::map<void*, void*> starts;

  RAMJET_DETAIL_PER_PROCESS static padded_blocks& all() {
    static auto* const blocks = new padded_blocks;  // outlives every static vector
    return *blocks;
  }
};

/// `allocate(bytes)`, padded if the runtime's own alignment is too small.
template <class Allocate>
void* allocate_aligned(std::size_t bytes, std::size_t alignment, Allocate allocate) {
  constexpr std::size_t promised = 256;
  if (bytes == 0) return nullptr;
  const beside_other_threads allowed;
  if (alignment <= promised) return allocate(bytes);
  // What may throw comes first, so that the block is never lost.
  padded_blocks& padded = padded_blocks::all();
  auto entry = decltype(padded.starts){{nullptr, nullptr}}.extract(nullptr);
  auto* const start = static_cast<char*>(allocate(detail::checked_bytes<char>(bytes) + alignment));
  char* const block = start + -reinterpret_cast<std::size_t>(start) % alignment;
  if (block == start) return block;
  entry.key() = block;
  entry.mapped() = start;
  const std::lock_guard lock(padded.mutex);
  padded.starts.erase(block);  // cudaDeviceReset frees blocks behind our back
  padded.starts.insert(std::move(entry));
  padded.any = true;
  return block;
}

/// Passes `free` what the runtime returned for a block from `allocate_aligned`.
template <class Free>
void free_aligned(void* block, Free free) noexcept {
  if (!block) return;
  if (padded_blocks& padded = padded_blocks::all(); padded.any) {
    const std::lock_guard lock(padded.mutex);
    if (const auto found = padded.starts.extract(block)) block = found.mapped();
  }
  const beside_other_threads allowed;
  const owner_is_current owner(block);
  free(block);
}

}  // namespace ramjet::detail::gpu
