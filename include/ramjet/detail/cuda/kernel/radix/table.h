// The rows of a radix sort: arrays of keys and values, each with a spare twin.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/staging.h>
#include <ramjet/detail/cuda/kernel/radix/words.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// The user's array is side 0. The spare is as far off a chunk's alignment as that is.
template <class T>
struct column {
  T* sides[2];
};

/// The key columns, in global or shared memory.
template <bool Descending, class... Keys>
struct key_rows {
  static constexpr int limb_count = (limbs_in<Keys> + ...);
  pack<const Keys*...> arrays;

  __device__ void prefetch(int count) const {
    arrays.apply([&](const Keys*... each) { (gpu::prefetch(each, 0, count), ...); });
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
    ((widest = detail::max<int>(widest, sizeof(Values))), ...);
    return 4 + widest;
  }();

  pack<column<Keys>...> keys;
  pack<column<Values>...> values;
  index_t n;
  int capacity;         // the rows that shared memory holds, a multiple of `batch_words`
  int bucket_capacity;  // the same, with a second set of words behind the keys

  /// Sets the capacities for so much shared memory.
  void fit(int bytes) {
    const auto rows_of = [bytes](int each) { return (bytes - padding_bytes) / each / batch_words * batch_words; };
    capacity = detail::min(rows_of(tile_row_bytes), most_words);
    bucket_capacity = detail::min(rows_of(8 + key_bytes), capacity);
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
    values.apply([&](const column<Values>&... each) { (gpu::prefetch(each.sides[side] + first, 0, count), ...); });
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
