// Prepares a set for lookups: sorts it, and builds its table if that pays. What only the device can know, such as the
// lengths and whether the table is used, passes from kernel to kernel in a `lookup_plan`, so the host never waits.
#pragma once

#include <ramjet/detail/common/join/match_table.h>
#include <ramjet/detail/cuda/block/collectives.h>
#include <ramjet/detail/cuda/kernel/sort/sort.h>

#include <optional>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

struct lookup_plan {
  index_t items, keys;
  index_t collided;  // the keys to sort again, by comparing them: all or none
  index_t searched;  // the items that the search kernel looks up: all or none
  unsigned long long crowding;
  match_table table;
  bool full;  // whether the table had no room for some key
  index_t pairs;
  bool hot;  // whether some tile of a join has more than its own share of pairs

  template <class Set>
  __device__ void complete(Set& set) const {
    set.size = keys;
    set.collides = collided > 0;
  }

  __device__ bool is_even() const { return crowding <= static_cast<unsigned long long>(table.most_crowding(keys)); }
};

/// Calls `f(i)` for the calling thread's share of the i below `n`.
template <class F>
__device__ void for_grid_share(index_t n, F f) {
  const index_t threads = index_t{block_count()} * block_size;
  for (index_t i = index_t{block_index()} * block_size + thread_index(); i < n; i += threads) f(i);
}

inline index_t grid_share_blocks(index_t n) {
  return detail::clamp<index_t>(detail::ceil_div<index_t>(n, block_size), 1, tuning::set_blocks);
}

/// Starts the plan, copies the keys, and clears `table` if it has its memory yet.
template <class Set, class Length, class Size>
__global__ void __launch_bounds__(block_size)
    copy_set_kernel(Set set, Length n, Size size, match_table table, bool measures, lookup_plan* plan) {
  const index_t keys = gpu::block_length(size);
  if (block_index() == 0 && thread_index() == 0) {
    const index_t items = gpu::read_length(n);
    *plan = {items, keys, 0, table.homes > 0 ? 0 : items, measures ? 0 : ~0ULL, table, keys == 0, 0, false};
  }
  gpu::for_grid_share(keys, [&](index_t row) { set.copy_row(row); });
  if (table.buckets) gpu::for_grid_share(table.size(), [&](index_t i) { table.buckets[i] = {}; });
}

template <class Set>
__global__ void __launch_bounds__(block_size) find_collision_kernel(Set set, lookup_plan* plan) {
  const index_t keys = plan->keys;
  gpu::for_grid_share(keys, [&](index_t i) {
    if (set.collides_at(i)) plan->collided = keys;
  });
}

template <class Set>
__global__ void __launch_bounds__(block_size) measure_crowding_kernel(Set set, lookup_plan* plan) {
  plan->complete(set);
  if (set.size == 0) return;
  match_table table = plan->table;
  table.fit(set, true);
  index_t sum = 0;
  gpu::for_grid_share(detail::ceil_div<index_t>(set.size, table.crowd_step),
                      [&](index_t i) { sum += table.crowding(set, i * table.crowd_step); });
  sum = gpu::block_reduce(sum, add_pairs{});
  if (thread_index() == 0 && sum > 0)
    atomicAdd(&plan->crowding, static_cast<unsigned long long>(detail::min(sum, set.size)));
}

/// A hashed table that outgrows the L2 cache is built at the speed of scattered writes. This gives it up if it has few
/// lookups, or if a sample says that searches would stay in the cache: the items repeat, or are about in order.
template <class Set, class Items>
__global__ void __launch_bounds__(block_size) sample_items_kernel(Set set, Items items, lookup_plan* plan) {
  __shared__ index_t bounds[block_size];
  plan->complete(set);
  const index_t n = plan->items;
  if (n == 0 || set.size == 0 || plan->is_even()) return;
  const auto bound = [&](index_t i) {
    const auto item = detail::item_as<value_t<Items>>(items, detail::min(i, n - 1));
    return set.lower_bound()(Set::sort_key_of(detail::nearest_key<typename Set::key_type>(item)));
  };
  const auto i = static_cast<index_t>(detail::scramble(threadIdx.x + 1) % static_cast<std::uint64_t>(n));
  const index_t own = bounds[thread_index()] = bound(i), gap = bound(i + 2 * warp_size) - own;
  const int near = __syncthreads_count(detail::max(gap, -gap) <= set.size / tuning::near_item_parts);
  bool repeats = false;
  for (int other = 0; other < thread_index(); ++other) repeats |= bounds[other] == own;
  const index_t needed = __syncthreads_count(repeats) > 1 ? tuning::repeated_table_lookups : tuning::table_lookups;
  if (thread_index() == 0 && (near > block_size * 3 / 4 || n / needed < set.size)) plan->searched = n;
}

template <class Bucket>
__global__ void __launch_bounds__(block_size) clear_table_kernel(Bucket* buckets, const lookup_plan* plan) {
  if (plan->searched == 0) gpu::for_grid_share(plan->table.size(), [&](index_t i) { buckets[i] = {}; });
}

template <class Set>
__global__ void __launch_bounds__(block_size) build_table_kernel(Set set, match_table table, lookup_plan* plan) {
  plan->complete(set);
  if (set.size == 0 || plan->searched > 0) return;
  table.fit(set, plan->is_even());
  if (block_index() == 0 && thread_index() == 0) plan->table = table;
  bool full = false;
  gpu::for_grid_share(set.size, [&](index_t i) {
    full = full || (set.starts_run(i) && !table.insert(table.home_of(set, set.sorted[i]), set.match_at(i)));
  });
  if (full) plan->full = true;
}

/// Hands out the parts of one block of memory. Without a block it only adds up their sizes.
struct block_parts {
  char* block = nullptr;
  std::size_t bytes = 0;

  template <class T>
  void take(T*& part, index_t count) {
    bytes = detail::round_up(bytes, detail::max<std::size_t>(alignof(T), allocation_alignment));
    part = block ? reinterpret_cast<T*>(block + bytes) : nullptr;
    bytes += detail::checked_bytes<T>(static_cast<std::size_t>(count));
  }
};

template <class Set, class D>
class set_index {
 public:
  /// `more(parts)` takes the caller's own arrays, so that a short call allocates only once.
  template <class Items, class Length, class Keys, class Size, class More>
  set_index(const policy<D>& exec, const call_scope& call, const Items& items, Length n, const Keys& keys, Size size,
            lookup_method method, More more)
      : set{keys, gpu::capacity_of(size), match_format(gpu::capacity_of(size))},
        table_(match_table::planned(set, gpu::capacity_of(n), method)),
        is_large_(table_.size() * index_t{sizeof(match_table::bucket)} > tuning::cached_table_bytes),
        memory_(exec, static_cast<index_t>(lay_out(nullptr, more))) {
    lay_out(memory_.data(), more);
    const bool measures =
        match_table::has_distance<Set> && has_table() &&
        (is_large_ || method == lookup_method::table || gpu::capacity_of(n) >= tuning::interpolated_lookups);
    const index_t blocks = gpu::grid_share_blocks(set.size);
    gpu::launch(&copy_set_kernel<Set, Length, Size>, call, blocks, 0, set, n, size, table_, measures, plan);
    if (set.size > 1) {
      gpu::enqueue_sort(exec, call, set.sorted, known_or(size, &plan->keys), set.values(), Set::order());
      if constexpr (Set::by_hash) {
        gpu::launch(&find_collision_kernel<Set>, call, blocks, 0, set, plan);
        gpu::enqueue_sort(exec, call, set.rows, planned(size, &plan->collided), no_values{}, by_hash_and_key<Set>{set});
      }
    }
    if constexpr (match_table::has_distance<Set>) {
      if (measures)
        gpu::launch(&measure_crowding_kernel<Set>, call, gpu::grid_share_blocks(set.size / match_table::crowd_step), 0,
                    set, plan);
    }
    if constexpr (hashed_key<typename Set::key_type>) {
      if (is_large_) {  // only now, so that it can have the memory that the sort has given back
        table_.buckets = large_table_.emplace(exec, table_.size()).data();
        if constexpr (!Set::by_hash) {
          samples_ = method == lookup_method::automatic;
          if (samples_) gpu::launch(&sample_items_kernel<Set, Items>, call, 1, 0, set, items, plan);
        }
        gpu::launch(&clear_table_kernel<match_table::bucket>, call, blocks, 0, table_.buckets, plan);
      }
      if (table_.homes > 0) gpu::launch(&build_table_kernel<Set>, call, blocks, 0, set, table_, plan);
    }
  }

  bool has_table() const { return table_.homes > 0; }
  bool may_search() const { return !has_table() || samples_; }

  /// A length of up to that of `most`, which the plan has.
  template <class Length>
  static device_length<const index_t*> planned(const Length& most, const index_t* count) {
    return {count, gpu::capacity_of(most), gpu::capacity_of(most)};
  }
  template <class Length>
  static auto known_or(const Length& n, [[maybe_unused]] const index_t* count) {
    if constexpr (on_host<Length>) {
      return n;
    } else {
      return planned(n, count);
    }
  }

  Set set;
  lookup_plan* plan = nullptr;

 private:
  template <class More>
  std::size_t lay_out(char* block, More& more) {
    block_parts parts{block};
    parts.take(plan, 1);
    parts.take(set.sorted, set.size);
    parts.take(set.rows, Set::has_rows ? set.size : 0);
    parts.take(set.format.long_runs, Set::what == wanted::all ? set.size / set.format.long_run + 1 : 0);
    if (!is_large_) parts.take(table_.buckets, table_.size());
    more(parts);
    return parts.bytes;
  }

  match_table table_;
  bool is_large_, samples_ = false;
  scratch<char, D> memory_;
  std::optional<scratch<match_table::bucket, D>> large_table_;
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
