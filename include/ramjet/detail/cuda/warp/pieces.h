// A warp moves a piece of memory for each of its lanes between device and shared memory. Neighbouring lanes move
// neighbouring words of one piece, so the accesses coalesce however far apart the pieces lie:
//
//   device memory   | lane 0 |......| lane 1 |......| lane 2 |......      `stride` items apart
//   shared memory   | lane 0 |.| lane 1 |.| lane 2 |.                     an odd number of vectors apart
//
// The odd pitch puts the lanes into different banks when each then walks its own piece.
#pragma once

#include <ramjet/detail/cuda/thread/async_copy.h>
#include <ramjet/detail/cuda/thread/fetch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The bytes from one lane's piece in shared memory to the next's.
RAMJET_HOST_DEVICE constexpr int piece_pitch(int bytes) {
  return (detail::ceil_div<int>(bytes, widest_load) | 1) * static_cast<int>(widest_load);
}

/// Which items of a range the lanes have. Each of the first `lanes` has `items` of them, but the last of those only
/// `last_items`.
struct lane_pieces {
  index_t first;
  int stride, items, lanes, last_items;

  /// Up to `most` items from every `apart`-th position on, that lie before `end`. There must be one.
  __device__ lane_pieces(index_t begin, index_t end, int apart, int most) : first(begin), stride(apart), items(most) {
    lanes = __popc(__ballot_sync(all_lanes, start_of(lane_index()) < end));
    last_items = static_cast<int>(detail::min<index_t>(end - start_of(lanes - 1), most));
  }

  /// Up to `most` items of each piece, after its first `skipped`. The first piece must have more than those.
  __device__ lane_pieces part(int skipped, int most) const {
    lane_pieces rest = *this;
    rest.first += skipped;
    rest.items = detail::min(items - skipped, most);
    rest.lanes -= last_items <= skipped;
    rest.last_items = last_items <= skipped ? rest.items : detail::min(last_items - skipped, most);
    return rest;
  }

  __device__ index_t start_of(int lane) const { return first + index_t{lane} * stride; }
  __device__ int count_of(int lane) const { return lane < lanes - 1 ? items : lane == lanes - 1 ? last_items : 0; }

  /// Calls `visit(lane, k)` for item `k` of each lane's piece. Neighbouring lanes visit neighbouring items.
  template <class Visit>
  __device__ void for_each(Visit visit) const {
    const auto width = static_cast<unsigned>(items);
#pragma unroll 1
    for (int i = lane_index(); i < (lanes - 1) * items + last_items; i += warp_size)
      visit(static_cast<int>(static_cast<unsigned>(i) / width), static_cast<int>(static_cast<unsigned>(i) % width));
  }
};

/// Calls `move(word, offset in shared memory, offset from the first piece)` with the widest type of word that suits
/// the pieces of up to `Items` items of `array`. The offsets are in bytes.
template <int Items, class T, class Move>
__device__ void move_pieces(const T* array, const lane_pieces& pieces, Move move) {
  constexpr int size = sizeof(T), most = Items * size, pitch = gpu::piece_pitch(most);
  const int bytes = pieces.items * size, stride = pieces.stride * size, last_bytes = pieces.last_items * size;
  const int all = static_cast<int>(reinterpret_cast<std::size_t>(array + pieces.first)) | bytes | stride | last_bytes;
  if constexpr (most % widest_load == 0 && warp_size * widest_load % most == 0) {
    // The usual round: each row of vectors covers a whole number of whole pieces.
    if (all % widest_load == 0 && pieces.lanes == warp_size && last_bytes == most) {
      constexpr int words = most / widest_load, lanes_in_row = warp_size / words;
      const int lane = lane_index() / words, offset = lane_index() % words * static_cast<int>(widest_load);
#pragma unroll
      for (int row = 0; row < words; ++row)
        move(word<widest_load>{}, (lane + row * lanes_in_row) * pitch + offset,
             index_t{lane} * stride + offset + index_t{stride} * (row * lanes_in_row));
      return;
    }
  }
  const auto in_units = [&]<int Unit>() {
    const int words = bytes / Unit, lanes_on = warp_size / words, bytes_on = warp_size % words * Unit;
    int lane = lane_index() / words, offset = lane_index() % words * Unit;
#pragma unroll 2
    for (int left = (pieces.lanes - 1) * words + last_bytes / Unit - lane_index(); left > 0; left -= warp_size) {
      move(word<Unit>{}, lane * pitch + offset, index_t{lane} * stride + offset);
      const bool wraps = offset + bytes_on >= bytes;
      lane += lanes_on + wraps;
      offset += wraps ? bytes_on - bytes : bytes_on;
    }
  };
  if (all % widest_load == 0) {
    in_units.template operator()<widest_load>();
  } else if (alignof(T) >= 4 || all % 4 == 0) {
    in_units.template operator()<4>();
  } else if constexpr (alignof(T) < 4) {
    in_units.template operator()<1>();
  }
}

/// Starts to copy the pieces to `buffer`, past the registers where the card can. `finish_piece_loads` waits for them.
template <int Items, class T>
__device__ void start_piece_loads(unsigned char* buffer, const T* array, const lane_pieces& pieces) {
  const auto* from = reinterpret_cast<const unsigned char*>(array + pieces.first);
  gpu::move_pieces<Items>(array, pieces, [&]<class Word>(Word /*unit*/, int near, index_t far) {
    gpu::start_async_copy(reinterpret_cast<Word*>(buffer + near), reinterpret_cast<const Word*>(from + far));
  });
}

__device__ inline void finish_piece_loads() {
  gpu::finish_async_copies();
  __syncwarp();
}

/// The opposite of `start_piece_loads`.
template <int Items, class T>
__device__ void store_pieces(const unsigned char* buffer, T* array, const lane_pieces& pieces) {
  auto* to = reinterpret_cast<unsigned char*>(array + pieces.first);
  gpu::move_pieces<Items>(array, pieces, [&]<class Word>(Word /*unit*/, int near, index_t far) {
    *reinterpret_cast<Word*>(to + far) = *reinterpret_cast<const Word*>(buffer + near);
  });
}

/// The piece of `lane`, where they are `Pitch` bytes apart.
template <class T, int Pitch>
__device__ T* piece_of(unsigned char* buffer, int lane) {
  return static_cast<T*>(__builtin_assume_aligned(buffer + lane * Pitch, widest_load));
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
