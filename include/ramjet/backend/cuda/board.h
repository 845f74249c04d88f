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
inline board board_for(context& call, index_t blocks, std::size_t value_bytes) {
  return blocks > 1 ? call.new_board(static_cast<std::size_t>(blocks) * slot_bytes(value_bytes)) : board{};
}

/// Decoupled look-back (Merrill and Garland, 2016), by one whole warp of any block but the first: posts the block's
/// `total`, and gives every lane the total of all earlier blocks. It relies on blocks starting in order.
/// It returns only after every earlier block has read its input, which is what makes work in place safe.
template <class T, class Op>
__device__ cell<T> look_back(const board& posts, const cell<T>& total, Op& op) {
  const slot<T> mine(posts, block_index());
  if (lane_index() == 0) mine.post(posted::own, total);
  cell<T> before;
  for (int nearest = block_index() - 1;; nearest -= warp_size) {
    const slot<T> theirs(posts, detail::greatest(nearest - lane_index(), 0));
    cell<T> value;
    posted kind = posted::nothing;
    unsigned running = 0;
    while (true) {
      if (kind == posted::nothing) kind = theirs.peek(value);
      running = __ballot_sync(all_lanes, kind == posted::running);
      const unsigned needed = running ^ (running - 1);  // the lanes up to the nearest running total, or all
      if ((__ballot_sync(all_lanes, kind == posted::nothing) & needed) == 0) break;
      __nanosleep(100);
    }
    value = gpu::warp_reduce<true>(value, running ? __ffs(static_cast<int>(running)) : warp_size, op);
    if (lane_index() == 0) before = nearest == block_index() - 1 ? value : gpu::combine(op, value, before);
    if (running) break;
  }
  if (lane_index() == 0) mine.post(posted::running, gpu::combine(op, before, total));
  return gpu::from_lane(before, 0);
}

/// The first block's part in the look-back, by one thread.
template <class T>
__device__ void start_chain(const board& posts, const cell<T>& total) {
  if (block_count() > 1) slot<T>(posts, 0).post(posted::running, total);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
