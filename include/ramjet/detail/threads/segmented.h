// The merge path of segment ends and items is cut into even stretches, which balances the work however long the
// segments are. A stretch may start and stop within a segment.
#pragma once

#include <ramjet/detail/serial/segmented.h>
#include <ramjet/detail/threads/reduce.h>
#include <ramjet/detail/threads/scan.h>
#include <ramjet/detail/threads/sort.h>
#include <ramjet/system/cpp/execution_policy.h>

namespace ramjet::detail::threads {

/// The stretches depend only on the offsets, so floating-point sums are the same with any number of threads.
template <class Offsets>
struct stretches : segment_path<Offsets> {
  pieces cut;

  stretches(const Offsets& all, index_t count, index_t grain = 1024)
      : segment_path<Offsets>(all, count), cut(this->steps, most_partial_results, grain) {}

  path_part operator[](index_t piece) const {
    const auto search = [](index_t low, index_t high, auto holds) { return detail::bisect(low, high, holds); };
    return {this->after(cut.begin(piece), search), this->after(cut.end(piece), search)};
  }

  /// Calls `f(piece, stretch)` for each.
  template <class D, class F>
  void for_each(const policy<D>& exec, F f) const {
    threads::for_each_piece(exec, cut,
                            [&](index_t piece, index_t /*begin*/, index_t /*end*/) { f(piece, (*this)[piece]); });
  }

  /// Calls `f(segment, begin, end)` for each segment that has items in `part`, with the bounds of those items.
  template <class F>
  void for_each_portion(const path_part& part, F f) const {
    index_t begin = part.begin.item;
    for (index_t segment = part.begin.segment; begin < part.end.item; ++segment) {
      const index_t end = detail::min(this->offset(segment + 1), part.end.item);
      if (begin < end) f(segment, begin, end);
      begin = end;
    }
  }
};

/// The carry into each stretch: the total of the items of its first segment that lie in earlier stretches, if any do.
template <class T, class D>
class carries {
 public:
  template <class Offsets, class Input, class Op>
  carries(const policy<D>& exec, const stretches<Offsets>& parts, const Input& in, Op op)
      : memory_(exec, parts.cut.count), totals_(memory_.data()) {
    for (index_t piece = 0; piece < parts.cut.count; ++piece) totals_.push_default();
    parts.for_each(exec, [&](index_t piece, const path_part& part) {
      const index_t begin = detail::max(parts.offset(part.end.segment), part.begin.item);
      if (begin == part.end.item) return;
      (*this)[piece + 1].emplace(serial::reduce(exec, ramjet::next(in, begin + 1), ramjet::next(in, part.end.item),
                                                detail::convert<T>(detail::deref(in, begin)), op));
    });
    for (index_t piece = 1; piece + 1 < parts.cut.count; ++piece) {
      std::optional<T>&before = (*this)[piece], &after = (*this)[piece + 1];
      if (const path_part part = parts[piece]; before && part.begin.segment == part.end.segment)
        after.emplace(detail::convert<T>(op(*before, *after)));
    }
  }

  std::optional<T>& operator[](index_t piece) const { return totals_.begin()[piece]; }

 private:
  scratch<std::optional<T>, D> memory_;
  stash<std::optional<T>> totals_;
};

template <class D, class Offsets, class F>
void for_each_in_segments(const policy<D>& exec, Offsets offsets, index_t segments, F f) {
  const stretches<Offsets> parts(offsets, segments, 1);  // one item may be a long job
  parts.for_each(exec, [&](index_t /*piece*/, const path_part& part) {
    F own = f;
    parts.for_each_portion(part, [&](index_t segment, index_t begin, index_t end) {
      const index_t first = parts.offset(segment);
      for (index_t i = begin; i < end; ++i) own(index_t{segment}, i - first);
    });
  });
}

template <class D, class Counts, class Values, class Output>
index_t expand(const policy<D>& exec, Counts counts, index_t n, Values values, Output out) {
  const scratch<index_t, D> memory(exec, n + 1);
  index_t* const offsets = memory.data();
  offsets[0] = 0;
  threads::scan(exec, inclusive{}, counts, ramjet::next(counts, n), offsets + 1, index_t{0}, add_lengths{});
  const index_t total = detail::checked_total(offsets[n]);
  const stretches<index_t*> parts(offsets, n);
  parts.for_each(exec, [&](index_t /*piece*/, const path_part& part) {
    parts.for_each_portion(part, [&](index_t segment, index_t begin, index_t end) {
      auto&& value = detail::deref(values, segment);
      for (index_t i = begin; i < end; ++i) detail::assign(detail::deref(out, i), value);
    });
  });
  return total;
}

template <class D, class Input, class Offsets, class Output, class T, class Op>
void segmented_reduce(const policy<D>& exec, Input in, Offsets offsets, index_t segments, Output out, T init, Op op) {
  const stretches<Offsets> parts(offsets, segments);
  const carries<T, D> carry(exec, parts, in, op);
  parts.for_each(exec, [&](index_t piece, const path_part& part) {
    Op add = op;
    T own_init = init;
    index_t begin = part.begin.item;
    for (index_t s = part.begin.segment; s < part.end.segment; ++s) {
      const index_t end = parts.offset(s + 1);
      const T start =
          s == part.begin.segment && carry[piece] ? detail::convert<T>(add(own_init, *carry[piece])) : own_init;
      detail::assign(detail::deref(out, s),
                     serial::reduce(exec, ramjet::next(in, begin), ramjet::next(in, end), start, add));
      begin = end;
    }
  });
}

template <class D, class Kind, class Input, class Offsets, class Output, class Init, class Op>
void segmented_scan(const policy<D>& exec, Kind kind, Input in, Offsets offsets, index_t segments, Output out,
                    Init init, Op op) {
  using T = accumulator_t<Init, Input>;
  const stretches<Offsets> parts(offsets, segments);
  const carries<T, D> carry(exec, parts, in, op);
  parts.for_each(exec, [&](index_t piece, const path_part& part) {
    Op add = op;
    parts.for_each_portion(part, [&](index_t segment, index_t begin, index_t end) {
      const auto scan_from = [&](const auto& start) {
        serial::scan(exec, kind, ramjet::next(in, begin), ramjet::next(in, end), ramjet::next(out, begin), start, add);
      };
      if (segment > part.begin.segment || !carry[piece]) {
        scan_from(init);
      } else if constexpr (has_init<Init>) {
        T start = detail::init_value<T>(init);
        scan_from(detail::convert<T>(add(start, *carry[piece])));
      } else {
        scan_from(*carry[piece]);
      }
    });
  });
}

/// A short segment goes to `alone(policy, segment)`, on the thread that has the stretch in which it ends. The long ones
/// go to `together(segment)` afterwards, one at a time, which may use all threads.
template <class D, class Offsets, class Alone, class Together>
void for_each_segment(const policy<D>& exec, const Offsets& offsets, index_t segments, Alone alone, Together together) {
  const stretches<Offsets> parts(offsets, segments, 256);
  // At least a stretch, so a long segment is always the first of the stretch in which it ends.
  const index_t longest_alone =
      detail::max(parts.steps / (4 * team_of<D>::count()), detail::max(parts.cut.end(0), 4 * merge_grain));
  const auto is_long = [&](index_t s) { return parts.offset(s + 1) - parts.offset(s) > longest_alone; };
  parts.for_each(exec, [&](index_t /*piece*/, const path_part& part) {
    const cpp::tag heap;  // the policy's allocator may not be safe to share among threads
    for (index_t s = part.begin.segment; s < part.end.segment; ++s) {
      if (!is_long(s)) alone(heap, s);
    }
  });
  for (index_t piece = 0; piece < parts.cut.count; ++piece) {
    const path_part part = parts[piece];
    if (const index_t s = part.begin.segment; s < part.end.segment && is_long(s)) together(s);
  }
}

template <class D, class Keys, class Offsets, class Values, class Compare>
void segmented_sort(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments, Values values, Compare less) {
  const auto start = [&](const auto& range, index_t s) { return serial::start_of(range, offsets, s); };
  threads::for_each_segment(
      exec, offsets, segments,
      [&](const cpp::tag& heap, index_t s) {
        serial::sort(heap, start(keys, s), start(keys, s + 1), start(values, s), less);
      },
      [&](index_t s) { threads::sort(exec, start(keys, s), start(keys, s + 1), start(values, s), less); });
}

}  // namespace ramjet::detail::threads
