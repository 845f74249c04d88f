// The distributed algorithms over NCCL.
#pragma once

#include <nccl.h>
#include <ramjet/detail/memory/allocate.h>
#include <ramjet/distributed/algorithms.h>

#include <memory>
#include <thread>

#ifndef RAMJET_DETAIL_HAS_CUDA
#error "ramjet: <ramjet/distributed/nccl.h> needs the CUDA device system, or nvcc"
#endif

namespace ramjet {
namespace detail::net {

struct nccl_error_category final : std::error_category {
  const char* name() const noexcept override { return "nccl"; }
  std::string message(int code) const override { return ncclGetErrorString(static_cast<ncclResult_t>(code)); }
};

/// Host values go through pinned memory, which NCCL's kernels read and write directly.
class nccl_engine {
 public:
  static constexpr bool takes_host_data = false;

  explicit nccl_engine(ncclComm_t users) : comm_(users) {
    const named_call named("distributed::nccl_communicator");
    if (!comm_) detail::fail<std::invalid_argument>("the handle is null");
    check(ncclCommUserRank(comm_, &rank_), "ncclCommUserRank");
    check(ncclCommCount(comm_, &size_), "ncclCommCount");
    capacity_ = detail::max(std::size_t{1} << 20, 2 * ranks() * sizeof(part));
    stage_.reset(detail::allocate_or_throw<ramjet::cuda::tag, memory_kind::pinned>(capacity_, 1));
  }

  int rank() const { return rank_; }
  int size() const { return size_; }

  void all_gather(const auto& exec, const void* mine, void* all, std::size_t bytes) const {
    for (std::size_t done = 0, n = 0; done < bytes; done += n) {
      n = detail::min(bytes - done, capacity_ / ranks());
      char* const own = stage() + static_cast<std::size_t>(rank_) * n;
      std::memcpy(own, static_cast<const char*>(mine) + done, n);
      finish(exec, ncclAllGather(own, stage(), n, ncclChar, comm_, get_stream(exec)), "ncclAllGather");
      for (std::size_t rank = 0; rank < ranks(); ++rank)
        std::memcpy(static_cast<char*>(all) + rank * bytes + done, stage() + rank * n, n);
    }
  }

  void all_to_all(const auto& exec, const void* out, void* in, std::size_t bytes) const {
    char* const arrived = stage() + ranks() * bytes;
    std::memcpy(stage(), out, ranks() * bytes);
    in_group(exec, ranks(), [&](std::size_t peer) {
      const ncclResult_t sent = send(exec, stage() + peer * bytes, bytes, peer);
      return failed(sent) ? sent : receive(exec, arrived + peer * bytes, bytes, peer);
    });
    std::memcpy(in, arrived, ranks() * bytes);
  }

  void all_reduce(const auto& exec, std::uint64_t* words, std::size_t count, combined how) const {
    for (std::size_t done = 0, n = 0; done < count; done += n) {
      n = detail::min(count - done, capacity_ / sizeof *words);
      std::memcpy(stage(), words + done, n * sizeof *words);
      finish(exec,
             ncclAllReduce(stage(), stage(), n, ncclUint64, how == combined::sum ? ncclSum : ncclMax, comm_,
                           get_stream(exec)),
             "ncclAllReduce");
      std::memcpy(words + done, stage(), n * sizeof *words);
    }
  }

  /// NCCL never sees the policy's memory: a peer may read a buffer directly, and cannot reach a pool's.
  void prepare(const auto& exec) {
    if (slots_) return;
    const gpu::in_context_of where(get_stream(exec));
    slots_.reset(detail::allocate_or_throw<ramjet::cuda::tag>(2 * static_cast<std::size_t>(lanes() * piece), 1));
  }

  /// In step s, each rank sends to the one s places after it. Each lane takes a step, a piece at a time.
  template <class Team>
  void exchange(Team& team, const route& way, const char* from, char* to, index_t item_bytes) const {
    for (int first = 1; first < size_; first += lanes()) {
      const int count = detail::min(lanes(), size_ - first);
      for (index_t done = 0;; done += piece) {
        const auto piece_of = [&](const std::vector<part>& parts, int peer, int slot) {
          const part items = parts[static_cast<std::size_t>(peer)];
          return message{items.begin * item_bytes + done,
                         detail::clamp<index_t>(items.count * item_bytes - done, 0, piece),
                         static_cast<char*>(slots_.get()) + slot * piece, static_cast<std::size_t>(peer)};
        };
        message out[most_lanes] = {}, in[most_lanes] = {};
        bool any = false;
        for (int lane = 0; lane < count; ++lane) {
          out[lane] = piece_of(way.out, (rank_ + first + lane) % size_, 2 * lane);
          in[lane] = piece_of(way.in, (rank_ + size_ - first - lane) % size_, 2 * lane + 1);
          any |= out[lane].bytes > 0 || in[lane].bytes > 0;
        }
        if (!any) break;
        move_pieces(team, out, in, from, to);
      }
    }
  }

 private:
  static constexpr int most_lanes = 8;
  static constexpr index_t piece = index_t{8} << 20;  // bytes

  template <memory_kind Kind>
  struct free_block {
    void operator()(void* block) const { detail::free_bytes<ramjet::cuda::tag, Kind>(block); }
  };

  /// The `bytes` at `offset` in the policy's memory, on their way through `slot`.
  struct message {
    index_t offset, bytes;
    char* slot;
    std::size_t peer;
  };

  int lanes() const { return detail::clamp(size_ - 1, 1, most_lanes); }

  template <class Team>
  void move_pieces(Team& team, const message (&out)[most_lanes], const message (&in)[most_lanes], const char* from,
                   char* to) const {
    team.attempt([&] {
      for (const message& each : out) {
        if (each.bytes > 0) team.start_copy(from + each.offset, each.bytes, each.slot);
      }
    });
    in_group(team.exec, most_lanes, [&](std::size_t lane) {
      const message &a = out[lane], &b = in[lane];
      const ncclResult_t sent = send(team.exec, a.slot, static_cast<std::size_t>(a.bytes), a.peer);
      return failed(sent) ? sent : receive(team.exec, b.slot, static_cast<std::size_t>(b.bytes), b.peer);
    });
    team.attempt([&] {
      for (const message& each : in) {
        if (each.bytes > 0) team.start_copy(each.slot, each.bytes, to + each.offset);
      }
    });
  }

  std::size_t ranks() const { return static_cast<std::size_t>(size_); }
  char* stage() const { return static_cast<char*>(stage_.get()); }

  ncclResult_t send(const auto& exec, const char* from, std::size_t bytes, std::size_t peer) const {
    return bytes == 0 ? ncclSuccess : ncclSend(from, bytes, ncclChar, static_cast<int>(peer), comm_, get_stream(exec));
  }
  ncclResult_t receive(const auto& exec, char* to, std::size_t bytes, std::size_t peer) const {
    return bytes == 0 ? ncclSuccess : ncclRecv(to, bytes, ncclChar, static_cast<int>(peer), comm_, get_stream(exec));
  }

  /// A group must be ended even after an error.
  template <class Talk>
  void in_group(const auto& exec, std::size_t turns, Talk talk) const {
    check(ncclGroupStart(), "ncclGroupStart");
    ncclResult_t status = ncclSuccess;
    for (std::size_t turn = 0; turn < turns && !failed(status); ++turn) status = talk(turn);
    const ncclResult_t ended = ncclGroupEnd();
    finish(exec, failed(status) ? status : ended, "ncclSend or ncclRecv");
  }

  /// Waits by polling, since a stream never ends its work once a peer is lost. A handle that does not block is
  /// `ncclInProgress` until the work is on the stream.
  void finish(const auto& exec, ncclResult_t status, const char* call) const {
    const gpu::beside_captures relaxed;
    while (!failed(status)) {
      if (status == ncclSuccess) {
        const cudaError_t stream = cudaStreamQuery(get_stream(exec));
        if (stream != cudaErrorNotReady) return gpu::check(stream, call);
      }
      std::this_thread::yield();
      check(ncclCommGetAsyncError(comm_, &status), "ncclCommGetAsyncError");
#ifdef NCCL_REVOKE_DEFAULT
      if (failed(status)) ncclCommRevoke(comm_, NCCL_REVOKE_DEFAULT);  // or freeing memory would wait for ever
#endif
    }
    check(status, call);
  }

  static bool failed(ncclResult_t status) { return status != ncclSuccess && status != ncclInProgress; }

  void check(ncclResult_t status, const char* call) const {
    if (!failed(status)) return;
    static const auto* const category = new nccl_error_category;
    net::fail_engine(rank_, call, status, *category);
  }

  ncclComm_t comm_;
  int rank_ = 0, size_ = 0;
  std::size_t capacity_ = 0;
  std::unique_ptr<void, free_block<memory_kind::pinned>> stage_;
  std::unique_ptr<void, free_block<memory_kind::native>> slots_;  // for each lane, a piece to send and one received
};

}  // namespace detail::net

namespace distributed {

/// The ranks of an NCCL communicator, for CUDA policies. Its traffic is in order on the policy's stream.
class nccl_communicator : public detail::communicator<detail::net::nccl_engine> {
 public:
  /// `handle` stays yours, and must outlive every call. Its device must be current in each.
  explicit nccl_communicator(ncclComm_t handle) : communicator(handle) {}
};

}  // namespace distributed
}  // namespace ramjet
