// What merges, the merge sort and the set operations share: the size of a tile, and a thread's walk through its run of
// the merge of two stretches in shared memory.
#pragma once

#include <ramjet/backend/cuda/stretch.h>
#include <ramjet/core/merge_path.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The lengths that a thread's run may have: odd, against bank conflicts, and few, since each costs a walk a test.
RAMJET_HOST_DEVICE constexpr bool is_run_length(int items) {
  return items % (items < 8 ? 2 : 4) == (items < 8 ? 1 : 3);
}

/// How a tile is shared out: each of `threads` has a `run` of consecutive items.
struct merge_shape {
  static constexpr int budget = 44 << 10;
  int item_bytes, threads, run;

  /// The largest tile.
  RAMJET_HOST_DEVICE constexpr explicit merge_shape(std::size_t bytes)
      : item_bytes(static_cast<int>(bytes)),
        threads(detail::least(budget / item_bytes - 1, block_size)),
        run(detail::clamped(budget / item_bytes / block_size, 1, 31)) {
    while (!is_run_length(run)) --run;
  }

  /// With runs no longer than one block needs for `n` items.
  merge_shape holding(index_t n) const {
    merge_shape shorter = *this;
    shorter.run = static_cast<int>(detail::least<index_t>(detail::ceil_div<index_t>(n, threads), run));
    while (!is_run_length(shorter.run)) ++shorter.run;
    return shorter;
  }
  /// With tiles small enough for `n` items to keep a large card busy.
  merge_shape spread_over(index_t n) const { return holding(detail::greatest<index_t>(n / 256, 5 * threads)); }

  RAMJET_HOST_DEVICE constexpr int capacity() const { return threads * run; }
  /// The items of a block that merges. It needs a spare thread, and sparing eight keeps tiles aligned.
  RAMJET_HOST_DEVICE constexpr int tile() const { return (threads - 8) * run; }
  /// A walk reads, and never uses, up to a run of items after the last.
  std::size_t bytes() const { return static_cast<std::size_t>((capacity() + run) * item_bytes + 4 * stretch_gap); }
};

/// An item of one of two ranges whose types differ. Unless `WritesSecond`, the output need not take a `TB`.
template <class TA, class TB, bool WritesSecond>
struct either {
  using writes_itself = void;

  union {
    cell<TA> a;
    cell<TB> b;
  };
  bool second;

  __device__ either() {}
  __device__ ~either() {}

  template <class Output>
  __device__ void write(const Output& out, index_t i) {
    if constexpr (WritesSecond) {
      if (second) return gpu::put<false>(out, i, b);
    }
    gpu::put<false>(out, i, a);
  }
};

/// No less than the size of an `either`, from its types' sizes alone.
constexpr std::size_t either_bytes(std::size_t a, std::size_t b) {
  const std::size_t alignment = detail::greatest(a & -a, b & -b);
  return detail::round_up(detail::greatest(a, b), alignment) + alignment;
}

/// A thread's run of a merge, in registers.
template <class TA, class TB = TA, bool WritesSecond = true>
class merged_run {
 public:
  static_assert(sizeof(TA) <= largest_value && sizeof(TB) <= largest_value,
                "ramjet: CUDA algorithms take value types of up to 1 KiB");
  static constexpr bool alike = std::is_same_v<TA, TB>;
  using item = std::conditional_t<alike, TA, either<TA, TB, WritesSecond>>;
  using items = stretch<item>;
  static constexpr int longest = merge_shape(sizeof(item)).run, size = sizeof(item);

  cell<item> held[longest];
  int run;

  __device__ explicit merged_run(int length) : run(length) {}

  /// An item of the first or the `Second` range as the tile holds it.
  template <bool Second>
  struct wrap {
    template <class Item>
    __device__ cell<item> operator()(Item&& from) const {
      if constexpr (alike) {
        return cell<item>::of(from);
      } else {
        cell<item> made;
        if constexpr (Second) {
          made.value.b = cell<TB>::of(from);
        } else {
          made.value.a = cell<TA>::of(from);
        }
        made.value.second = Second;
        return made;
      }
    }
  };

  /// Calls `visit(step)` for each place in the run, unrolled so that `held` stays in registers.
  template <class Visit>
  __device__ void each_step(Visit visit) const {
#pragma unroll
    for (int step = 0; step < longest; ++step) {
      if (is_run_length(step) && step == run) break;
      visit(step);
    }
  }

  /// Takes the run that comes after `skipped` items of the merge. Steps past its end compare nothing and mean nothing.
  template <class Compare>
  __device__ void merge(const items& a, const items& b, int skipped, Compare& less) {
    const cut<int> start = cut_after(skipped, a, b, less);
    int i = a.begin + start.a * size, j = b.begin + start.b * size;
    cell<item> x = items::at(i), y = items::at(j);
    each_step([&](int step) {
      const bool second = j < b.end && (i >= a.end || less(value_of<true>(y), value_of<false>(x)));
      if constexpr (size > 8) {  // `x` and `y` shrink to the parts that are compared
        const int taken = second ? j : i;
        held[step] = items::at(taken);
        const cell<item> next = items::at(taken + size);
        if (second) {
          y = next;
          j += size;
        } else {
          x = next;
          i += size;
        }
      } else if (second) {
        held[step] = y;
        y = items::at(j += size);
      } else {
        held[step] = x;
        x = items::at(i += size);
      }
    });
  }

  /// As `merge`, but a match is passed in one step. Returns a bit for each step whose item `Rule` keeps.
  template <class Rule, class Compare>
  __device__ unsigned match(const items& a, const items& b, int skipped, Compare& less) {
    const cut<int> sizes{a.count(), b.count()};
    const cut<int> start =
        detail::between_matches(side<false>{a}, side<true>{b}, sizes, cut_after(skipped, a, b, less), less);
    int i = a.begin + start.a * size, j = b.begin + start.b * size;
    const int stop = a.begin + b.begin + detail::least(skipped + run, sizes.a + sizes.b) * size;
    unsigned kept = 0;
    int done = 0;
#pragma unroll
    for (; done < longest; ++done) {
      if ((i + j >= stop) | (i >= a.end) | (j >= b.end)) break;
      cell<item> x = items::at(i), y = items::at(j);
      const bool second = less(value_of<true>(y), value_of<false>(x));
      const bool first = less(value_of<false>(x), value_of<true>(y));
      held[done] = x;
      if (Rule::only_in_second && second) held[done] = y;
      if (second ? Rule::only_in_second : first ? Rule::only_in_first : Rule::in_both) kept |= 1U << done;
      if (!second) i += size;
      if (!first) j += size;
    }
    // One stretch may have run out, which leaves the other's items without a match.
    if (const int rest = detail::least((stop - i - j) / size, run - done);
        rest > 0 && (j >= b.end ? Rule::only_in_first : Rule::only_in_second)) {
      const unsigned steps = ((1U << rest) - 1) << done;
      const int origin = (j >= b.end ? i : j) - done * size;
      each_step([&](int step) {
        if (steps >> step & 1) held[step] = items::at(origin + step * size);
      });
      kept |= steps;
    }
    return kept;
  }

  /// Writes the whole run to the calling thread's place in `to`.
  __device__ void lay_down(const items& to) const {
    cell<item>* mine = &to[thread_index() * run];
    each_step([&](int step) { mine[step] = held[step]; });
  }

 private:
  /// `merge_cut`, with the least arithmetic.
  template <class Compare>
  __device__ static cut<int> cut_after(int count, const items& a, const items& b, Compare& less) {
    const int last = b.begin + (count - 1) * size;
    const int i = detail::bisect(detail::greatest(count - b.count(), 0), detail::least(count, a.count()), [&](int k) {
      return !less(value_of<true>(items::at(last - k * size)), value_of<false>(a[k]));
    });
    return {i, count - i};
  }

  template <bool Second>
  __device__ static std::conditional_t<Second, TB, TA>& value_of(cell<item>& slot) {
    if constexpr (alike) {
      return slot.value;
    } else if constexpr (Second) {
      return slot.value.b.value;
    } else {
      return slot.value.a.value;
    }
  }

  template <bool Second>
  struct side {
    items slots;
    __device__ auto& operator[](index_t i) const { return value_of<Second>(slots[static_cast<int>(i)]); }
  };
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
