// All that the parallel host backend needs from OpenMP or oneTBB, and the two ways in which it shares out work.
#pragma once

#include <ramjet/detail/base/systems.h>
#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/memory/scratch.h>
#include <ramjet/distance.h>

#include <atomic>

namespace ramjet::detail::threads {

/// Specialised for each system, with:
///   count()        how many threads there are
///   run(tasks, f)  calls f(0) to f(tasks - 1), perhaps at once, and rethrows an exception of theirs
///   relax()        lets another thread run
template <class Tag>
struct team {
  static_assert(always_false<Tag>,
                "ramjet: include <ramjet/system/omp/execution_policy.h> or <ramjet/system/tbb/execution_policy.h>");
};

template <class D>
using team_of = team<typename D::tag_type>;

/// Cuts `n` items into even pieces.
struct pieces {
  index_t n, count;

  /// At most `most` pieces, of no fewer than `grain` items each.
  pieces(index_t items, index_t most, index_t grain)
      : n(items), count(detail::clamp<index_t>(items / grain, items > 0, most)) {}

  index_t begin(index_t piece) const { return n / count * piece + detail::min(piece, n % count); }
  index_t end(index_t piece) const { return begin(piece + 1); }
};

/// Calls `f(piece, begin, end)` for each piece.
template <class D, class F>
void for_each_piece(const policy<D>& /*exec*/, const pieces& cut, F f) {
  if (cut.count == 1) return f(index_t{0}, index_t{0}, cut.n);
  if (cut.count > 1) team_of<D>::run(cut.count, [&](index_t piece) { f(piece, cut.begin(piece), cut.end(piece)); });
}

/// A growing list of objects in memory that belongs to someone else.
template <class T>
class stash {
 public:
  explicit stash(T* memory) : begin_(memory), end_(memory) {}
  stash(const stash&) = delete;
  ~stash() {
    while (end_ != begin_) (--end_)->~T();
  }

  template <class Item>
  void push(Item&& item) {
    ::new (static_cast<void*>(end_)) T(detail::convert<T>(static_cast<Item&&>(item)));
    ++end_;
  }

  /// Needs room for one more even if `wanted` is false: a plain item is always stored, which saves a branch.
  template <class Item>
  void push_if(bool wanted, Item& item) {
    if constexpr (copied_as_bytes<T> && sizeof(T) <= 32) {
      ::new (static_cast<void*>(end_)) T(detail::convert<T>(item));
      end_ += wanted;
    } else if (wanted) {
      push(item);
    }
  }

  T* begin() const { return begin_; }
  T* end() const { return end_; }
  index_t size() const { return end_ - begin_; }

 private:
  T* begin_;
  T* end_;
};

/// One pass over the input for scans and selections. Threads take chunks in order, work on each in a buffer that stays
/// in the cache, and pass a running total from chunk to chunk. A chunk's turn comes only after all earlier chunks have
/// been read, which is what makes work in place safe.
template <class D>
class chain {
 public:
  chain(index_t n, std::size_t item_bytes)
      : n_(n),
        chunk_(detail::min(n, detail::max<index_t>(16, static_cast<index_t>(buffer_bytes / item_bytes)))),
        chunks_(n > 0 ? detail::ceil_div(n, chunk_) : 0),
        workers_(detail::min<index_t>(team_of<D>::count(), chunks_)) {}

  /// The items of scratch memory that give every worker a buffer, and where in them a worker's starts.
  index_t buffer_items() const { return workers_ * chunk_; }
  index_t buffer_of(index_t worker) const { return worker * chunk_; }

  /// Calls `f(worker, begin, end)` for each chunk; `f` calls `in_turn` once.
  template <class F>
  void run(F f) {
    const auto work = [&](index_t worker) {
      stop_on_exit guard{failed_};
      for (index_t chunk = next_++; chunk < chunks_ && !failed_; chunk = next_++) {
        f(worker, chunk * chunk_, detail::min(n_, (chunk + 1) * chunk_));
      }
      guard.armed = false;
    };
    if (workers_ == 1) work(0);
    if (workers_ > 1) team_of<D>::run(workers_, work);
  }

  /// Runs `step` after the steps of all earlier chunks. False if another thread has thrown.
  template <class Step>
  bool in_turn(index_t begin, Step step) {
    for (int spins = 0; turn_.load(std::memory_order_acquire) != begin; ++spins) {
      if (spins < patience) continue;
      if (failed_) return false;
      team_of<D>::relax();
      spins = 0;
    }
    step();
    turn_.store(begin + chunk_, std::memory_order_release);
    return true;
  }

 private:
  static constexpr std::size_t buffer_bytes = 128 << 10;
  static constexpr int patience = 4096;

  struct stop_on_exit {
    std::atomic<bool>& failed;
    bool armed = true;
    ~stop_on_exit() {
      if (armed) failed = true;
    }
  };

  index_t n_, chunk_, chunks_, workers_;
  std::atomic<bool> failed_ = false;
  alignas(64) std::atomic<index_t> next_ = 0;
  alignas(64) std::atomic<index_t> turn_ = 0;
};

}  // namespace ramjet::detail::threads
