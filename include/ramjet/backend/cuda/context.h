// One call's use of the GPU: its stream, what it has borrowed, and the wait at its end.
#pragma once

#include <ramjet/backend/cuda/cache.h>
#include <ramjet/backend/cuda/pool.h>
#include <ramjet/backend/scratch.h>

#include <cstring>

namespace ramjet::detail::gpu {

/// The largest value that a kernel can hand to the host or to another block: two 1 KiB items and their positions.
inline constexpr std::size_t largest_value = 2304;

/// Pinned memory that kernels write directly, so that a result needs no copy after the wait.
struct result_slot {
  result_slot() { check(cudaHostAlloc(&address, largest_value, cudaHostAllocMapped), "cudaHostAlloc"); }

  void* address = nullptr;
  result_slot* next = nullptr;
};

/// Device memory through which the blocks of one launch talk. A word counts only if it bears this launch's tag,
/// so the memory needs no clearing between launches.
struct board {
  std::uint64_t* words = nullptr;
  std::uint32_t tag = 0;
};

struct cached_board {
  static constexpr std::size_t bytes = std::size_t{2} << 20;
  static constexpr int limit = 16;

  cached_board() {
    check(cudaMalloc(reinterpret_cast<void**>(&words), bytes), "cudaMalloc");
    const cudaError_t status = cudaEventCreateWithFlags(&released, cudaEventDisableTiming);
    if (status != cudaSuccess) cudaFree(words);
    check(status, "cudaEventCreate");
  }

  std::uint64_t* words = nullptr;
  std::uint32_t tag = 0;          // 0: must be cleared before use
  bool in_flight = false;         // a kernel may use it until `released`
  unsigned long long stream = 0;  // the id of that kernel's stream
  cudaEvent_t released = nullptr;
  cached_board* next = nullptr;
};

class context {
 public:
  template <class D>
  explicit context(const policy<D>& exec)
      : stream_(ramjet::cuda::stream(exec)), source_(detail::scratch_of(exec)), waits_(detail::policy_waits(exec)) {}
  context(const context&) = delete;
  ~context() {
    drop_fresh_board();
    if (!board_) return;
    board_->in_flight = !idle_ && succeeded(cudaStreamGetId(stream_, &board_->stream)) &&
                        succeeded(cudaEventRecord(board_->released, stream_));
  }

  cudaStream_t stream() const { return stream_; }

  /// Where a kernel should write the value that `wait` makes readable.
  template <class T>
  T* result() {
    static_assert(sizeof(T) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");
    if (is_capturing(stream_))
      detail::fail<std::logic_error>("this call returns a result, so it cannot be captured in a graph");
    slot_.borrow();
    return static_cast<T*>(slot_->address);
  }

  /// A board of `bytes` for the next launch.
  board new_board(std::size_t bytes) {
    idle_ = false;
    // A graph would replay a stale tag, so it gets memory of its own and clears it every time.
    if (bytes <= cached_board::bytes && !source_ && !is_capturing(stream_) && borrow_board()) {
      if (board_->tag == 0) clear(board_->words, cached_board::bytes);
      const board next{board_->words, board_->tag + 2};
      board_->tag = next.tag == UINT32_MAX - 1 ? 0 : next.tag;
      return next;
    }
    drop_fresh_board();
    constexpr std::size_t alignment = 32;
    fresh_bytes_ = bytes + alignment;
    fresh_ = source_ ? source_.allocate(source_.owner, fresh_bytes_) : pool_allocate(fresh_bytes_, stream_);
    if (!fresh_) detail::fail<out_of_memory>("the policy's allocator gave no scratch memory");
    char* words = static_cast<char*>(fresh_) + alignment - reinterpret_cast<std::size_t>(fresh_) % alignment;
    clear(words, bytes);
    return {reinterpret_cast<std::uint64_t*>(words), 2};
  }

  void clear(void* block, std::size_t bytes) const {
    check(cudaMemsetAsync(block, 0, bytes, stream_), "cudaMemsetAsync");
  }

  void wait() {
    wait_for(stream_);
    idle_ = true;
  }

  /// Ends a call that returns nothing computed.
  void finish() {
    if (waits_) wait();
  }

 private:
  bool borrow_board() {
    return board_.borrow(cached_board::limit, [this](const cached_board& candidate) {
      return !candidate.in_flight || candidate.stream == id_of(stream_) ||
             cudaEventQuery(candidate.released) == cudaSuccess;
    });
  }

  void drop_fresh_board() noexcept {
    if (!fresh_) return;
    if (source_) {
      if (waits_ && !idle_) succeeded(cudaStreamSynchronize(stream_));
      source_.deallocate(source_.owner, fresh_, fresh_bytes_);
    } else {
      pool_free(fresh_, stream_);
    }
    fresh_ = nullptr;
  }

  cudaStream_t stream_;
  scratch_source source_;
  bool waits_;
  bool idle_ = false;
  loan<result_slot> slot_;
  loan<cached_board> board_;
  void* fresh_ = nullptr;
  std::size_t fresh_bytes_ = 0;
};

}  // namespace ramjet::detail::gpu
