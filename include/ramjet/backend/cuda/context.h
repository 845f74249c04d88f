// One call's use of the GPU: its stream, what it has borrowed, and the wait at its end.
#pragma once

#include <ramjet/backend/cuda/cache.h>
#include <ramjet/backend/scratch.h>

#include <cstring>
#include <optional>
#include <utility>

namespace ramjet::detail::gpu {

/// The largest value that a kernel can hand to the host or to another block: two 1 KiB items and their positions.
inline constexpr std::size_t largest_value = 2304;

/// Pinned memory that kernels write directly, so that a result needs no copy after the wait.
struct result_slot {
  result_slot() { check(cudaHostAlloc(&address, largest_value, cudaHostAllocMapped), "cudaHostAlloc"); }
  result_slot(const result_slot&) = delete;
  ~result_slot() { succeeded(cudaFreeHost(address)); }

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
  static constexpr unsigned long long no_stream = ~0ULL;

  cached_board() {
    check(cudaMalloc(reinterpret_cast<void**>(&words), bytes), "cudaMalloc");
    const cudaError_t status = cudaEventCreateWithFlags(&released, cudaEventDisableTiming);
    if (status != cudaSuccess) cudaFree(words);
    check(status, "cudaEventCreate");
  }
  cached_board(const cached_board&) = delete;
  ~cached_board() {
    succeeded(cudaEventDestroy(released));
    succeeded(cudaFree(words));
  }

  bool is_idle() const { return !in_flight || (recorded && cudaEventQuery(released) == cudaSuccess); }

  /// Keeps the board for the work now on `user`. If CUDA cannot mark its end, the board is never taken for idle.
  void keep_for(cudaStream_t user) noexcept {
    in_flight = true;
    if (!succeeded(cudaStreamGetId(user, &stream))) stream = no_stream;
    recorded = succeeded(cudaEventRecord(released, user));
  }

  std::uint64_t* words = nullptr;
  std::uint32_t tag = 0;          // 0: must be cleared before use
  bool in_flight = false;         // a kernel may use it until `released`
  bool recorded = false;          // whether `released` follows that kernel
  unsigned long long stream = 0;  // the id of that kernel's stream
  cudaEvent_t released = nullptr;
  cached_board* next = nullptr;
};

inline namespace RAMJET_DETAIL_ABI {

/// A CUDA policy's stream and source of scratch memory, in the one type that `cuda::par` has.
template <class D>
ramjet::cuda::par_t stock_copy(const policy<D>& exec, bool waits) {
  return {gpu::stream_of(exec), waits, detail::scratch_of(exec)};
}

class context {
 public:
  template <class D>
  explicit context(const policy<D>& exec)
      : exec_(gpu::stock_copy(exec, detail::policy_waits(exec))), where_(stream()), capturing_(is_capturing(stream())) {
    forbid_wait_if(capturing_ && waits());
  }
  context(const context&) = delete;
  ~context() {
    if (slot_ && !idle_) idle_ = succeeded(cudaStreamSynchronize(stream()));  // a failed call's kernel may write there
    if (idle_ && fresh_) fresh_->work_has_ended();
    if (graph_board_) graph_board_->give_back();
    if (!board_) return;
    board_->in_flight = false;
    if (!idle_) board_->keep_for(stream());
  }

  const ramjet::cuda::par_t& exec() const { return exec_; }
  cudaStream_t stream() const { return get_stream(exec_); }
  /// Whether the call ends with a wait. If so, it is not being captured.
  bool waits() const { return detail::policy_waits(exec_); }

  /// Where a kernel should write the value that `wait` makes readable.
  template <class T>
  T* result() {
    static_assert(sizeof(T) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");
    forbid_wait_if(capturing_);
    slot_.borrow();
    return static_cast<T*>(slot_->address);
  }

  /// A board of `bytes` for the next launch.
  board new_board(std::size_t bytes) const {
    idle_ = false;
    if (capturing_) {
      // A graph replays its tags, so it clears its board each time; but only once, however many launches share it.
      if (graph_board_) std::exchange(graph_board_, nullptr)->give_back();
      graph_board_ = graph_block::borrow(stream(), bytes, graph_block::use::board);
      return next_turn(graph_board_->address, graph_board_->bytes, graph_board_->tag);
    }
    if (bytes <= cached_board::bytes && !own_scratch(exec_) && borrow_board())
      return next_turn(board_->words, cached_board::bytes, board_->tag);
    std::uint32_t tag = 0;
    return next_turn(fresh_.emplace(exec_, static_cast<index_t>(bytes)).data(), bytes, tag);
  }

  void clear(void* block, std::size_t bytes) const {
    check(cudaMemsetAsync(block, 0, bytes, stream()), "cudaMemsetAsync");
  }

  void wait() {
    forbid_wait_if(capturing_);
    check(cudaStreamSynchronize(stream()), "cudaStreamSynchronize");
    idle_ = true;
  }

  /// Ends a call that returns nothing computed.
  void finish() {
    if (waits()) wait();
  }

 private:
  /// Takes the tag after `last_tag`, which is 0 for memory that must be cleared first.
  board next_turn(void* words, std::size_t bytes, std::uint32_t& last_tag) const {
    if (last_tag == 0) clear(words, bytes);
    const board next{static_cast<std::uint64_t*>(words), last_tag + 2};
    last_tag = next.tag == UINT32_MAX - 1 ? 0 : next.tag;
    return next;
  }

  bool borrow_board() const {
    return board_.borrow(cached_board::limit, [this](const cached_board& candidate) {
      return (candidate.in_flight && candidate.stream == id_of(stream())) || candidate.is_idle();
    });
  }

  beside_captures relaxed_;
  ramjet::cuda::par_t exec_;
  in_context_of where_;
  bool capturing_;
  mutable bool idle_ = false;
  loan<result_slot> slot_;
  mutable loan<cached_board> board_;
  mutable graph_block* graph_board_ = nullptr;
  mutable std::optional<scratch<char, ramjet::cuda::par_t>> fresh_;
};

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail::gpu
