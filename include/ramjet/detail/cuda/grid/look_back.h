// How each block of a single-pass scan learns the total of all the blocks before it.
#pragma once

#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/functional/init.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Decoupled look-back (Merrill and Garland, 2016), by one whole warp of any block but the first: publishes the block's
/// `total`, and gives every lane the total of all earlier blocks. It relies on blocks starting in order.
/// It returns only after every earlier block has read its input, which is what makes work in place safe.
///
/// Timing never decides how operands are grouped, so floating-point sums have the same bits on every run. Blocks form
/// groups of 32, whose last one publishes for the whole group. A group is added up by a fixed tree, and the groups
/// strictly from left to right, so it does not matter whose inclusive prefix a block finds.
///
///   block    0 .. 31 | 32 .. 63 | 64 .. 95 | 96  97  98 [99]
///   status         I |        I |        P |  P   P   P          I: inclusive prefix, P: partial
///
/// Block 99 gets (prefix at 63 + total of 64 to 95) + (tree over 96, 97 and 98).
template <class T, class Op>
__device__ uninitialized<T> look_back(const tile_state& states, const uninitialized<T>& total, Op& op) {
  const int rank = block_index() % warp_size, leader = block_index() - rank;
  const bool closes_group = rank == warp_size - 1, is_my_lane = lane_index() == rank;
  const descriptor<T> mine(states, block_index());
  uninitialized<T> in_group = gpu::shuffle_index(total, 0);
  if (is_my_lane && !closes_group) mine.publish(tile_status::partial, in_group);

  // Each lane watches one block of this group, and one earlier group, the nearest first.
  const descriptor<T> block(states, leader + lane_index());
  const descriptor<T> group(states, detail::max(leader - lane_index() * warp_size, warp_size) - 1);
  uninitialized<T> of_group;
  tile_status kind = leader > 0 ? tile_status::invalid : tile_status::inclusive;
  // Others wait for the block that closes a group, so it hurries. In a long launch the rest would crowd it out.
  const bool patient = !closes_group && block_count() > tuning::busy_polling_blocks;
  for (bool known = lane_index() >= rank;;) {
    if (!closes_group && kind != tile_status::inclusive) kind = group.poll(of_group);
    if (!known) known = block.poll(in_group) != tile_status::invalid;
    if (__all_sync(all_lanes, known)) break;
    if (patient) __nanosleep(250);
  }
  gpu::rejoin_warp();
  in_group = gpu::warp_scan(in_group, rank + 1, op);
  if (is_my_lane && closes_group) mine.publish(leader > 0 ? tile_status::partial : tile_status::inclusive, in_group);
  if (leader == 0) return gpu::shuffle_index(in_group, rank - 1);

  unsigned running = 0;
  for (bool first_try = true;; first_try = false) {
    running = __ballot_sync(all_lanes, kind == tile_status::inclusive);
    const unsigned needed = running ^ (running - 1);  // the lanes up to the nearest inclusive prefix
    if (running && (__ballot_sync(all_lanes, kind == tile_status::invalid) & needed) == 0) break;
    if (patient && !first_try) __nanosleep(100);
    if (kind != tile_status::inclusive) kind = group.poll(of_group);
  }
  gpu::rejoin_warp();

  // The last step adds this group's part. One call does all steps: the compiler might round two in different ways.
  const int nearest = __ffs(static_cast<int>(running)) - 1;
  uninitialized<T> before, sum = gpu::shuffle_index(of_group, nearest);
#pragma unroll 1
  for (int lane = nearest - 1; lane >= -1; --lane) {
    const uninitialized<T> next = lane >= 0 ? gpu::shuffle_index(of_group, lane) : in_group;
    before = sum;
    if (lane_index() <= rank) sum = gpu::combine(op, before, next);
  }
  if (is_my_lane && closes_group) mine.publish(tile_status::inclusive, sum);
  if (rank > 0) before = sum;
  return gpu::shuffle_index(before, detail::max(rank - 1, 0));
}

/// Replaces the totals of the block's first `count` parts, of at most `Parts`, by their exclusive prefixes across the
/// grid, which start from `init`. Without one, the very first prefix is undefined. `parts` is in shared memory.
/// Every thread calls it, and it starts and ends with a barrier.
template <int Parts, class T, class Init, class Op>
__device__ void scan_parts(const tile_state& states, uninitialized<T> (&parts)[Parts], int count, const Init& init,
                           Op& op) {
  __syncthreads();
  if (warp_index() == 0) {
    const bool follows = has_init<Init> || block_index() > 0;
    uninitialized<T> sum;
    if (lane_index() < count) sum = parts[lane_index()];
    sum = gpu::warp_scan<Parts>(sum, count, op);
    uninitialized<T> whole = gpu::shuffle_index(sum, count - 1);
    sum = gpu::shuffle_up(sum, 1);
    uninitialized<T> before;
    if (block_index() > 0) {
      before = gpu::look_back(states, whole, op);
    } else {
      if constexpr (has_init<Init>) before = uninitialized<T>::of(detail::init_value<T>(init));
      if (lane_index() == 0 && block_count() > 1)
        descriptor<T>(states, 0).publish(tile_status::inclusive, follows ? gpu::combine(op, before, whole) : whole);
    }
    if (lane_index() < count)
      parts[lane_index()] = lane_index() == 0 ? before : follows ? gpu::combine(op, before, sum) : sum;
  }
  __syncthreads();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
