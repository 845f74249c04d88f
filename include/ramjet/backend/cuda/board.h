// How the blocks of one launch pass values on. Every 8-byte word holds 4 bytes of the value and the launch's tag, so
// a reader that finds one tag in all the words has the whole value, without a fence and whatever its size.
#pragma once

#include <ramjet/backend/cuda/warp.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A slot fills whole 32-byte sectors: neighbours that shared one would queue behind each other.
RAMJET_HOST_DEVICE constexpr std::size_t slot_bytes(std::size_t value_bytes) {
  return detail::round_up<std::size_t>(2 * value_bytes, 32);
}

/// What a block has posted: nothing yet, its own items' total, or the total of everything up to its end.
enum class posted { nothing, own, running };

template <class T>
struct slot {
  static_assert(sizeof(T) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");
  static constexpr int pairs = detail::ceil_div(words_in<T>, 2);

  std::uint64_t* words;
  std::uint32_t tag;

  __device__ slot(const board& from, int index)
      : words(from.words + static_cast<std::size_t>(index) * (slot_bytes(sizeof(T)) / 8)), tag(from.tag) {}

  __device__ void post(posted kind, const cell<T>& value) const {
    std::uint32_t payload[2 * pairs] = {};
    memcpy(payload, &value, sizeof(T));
    const std::uint64_t mark = std::uint64_t{tag + (kind == posted::running ? 1U : 0U)} << 32;
#pragma unroll(unrolled<T>)
    for (int i = 0; i < pairs; ++i) {
      asm volatile("st.relaxed.gpu.v2.b64 [%0], {%1, %2};" ::"l"(words + 2 * i), "l"(mark | payload[2 * i]),
                   "l"(mark | payload[2 * i + 1])
                   : "memory");
    }
  }

  __device__ posted peek(cell<T>& value) const {
    std::uint32_t payload[2 * pairs];
    bool own = true, running = true;
#pragma unroll(unrolled<T>)
    for (int i = 0; i < pairs; ++i) {
      std::uint64_t low, high;
      asm volatile("ld.relaxed.gpu.v2.b64 {%0, %1}, [%2];" : "=l"(low), "=l"(high) : "l"(words + 2 * i) : "memory");
      payload[2 * i] = static_cast<std::uint32_t>(low);
      payload[2 * i + 1] = static_cast<std::uint32_t>(high);
      own &= low >> 32 == tag && high >> 32 == tag;
      running &= low >> 32 == tag + 1 && high >> 32 == tag + 1;
    }
    memcpy(static_cast<void*>(&value), payload, sizeof(T));
    return own ? posted::own : running ? posted::running : posted::nothing;
  }
};

/// A board with a slot for each of `blocks`; a lone block needs none.
inline board board_for(const context& call, index_t blocks, std::size_t value_bytes) {
  return blocks > 1 ? call.new_board(static_cast<std::size_t>(blocks) * slot_bytes(value_bytes)) : board{};
}

/// A board of single words, `each` for each of `blocks`; a lone block needs none.
inline board word_board(const context& call, index_t blocks, index_t each = 1) {
  return blocks > 1 ? call.new_board(static_cast<std::size_t>(blocks * each) * sizeof(std::uint64_t)) : board{};
}

/// Posts 4 bytes in one word. A row of these is cheaper than slots for a block that reads them all.
__device__ inline void post_word(const board& posts, int index, std::uint32_t value) {
  asm volatile("st.relaxed.gpu.b64 [%0], %1;" ::"l"(posts.words + index), "l"(std::uint64_t{posts.tag} << 32 | value)
               : "memory");
}

inline constexpr int no_word = -1;

/// Waits for the words at `indices`, of which any may be `no_word`. Their loads overlap.
template <int Count>
__device__ void await_words(const board& posts, const int (&indices)[Count], std::uint32_t (&values)[Count]) {
  for (bool waiting = true; waiting;) {
    std::uint64_t words[Count];
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      words[i] = std::uint64_t{posts.tag} << 32;
      if (indices[i] != no_word)
        asm volatile("ld.relaxed.gpu.b64 %0, [%1];" : "=l"(words[i]) : "l"(posts.words + indices[i]) : "memory");
    }
    waiting = false;
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      values[i] = static_cast<std::uint32_t>(words[i]);
      waiting |= words[i] >> 32 != posts.tag;
    }
  }
}

/// Decoupled look-back (Merrill and Garland, 2016), by one whole warp of any block but the first: posts the block's
/// `total`, and gives every lane the total of all earlier blocks. It relies on blocks starting in order.
/// It returns only after every earlier block has read its input, which is what makes work in place safe.
///
/// Timing never decides how operands are grouped, so floating-point sums have the same bits on every run. Blocks form
/// groups of 32, whose last one posts for the whole group. A group is added up by a fixed tree, and the groups strictly
/// from left to right, so it does not matter whose running total a block finds.
template <class T, class Op>
__device__ cell<T> look_back(const board& posts, const cell<T>& total, Op& op) {
  const int rank = block_index() % warp_size, leader = block_index() - rank;
  const bool closes_group = rank == warp_size - 1, is_my_lane = lane_index() == rank;
  const slot<T> mine(posts, block_index());
  cell<T> in_group = gpu::from_lane(total, 0);
  if (is_my_lane && !closes_group) mine.post(posted::own, in_group);

  // Each lane watches one block of this group, and one earlier group, the nearest first.
  const slot<T> block(posts, leader + lane_index());
  const slot<T> group(posts, detail::greatest(leader - lane_index() * warp_size, warp_size) - 1);
  cell<T> of_group;
  posted kind = leader > 0 ? posted::nothing : posted::running;
  // Others wait for the block that closes a group, so it hurries. In a long launch the rest would crowd it out.
  const bool patient = !closes_group && block_count() > 1024;
  for (bool known = lane_index() >= rank;;) {
    if (!closes_group && kind != posted::running) kind = group.peek(of_group);
    if (!known) known = block.peek(in_group) != posted::nothing;
    if (__all_sync(all_lanes, known)) break;
    if (patient) __nanosleep(250);
  }
  in_group = gpu::warp_scan(in_group, rank + 1, op);
  if (is_my_lane && closes_group) mine.post(leader > 0 ? posted::own : posted::running, in_group);
  if (leader == 0) return gpu::from_lane(in_group, rank - 1);

  unsigned running = 0;
  for (bool first_try = true;; first_try = false) {
    running = __ballot_sync(all_lanes, kind == posted::running);
    const unsigned needed = running ^ (running - 1);  // the lanes up to the nearest running total
    if (running && (__ballot_sync(all_lanes, kind == posted::nothing) & needed) == 0) break;
    if (patient && !first_try) __nanosleep(100);
    if (kind != posted::running) kind = group.peek(of_group);
  }

  // The last step adds this group's part. One call does all steps: the compiler might round two in different ways.
  const int nearest = __ffs(static_cast<int>(running)) - 1;
  cell<T> before, sum = gpu::from_lane(of_group, nearest);
#pragma unroll 1
  for (int lane = nearest - 1; lane >= -1; --lane) {
    const cell<T> next = lane >= 0 ? gpu::from_lane(of_group, lane) : in_group;
    before = sum;
    if (lane_index() <= rank) sum = gpu::combine(op, before, next);
  }
  if (is_my_lane && closes_group) mine.post(posted::running, sum);
  if (rank > 0) before = sum;
  return gpu::from_lane(before, detail::greatest(rank - 1, 0));
}

/// The first block's part in the look-back, by one thread.
template <class T>
__device__ void start_chain(const board& posts, const cell<T>& total) {
  if (block_count() > 1) slot<T>(posts, 0).post(posted::running, total);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
