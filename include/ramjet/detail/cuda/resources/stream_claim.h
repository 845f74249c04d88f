// Which stream a container's memory belongs to. Its pointers, iterators and references are addresses and no more.
#pragma once

#include <ramjet/detail/cuda/resources/host_threads.h>
#include <ramjet/detail/cuda/resources/status.h>
#include <ramjet/detail/policy/owner_streams.h>

#include <map>
#include <utility>

namespace ramjet::detail::gpu {

class stream_claims {
 public:
  RAMJET_DETAIL_PER_PROCESS static stream_claims& all() {
    static auto* const claims = new stream_claims;  // outlives every static vector
    return *claims;
  }

  void add(std::uintptr_t begin, std::size_t bytes, cudaStream_t stream) {
    const std::lock_guard lock(mutex_);
    by_start_[begin] = {bytes, stream};
  }
  void remove(std::uintptr_t begin) noexcept {
    const std::lock_guard lock(mutex_);
    by_start_.erase(begin);
  }

 private:
  struct claim {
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
    const auto found = by_start_.lower_bound(address);
    return found != by_start_.end() && address - found->first < found->second.bytes ? found->second.stream : nullptr;
  }

  std::mutex mutex_;
  std::map<std::uintptr_t, claim, std::greater<>> by_start_;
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
  /// Comes before the block is freed, and so before another container can claim it.
  void drop() noexcept {
    if (claims_) std::exchange(claims_, nullptr)->remove(begin_);
  }

 private:
  stream_claims* claims_ = nullptr;
  std::uintptr_t begin_ = 0;
};

}  // namespace ramjet::detail::gpu
