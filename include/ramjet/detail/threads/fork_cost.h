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
  nanos work;     ///< spent on tasks, by all threads together
  nanos longest;  ///< spent on tasks by the busiest thread
};

/// A fork and join takes microseconds on idle cores, but whole time slices if a thread of the team has no core. So
/// after three forks that took longer than their work would have alone, the price of a fork is raised for a while
/// (back-off). That while is a multiple of the time that they lost, which bounds the share of time that retries can
/// lose.
class fork_cost {
 public:
  static constexpr nanos least_price = 4'000;

  /// A fork has to save more than this.
  nanos price() const { return raised_for_ > 0 ? raised_price_ : least_price; }

  void note_work_alone(nanos time) { raised_for_ = detail::max<nanos>(0, raised_for_ - time); }

  void note_fork(const fork_times& times) {
    note_work_alone(times.wall);
    const nanos loss = times.wall - times.work, overhead = times.wall - times.longest;
    if (loss <= 0) {
      // A long job gains even on busy cores, so only a quick fork shows that the losses were chance.
      if (2 * overhead < least_overhead_) lost_ += loss;
      if (lost_ <= 0) forget_losses();
      return;
    }
    lost_ += loss;
    least_overhead_ = losses_ == 0 ? overhead : detail::min(least_overhead_, overhead);
    if (++losses_ < losses_to_back_off) return;
    raised_price_ = detail::clamp(least_overhead_, price(), highest_price);
    raised_for_ = detail::min(raised_for_ + back_off_factor * lost_, longest_back_off);
    forget_losses();
  }

 private:
  static constexpr int losses_to_back_off = 3;
  static constexpr nanos back_off_factor = 64, highest_price = 50'000'000, longest_back_off = 2'000'000'000;

  void forget_losses() { lost_ = least_overhead_ = losses_ = 0; }

  nanos raised_price_ = least_price;
  nanos raised_for_ = 0;  // counts down only during calls
  nanos lost_ = 0, least_overhead_ = 0;
  int losses_ = 0;
};

}  // namespace ramjet::detail::threads
