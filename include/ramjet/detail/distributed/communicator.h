// What the communicators share, and what each asks of its engine.
//
// An engine has `rank()`, `size()`, a constant `takes_host_data` and these collective calls. None allocates, and each
// returns when this rank's data has arrived. The first three move host memory, the last the policy's.
//
//   all_gather(exec, mine, all, bytes)       `bytes` from each rank to every rank
//   all_to_all(exec, out, in, bytes)         another `bytes` from each rank to each
//   all_reduce(exec, words, count, how)      in place
//   exchange(team, route, from, to, bytes)   the parts of `route`, in items of `bytes`, but for this rank's own
//
// `prepare(exec)` comes before `exchange`. It is local, and may allocate.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/system/system_error.h>

#include <string>
#include <vector>

namespace ramjet::detail {
namespace net {

enum class combined { sum, maximum };

struct part {
  index_t begin = 0, count = 0;
};

/// For each rank, the items that go to it and the place of those that come from it.
struct route {
  std::vector<part> out, in;

  /// Puts the incoming parts one after the other.
  void pack() {
    for (index_t end = 0; part & each : in) {
      each.begin = end;
      end += each.count;
    }
  }
};

/// Host memory that a communicator keeps, so that ranks can always tell each other of a failure.
struct mailbox {
  struct alignas(1024) page {
    unsigned char bytes[1024];
  };

  std::vector<page> pages;
  std::size_t agreed_bytes = 0;  // the size that every rank is known to have allocated
};

[[noreturn]] inline void fail_engine(int rank, const char* call, int code, const error_category& category) {
  detail::raise(
      system_error(code, category, detail::describe("rank " + std::to_string(rank) + ": " + call + " failed")));
}

struct access {
  template <class Communicator>
  static auto& state(const Communicator& comm) {
    return comm.state_;
  }
};

}  // namespace net

namespace exposed {

template <class Engine>
class communicator {
 public:
  /// This process's number, from 0.
  int rank() const { return state_.engine.rank(); }
  /// The number of ranks.
  int size() const { return state_.engine.size(); }
  /// The bytes that this rank has given the engine to send, in all calls so far.
  std::int64_t bytes_sent() const { return state_.bytes_sent; }

 protected:
  template <class... Arguments>
  explicit communicator(Arguments... arguments) : state_{Engine(arguments...), {}, 0} {}

 private:
  friend struct net::access;

  mutable struct {
    Engine engine;
    net::mailbox mail;
    std::int64_t bytes_sent;
  } state_;
};

}  // namespace exposed
}  // namespace ramjet::detail
