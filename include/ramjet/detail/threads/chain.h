// One pass over chunks whose output depends on all earlier chunks, as in a scan or a selection. A chunk has three
// steps:
//
//   read   goes through its input, and returns a note: its total, and what it has put aside.
//   link   hands the running total on. Links run one at a time, in order.
//   write  makes its output. It comes after the reads of all earlier chunks, which makes work in place safe.
//
// No thread waits for its turn to link. Of the two that read a chunk and link the one before, whichever finishes last
// links it. A thread whose chunk is not linked yet parks it, reads another, and writes the first later. It waits only
// if it has no buffer or no chunk left, and then nobody waits for it, so a thread without a core starts no convoy.
#pragma once

#include <ramjet/detail/memory/scratch.h>
#include <ramjet/detail/threads/pieces.h>
#include <ramjet/detail/threads/stash.h>

#include <optional>

namespace ramjet::detail::threads {

/// Chunks that stay in the cache from read to write. They depend only on the length and the types, so floating-point
/// sums are the same with any number of threads. A short range has several too, in case its functors are costly.
inline pieces chunks_of(index_t n, std::size_t item_bytes, index_t grain) {
  constexpr std::size_t chunk_bytes = 128 << 10;
  constexpr index_t chunks_of_short_range = 16;
  const index_t longest = detail::max<index_t>(16, static_cast<index_t>(chunk_bytes / item_bytes));
  return {n, detail::max(chunks_of_short_range, (n + longest - 1) / longest), detail::min(grain, longest / 2)};
}

struct chunk {
  index_t number, begin, end;
  index_t buffer;  ///< where its buffer starts, in scratch memory of `buffer_items()`
};

/// Whether a chunk needs a buffer from its read to its write. A thread can park any number of chunks that need none.
enum class buffered : bool { no, yes };

template <class D>
class chain {
 public:
  chain(const policy<D>& exec, const pieces& cut, buffered needs)
      : exec_(exec),
        cut_(cut),
        workers_(threads::workers_for<D>(cut.count)),
        buffer_length_(needs == buffered::yes ? cut.end(0) : 0) {}

  /// How many items of scratch memory hold all the buffers.
  index_t buffer_items() const { return buffer_length_ * (workers_ > 1 ? workers_ * buffers_per_worker : 1); }

  /// Calls `read(chunk)`, `link(note)` and `write(chunk, note)` for each chunk. If a chunk is claimed when all earlier
  /// ones are linked, `at_once(chunk)` takes the place of all three, unless it is `nullptr`.
  template <class Read, class Link, class Write, class AtOnce = std::nullptr_t>
  void run(Read read, Link link, Write write, AtOnce at_once = nullptr) const {
    if (cut_.count == 0) return;
    using entry = record<decltype(read(chunk{}))>;
    const scratch<entry, D> memory(exec_, cut_.count + 1);
    stash<entry> all(memory.data());
    while (all.size() <= cut_.count) all.push_default();
    entry* const records = all.begin();
    records[0].state.store(has_turn, std::memory_order_relaxed);

    const auto turn_has_come = [=](index_t i) {
      return (records[i].state.load(std::memory_order_acquire) & has_turn) != 0;
    };
    // Sets one of the two flags of chunk `i`. The thread that sets the second links it, and passes the turn on.
    const auto arrive = [&](index_t i, unsigned flag) {
      for (; records[i].state.fetch_add(flag, std::memory_order_acq_rel) != 0; ++i, flag = has_turn)
        link(*records[i].note);
    };

    const auto work = [&](index_t worker, task_source& source) {
      index_t parked = 0, oldest = 0, newest = 0, buffer = 0;  // the parked chunks are a linked list
      for (bool more = true; more || parked > 0;) {
        if (parked > 0 && turn_has_come(oldest + 1)) {
          if (!more) source.start_clock();  // the last claim stopped it
          entry& ready = records[oldest];
          write(chunk_at(oldest, ready.buffer), *ready.note);
          ready.note.reset();
          oldest = ready.next_parked;
          --parked;
        } else if (!more || (buffer_length_ > 0 && parked == buffers_per_worker)) {
          if (!source.wait_until([&] { return turn_has_come(oldest + 1); })) return;
        } else if (const index_t i = source.claim(); i == no_task) {
          more = false;
        } else {
          if constexpr (!std::is_null_pointer_v<AtOnce>) {
            if (turn_has_come(i)) {
              at_once(chunk_at(i, 0));
              arrive(i + 1, has_turn);
              continue;
            }
          }
          buffer = parked == 0 ? 0 : (buffer + 1) % buffers_per_worker;
          records[i].buffer = worker * buffers_per_worker + buffer;
          records[i].note.emplace(read(chunk_at(i, records[i].buffer)));
          (parked++ == 0 ? oldest : records[newest].next_parked) = i;
          newest = i;
          arrive(i, is_read);
        }
      }
    };
    constexpr double team_effort = std::is_null_pointer_v<AtOnce> ? 1 : 1.5;  // alone, every chunk is done at once
    threads::share<D>({cut_.n, cut_.count, claim_order::rising, team_effort}, work);
  }

 private:
  static constexpr index_t buffers_per_worker = 2;
  static constexpr unsigned is_read = 1, has_turn = 2;  // `has_turn`: all earlier chunks are linked

  template <class Note>
  struct alignas(detail::max<std::size_t>(64, alignof(Note))) record {
    std::atomic<unsigned> state = 0;
    index_t buffer = 0, next_parked = 0;  // only for the thread that read the chunk
    std::optional<Note> note;
  };

  chunk chunk_at(index_t i, index_t buffer) const { return {i, cut_.begin(i), cut_.end(i), buffer * buffer_length_}; }

  const policy<D>& exec_;
  pieces cut_;
  index_t workers_, buffer_length_;
};

}  // namespace ramjet::detail::threads
