// The serial merge at the heart of merges, merge sorts and set operations. Two sorted spans lie in shared memory. Each
// thread searches the merge path for the start of its own part, and merges that part into registers.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/cuda/block/seams.h>
#include <ramjet/detail/cuda/kernel/merge/shape.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A thread's part of a merge, in registers. Items of two types stay in shared memory, and it holds their offsets.
/// No loop that compares has `#pragma unroll`. The compiler unrolls it unasked, which keeps `held` in registers, unless
/// the comparison is heavy: then that takes the time anyway, and a copy for each step would take minutes to compile.
template <class TA, class TB = TA, int Longest = merge_shape(detail::max(sizeof(TA), sizeof(TB))).thread_items>
class thread_merge {
 public:
  static_assert(sizeof(TA) <= largest_value && sizeof(TB) <= largest_value,
                "ramjet: CUDA algorithms take value types of up to 1 KiB");
  static constexpr bool alike = std::is_same_v<TA, TB>;
  using item = std::conditional_t<alike, TA, std::uint16_t>;
  static constexpr int longest = Longest;

  uninitialized<item> held[longest];
  int thread_items;

  __device__ explicit thread_merge(int length) : thread_items(length) {}

  /// Calls `visit(step)` for each of the thread's items.
  template <class Visit>
  __device__ void each_step(Visit visit) const {
    for (int step = 0; step < longest; ++step) {
      if (is_thread_count(step) && step == thread_items) break;
      visit(step);
    }
  }

  /// A thread that is `busy` takes the items that follow the first `skipped` of the merge. Every thread calls it, and
  /// it ends with a barrier. Returns false if a seam is torn, which makes the items useless. That cannot happen if the
  /// input is `Trusted` to be sorted by a strict weak order.
  template <bool Trusted, class Compare>
  __device__ bool merge(bool busy, const shared_span<TA>& a, const shared_span<TB>& b, int skipped, Compare& less) {
    const path_ends ends = busy ? walk(a, b, skipped, less) : path_ends{};
    if constexpr (!Trusted) seams().post(ends);
    __syncthreads();
    return Trusted || !seams::any_torn();
  }

  /// `merge` for a block that shares one merge. If a seam is torn, it takes `a` and then `b` as they stand.
  template <bool Trusted, class Compare>
  __device__ void merge_or_concatenate(const shared_span<TA>& a, const shared_span<TB>& b, int skipped, Compare& less) {
    const bool busy = skipped < a.count() + b.count();
    if (merge<Trusted>(busy, a, b, skipped, less)) return;
    if (busy) concatenate(a, b, skipped);
    __syncthreads();
  }

  /// As `merge`, but a match, an item of each span that tie, takes one step. Returns a bit for each step whose item
  /// `Rule` keeps.
  template <class Rule, class Compare>
  __device__ unsigned match(const shared_span<TA>& a, const shared_span<TB>& b, int skipped, Compare& less) {
    const bool busy = skipped < a.count() + b.count();
    path_ends ends;
    const unsigned kept = busy ? walk_matches<Rule>(a, b, skipped, less, ends) : 0;
    seams().post(ends);
    __syncthreads();
    if (!seams::any_torn()) return kept;
    if (!busy) return 0;
    concatenate(a, b, skipped);  // as if nothing matched
    const auto steps_before = [&](int count) { return (1U << detail::clamp(count - skipped, 0, thread_items)) - 1; };
    const unsigned in_a = steps_before(a.count()), in_b = steps_before(a.count() + b.count()) & ~in_a;
    return (Rule::only_in_first ? in_a : 0) | (Rule::only_in_second ? in_b : 0);
  }

  /// Takes the items that follow the first `skipped` of `a` and then `b`.
  __device__ void concatenate(const shared_span<TA>& a, const shared_span<TB>& b, int skipped) {
    each_step([&](int step) {
      const int k = skipped + step, offset = k < a.count() ? a.begin + k * a.size : b.begin + (k - a.count()) * b.size;
      held[step] = to_hold(a.at(offset), offset);
    });
  }

  /// Writes all `thread_items` to the calling thread's place in `to`.
  __device__ void store_blocked(const shared_span<item>& to) const {
    uninitialized<item>* mine = &to[thread_index() * thread_items];
    each_step([&](int step) { mine[step] = held[step]; });
  }

  /// `store_span` for the held items. An offset refers to the span before `b` or, only with `FromSecond`, to `b`.
  template <bool FromSecond, class Output, class Fill>
  __device__ static void store([[maybe_unused]] const shared_span<TB>& b, const Output& out, index_t first, int count,
                               Fill fill) {
    if constexpr (alike) {
      gpu::store_span<false, item>(out, first, count, fill);
    } else {
      const shared_span<item> offsets = gpu::positions_after(b, count);
      fill(offsets);
      __syncthreads();
#pragma unroll 4
      for (int i = thread_index(); i < count; i += block_size) {
        if (const int offset = offsets[i].value; offset < b.begin) {
          gpu::put<false>(out, first + i, shared_span<TA>::at(offset));
        } else if constexpr (FromSecond) {
          gpu::put<false>(out, first + i, b.at(offset));
        }
      }
    }
  }

  /// One thread's part of `merge`. Steps past the merge's end compare nothing and mean nothing.
  template <class Compare>
  __device__ path_ends walk(const shared_span<TA>& a, const shared_span<TB>& b, int skipped, Compare& less) {
    const merge_partition<int> start = partition_after(skipped, a, b, less);
    int i = a.begin + start.a * a.size, j = b.begin + start.b * b.size;
    const int from = skipped > 0 ? i : path_ends::anywhere;
    uninitialized<TA> x = a.at(i);
    uninitialized<TB> y = b.at(j);
    each_step([&](int step) {
      const bool second = j < b.end && (i >= a.end || less(y.value, x.value));
      // Both ways of refilling have their use on an H100: one load for either span makes the sorts of numbers 4%
      // quicker, and a load in each branch makes those by a user's comparison 4 to 8% quicker.
      if constexpr (alike && (sizeof(TA) > 8 || is_known_order<Compare>)) {
        const int taken = second ? j : i;
        if constexpr (sizeof(TA) > 8) {
          held[step] = a.at(taken);  // so `x` and `y` shrink to the parts that are compared
        } else {
          held[step] = second ? y : x;
        }
        const uninitialized<TA> next = a.at(taken + a.size);
        if (second) {
          y = next;
          j += b.size;
        } else {
          x = next;
          i += a.size;
        }
      } else if (second) {
        held[step] = to_hold(y, j);
        y = b.at(j += b.size);
      } else {
        held[step] = to_hold(x, i);
        x = a.at(i += a.size);
      }
    });
    return {from, i};
  }

 private:
  template <class T>
  struct values {
    shared_span<T> items;
    __device__ T& operator[](index_t i) const { return items[static_cast<int>(i)].value; }
  };

  template <class T>
  __device__ static uninitialized<item> to_hold([[maybe_unused]] const uninitialized<T>& value,
                                                [[maybe_unused]] int offset) {
    if constexpr (alike) {
      return value;
    } else {
      return uninitialized<item>::of(offset);
    }
  }

  /// One thread's part of `match`.
  template <class Rule, class Compare>
  __device__ unsigned walk_matches(const shared_span<TA>& a, const shared_span<TB>& b, int skipped, Compare& less,
                                   path_ends& ends) {
    const merge_partition<int> start = detail::between_matches(values<TA>{a}, values<TB>{b}, {a.count(), b.count()},
                                                               partition_after(skipped, a, b, less), less);
    int i = a.begin + start.a * a.size, j = b.begin + start.b * b.size;
    const auto point = [](int in_a, int in_b) { return in_a << 15 ^ in_b; };  // both offsets, for `seams`
    if (skipped > 0) ends.from = point(i, j);

    // `i` and `j` are offsets in bytes. Weighted, an item of either span adds one `unit` to their sum.
    constexpr int weight_a = alike ? 1 : sizeof(TB), weight_b = alike ? 1 : sizeof(TA), unit = weight_a * sizeof(TA);
    const auto progress = [&] { return i * weight_a + j * weight_b; };
    const int stop =
        a.begin * weight_a + b.begin * weight_b + detail::min(skipped + thread_items, a.count() + b.count()) * unit;
    unsigned kept = 0;
    int done = 0;
    for (; done < longest; ++done) {
      if (progress() >= stop || i >= a.end || j >= b.end) break;
      uninitialized<TA> x = a.at(i);
      uninitialized<TB> y = b.at(j);
      const bool second = less(y.value, x.value), first = !second && less(x.value, y.value);
      held[done] = to_hold(x, i);
      if (Rule::only_in_second && second) held[done] = to_hold(y, j);
      if (second ? Rule::only_in_second : first ? Rule::only_in_first : Rule::in_both) kept |= 1U << done;
      if (!second) i += a.size;
      if (!first) j += b.size;
    }

    // One span may have run out, which leaves the other's items without a match.
    const int rest = (stop - progress()) / unit;
    const bool in_first = j >= b.end;
    const int passed = detail::max(rest, 0);
    ends.to = in_first ? point(i + passed * a.size, j) : point(i, j + passed * b.size);
    if (rest <= 0 || !(in_first ? Rule::only_in_first : Rule::only_in_second)) return kept;
    const unsigned steps = ((1U << rest) - 1) << done;
    const int size = in_first ? int{a.size} : int{b.size}, origin = (in_first ? i : j) - done * size;
    each_step([&](int step) {
      if (steps >> step & 1) held[step] = to_hold(a.at(origin + step * size), origin + step * size);
    });
    return kept | steps;
  }

  /// `merge_path` on offsets in bytes, which saves arithmetic.
  template <class Compare>
  __device__ static merge_partition<int> partition_after(int count, const shared_span<TA>& a, const shared_span<TB>& b,
                                                         Compare& less) {
    const int last = b.begin + (count - 1) * b.size;
    const int i = detail::bisect(detail::max(count - b.count(), 0), detail::min(count, a.count()),
                                 [&](int k) { return !less(b.at(last - k * b.size).value, a[k].value); });
    return {i, count - i};
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
