// The rows of a radix sort: arrays of keys and values, each double-buffered.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/scatter.h>
#include <ramjet/detail/cuda/kernel/radix/words.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// The rows start in the source and end at home, which for a sort in place is the same array.
enum side_name { home, spare, source };

/// The spare is as far off TMA's alignment as home is. Values with a null source count up from `first_counted`.
template <class T>
struct column {
  T* sides[3];
  index_t first_counted = 0;
};

/// Rows that are sorted by one plan: at level 0 all of them, and later a large bucket of the level before.
struct job {
  index_t begin, end;
  int side, level, workers, first_worker;
  bool ready;  // whether its control has been cleared

  __device__ index_t size() const { return end - begin; }
};

/// The key columns, in global or shared memory.
template <unsigned Descending, class... Keys>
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

template <unsigned Descending, class KeyTypes, class... Values>
struct table;

template <unsigned Descending, class... Keys, class... Values>
struct table<Descending, tuple<Keys...>, Values...> {
  using rows = key_rows<Descending, Keys...>;
  static constexpr int limb_count = rows::limb_count;
  static constexpr int key_bytes = (sizeof(Keys) + ...), row_bytes = (key_bytes + ... + sizeof(Values));

  using first_key = typename tuple_element<0, tuple<Keys...>>::type;
  static constexpr bool first_descends = (Descending & 1) != 0;
  /// Whether a row is one number of up to 64 bits and nothing else, and whether that also has 32 bits.
  static constexpr bool is_number = sizeof...(Keys) + sizeof...(Values) == 1 && any_number<first_key> && key_bytes <= 8;
  static constexpr bool is_bare = is_number && key_bytes == 4;

  /// Shared memory holds the words, and behind them first the keys and then each column of values in turn.
  static constexpr int padding_bytes = 4 * sentinel_words + span_gap * (sizeof...(Keys) + 1), tile_row_bytes = [] {
    int widest = key_bytes;
    ((widest = detail::max<int>(widest, sizeof(Values))), ...);
    return 4 + widest;
  }();

  pack<column<Keys>...> keys;
  pack<column<Values>...> values;
  bool in_place;        // whether any column's source is its home
  int capacity;         // the rows that shared memory holds, a multiple of `batch_words`
  int bucket_capacity;  // the same, with a second set of words behind the keys

  /// Sets the capacities for so much shared memory.
  void fit(int bytes) {
    const auto rows_of = [bytes](int each) { return (bytes - padding_bytes) / each / batch_words * batch_words; };
    capacity = detail::min(rows_of(tile_row_bytes), most_words);
    bucket_capacity = detail::min(rows_of(8 + key_bytes), capacity);
  }

  /// Whether any column's source is not its home.
  __device__ bool has_source() const {
    const auto any = [](const auto&... each) { return ((each.sides[source] != each.sides[home]) || ...); };
    return keys.apply(any) || values.apply(any);
  }

  __device__ u32* second_words() const { return words() + (bucket_capacity * (4 + key_bytes) + padding_bytes) / 4; }

  __device__ first_key* first_keys(int side) const {
    return static_cast<const packed<0, column<first_key>>&>(keys).value.sides[side];
  }
  __device__ u32* bare_keys(int side) const { return reinterpret_cast<u32*>(first_keys(side)); }

  __device__ rows keys_at(int side, index_t first = 0) const {
    return keys.apply([&](const column<Keys>&... each) { return rows{{{each.sides[side] + first}...}}; });
  }

  /// Loads some rows' keys into shared memory, between two barriers, of which the caller makes the first. `meanwhile`
  /// runs while they are on their way. A prefetch of their values would slow a long sort by up to 10% on an H100.
  template <class Meanwhile>
  __device__ rows load_keys(int side, index_t first, int count, Meanwhile meanwhile) const {
    const repeated_loads loads;
    int free = words_end(count), warp = block_warps;
    const auto start = [&]<class Key>(const Key* items) {
      const auto span = start_column(loads, items + first, count, free, --warp);
      free = span.begin + padded(count) * static_cast<int>(sizeof(Key));
      return reinterpret_cast<const Key*>(&span[0]);
    };
    const rows loaded = keys.apply([&](const column<Keys>&... each) { return rows{{{start(each.sides[side])}...}}; });
    meanwhile();
    loads.finish();
    return loaded;
  }

  /// Scatters the rows whose keys are `loaded` to side `to`. A barrier must follow.
  template <class RouteOf>
  __device__ void move_rows(const rows& loaded, int from, index_t first, int count, int to, RouteOf route_of) const {
    keys.apply([&](const column<Keys>&... each) {
      loaded.arrays.apply([&](const Keys*... items) { (radix::scatter(items, count, each.sides[to], route_of), ...); });
    });
    [[maybe_unused]] const auto move = [&]<class T>(const column<T>& each) {
      __syncthreads();
      const auto span = load_column(each, from, first, count);
      radix::scatter(reinterpret_cast<const T*>(&span[0]), count, each.sides[to], route_of);
    };
    values.apply([&](const column<Values>&... each) { (move(each), ...); });
  }

  /// Copies up to `capacity` rows from `side` to their home.
  __device__ void copy_home(int side, index_t first, int count) const {
    const auto copy = [&]<class T>(const column<T>& each) {
      if (each.sides[side] == each.sides[home]) return;
      const auto span = load_column(each, side, first, count);
      auto* const to = reinterpret_cast<unit_of<T>*>(each.sides[home] + first);
      const bool mirrored = has_tma && gpu::is_aligned(reinterpret_cast<char*>(to) - span.begin, tma_unit);
      gpu::write_span<true>(span, span.count(), mirrored, to, 0);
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
  __device__ static int words_end(int count) { return 4 * (padded(count) + sentinel_words); }

  template <class T>
  __device__ static shared_span<unit_of<T>> start_column(const repeated_loads& loads, const T* items, int count,
                                                         int free, int warp) {
    return gpu::start_mirror(loads, reinterpret_cast<const unit_of<T>*>(items), count * units_in<T>, free, warp);
  }

  template <class T>
  __device__ static shared_span<unit_of<T>> load_column(const column<T>& from, int side, index_t first, int count) {
    if constexpr (std::is_integral_v<T>) {
      if (!from.sides[side]) {
        const auto span = shared_span<unit_of<T>>::after(words_end(count), count);
        for (int i = thread_index(); i < count; i += block_size)
          reinterpret_cast<T&>(span[i]) = static_cast<T>(from.first_counted + first + i);
        __syncthreads();
        return span;
      }
    }
    const repeated_loads loads;
    const auto span = start_column(loads, from.sides[side] + first, count, words_end(count), 1);
    loads.finish();
    return span;
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
