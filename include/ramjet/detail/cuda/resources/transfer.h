// Moves bytes between the host and the device. The driver copies pageable memory through one thread, which cannot
// fill the bus, so large transfers go through several threads with pinned buffers of their own.
#pragma once

#include <ramjet/detail/cuda/resources/free_list.h>
#include <ramjet/detail/cuda/resources/vector_cache.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/system/cuda/staging.h>

#include <pthread.h>
#include <unistd.h>

#include <cstring>
#include <exception>

namespace ramjet::detail::gpu {

enum class direction { upload, download };

/// Double buffering for one thread: it copies to or from one pinned buffer while the other crosses the bus.
struct staging_lane {
  static constexpr std::size_t piece = tuning::staging_buffer_bytes;

  staging_lane() : staging_lane(allocate_buffers()) {  // delegating, so that the destructor runs if a stream fails
    for (cudaStream_t& stream : streams)
      check(gpu::evicting_vectors([&] { return cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking); }),
            "cudaStreamCreate");
  }
  staging_lane(const staging_lane&) = delete;
  ~staging_lane() {
    for (cudaStream_t stream : streams) {
      if (stream) succeeded(cudaStreamDestroy(stream));
    }
    succeeded(cudaFreeHost(buffers));
  }

  char* buffers;
  cudaStream_t streams[2] = {};
  staging_lane* next = nullptr;

 private:
  explicit staging_lane(void* pinned) : buffers(static_cast<char*>(pinned)) {}

  static void* allocate_buffers() {
    void* pinned = nullptr;
    check(gpu::evicting_vectors([&] { return cudaHostAlloc(&pinned, 2 * piece, cudaHostAllocDefault); }),
          "cudaHostAlloc");
    return pinned;
  }
};

class staged_transfer {
 public:
  staged_transfer(direction way, void* to, const void* from, std::size_t bytes)
      : way_(way), to_(static_cast<char*>(to)), from_(static_cast<const char*>(from)), bytes_(bytes) {}

  /// False if every lane is taken by other transfers, or if there is no pinned memory for one.
  [[gnu::cold, gnu::noinline]] bool run(int wanted) {
    worker workers[most_staging_threads];
    int count = 0, started = 1;  // the calling thread is worker 0
    const auto lease_lanes = [&] {
      while (count < wanted && workers[count].lane.borrow(most_staging_threads)) ++count;
    };
    detail::attempt<std::exception>(lease_lanes, [] {});
    if (count == 0) return false;
    // Workers draw pieces from one counter, so any number of them completes the transfer.
    for (; started < count; ++started) {
      workers[started].transfer = this;
      if (pthread_create(&workers[started].thread, nullptr, &help, &workers[started]) != 0) break;
    }
    work(workers[0].lane);
    while (--started > 0) pthread_join(workers[started].thread, nullptr);
    check(status_, "cudaMemcpyAsync");
    return true;
  }

 private:
  struct worker {
    lease<staging_lane> lane;
    staged_transfer* transfer = nullptr;
    pthread_t thread{};
  };

  static void* help(void* argument) {
    const worker& self = *static_cast<worker*>(argument);
    if (driver().set_current(self.transfer->context_) != 0) return nullptr;
    const beside_captures relaxed;
    self.transfer->work(self.lane);
    return nullptr;
  }

  bool note(cudaError_t status) {
    if (status != cudaSuccess) status_ = status;
    return status == cudaSuccess;
  }

  [[gnu::noinline]] void work(const lease<staging_lane>& lane) {
    struct piece {
      std::size_t offset = 0, bytes = 0;
    } moving[2];
    for (int side = 0;; side ^= 1) {
      char* buffer = lane->buffers + static_cast<std::size_t>(side) * staging_lane::piece;
      piece& current = moving[side];
      if (current.bytes > 0 && note(cudaStreamSynchronize(lane->streams[side])) && way_ == direction::download) {
        std::memcpy(to_ + current.offset, buffer, current.bytes);
      }
      current.offset = next_offset_.fetch_add(piece_);
      current.bytes = current.offset < bytes_ ? detail::min(piece_, bytes_ - current.offset) : 0;
      if (current.bytes == 0) {
        if (moving[side ^ 1].bytes == 0) return;
      } else if (way_ == direction::upload) {
        std::memcpy(buffer, from_ + current.offset, current.bytes);
        note(cudaMemcpyAsync(to_ + current.offset, buffer, current.bytes, cudaMemcpyDefault, lane->streams[side]));
      } else {
        note(cudaMemcpyAsync(buffer, from_ + current.offset, current.bytes, cudaMemcpyDefault, lane->streams[side]));
      }
    }
  }

  void* context_ = current_context();
  direction way_;
  char* to_;
  const char* from_;
  std::size_t bytes_;
  // Every thread should get several pieces, and each piece costs a few calls to the driver.
  std::size_t piece_ = detail::clamp(bytes_ / 32 / 4096 * 4096, staging_lane::piece / 4, staging_lane::piece);
  std::atomic<std::size_t> next_offset_ = 0;
  std::atomic<cudaError_t> status_ = cudaSuccess;
};

inline bool is_pageable(const void* address) {
  cudaPointerAttributes attributes{};
  return succeeded(cudaPointerGetAttributes(&attributes, address)) && attributes.type == cudaMemoryTypeUnregistered;
}

inline bool reaches_pageable_memory() { return device_attribute(cudaDevAttrPageableMemoryAccess) != 0; }

/// Copies after the work now on `stream`, and returns when the bytes have arrived.
[[gnu::noinline]] inline void transfer(direction way, void* to, const void* from, std::size_t bytes,
                                       cudaStream_t stream) {
  if (bytes == 0) return;
  const in_context_of where(stream);
  forbid_wait_if(is_capturing(stream));
  const beside_captures relaxed;
  if (bytes >= tuning::staged_transfer_bytes && is_pageable(way == direction::upload ? from : to)) {
    static const auto cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
    const int threads = detail::min(cores, staging_threads().load());
    if (threads > 0) {
      wait_for(stream);
      if (staged_transfer(way, to, from, bytes).run(threads)) return;
    }
  }
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "cudaMemcpyAsync");
  wait_for(stream);
}

}  // namespace ramjet::detail::gpu
