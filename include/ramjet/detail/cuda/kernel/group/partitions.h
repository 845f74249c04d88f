// The route for more keys than one table holds. Each tile of the input is sorted by partition, and written out as it
// is, so that all writes are whole and nothing has to be counted first. A block then collects one partition's run from
// each tile, into its table:
//
//   tile 0   a a a b b c c c c      starts   0 3 5 9
//   tile 1   a a b b b b c c c               0 2 6 9
//
// A partition that a hot key makes large is cut into parts, which take the tiles in turn.
#pragma once

#include <ramjet/detail/cuda/kernel/group/few_keys.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group {

inline constexpr int quad_rows = 4;

/// Four rows, which a lane reads at once.
template <class K, class V, std::size_t Bytes = quad_rows * (column_bytes<K> + column_bytes<V>)>
struct alignas(detail::min<std::size_t>(Bytes & -Bytes, widest_load)) quad {
  uninitialized<K> key[quad_rows];
  uninitialized<V> value[quad_rows];

  __device__ void set(int i, const uninitialized<K>& its_key, const uninitialized<V>& its_value) {
    key[i] = its_key, value[i] = its_value;
  }
  __device__ const V& value_at(int i) const { return value[i].value; }
};

template <class K, std::size_t Bytes>
struct alignas(detail::min<std::size_t>(Bytes & -Bytes, widest_load)) quad<K, no_values, Bytes> {
  uninitialized<K> key[quad_rows];

  __device__ void set(int i, const uninitialized<K>& its_key, const uninitialized<no_values>& /*none*/) {
    key[i] = its_key;
  }
  __device__ no_values value_at(int /*i*/) const { return {}; }
};

/// The sorted tiles. `starts` has a row for each, with the start of each partition's run and the tile's end.
template <class K, class V>
struct partitioned {
  /// The most batches of `quad_rows` for each thread: it keeps their keys in registers.
  static constexpr int most_batches = detail::clamp<int>(24 / sizeof(K), 1, 4);

  quad<K, V>* quads;
  std::uint16_t* starts;
  int tile_rows;

  __device__ quad<K, V>* tile(index_t i) const { return quads + i * (tile_rows / quad_rows); }
};

/// Turns `counts[0]` to `counts[size]` into their exclusive sums. One warp calls it.
__device__ inline void sum_counts(int* counts, int size) {
  const int each = size / warp_size + 1, first = lane_index() * each, last = detail::min(first + each, size + 1);
  int own = 0;
  for (int i = first; i < last; ++i) own += counts[i];
  standard_call<plus_operator, int> add;
  int sum = gpu::warp_scan(uninitialized<int>::of(own), warp_size, add).value - own;
  for (int i = first; i < last; ++i) sum += ::cuda::std::exchange(counts[i], sum);
}

/// Adds a block's rows to a partition's size, and lists the parts that it gains by that.
__device__ inline void add_rows(plan& state, int partition, u64 rows) {
  if (rows == 0) return;
  const u64 before = atomicAdd(&state.rows_in[partition], rows);
  for (u64 part = detail::max<u64>(detail::ceil_div(before, state.part_rows), 1);
       part * state.part_rows < before + rows; ++part)
    state.extras[atomicAdd(&state.extra_parts, 1)] = {partition, static_cast<int>(part)};
}

template <int Threads, class Order, class Keys, class Values, class Length>
__global__ void __launch_bounds__(Threads, min_blocks<2>)
    partition_kernel(Keys keys, Values values, Length length, partitioned<value_t<Keys>, value_or_none_t<Values>> out,
                     plan* state) {
  using K = value_t<Keys>;
  using V = value_or_none_t<Values>;
  using batch = batch_shape<Keys, Values, quad_rows>;
  using unit = word<alignof(quad<K, V>)>;
  constexpr int batches = decltype(out)::most_batches, own_partitions = tuning::group_partitions / Threads;
  if (!state->goes_by(route::partitions)) return;
  const index_t n = gpu::block_length(length);
  const int partitions = state->partitions;
  int* const starts = reinterpret_cast<int*>(dynamic_shared());
  auto* const sorted = reinterpret_cast<quad<K, V>*>(dynamic_shared() + tuning::group_starts_bytes);

  bool needs_order = false;
  u64 rows_in[own_partitions] = {};
#pragma unroll 1
  for (index_t tile = block_index(); tile * out.tile_rows < n; tile += block_count()) {
    const index_t first = tile * out.tile_rows, end = detail::min(first + out.tile_rows, n);
    const auto for_items = [&](const auto& its_keys, const auto& its_values, auto use) {
#pragma unroll
      for (int b = 0; b < batches; ++b) {
        const index_t batch_first = first + (b * (Threads / warp_size) + warp_index()) * batch::items;
        group::for_lane_items<batch>(
            its_keys, its_values, batch_first, end,
            [&](int k, const auto& key, const auto& value) { use(b * quad_rows + k, key, value); });
      }
    };
    for (int i = thread_index(); i <= partitions; i += Threads) starts[i] = 0;
    uninitialized<K> key[batches * quad_rows];
    unsigned present = 0;
    for_items(keys, no_values{},
              [&](int k, const auto& its_key, const auto& /*none*/) { key[k] = its_key, present |= 1U << k; });
    __syncthreads();

    u32 place[batches * quad_rows];  // the partition, and the rank in it
#pragma unroll
    for (int k = 0; k < batches * quad_rows; ++k) {
      if ((present >> k & 1) == 0) continue;
      needs_order |= detail::has_twins(key[k].value);
      const int partition = group::scaled(group::hash_of(key[k].value), partitions);
      place[k] = static_cast<u32>(partition << 16 | atomicAdd(starts + partition, 1));
    }
    __syncthreads();
    if (warp_index() == 0) group::sum_counts(starts, partitions);
    __syncthreads();

    const auto put = [&](int k, const uninitialized<V>& value) {
      const unsigned at = static_cast<unsigned>(starts[place[k] >> 16]) + (place[k] & 0xffff);
      sorted[at / quad_rows].set(at % quad_rows, key[k], value);
    };
    if constexpr (has_values<Values>) {
      for_items(values, no_values{}, [&](int k, const auto& value, const auto& /*none*/) {
        needs_order |= Order::needs_order(value.value);
        put(k, value);
      });
    } else {
#pragma unroll
      for (int k = 0; k < batches * quad_rows; ++k) {
        if ((present >> k & 1) != 0) put(k, {});
      }
    }
    for (int i = thread_index(); i <= partitions; i += Threads)
      out.starts[tile * (partitions + 1) + i] = static_cast<std::uint16_t>(starts[i]);
#pragma unroll
    for (int j = 0; j < own_partitions; ++j) {
      if (const int i = j * Threads + thread_index(); i < partitions)
        rows_in[j] += static_cast<u64>(starts[i + 1] - starts[i]);
    }
    __syncthreads();

    const int units = detail::ceil_div(static_cast<int>(end - first), quad_rows) *
                      static_cast<int>(sizeof(quad<K, V>) / sizeof(unit));
    auto* const target = reinterpret_cast<unit*>(out.tile(tile));
#pragma unroll 4
    for (int i = thread_index(); i < units; i += Threads) target[i] = reinterpret_cast<const unit*>(sorted)[i];
  }
#pragma unroll
  for (int j = 0; j < own_partitions; ++j) group::add_rows(*state, j * Threads + thread_index(), rows_in[j]);
  if (needs_order) state->way = route::sort;
}

/// The rows [begin, end) of a tile.
struct run {
  int begin = 0, end = 0;

  __device__ int quads() const { return end > begin ? (end - 1) / quad_rows - begin / quad_rows + 1 : 0; }
};

/// Adds the warp's runs, one from each lane, in the tiles `first_tile`, `first_tile + step` and so on. Their quads are
/// dealt round the lanes, so that all are busy whatever the lengths. Returns how many rows went to the list.
template <class Aggregate, class Table, class K, class V>
__device__ int add_runs(Table& totals, const partitioned<K, V>& in, index_t first_tile, int step, run own_run) {
  using rows = typename Table::rows;
  constexpr int at_once = rows::size / quad_rows;
  standard_call<plus_operator, int> add;
  const int quads_until = gpu::warp_scan(uninitialized<int>::of(own_run.quads()), warp_size, add).value;
  const int quads = __shfl_sync(all_lanes, quads_until, warp_size - 1);
  const quad<K, V>* const first_quads = in.tile(first_tile);
  const int pitch = step * (in.tile_rows / quad_rows);
  const int quads_before = quads_until - own_run.quads();
  int listed = 0;
#pragma unroll 1
  for (int first = 0; first < quads; first += at_once * warp_size) {
    rows own;
    using unit = word<alignof(quad<K, V>)>;
    unit loaded[at_once][sizeof(quad<K, V>) / sizeof(unit)];
#pragma unroll
    for (int j = 0; j < at_once; ++j) {
      const int wanted = detail::min(first + j * warp_size + lane_index(), quads - 1);
      int owner = 0;
#pragma unroll
      for (int half = warp_size / 2; half > 0; half /= 2)
        owner += __shfl_sync(all_lanes, quads_before, owner + half) <= wanted ? half : 0;
      const int bounds = __shfl_sync(all_lanes, own_run.begin << 16 | own_run.end, owner);
      // A lane past the end reads the last quad again, and uses none of it.
      const int place = wanted - __shfl_sync(all_lanes, quads_before, owner) + (bounds >> 16) / quad_rows,
                row = place * quad_rows;
      const auto* const source = reinterpret_cast<const unit*>(first_quads + index_t{owner} * pitch + place);
#pragma unroll
      for (unsigned i = 0; i < sizeof(quad<K, V>) / sizeof(unit); ++i) loaded[j][i] = source[i];
      const unsigned below_end = (1U << detail::min((bounds & 0xffff) - row, quad_rows)) - 1;
      if (first + j * warp_size + lane_index() < quads)
        own.present |= (below_end & ~0U << detail::max((bounds >> 16) - row, 0)) << (j * quad_rows);
    }
#pragma unroll
    for (int k = 0; k < rows::size; ++k) {
      quad<K, V> four;
      memcpy(static_cast<void*>(&four), loaded[k / quad_rows], sizeof four);
      own.key[k] = four.key[k % quad_rows];
      if (!has_values<V> || made_of_numbers<V> || own.has(k))
        own.total[k].set(Aggregate::of(four.value_at(k % quad_rows)));
    }
    const int more = totals.add(own);
    if (more == overflow) return overflow;
    listed += more;
  }
  return listed;
}

template <int Threads, class K, class V, class Length, class Aggregate>
__global__ void __launch_bounds__(Threads)
    partition_tables_kernel(partitioned<K, V> in, Length length, Aggregate what,
                            partial_totals<K, typename Aggregate::total> list, plan* state) {
  constexpr int warps = Threads / warp_size;
  if (!state->goes_by(route::partitions)) return;
  const index_t all_tiles = detail::ceil_div<index_t>(gpu::block_length(length), in.tile_rows);
  const int partitions = state->partitions;

  table<K, Aggregate> totals(what, list, *state);
  work_queue(state->work).share(partitions + state->extra_parts, [&](index_t task) {
    if (!state->goes_by(route::partitions)) return;
    const int partition = task < partitions ? static_cast<int>(task) : state->extras[task - partitions].partition;
    const int part = task < partitions ? 0 : state->extras[task - partitions].part;
    const int parts = static_cast<int>(detail::ceil_div(state->rows_in[partition], state->part_rows));
    if (parts == 0) return;
    const index_t tiles = detail::ceil_div<index_t>(all_tiles - part, parts);
    const auto tile_of = [&](index_t i) { return part + i * parts; };
    const auto run_in = [&](index_t i) {
      const std::uint16_t* const start = in.starts + tile_of(i) * (partitions + 1) + partition;
      return run{start[0], start[1]};
    };

    totals.start(partitions, [&](auto use) {
      const index_t i = static_cast<index_t>(detail::scramble(thread_index() + 1U) %
                                             static_cast<u64>(detail::max<index_t>(tiles, 1)));
      const run sampled = i < tiles ? run_in(i) : run{};
      if (sampled.quads() == 0) return;
      const int row = sampled.begin + thread_index() % (sampled.end - sampled.begin);
      use(in.tile(tile_of(i))[row / quad_rows].key[row % quad_rows].value);
    });
    const index_t rounds = detail::ceil_div<index_t>(tiles + 1, Threads);
    const int at_once = static_cast<int>(detail::ceil_div<index_t>(tiles + 1, rounds * warps));
    // If the list would overflow at the rate of this warp's share, it is better to give up now.
    const float allowed =
        tuning::group_early_share * static_cast<float>(list.size) / static_cast<float>(all_tiles * partitions);
    float excess = 0;
#pragma unroll 1
    for (index_t first = warp_index() * at_once; first < tiles; first += warps * at_once) {
      const bool has_run = lane_index() < at_once && first + lane_index() < tiles;
      const int listed =
          group::add_runs<Aggregate>(totals, in, tile_of(first), parts, has_run ? run_in(first + lane_index()) : run{});
      excess += static_cast<float>(listed) - allowed * static_cast<float>(at_once);
      if (listed == overflow || excess > tuning::group_early_margin) {
        state->way = route::sort;
        break;
      }
    }
    totals.finish();
  });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::group
