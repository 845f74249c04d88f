// Hands out the tasks of one job. No task belongs to a thread before that thread claims it, so a thread that has no
// core holds up only the task that it has begun.
#pragma once

#include <ramjet/detail/threads/fork_cost.h>

#include <atomic>
#include <thread>

namespace ramjet::detail::threads {

inline constexpr index_t no_task = -1;

enum class claim_order {
  any,    ///< A worker starts on a block of its own, the same in each call, and then steals from the others' blocks.
  rising  ///< A task is claimed only after all earlier ones.
};

/// The tasks [first, last) of a team, in lanes: blocks that each have a counter.
class task_pool {
 public:
  task_pool(index_t first, index_t last, index_t workers, claim_order order)
      : lane_count_(order == claim_order::rising ? 1 : detail::min(workers, most_lanes)) {
    for (index_t i = 0; i < lane_count_; ++i) {
      lanes_[i].next = first + (last - first) * i / lane_count_;
      lanes_[i].end = first + (last - first) * (i + 1) / lane_count_;
    }
  }

  index_t lanes() const { return lane_count_; }

  /// The next task of lane `i`, or `no_task`.
  index_t claim(index_t i) {
    lane& from = lanes_[i % lane_count_];
    const std::atomic_ref<index_t> next(from.next);
    if (next.load(std::memory_order_relaxed) >= from.end) return no_task;
    const index_t task = next.fetch_add(1, std::memory_order_relaxed);
    return task < from.end ? task : no_task;
  }

  /// After an exception: no more tasks are begun, and no worker goes on waiting.
  void abandon() { abandoned_.store(true, std::memory_order_relaxed); }
  bool abandoned() const { return abandoned_.load(std::memory_order_relaxed); }

 private:
  static constexpr index_t most_lanes = 64;
  struct alignas(64) lane {
    index_t next, end;
  };

  index_t lane_count_;
  std::atomic<bool> abandoned_ = false;
  lane lanes_[most_lanes];
};

/// One worker's source of tasks, which also times its work.
class task_source {
 public:
  /// For a worker of a team.
  task_source(task_pool& pool, index_t worker) : pool_(&pool), next_(worker), end_(worker + pool.lanes()) {}

  /// For the calling thread alone, which gets all the tasks in order.
  explicit task_source(index_t tasks) : end_(tasks) {}

  /// The same, but only until it has spent `patience` and the rest look like taking that long again.
  task_source(index_t tasks, nanos patience) : end_(tasks), next_look_(1), patience_(patience) {}

  /// The next task, or `no_task`, after which the worker must not ask again.
  index_t claim() { return pool_ ? claim_from_pool() : claim_alone(); }

  /// Waits until `ready()`, off the clock. False if the job was abandoned. The worker must hold nothing that another
  /// waits for, since it may give its core away.
  template <class Ready>
  bool wait_until(Ready ready) {
    stop_clock();
    const nanos start = threads::now();
    while (!ready()) {
      if (pool_->abandoned()) return false;
      // A yield would leave the core to another program for a whole time slice; a sleeper gets it back on waking.
      if (threads::now() - start > longest_spin) std::this_thread::sleep_for(std::chrono::nanoseconds(nap));
    }
    start_clock();
    return true;
  }

  /// The time spent on tasks.
  nanos stop_clock() {
    if (since_ != stopped) worked_ += threads::now() - since_;
    since_ = stopped;
    return worked_;
  }
  void start_clock() {
    if (since_ == stopped) since_ = threads::now();
  }

  /// The first of the tasks that the thread that works alone leaves to a team, or `no_task`.
  index_t left_off_at() const { return left_off_at_; }

 private:
  static constexpr nanos stopped = -1, longest_spin = 100'000, nap = 50'000;

  index_t claim_from_pool() {
    for (; next_ < end_ && !pool_->abandoned(); ++next_) {
      if (const index_t task = pool_->claim(next_); task != no_task) {
        start_clock();
        return task;
      }
      stop_clock();  // looking for work is not work
    }
    return no_task;
  }

  index_t claim_alone() {
    if (next_ == end_) return no_task;
    if (next_ == next_look_) {  // the clock is read after 1, 4, 16... tasks, and then after each quarter
      const nanos spent = threads::now() - since_;
      if (spent > patience_ && spent / next_ * (end_ - next_) > patience_) {
        left_off_at_ = next_;
        return no_task;
      }
      next_look_ += detail::clamp<index_t>(end_ / 4, 1, 3 * next_);
    }
    return next_++;
  }

  task_pool* pool_ = nullptr;
  index_t next_ = 0, end_;  // lanes in a team, tasks alone
  index_t next_look_ = no_task, left_off_at_ = no_task;
  nanos patience_ = 0, since_ = stopped, worked_ = 0;
};

}  // namespace ramjet::detail::threads
