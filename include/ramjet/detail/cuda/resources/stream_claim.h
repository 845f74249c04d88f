// A map from addresses to the streams of the containers that own them. Pointers, iterators and references carry no
// stream, so a call without a policy looks it up here.
#pragma once

#include <ramjet/detail/base/address_tree.h>
#include <ramjet/detail/cuda/resources/status.h>
#include <ramjet/detail/cuda/resources/std_mutex.h>
#include <ramjet/detail/policy/owner_streams.h>

#include <utility>

namespace ramjet::detail::gpu {

class stream_claims {
 public:
  RAMJET_DETAIL_PER_PROCESS static stream_claims& all() {
    static auto* const claims = new stream_claims;  // outlives every static vector
    return *claims;
  }

  [[gnu::noinline]] void add(std::uintptr_t begin, std::size_t bytes, cudaStream_t stream) {
    auto* const added = new claim{{begin}, bytes, stream};
    const std::lock_guard lock(mutex_);
    delete static_cast<claim*>(by_start_.extract(begin));
    by_start_.insert(added);
  }
  [[gnu::noinline]] void remove(std::uintptr_t begin) noexcept {
    const std::lock_guard lock(mutex_);
    delete static_cast<claim*>(by_start_.extract(begin));
  }

 private:
  struct claim : address_node {
    std::size_t bytes;
    cudaStream_t stream;
  };

  stream_claims() {
    wait_for_owner_of = [](std::uintptr_t address) {
      if (cudaStream_t stream = all().owner_of(address)) gpu::wait_for(stream);
    };
  }

  cudaStream_t owner_of(std::uintptr_t address) {
    const std::lock_guard lock(mutex_);
    const auto* found = static_cast<claim*>(by_start_.at_or_below(address));
    return found && address - found->address < found->bytes ? found->stream : nullptr;
  }

  std::mutex mutex_;
  address_tree by_start_;
};

/// For as long as it holds a block, calls without a policy wait for the block's stream before they touch it.
class stream_claim {
 public:
  stream_claim() = default;
  stream_claim(stream_claim&& other) noexcept { *this = std::move(other); }
  stream_claim& operator=(stream_claim&& other) noexcept {
    std::swap(claims_, other.claims_);
    std::swap(begin_, other.begin_);
    return *this;
  }
  ~stream_claim() { drop(); }

  void hold(const volatile void* block, std::size_t bytes, cudaStream_t stream) {
    if (!stream) return;
    begin_ = reinterpret_cast<std::uintptr_t>(block);
    stream_claims::all().add(begin_, bytes, stream);
    claims_ = &stream_claims::all();
  }
  /// Call this before freeing the block, which another container may then claim at once.
  void drop() noexcept {
    if (claims_) std::exchange(claims_, nullptr)->remove(begin_);
  }

 private:
  stream_claims* claims_ = nullptr;
  std::uintptr_t begin_ = 0;
};

}  // namespace ramjet::detail::gpu
