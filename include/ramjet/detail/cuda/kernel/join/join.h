// A join in two passes over the left rows. The first keeps each row's match and counts the pairs. The second, for which
// the result has been given its size, writes them.
#pragma once

#include <ramjet/detail/cuda/block/collectives.h>
#include <ramjet/detail/cuda/grid/prefix.h>
#include <ramjet/detail/cuda/kernel/join/look_up.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Leaves the number of each tile's own pairs in `tile_ends`.
template <class Set, class Items>
__global__ void __launch_bounds__(block_size, min_blocks<tuning::lookup_blocks(sizeof(typename Set::key_type))>)
    count_pairs_kernel(Set set, Items items, join_matches<typename Set::row_type> found,
                       const lookup_plan* __restrict__ plan) {
  const lookup_plan& known = *plan;
  const index_t first = index_t{block_index()} * lookup_tile;
  if (first >= known.items) return;
  index_t pairs = 0;
  if (known.searched > 0) {
    const auto rows = static_cast<int>(detail::min<index_t>(lookup_tile, known.items - first));
    gpu::for_share<lookup_items>(
        0, rows, [&](int i) { return found.matches.get(first + i); },
        [&](std::uint64_t match) { pairs += found.pairs_of(match); });
  } else {
    gpu::look_up_tile(set, items, known, [&](index_t i, auto match) {
      found.matches.set(i, match);
      pairs += found.pairs_of(match);
    });
  }

  pairs = gpu::block_reduce(pairs, add_pairs{});
  if (thread_index() == 0) found.tile_ends[block_index()] = pairs;
}

/// Scans those numbers. A look-back in the kernel above would keep its blocks from making room for others.
template <class Count>
__global__ void __launch_bounds__(block_size)
    end_tiles_kernel(index_t* ends, index_t capacity, lookup_plan* plan, tile_state states, Count count) {
  __shared__ uninitialized<index_t> of_warp[block_warps];
  const index_t tiles = join_matches<void>::tiles_for(plan->items),
                i = index_t{block_index()} * block_size + thread_index();
  const index_t own = i < tiles ? ends[i] : 0;
  if (own > join_matches<void>::share_pairs) plan->hot = true;
  add_pairs add;
  const index_t end =
      add(gpu::thread_prefix(block_size, states, uninitialized<index_t>::of(own), index_t{0}, add, of_warp).value, own);
  if (i < capacity) ends[i] = end;
  if (i == capacity - 1) gpu::write(count, 0, index_t{plan->pairs = end});
}

/// For a tile in which no row has more than three pairs, so that two ballots add up a warp's. Writes nothing, and
/// returns false, for any other.
template <class Row, class Outputs>
__device__ bool write_few_pairs(const join_matches<Row>& found, index_t rows, pair_share share, const Outputs& out) {
  const int own = warp_index() * warp_size * lookup_items + lane_index();
  const index_t first_row = share.tile * lookup_tile + own;
  const auto count = static_cast<int>(detail::min<index_t>(rows - share.tile * lookup_tile, lookup_tile));
  unsigned matches[lookup_items], pairs[lookup_items], sum = 0, most = 0;
#pragma unroll
  for (int k = 0; k < lookup_items; ++k)
    matches[k] = own + k * warp_size < count ? found.matches.get_narrow(first_row + k * warp_size) : 0;
#pragma unroll
  for (int k = 0; k < lookup_items; ++k) {
    const unsigned fewest = own + k * warp_size < count ? static_cast<unsigned>(found.fewest) : 0;
    sum += pairs[k] = detail::max(matches[k] >> found.format.place_bits, fewest);
    most |= pairs[k];
  }
  if (__syncthreads_or(most > 3)) return false;

  const auto limit = static_cast<unsigned>(share.last - share.first);
  const unsigned lower_lanes = (1U << lane_index()) - 1;
  unsigned next = __shfl_sync(all_lanes, gpu::block_exclusive_sum(sum), 0);
#pragma unroll
  for (int k = 0; k < lookup_items; ++k) {
    const unsigned ones = __ballot_sync(all_lanes, pairs[k] & 1), twos = __ballot_sync(all_lanes, pairs[k] & 2);
    const unsigned first = next + __popc(ones & lower_lanes) + 2 * __popc(twos & lower_lanes);
    const auto write = [&](unsigned rank) {
      if (rank >= pairs[k] || first + rank >= limit) return;
      gpu::write(out.left, share.first + (first + rank), first_row + k * warp_size);
      gpu::write(out.right, share.first + (first + rank), found.right_row(matches[k], rank));
    };
    write(0);
    if (twos != 0) write(1), write(2);
    next += __popc(ones) + 2 * __popc(twos);
  }
  return true;
}

/// For any tile: each pair gets a thread, which searches for its row. Positions count from `share.first`, and are cut
/// off at the share's ends, so they fit in 16 bits.
template <class Row, class Outputs>
__device__ void write_any_pairs(const join_matches<Row>& found, index_t rows, pair_share share, const Outputs& out) {
  __shared__ std::uint16_t starts[lookup_tile];
  __shared__ index_t skipped;  // pairs of the share's first row that come before the share
  const index_t first_row = share.tile * lookup_tile;
  const int own = thread_index() * lookup_items, count = static_cast<int>(share.last - share.first);
  index_t pairs[lookup_items], sum = 0;
#pragma unroll
  for (int k = 0; k < lookup_items; ++k)
    sum += pairs[k] = first_row + own + k < rows ? found.pairs_of(found.matches.get(first_row + own + k)) : 0;
  index_t start = share.origin - share.first + gpu::block_exclusive_sum(sum);
#pragma unroll
  for (int k = 0; k < lookup_items; start += pairs[k++]) {
    starts[own + k] = static_cast<std::uint16_t>(detail::clamp<index_t>(start, 0, count));
    if (start <= 0 && start + pairs[k] > 0) skipped = -start;
  }
  __syncthreads();

  constexpr int batch = 4;
  for (int first = thread_index(); first < count; first += batch * block_size) {
    int row[batch] = {};
    index_t right[batch];
#pragma unroll
    for (int k = 0; k < batch; ++k) {
      const int i = detail::min(first + k * block_size, count - 1);
#pragma unroll
      for (int step = lookup_tile / 2; step > 0; step /= 2) row[k] += starts[row[k] + step] <= i ? step : 0;
      const index_t rank = starts[row[k]] == 0 ? skipped + i : i - starts[row[k]];
      right[k] = found.right_row(found.matches.get(first_row + row[k]), rank);
    }
#pragma unroll
    for (int k = 0; k < batch; ++k) {
      if (const int i = first + k * block_size; i < count) {
        gpu::write(out.left, share.first + i, first_row + row[k]);
        gpu::write(out.right, share.first + i, right[k]);
      }
    }
  }
}

/// The first `tiles` blocks write their tiles' own shares, and the others the extra ones. With `all_or_none`, outputs
/// that are too short are left alone.
template <class Row, class Outputs>
__global__ void __launch_bounds__(block_size)
    write_pairs_kernel(join_matches<Row> found, const lookup_plan* plan, int tiles, Outputs out, bool all_or_none) {
  const index_t rows = plan->items, limit = detail::min(plan->pairs, out.capacity);
  if (all_or_none && limit < plan->pairs) return;
  if (block_index() < tiles) {
    const pair_share share = found.own_share(block_index(), limit);
    if (share.tile * lookup_tile >= rows || share.first >= share.last) return;
    const bool may_be_few = !found.matches.wide && share.last - share.first <= 2 * lookup_tile;
    if (!may_be_few || !gpu::write_few_pairs(found, rows, share, out)) gpu::write_any_pairs(found, rows, share, out);
  } else if (plan->hot) {
    for (index_t i = block_index() - tiles; i * found.share_pairs < limit; i += block_count() - tiles) {
      const pair_share share = found.extra_share(i, found.tiles_for(rows), limit);
      if (share.first < share.last) gpu::write_any_pairs(found, rows, share, out);
      __syncthreads();
    }
  }
}

template <class Row, class LeftRows, class RightRows>
void enqueue_pairs(const call_scope& call, const join_matches<Row>& found, const lookup_plan* plan, index_t tiles,
                   const pair_outputs<LeftRows, RightRows>& out, bool all_or_none = false) {
  if (out.capacity == 0) return;
  using outputs = pair_outputs<lowered_t<LeftRows>, lowered_t<RightRows>>;
  const index_t extra = detail::min<index_t>(detail::ceil_div(out.capacity, found.share_pairs), tuning::hot_key_blocks);
  gpu::launch(&write_pairs_kernel<Row, outputs>, call, tiles + extra, 0, found, plan, static_cast<int>(tiles),
              outputs{gpu::lower(out.left), gpu::lower(out.right), out.capacity}, all_or_none);
}

template <class Row, class D, class Left, class Length, class Right, class Size, class Target>
void join(const policy<D>& exec, Left left_keys, Length n, Right right_keys, Size size, index_t fewest, Target& target,
          lookup_method method) {
  using Items = lowered_t<Left>;
  using Set = set_for<wanted::all, Row, Items, lowered_t<Right>>;
  call_scope call(exec);
  const Items items = gpu::lower(left_keys);
  const index_t rows = gpu::capacity_of(n), tiles = detail::max<index_t>(join_matches<Row>::tiles_for(rows), 1);
  const bool wide = match_format(gpu::capacity_of(size)).is_wide();
  unsigned* matches = nullptr;
  index_t* tile_ends = nullptr;
  const set_index<Set, D> index(exec, call, items, n, gpu::lower(right_keys), size, method, [&](block_parts& parts) {
    parts.take(matches, wide ? 2 * rows : rows);
    parts.take(tile_ends, tiles);
  });
  const join_matches<Row> found{index.set.format, {matches, wide}, index.set.rows, tile_ends, fewest};
  if (index.may_search() && rows > 0) gpu::enqueue_set_search(exec, call, index, items, n, size, found.matches);

  gpu::launch(&count_pairs_kernel<Set, Items>, call, tiles, 0, index.set, items, found, index.plan);
  const auto count_pairs = [&]<class Count>(Count count) {
    const index_t blocks = detail::ceil_div<index_t>(tiles, block_size);
    gpu::launch(&end_tiles_kernel<Count>, call, blocks, 0, tile_ends, tiles, index.plan,
                gpu::descriptors_for(call, blocks, sizeof(index_t)), count);
  };
  if constexpr (grows<Target>) {
    index_t* const total = call.result<index_t>();
    count_pairs(total);
    index_t room = 0;
    if constexpr (requires { target.room(); }) {  // a result that fits needs only one wait
      gpu::enqueue_pairs(call, found, index.plan, tiles, target.room(), true);
      room = target.room().capacity;
    }
    call.wait();
    const auto outputs = target.make_room(*total);
    if (*total <= room) return;
    gpu::enqueue_pairs(call, found, index.plan, tiles, outputs);
  } else {
    count_pairs(gpu::lower(target.count));
    gpu::enqueue_pairs(call, found, index.plan, tiles, target.outputs);
  }
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
