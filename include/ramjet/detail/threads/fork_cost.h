// What it costs, at present, to start a team of threads and wait for its end.
#pragma once

#include <ramjet/detail/config.h>

#include <chrono>
#include <cstdint>

namespace ramjet::detail::threads {

using nanos = std::int64_t;

inline nanos now() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

/// The times of one fork and join.
struct fork_times {
  nanos wall;     ///< from the fork to the join
  nanos work;     ///< what one thread would have taken for the tasks
  nanos longest;  ///< spent on tasks by the busiest thread
};

/// A fork and join takes microseconds on idle cores, but whole time slices if a thread of the team has no core. So
/// after three or more forks that took longer than their work would have alone, jobs that are shorter than those forks
/// stay on the calling thread for a while (back-off). That while is a multiple of the time lost, which bounds what
/// retries cost.
class fork_cost {
 public:
  /// What a fork of so many workers has to save.
  nanos price(index_t workers) const {
    return detail::max(idle_price + idle_price_per_worker * workers, detail::min(raised_price_, back_off_));
  }

  /// The back-off runs down only during calls.
  void note_time_in_call(nanos time) {
    back_off_ = detail::max<nanos>(0, back_off_ - time);
    if (back_off_ == 0) raised_price_ = 0;
  }

  void note_fork(const fork_times& times) {
    note_time_in_call(times.wall);
    const nanos loss = times.wall - detail::max(times.work, times.longest);
    if (loss <= 0) {
      // A long job gains even on busy cores, so only a fork with little overhead makes up for losses.
      if (2 * (times.wall - times.longest) < shortest_loser_) lost_ += loss;
      if (lost_ <= 0) lost_ = losses_ = 0;
      return;
    }
    lost_ += loss;
    shortest_loser_ = losses_ == 0 ? times.wall : detail::min(shortest_loser_, times.wall);
    if (++losses_ < losses_to_back_off || lost_ < loss_to_back_off) return;
    raised_price_ = detail::clamp(shortest_loser_, raised_price_, highest_price);
    back_off_ = detail::min(back_off_ + back_off_factor * lost_, longest_back_off);
    lost_ = losses_ = 0;
  }

 private:
  static constexpr nanos idle_price = 3'000, idle_price_per_worker = 400;
  static constexpr int losses_to_back_off = 3;
  static constexpr nanos loss_to_back_off = 200'000;  // more than it takes to wake threads that sleep
  static constexpr nanos back_off_factor = 64, highest_price = 50'000'000, longest_back_off = 2'000'000'000;

  nanos raised_price_ = 0, back_off_ = 0;
  nanos lost_ = 0, shortest_loser_ = 0;  // of the last `losses_` forks that lost time
  int losses_ = 0;
};

}  // namespace ramjet::detail::threads
