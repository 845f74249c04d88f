// Sums each run of equal keys in one pass. A head is the first item of a run: it brings its own key, and closes the
// sum of the run before it.
#pragma once

#include <ramjet/detail/cuda/grid/prefix.h>
#include <ramjet/detail/cuda/kernel/objects/walks.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/pair.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A stretch of items: how many heads it has, and the sum from the last of them, or from its start, to its end.
template <class T>
struct open_run {
  index_t heads;
  uninitialized<T> sum;
};

template <class Op>
struct join_runs {
  Op& op;

  template <class T>
  __device__ open_run<T> operator()(const open_run<T>& a, const open_run<T>& b) const {
    return {a.heads + b.heads, b.heads > 0 ? b.sum : gpu::combine(op, a.sum, b.sum)};
  }
};

/// No less than `sizeof(open_run<T>)`, for a `T` of which the host may know only the size. Its `sum` is aligned to the
/// lowest set bit of that size at most, and `heads` is padded to that.
RAMJET_HOST_DEVICE constexpr std::size_t open_run_bytes(std::size_t sum_bytes) {
  const std::size_t alignment = detail::clamp<std::size_t>(sum_bytes & (0 - sum_bytes), sizeof(index_t), 128);
  return alignment + detail::round_up(sum_bytes, alignment);
}

/// Two rounds cover the run of 23 that Hopper's tile gives a thread, with keys and values of four bytes.
template <class T>
inline constexpr int by_key_unrolled = unrolled<T> > 1 ? 11 : 1;

template <class Keys, class Values, class Length, class KeysOut, class ValuesOut, class Equal, class Op, class Count>
__global__ void __launch_bounds__(block_size)
    reduce_by_key_kernel(Keys keys_in, Values values_in, Length n, KeysOut keys_out, ValuesOut values_out, tiling tiles,
                         Equal equal, Op op, tile_state states, Count count_out) {
  using K = value_t<Keys>;
  using T = value_t<Values>;
  static_assert(sizeof(open_run<T>) <= gpu::open_run_bytes(sizeof(T)));
  if (!tiles.shorten(n)) return gpu::count_nothing(count_out);
  span_loads<> loads;
  uninitialized<K>* keys = &loads.start_tile<K>(keys_in, tiles.first(), tiles.count())[0];
  uninitialized<T>* values = &loads.start_tile<T>(values_in, tiles.first(), tiles.count())[0];
  uninitialized<K> previous;
  if (thread_index() == 0 && block_index() > 0) previous = uninitialized<K>::of(gpu::read(keys_in, tiles.first() - 1));
  loads.finish();

  // A thread packs each of its heads to the front of its run: the key, and the sum that it closes so far as is known.
  const int begin = tiles.thread_begin(), length = tiles.thread_count();
  bool starts_with_head = false;
  int heads = 0;
  uninitialized<T> sum;
  if (length > 0) {
    if (begin > 0) previous = keys[begin - 1];
    starts_with_head = !gpu::has_prefix<without_init>() || !equal(previous.value, keys[begin].value);
    heads = starts_with_head;
    previous = keys[begin];
    sum = values[begin];
  }
  // Pointers, not indices: nvcc would add up each index anew from all the steps before it.
  uninitialized<K>* next_key = keys + begin + heads;
  uninitialized<T>* next_sum = values + begin + heads;
#pragma unroll(by_key_unrolled<T>)
  for (int k = 1; k < length; ++k) {
    uninitialized<K> key = keys[begin + k];
    const uninitialized<T> value = values[begin + k];
    const bool is_head = !equal(previous.value, key.value);
    if (is_head && heads < k) *next_key = key;  // the next thread reads this run's last key
    if (is_head) *next_sum = sum;
    next_key += is_head;
    next_sum += is_head;
    heads += is_head;
    sum = is_head ? value : gpu::combine(op, sum, value);
    previous = key;
  }

  join_runs<Op> join{op};
  const auto mine = uninitialized<open_run<T>>::of(open_run<T>{heads, sum});
  __shared__ uninitialized<open_run<T>> of_warp[block_warps];
  auto before = gpu::thread_prefix(tiles, states, mine, without_init{}, join, of_warp);
  const bool follows = gpu::has_prefix<without_init>();
  if (!follows) before.value.heads = 0;
  if (heads > 0 && follows) {
    values[begin] = starts_with_head ? before.value.sum : gpu::combine(op, before.value.sum, values[begin]);
  }
  if (tiles.is_last() && thread_index() == tiles.threads() - 1) {
    const open_run<T> all = follows ? join(before.value, mine.value) : mine.value;
    gpu::write(values_out, all.heads - 1, all.sum.value);
    gpu::write(count_out, 0, all.heads);
  }
  __syncwarp();

  // The warp writes its heads in rows. For each, a binary search across the lanes finds the one
  // that has it.
  const index_t base = gpu::shuffle_index(uninitialized<index_t>::of(before.value.heads), 0).value;
  const int offset = length > 0 ? static_cast<int>(before.value.heads - base) : INT32_MAX;
  const int last_lane = detail::min(tiles.threads() - warp_index() * warp_size, warp_size) - 1;
  if (last_lane < 0) return;
  const int count = __shfl_sync(all_lanes, length > 0 ? offset + heads : 0, last_lane);
  for (int row = 0; row < count; row += warp_size) {
    const int rank = row + lane_index();
    int owner = 0, owners_offset = 0;
#pragma unroll
    for (int step = warp_size / 2; step > 0; step /= 2) {
      const int theirs = __shfl_sync(all_lanes, offset, owner + step);
      if (theirs <= rank) {
        owner += step;
        owners_offset = theirs;
      }
    }
    if (rank >= count) break;
    const int at = (warp_index() * warp_size + owner) * tiles.thread_items + rank - owners_offset;
    gpu::write(keys_out, base + rank, keys[at].value);
    if (base + rank > 0) gpu::write(values_out, base + rank - 1, values[at].value);
  }
}

/// Needs at least one item, or a `device_length`.
template <class Keys, class Values, class Length, class KeysOut, class ValuesOut, class Equal, class Op, class Count>
void enqueue_reduce_by_key(call_scope& call, const Keys& keys, const Values& values, Length n, const KeysOut& keys_out,
                           const ValuesOut& values_out, const Equal& equal, const Op& op, const Count& count_out) {
  if constexpr (sums_objects<without_init, Keys> || sums_objects<without_init, Values>) {
    detail::require_visible_values<Values>();
    using walk = by_key_walk<Keys, Values, Length, KeysOut, ValuesOut, Equal, Op, Count>;
    gpu::enqueue_walk<value_t<Values>>(call, walk{keys, values, n, keys_out, values_out, equal, op, count_out},
                                       gpu::capacity_of(n));
  } else {
    const std::size_t key_bytes = gpu::value_bytes<Keys>(), sum_bytes = gpu::value_bytes<Values>();
    const tiling tiles(gpu::capacity_of(n), key_bytes + sum_bytes, detail::max(key_bytes, sum_bytes),
                       tuning::by_key_blocks);
    const tile_state states = gpu::descriptors_for(call, tiles.blocks(), gpu::open_run_bytes(sum_bytes));
    gpu::launch(&reduce_by_key_kernel<Keys, Values, Length, KeysOut, ValuesOut, Equal, Op, Count>, call, tiles.blocks(),
                tiles.bytes(key_bytes) + tiles.bytes(sum_bytes), keys, values, n, keys_out, values_out, tiles, equal,
                op, states, count_out);
  }
}

template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
result_t<D, pair<KeysOut, ValuesOut>> reduce_by_key(const policy<D>& exec, Keys first, Keys last, Values values,
                                                    KeysOut keys_out, ValuesOut values_out, Equal equal, Op op) {
  const auto on_engine = [](call_scope& call, const auto&... arguments) {
    if (!gpu::try_cub<D>(by_cub::reduce_by_key{}, call, arguments...)) gpu::enqueue_reduce_by_key(call, arguments...);
  };
  const auto enqueue = [&](call_scope& call, auto n, auto runs) {
    on_engine(call, gpu::lower(first), gpu::lower(values), n, gpu::lower(keys_out), gpu::lower(values_out),
              gpu::on_device(equal), gpu::on_device(op), runs);
  };
  return gpu::compute(exec, detail::length(first, last), enqueue, [&](index_t runs, index_t) {
    return pair<KeysOut, ValuesOut>(ramjet::next(keys_out, runs), ramjet::next(values_out, runs));
  });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
