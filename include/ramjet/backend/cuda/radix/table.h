// The rows of a radix sort: arrays of keys and values, each with a spare twin, and their way through shared memory.
#pragma once

#include <ramjet/backend/cuda/fetch.h>
#include <ramjet/backend/cuda/radix/words.h>

#include <cuda_pipeline_primitives.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

inline constexpr int chunk = sizeof(uint4);

/// The user's array is side 0. The spare is as far off a chunk's alignment as that is.
template <class T>
struct column {
  T* sides[2];
};

/// Copies between two addresses that are equally far off alignment; `copy_chunk` does the aligned part.
template <class CopyChunk>
__device__ void copy_in_chunks(void* target, const void* source, int bytes, CopyChunk copy_chunk) {
  char* to = static_cast<char*>(target);
  const char* from = static_cast<const char*>(source);
  const int head = min(static_cast<int>(-reinterpret_cast<std::size_t>(from) % chunk), bytes);
  const int body = (bytes - head) / chunk * chunk;
#pragma unroll 2
  for (int i = head + thread_index() * chunk; i < head + body; i += block_size * chunk)
    copy_chunk(reinterpret_cast<uint4*>(to + i), reinterpret_cast<const uint4*>(from + i));
  if (const int i = thread_index() + (thread_index() < head ? 0 : body); i < bytes) to[i] = from[i];
}

/// Starts to copy `count` items into shared memory at `room`, and returns where they will be after `await_staged`.
template <class T>
__device__ const T* stage(char* room, const T* items, int count) {
  room += reinterpret_cast<std::size_t>(items) % chunk;
  radix::copy_in_chunks(room, items, count * static_cast<int>(sizeof(T)),
                        [](uint4* to, const uint4* from) { __pipeline_memcpy_async(to, from, chunk); });
  return reinterpret_cast<const T*>(room);
}

__device__ inline void await_staged() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
}

template <class T>
__device__ void prefetch(const T* items, int count) {
  constexpr int line = 128;
#pragma unroll 1
  for (int i = thread_index() * line; i < count * static_cast<int>(sizeof(T)); i += block_size * line)
    asm volatile("prefetch.global.L2 [%0];" ::"l"(__cvta_generic_to_global(items) + i));
}

/// A row's way from its place among the staged rows to its position in an array.
struct route {
  u32 place;
  index_t position;
};

/// Writes `count` staged items by `route_of(0)` and so on. Neighbouring threads take neighbouring units of them.
template <class T, class RouteOf>
__device__ void write_routed(const T* staged, int count, T* out, RouteOf route_of) {
  constexpr int unit_bytes = detail::least<int>(alignof(T), chunk), units = sizeof(T) / unit_bytes;
  using unit = word<unit_bytes>;
  struct parcel {
    unit contents;
    index_t position;
  };
  __builtin_assume(__isGlobal(out));
  radix::for_share<4>(
      0, count * units,
      [&](int i) {
        const auto u = static_cast<u32>(i);
        const route way = route_of(u / units);
        return parcel{reinterpret_cast<const unit*>(staged)[way.place * units + u % units],
                      way.position * units + u % units};
      },
      [&](const parcel& each) { reinterpret_cast<unit*>(out)[each.position] = each.contents; });
}

/// The key columns at one position, in global or shared memory.
template <bool Descending, class... Keys>
struct key_rows {
  static constexpr int limb_count = (limbs_in<Keys> + ...);
  pack<const Keys*...> arrays;

  __device__ void prefetch(int count) const {
    arrays.apply([&](const Keys*... each) { (radix::prefetch(each, count), ...); });
  }

  __device__ limbs<limb_count> operator[](index_t i) const {
    limbs<limb_count> key;
    arrays.apply([&](const Keys*... each) { key.template set<Descending>(each[i]...); });
    return key;
  }
};

template <bool Descending, class KeyTypes, class... Values>
struct table;

template <bool Descending, class... Keys, class... Values>
struct table<Descending, tuple<Keys...>, Values...> {
  using rows = key_rows<Descending, Keys...>;
  static constexpr int limb_count = rows::limb_count;
  static constexpr int key_bytes = (sizeof(Keys) + ...), row_bytes = (key_bytes + ... + sizeof(Values));

  /// Shared memory holds the words, and behind them first the keys and then each column of values in turn.
  static constexpr int padding_bytes = chunk * (sizeof...(Keys) + 1), tile_row_bytes = [] {
    int widest = key_bytes;
    ((widest = detail::greatest<int>(widest, sizeof(Values))), ...);
    return 4 + widest;
  }();

  pack<column<Keys>...> keys;
  pack<column<Values>...> values;
  index_t n;
  int capacity;  // the rows that shared memory holds, a multiple of `batch_words`

  int bucket_capacity;  // the same, with a second set of words behind the keys

  /// Sets the capacities for so much shared memory.
  void fit(int bytes) {
    const auto rows_of = [bytes](int each) { return (bytes - padding_bytes) / each / batch_words * batch_words; };
    capacity = detail::least(rows_of(tile_row_bytes), most_words);
    bucket_capacity = detail::least(rows_of(8 + key_bytes), capacity);
  }

  __device__ u32* second_words() const { return words() + (bucket_capacity * (4 + key_bytes) + padding_bytes) / 4; }

  __device__ rows keys_at(int side, index_t first = 0) const {
    return keys.apply([&](const column<Keys>&... each) { return rows{{{each.sides[side] + first}...}}; });
  }

  /// Starts to stage some rows' keys, and to fetch their values.
  __device__ rows stage_keys(int side, index_t first, int count) const {
    char* next = room(count);
    const auto stage_one = [&](const auto* items) {
      char* const own = next;
      next += padded(count) * static_cast<int>(sizeof *items) + chunk;
      return radix::stage(own, items + first, count);
    };
    const rows staged =
        keys.apply([&](const column<Keys>&... each) { return rows{{{stage_one(each.sides[side])}...}}; });
    values.apply([&](const column<Values>&... each) { (radix::prefetch(each.sides[side] + first, count), ...); });
    return staged;
  }

  /// Moves the rows whose keys are `staged` to side `to`, as `write_routed` does. A barrier must follow.
  template <class RouteOf>
  __device__ void move_rows(const rows& staged, int from, index_t first, int count, int to, RouteOf route_of) const {
    keys.apply([&](const column<Keys>&... each) {
      staged.arrays.apply(
          [&](const Keys*... items) { (radix::write_routed(items, count, each.sides[to], route_of), ...); });
    });
    [[maybe_unused]] const auto move = [&](const auto& each) {
      __syncthreads();
      const auto* items = radix::stage(room(count), each.sides[from] + first, count);
      radix::await_staged();
      radix::write_routed(items, count, each.sides[to], route_of);
    };
    values.apply([&](const column<Values>&... each) { (move(each), ...); });
  }

  /// Copies up to `capacity` rows from the spare arrays to the user's.
  __device__ void copy_home(index_t first, int count) const {
    const auto copy = [&](const auto& each) {
      const auto* items = radix::stage(room(count), each.sides[1] + first, count);
      radix::await_staged();
      radix::copy_in_chunks(each.sides[0] + first, items, count * static_cast<int>(sizeof *items),
                            [](uint4* to, const uint4* from) { __stwb(to, *from); });
      __syncthreads();
    };
    keys.apply([&](const column<Keys>&... each) { (copy(each), ...); });
    values.apply([&](const column<Values>&... each) { (copy(each), ...); });
  }

  template <class F>
  void for_each_column(F f) {
    keys.apply([&](column<Keys>&... each) { (f(each), ...); });
    values.apply([&](column<Values>&... each) { (f(each), ...); });
  }

 private:
  __device__ static int padded(int count) { return (count + batch_words - 1) & -batch_words; }
  __device__ static char* room(int count) { return reinterpret_cast<char*>(words() + padded(count)) + chunk; }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
