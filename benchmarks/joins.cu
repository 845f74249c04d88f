// Thrust has no joins, so its side sorts the right keys and searches them, with work arrays made off the clock.
#include "race.cuh"
#include HEADER(device_vector.h)

#ifdef RAMJET_VERSION
#include <ramjet/join.h>
#else
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

template <class F>
void each(i64 n, F f) {
  thrust::for_each_n(policy(), thrust::make_counting_iterator<i64>(0), n, f);
}
#endif

/// The result may have up to 2 n pairs. Thrust's side walks each run of equal right keys, so those are kept short.
template <class Key, class MakeLeft, class MakeRight>
void race_join(const char* name, i64 n, MakeLeft make_left, i64 m, MakeRight make_right) {
  const array<Key> left(n, make_left), right(m, make_right);
  lib::device_vector<int> left_rows(2 * n), right_rows(2 * n);
  i64 pairs = 0;
#ifdef RAMJET_VERSION
  const auto run = [&] {
    lib::inner_join(policy(), left.begin(), left.end(), right.begin(), right.end(), left_rows, right_rows);
    pairs = left_rows.size();
  };
#else
  const array<Key> sorted(m);
  const array<int> order(m), bounds(n), starts(n + 1);
  const auto run = [&] {
    lib::copy(policy(), right.begin(), right.end(), sorted.begin());
    lib::sequence(policy(), order.begin(), order.end());
    lib::stable_sort_by_key(policy(), sorted.begin(), sorted.end(), order.begin());
    lib::lower_bound(policy(), sorted.begin(), sorted.end(), left.begin(), left.end(), bounds.begin());
    each(n + 1, [n, m, items = left.raw, keys = sorted.raw, from = bounds.raw, at = starts.raw] __device__(i64 i) {
      int k = 0;
      while (i < n && from[i] + k < m && keys[from[i] + k] == items[i]) ++k;
      at[i] = k;
    });
    lib::exclusive_scan(policy(), starts.begin(), starts.end(), starts.begin());
    each(n, [rows = order.raw, from = bounds.raw, at = starts.raw, a = left_rows.data().get(),
             b = right_rows.data().get()] __device__(i64 i) {
      for (int k = 0; k < at[i + 1] - at[i]; ++k) a[at[i] + k] = int(i), b[at[i] + k] = rows[from[i] + k];
    });
    pairs = starts.at(n);
  };
#endif
  const auto sum = [&](lib::device_vector<int>& rows) {
    return machine::sum(pairs, word_hash<u32>{reinterpret_cast<const u8*>(rows.data().get()), true});
  };
  const i64 size = std::max(n, m);
  race(name, size, (sizeof(Key) * double(n + m) + 8. * n) / size, nothing, run,
       [&] { return mix(sum(left_rows)) + sum(right_rows); });
}

template <class Key, class MakeItems, class MakeSet>
void race_is_in(const char* name, i64 n, MakeItems make_items, i64 m, MakeSet make_set) {
  const array<Key> items(n, make_items), set(m, make_set), sorted(m);
  const array<bool> found(n);
  const auto run = [&] {
#ifdef RAMJET_VERSION
    lib::is_in(policy(), items.begin(), items.end(), set.begin(), set.end(), found.begin());
#else
    lib::copy(policy(), set.begin(), set.end(), sorted.begin());
    lib::sort(policy(), sorted.begin(), sorted.end());
    lib::binary_search(policy(), sorted.begin(), sorted.end(), items.begin(), items.end(), found.begin());
#endif
  };
  race(name, n, sizeof(Key) * (1. + double(m) / n) + 1, nothing, run, [&] { return found.checksum(); });
}

/// Key number i, and keys drawn from the first `kinds` of those.
struct numbered {
  __device__ u64 operator()(i64 i) const { return mix(i); }
};
struct drawn {
  i64 kinds;
  u64 seed = 1;
  __device__ u64 operator()(i64 i) const { return mix(uniform{u64(kinds), seed}(i)); }
};
/// Ascending keys, of which each comes `times` in a row.
struct in_order {
  i64 times;
  __device__ i64 operator()(i64 i) const { return 3 * ascending{}(i / times); }
};
struct own_row {
  __device__ i64 operator()(i64 i) const { return i; }
};

void cases(i64 n) {
  const i64 small = n / 256 + 1, large = n / 4 + 1;
  race_join<u32>("joins/small right", n, drawn{small}, small, numbered{});
  race_join<u32>("joins/large right", n, drawn{large}, large, numbered{});
  race_join<u32>("joins/equal sides", n, drawn{n}, n, numbered{});
  race_join<u32>("joins/long right", n / 4 + 1, drawn{n}, n, numbered{});
  race_join<u32>("joins/1% match", n, drawn{100 * small}, small, numbered{});
  race_join<u32>("joins/dense keys", n, uniform{u64(small)}, small, own_row{});
  race_join<u32>("joins/both sorted", n, in_order{4}, large, in_order{1});
  race_join<u32>("joins/repeats on both sides", n, drawn{small}, small + small / 2, drawn{small, 2});
  race_join<u64>("joins/small right u64", n, drawn{small}, small, numbered{});
  race_join<u64>("joins/large right u64", n, drawn{large}, large, numbered{});
  race_is_in<u32>("joins/is_in 100 keys", n, drawn{200}, 100, numbered{});
  race_is_in<u32>("joins/is_in small set", n, drawn{2 * small}, small, numbered{});
}
