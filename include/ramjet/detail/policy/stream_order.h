// How a pool learns that its caller works on a stream. Any number of allocators and adaptors that know nothing of
// streams may stand between the two, so the stream is passed in a thread-local, not in an argument.
#pragma once

#include <ramjet/detail/config.h>

namespace ramjet::detail {

/// An event: it passes once the work that was on a stream at its creation has finished.
class fence {
 public:
  virtual bool has_passed() noexcept = 0;
  virtual void wait() noexcept = 0;
  /// Releases the fence, which must not be used again.
  virtual void drop() noexcept = 0;

 protected:
  ~fence() = default;
};

/// The stream that uses the memory which this thread is allocating or freeing.
class stream_order {
 public:
  static constexpr unsigned long long unknown = ~0ULL;

  /// Unique in the process, unlike a stream's handle; or `unknown`.
  virtual unsigned long long stream_id() const noexcept = 0;
  /// What the memory must wait for before others use it. Null if nothing.
  virtual fence* pending_work() const noexcept = 0;

 protected:
  ~stream_order() = default;
};

RAMJET_DETAIL_PER_PROCESS inline thread_local const stream_order* current_order = nullptr;

/// Replaces this thread's `stream_order` until the end of the scope.
class order_scope {
 public:
  explicit order_scope(const stream_order* order) noexcept : outer_(current_order) { current_order = order; }
  order_scope(const order_scope&) = delete;
  ~order_scope() { current_order = outer_; }

  const stream_order* outer() const { return outer_; }

 private:
  const stream_order* outer_;
};

}  // namespace ramjet::detail
