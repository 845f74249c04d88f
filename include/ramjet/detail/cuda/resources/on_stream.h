// Tells the `mr` pools which stream their caller works on, and gives them events that mark the end of its work.
#pragma once

#include <ramjet/detail/cuda/resources/free_list.h>
#include <ramjet/detail/cuda/resources/vector_cache.h>
#include <ramjet/detail/policy/stream_order.h>

namespace ramjet::detail::gpu {

class stream_event final : public fence {
 public:
  stream_event() {
    check(gpu::evicting_vectors([&] { return cudaEventCreateWithFlags(&event_, cudaEventDisableTiming); }),
          "cudaEventCreate");
  }
  stream_event(const stream_event&) = delete;
  ~stream_event() { succeeded(cudaEventDestroy(event_)); }

  /// An event recorded on `stream`, which must belong to the current context.
  [[gnu::cold]] static stream_event* after(cudaStream_t stream) {
    auto& events = free_list<stream_event>::of_current_context();
    stream_event* made = events.take([](const stream_event&) { return true; });
    if (!made) made = events.make(INT32_MAX);
    made->home_ = &events;
    const cudaError_t status = cudaEventRecord(made->event_, stream);
    if (status != cudaSuccess) made->drop();
    check(status, "cudaEventRecord");
    return made;
  }

  [[gnu::cold]] bool has_passed() noexcept override {
    const beside_captures relaxed;
    if (!context_lives()) return true;
    const cudaError_t status = cudaEventQuery(event_);
    if (status == cudaErrorNotReady) return false;
    succeeded(status);  // a context that has failed runs no more work
    return true;
  }
  [[gnu::cold]] void wait() noexcept override {
    const beside_captures relaxed;
    if (context_lives()) succeeded(cudaEventSynchronize(event_));
  }
  void drop() noexcept override { home_->put(this); }

  stream_event* next = nullptr;

 private:
  /// A pool may outlive `cudaDeviceReset`, which destroys the event.
  [[gnu::cold, gnu::noinline]] bool context_lives() const {
    unsigned long long id = 0;
    return driver().get_id(context_, &id) == 0 && id == context_id_;
  }

  void* context_ = current_context();
  unsigned long long context_id_ = context_id();
  cudaEvent_t event_ = nullptr;
  free_list<stream_event>* home_ = nullptr;
};

/// Until the end of the scope, the stream's context is current and the `mr` pools work in order on the stream.
class on_stream final : stream_order {
 public:
  /// `in_use` says that work now on `stream` may still use the memory that is freed in this scope.
  explicit on_stream(cudaStream_t stream, bool in_use = true) : where_(stream), stream_(stream), in_use_(in_use) {}

 private:
  [[gnu::cold]] unsigned long long stream_id() const noexcept override {
    unsigned long long id = unknown;
    detail::attempt([&] { id = is_capturing(stream_) ? unknown : id_of(stream_); }, [] {});
    return id;
  }

  [[gnu::cold]] fence* pending_work() const noexcept override {
    if (!in_use_) return nullptr;
    fence* end = nullptr;
    const auto wait_instead = [&] {
      const beside_captures relaxed;
      succeeded(cudaStreamSynchronize(stream_));
    };
    detail::attempt([&] { end = is_capturing(stream_) ? nullptr : stream_event::after(stream_); }, wait_instead);
    return end;
  }

  in_context_of where_;
  beside_other_threads allowed_;
  cudaStream_t stream_;
  bool in_use_;
  order_scope scope_{this};
};

}  // namespace ramjet::detail::gpu
