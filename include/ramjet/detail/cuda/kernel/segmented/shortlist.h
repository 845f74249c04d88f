// A team of threads finds the first k keys of a stable sort of one range, and keeps only a short list of candidates.
//
//   1. A sample is dealt into at least 2k groups. The k-th of the groups' best keys is a threshold: k keys reach it.
//   2. One pass lists the keys that reach the threshold. Ties go by position, so equal keys do not crowd the list.
//   3. The list is sorted. If it fills up sooner, it is sorted and cut to k, which gives a tighter threshold.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/kernel/segmented/walk.h>

#include <cuda/std/bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The least power of two that is at least `n`.
RAMJET_HOST_DEVICE inline int power_of_two_from(int n) {
  return static_cast<int>(::cuda::std::bit_ceil(static_cast<unsigned>(n)));
}

/// One of the equal teams into which a warp is divided. They go in lockstep, and their lists are interleaved.
struct warp_team {
  static constexpr int batch = 8;
  int size, pitch, member;

  __device__ explicit warp_team(int lanes)
      : size(lanes), pitch(warp_size / lanes), member(lane_index() & (lanes - 1)) {}
  /// A barrier, which also tells whether `flag` is set in any thread that goes in step with this one.
  __device__ static bool any(bool flag) {
    __syncwarp();
    return __any_sync(all_lanes, flag);
  }
  __device__ static void sync() { __syncwarp(); }
  /// The largest of the teams' counts.
  __device__ int most(int count) const {
#pragma unroll 1
    for (int distance = size; distance < warp_size; distance *= 2)
      count = detail::max(count, __shfl_xor_sync(all_lanes, count, distance));
    return count;
  }
};

struct block_team {
  static constexpr int batch = 16, size = block_size, pitch = 1;
  int member = thread_index();

  __device__ static bool any(bool flag) { return __syncthreads_or(flag); }
  __device__ static void sync() { __syncthreads(); }
  __device__ static int most(int count) { return count; }
};

/// The order of `number_order::rank`.
struct by_rank {
  template <class Rank>
  __device__ bool operator()(Rank a, Rank b) const {
    return a < b;
  }
};

template <class Key>
struct alignas(detail::max<std::size_t>(alignof(uninitialized<Key>), 8)) candidate {
  int position;
  uninitialized<Key> key;
};

template <class Team, class Keys, class Compare>
class shortlist {
 public:
  using key = value_t<Keys>;
  using entry = candidate<key>;

  /// There is room for `capacity` entries, which is at least twice `k` or else a whole range.
  __device__ shortlist(Team team, entry* entries, int capacity, int& counter, const Keys& keys, Compare& less)
      : team_(team), entries_(entries), capacity_(capacity), counter_(counter), keys_(keys), less_(less) {}

  /// Selects from the `length` keys at `begin`. `longest` is the same for all teams in step, and no length exceeds it.
  __device__ void select(index_t begin, int length, int longest, int k) {
    begin_ = begin;
    length_ = length;
    wanted_ = detail::min(k, length);
    int groups = detail::max(gpu::power_of_two_from(2 * k), int{team_.size});
    if (longest <= detail::min(2 * groups, capacity_) && k > 1) groups = longest;
    const int gap = k == 1 ? 1 : tuning::top_k_sample_gap(team_.size, k, longest, groups);
    team_.sync();
    list_best_of_groups(groups, gap);
    if (k == 1) return keep_best(groups);
    sort();
    if (groups >= longest) return;
    list_and_sort(at(detail::max(wanted_ - 1, 0)), longest);
  }

  /// The position of the key of that rank. A comparison that is no order may have lost some: the first keys then serve.
  __device__ int operator[](int rank) const { return count_ >= wanted_ ? at(rank).position : rank; }

 private:
  static constexpr bool ranks = std::is_same_v<Compare, by_rank>;
  static constexpr int batch = ranks ? Team::batch / (sizeof(key) > 4 ? 2 : 1) : 4;

  __device__ entry& at(int i) const { return entries_[i * team_.pitch]; }
  __device__ entry load(int position) const { return {position, gpu::copy_of(keys_, begin_ + position)}; }

  __device__ bool before(entry& a, entry& b) const {
    if constexpr (ranks && sizeof(key) == 4) {
      const auto joined = [](const entry& e) {
        return std::uint64_t{e.key.value} << 32 | static_cast<unsigned>(e.position);
      };
      return joined(a) < joined(b);
    } else {
      return less_(a.key.value, b.key.value) || (a.position < b.position && !less_(b.key.value, a.key.value));
    }
  }

  /// Calls `visit(i, key)` for those of a batch of keys, `step` apart from `first` on, that are in the range.
  template <class Visit>
  __device__ void visit_batch(int first, int step, Visit visit) const {
    const int last = length_ - 1 - first;
    uninitialized<key> held[batch];
    if (ranks && last >= (batch - 1) * step) {
      for (int i = 0; i < batch; ++i) held[i] = gpu::copy_of(keys_, begin_ + first + i * step);
      for (int i = 0; i < batch; ++i) visit(i, held[i]);
    } else if (last >= 0) {
      for (int i = 0; i < batch; ++i) held[i] = gpu::copy_of(keys_, begin_ + (first + detail::min(i * step, last)));
      for (int i = 0; i < batch; ++i) {
        if (i * step <= last) visit(i, held[i]);
      }
    }
  }

  /// The sample is one run of 32 keys in every `gap`. Neighbours go to different groups, which suits sorted keys too.
  __device__ void list_best_of_groups(int groups, int gap) {
    count_ = detail::min(groups, length_);
    const int step = groups * gap;
#pragma unroll 1
    for (int group = team_.member; group < count_; group += team_.size) {
      const int start = (group & -warp_size) * gap + (group & (warp_size - 1));
      entry best = load(start);
#pragma unroll 1
      for (int first = start; step < length_ && first < length_; first += batch * step) {
        visit_batch(first, step, [&](int i, uninitialized<key>& other) {
          if (!less_(other.value, best.key.value)) return;
          best.key = other;
          best.position = first + i * step;
        });
      }
      at(group) = best;
    }
  }

  /// A bit for each key of the calling thread's batch that is not after the threshold.
  __device__ unsigned reaching(entry& threshold, int done) const {
    const int first = done + team_.member;
    unsigned bits = 0;
    if (ranks && std::is_same_v<Team, block_team> && threshold.position < done) {  // no tie can win any more
      visit_batch(first, team_.size, [&](int i, uninitialized<key>& other) {
        if (less_(other.value, threshold.key.value)) bits |= 1U << i;
      });
    } else {
      visit_batch(first, team_.size, [&](int i, uninitialized<key>& other) {
        entry next{first + i * team_.size, other};
        if (!before(threshold, next)) bits |= 1U << i;
      });
    }
    return bits;
  }

  /// Lists the positions that `bits` stands for, and returns the bits for which there was no room.
  __device__ unsigned append(unsigned bits, int done) const {
    if (bits == 0) return 0;
#pragma unroll 1
    for (int place = atomicAdd(&counter_, __popc(bits)); bits != 0 && place < capacity_; bits &= bits - 1)
      at(place++).position = done + team_.member + (__ffs(static_cast<int>(bits)) - 1) * team_.size;
    return bits;
  }

  /// Each thread goes on until its keys end or the list is full, and only then waits for the others.
  __device__ void list_and_sort(entry threshold, int longest) {
    team_.sync();
    int done = 0, kept = 0;
    unsigned unlisted = 0;
    for (bool more = true; more;) {
      if (team_.member == 0) counter_ = kept;
      team_.sync();
#pragma unroll 1
      for (; done < longest; done += batch * team_.size) {
        unlisted = append(reaching(threshold, done) & (unlisted != 0 ? unlisted : ~0U), done);
        if (unlisted != 0) break;
      }
      more = team_.any(unlisted != 0);
      count_ = detail::min(counter_, capacity_);
      // Reading the keys again, from the cache, is quicker than indexing registers.
#pragma unroll 2
      for (int i = kept + team_.member; i < count_; i += team_.size) at(i) = load(at(i).position);
      sort();
      kept = detail::min(count_, wanted_);
      if (count_ > wanted_) threshold = at(wanted_ - 1);
    }
  }

  __device__ void order(int i, int j) const {
    entry a = at(i), b = at(j);
    if (!before(b, a)) return;
    at(i) = b;
    at(j) = a;
  }

  /// Brings the best entry to the front.
  __device__ void keep_best(int groups) const {
#pragma unroll 1
    for (int distance = groups / 2; distance > 0; distance /= 2) {
      team_.sync();
      if (team_.member < distance && team_.member + distance < count_) order(team_.member, team_.member + distance);
    }
    team_.sync();
  }

  /// A bitonic sort, in the form whose exchanges all point one way, so that it needs no padding in memory. It starts
  /// and ends with a barrier.
  __device__ void sort() const {
    const int most = team_.most(count_), near = ranks ? detail::min(int{team_.size}, warp_size) : 1;
    team_.sync();
    in_registers(most, [&](entry& own) {
#pragma unroll
      for (int run = 1; run < warp_size; run *= 2) {
        if (run >= near || run >= most) break;
        exchange(own, 2 * run - 1, run);
        for (int distance = run / 2; distance > 0; distance /= 2) exchange(own, distance, distance);
      }
    });
#pragma unroll 1
    for (int run = near; run < most; run *= 2) {
#pragma unroll 1
      for (int distance = run, partner = 2 * run - 1; distance >= near; partner = distance /= 2) {
#pragma unroll 1
        for (int pair = team_.member, i; (i = pair + (pair & -distance)) < count_; pair += team_.size) {
          if ((i ^ partner) < count_) order(i, i ^ partner);
        }
        team_.sync();
      }
      in_registers(most, [&](entry& own) {
        for (int distance = warp_size / 2; distance > 0; distance /= 2) {
          if (distance < near) exchange(own, distance, distance);
        }
      });
    }
  }

  /// Ranks meet their near partners through shuffles. A place past the end holds an entry that comes after all others.
  template <class Steps>
  __device__ void in_registers([[maybe_unused]] int most, [[maybe_unused]] Steps steps) const {
    if constexpr (ranks) {
      const int lane = team_.member % warp_size;
#pragma unroll 1
      for (int i = team_.member; i - lane < most; i += team_.size) {
        entry own{INT32_MAX, uninitialized<key>::of(~key{0})};
        if (i < count_) own = at(i);
        steps(own);
        if (i < count_) at(i) = own;
      }
      team_.sync();
    }
  }

  /// Of two partners, the lane without `bit` gets the earlier entry.
  __device__ void exchange(entry& own, int partner, int bit) const {
    entry other{__shfl_xor_sync(all_lanes, own.position, partner), gpu::shuffle_xor(own.key, partner)};
    if (before(other, own) == ((team_.member & bit) == 0)) own = other;
  }

  Team team_;
  entry* entries_;
  int capacity_;
  int& counter_;
  const Keys& keys_;
  Compare& less_;
  index_t begin_ = 0;
  int length_ = 0, wanted_ = 0, count_ = 0;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
