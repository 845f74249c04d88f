// How the blocks of one launch pass values on. The tile state has a descriptor for each block. Every 8-byte word of it
// holds 4 bytes of the value beside the launch's epoch, which is even, plus 1 for an inclusive prefix:
//
//   | epoch + status | bytes 0 to 3 |  | epoch + status | bytes 4 to 7 |  ...
//
// An 8-byte access is atomic, so a reader that finds the same upper half in all the words has the whole value, without
// a fence and whatever its size. Words that earlier launches left have other epochs, so nothing needs clearing.
#pragma once

#include <ramjet/detail/cuda/runtime/launch.h>
#include <ramjet/detail/cuda/warp/collectives.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// A descriptor fills whole 32-byte sectors: neighbours that shared one would queue behind each other.
RAMJET_HOST_DEVICE constexpr std::size_t descriptor_bytes(std::size_t value_bytes) {
  return detail::round_up<std::size_t>(2 * value_bytes, 32);
}

/// What a block has published: nothing yet, its own items' total, or the total of everything up to its end.
enum class tile_status { invalid, partial, inclusive };

template <class T>
struct descriptor {
  static_assert(sizeof(T) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");
  static constexpr int pairs = detail::ceil_div(words_in<T>, 2);

  std::uint64_t* words;
  std::uint32_t epoch;

  __device__ descriptor(const tile_state& from, int index)
      : words(from.words + static_cast<std::size_t>(index) * (descriptor_bytes(sizeof(T)) / 8)), epoch(from.epoch) {}

  __device__ void publish(tile_status kind, const uninitialized<T>& value) const {
    std::uint32_t payload[2 * pairs] = {};
    memcpy(payload, &value, sizeof(T));
    const std::uint64_t mark = std::uint64_t{epoch + (kind == tile_status::inclusive ? 1U : 0U)} << 32;
#pragma unroll(fits_registers<T> ? 36 : 4)
    for (int i = 0; i < pairs; ++i) {
      asm volatile("st.relaxed.gpu.v2.b64 [%0], {%1, %2};" ::"l"(words + 2 * i), "l"(mark | payload[2 * i]),
                   "l"(mark | payload[2 * i + 1])
                   : "memory");
    }
  }

  __device__ tile_status poll(uninitialized<T>& value) const {
    std::uint32_t payload[2 * pairs];
    std::uint32_t set_in_all = ~0U, set_in_any = 0;   // of the upper halves
    constexpr int together = detail::min(pairs, 18);  // loads in flight
#pragma unroll(fits_registers<T> ? 2 : 1)
    for (int first = 0; first < pairs; first += together) {
      std::uint64_t low[together], high[together];
#pragma unroll
      for (int k = 0; k < together; ++k) {
        const std::uint64_t* pair = words + 2 * detail::min(first + k, pairs - 1);
        asm volatile("ld.relaxed.gpu.v2.b64 {%0, %1}, [%2];" : "=l"(low[k]), "=l"(high[k]) : "l"(pair) : "memory");
      }
#pragma unroll
      for (int k = 0; k < together; ++k) {
        const int i = detail::min(first + k, pairs - 1);
        payload[2 * i] = static_cast<std::uint32_t>(low[k]);
        payload[2 * i + 1] = static_cast<std::uint32_t>(high[k]);
        const auto one = static_cast<std::uint32_t>(low[k] >> 32), other = static_cast<std::uint32_t>(high[k] >> 32);
        set_in_all &= one & other;
        set_in_any |= one | other;
      }
    }
    memcpy(static_cast<void*>(&value), payload, sizeof(T));
    // No branch, so that the loads of several polls can overlap.
    const std::uint32_t mark = set_in_all == set_in_any ? set_in_all - epoch : 2;
    return mark == 0 ? tile_status::partial : mark == 1 ? tile_status::inclusive : tile_status::invalid;
  }
};

/// Stands after a loop that polls. The lanes leave it apart, and a warp that stays apart takes some 100 cycles for each
/// word that it shuffles.
__device__ inline void rejoin_warp() { __syncwarp(); }

/// A tile state with a descriptor for each of `blocks`; a lone block needs none.
inline tile_state descriptors_for(const call_scope& call, index_t blocks, std::size_t value_bytes) {
  return blocks > 1 ? call.new_tile_state(static_cast<std::size_t>(blocks) * descriptor_bytes(value_bytes))
                    : tile_state{};
}

/// A tile state of single words, `each` for each of `blocks`; a lone block needs none.
inline tile_state words_for(const call_scope& call, index_t blocks, index_t each = 1) {
  return blocks > 1 ? call.new_tile_state(static_cast<std::size_t>(blocks * each) * sizeof(std::uint64_t))
                    : tile_state{};
}

/// Publishes 4 bytes in one word. A row of these is cheaper than descriptors for a block that reads them all.
__device__ inline void publish_word(const tile_state& states, int index, std::uint32_t value) {
  asm volatile("st.relaxed.gpu.b64 [%0], %1;" ::"l"(states.words + index),
               "l"(std::uint64_t{states.epoch} << 32 | value)
               : "memory");
}

inline constexpr int no_word = -1;

/// Waits for the words at `indices`, of which any may be `no_word`. Their loads overlap.
template <int Count>
__device__ void await_words(const tile_state& states, const int (&indices)[Count], std::uint32_t (&values)[Count]) {
  for (bool waiting = true; waiting;) {
    std::uint64_t words[Count];
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      words[i] = std::uint64_t{states.epoch} << 32;
      if (indices[i] != no_word)
        asm volatile("ld.relaxed.gpu.b64 %0, [%1];" : "=l"(words[i]) : "l"(states.words + indices[i]) : "memory");
    }
    waiting = false;
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      values[i] = static_cast<std::uint32_t>(words[i]);
      waiting |= words[i] >> 32 != states.epoch;
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
