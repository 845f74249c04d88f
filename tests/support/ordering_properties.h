// The properties of sorts, merges, searches, shuffles and segments, in the manner of properties.h.
#pragma once

#include "nests.h"

#include <ramjet/binary_search.h>
#include <ramjet/merge.h>
#include <ramjet/random.h>
#include <ramjet/segmented.h>
#include <ramjet/set_operations.h>
#include <ramjet/shuffle.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

#include <cmath>

namespace properties {

using up = ramjet::less<>;
using down = ramjet::greater<>;

/// The documented order, in which NaNs tie above all numbers.
template <class Order, class T>
bool goes_before(const T& a, const T& b) {
  if constexpr (std::is_same_v<Order, down>) {
    return goes_before<up>(b, a);
  } else if constexpr (std::is_floating_point_v<T>) {
    return a < b || (!std::isnan(a) && std::isnan(b));
  } else {
    return a < b;
  }
}

/// Compares positions by their keys. It hides the keys' type, so that `std::stable_sort` is compiled once.
struct by_keys_at {
  const void* keys;
  bool (*less)(const void*, i64, i64);

  bool operator()(i64 i, i64 j) const { return less(keys, i, j); }
};

/// Where each key comes from when the stretches between `bounds` are sorted stably.
template <class Order, class T>
i64* sorted_order(trial& t, const T* keys, i64 n, const std::vector<i64>& bounds) {
  const by_keys_at less{keys, [](const void* all, i64 i, i64 j) {
                          return goes_before<Order>(static_cast<const T*>(all)[i], static_cast<const T*>(all)[j]);
                        }};
  i64* const order = t.host_array<i64>(n);
  std::iota(order, order + n, 0);
  for (std::size_t i = 1; i < bounds.size(); ++i) std::stable_sort(order + bounds[i - 1], order + bounds[i], less);
  return order;
}

template <class Order, class Range>
i64* sorted_order(trial& t, const Range& keys) {
  return sorted_order<Order>(t, keys.model, keys.size, {0, keys.size});
}

template <class Iterator, class T>
void reorder(trial& t, const modelled_range<Iterator, T>& range, const i64* order) {
  T* const before = t.host_array<T>(range.size);
  std::uninitialized_copy(range.model, range.model_end(), before);
  for (i64 i = 0; i < range.size; ++i) range.model[i] = before[order[i]];
}

template <class Nest>
auto sorted_keys(trial& t, i64 n) {
  const auto keys = t.keys<Nest>(n);
  reorder(t, keys, sorted_order<up>(t, keys));
  return keys;
}

template <class Keys, class Order = up>
void sorts(trial& t) {
  const auto keys = some_keys<Keys>(t);
  ramjet::stable_sort(t.ready(), keys.begin(), keys.end(), Order{});
  reorder(t, keys, sorted_order<Order>(t, keys));
}

template <class Keys, class Values, class Order = up>
void sorts_by_key(trial& t) {
  const auto keys = t.keys<Keys>(t.size<std::pair<typename Keys::value, typename Values::value>>());
  const auto values = t.noise<Values>(keys.size);
  ramjet::stable_sort_by_key(t.ready(), keys.begin(), keys.end(), values.begin(), Order{});
  const i64* const order = sorted_order<Order>(t, keys);
  reorder(t, keys, order);
  reorder(t, values, order);
}

template <class Keys, class Indices, class Order = up>
void sorts_positions(trial& t) {
  const auto keys = some_keys<Keys>(t);
  const auto indices = t.noise<Indices>(keys.size);
  t.expect(ramjet::argsort(t.ready(), keys.begin(), keys.end(), indices.begin(), Order{}) == indices.end());
  const i64* const order = sorted_order<Order>(t, keys);
  for (i64 i = 0; i < keys.size; ++i) indices.model[i] = static_cast<typename Indices::value>(order[i]);
}

template <class In, class Out = In, class Order = down>
void takes_top(trial& t) {
  const auto in = some_keys<In>(t);
  const i64 k = t.position(in.size + 1), taken = std::min(k, in.size);
  const auto out = t.noise<Out>(taken);
  t.expect(ramjet::top_k(t.ready(), in.begin(), in.end(), k, out.begin(), Order{}) == out.end());
  const i64* const order = sorted_order<Order>(t, in);
  for (i64 i = 0; i < taken; ++i) out.model[i] = in.model[order[i]];
}

/// Sorting what these leave in no order must sort the whole. Takes items that are identical if they tie.
template <class Items, class Order = up>
void selects_nth(trial& t) {
  const auto items = some_keys<Items>(t);
  auto middle = items.begin() + t.position(items.size);
  const auto exec = t.ready();
  if (t.one_in(3)) {
    ramjet::partial_sort(exec, items.begin(), middle, items.end(), Order{});
  } else {
    ramjet::nth_element(exec, items.begin(), middle, items.end(), Order{});
    ramjet::stable_sort(exec, items.begin(), middle, Order{});
    if (middle != items.end()) ++middle;
  }
  ramjet::stable_sort(exec, middle, items.end(), Order{});
  reorder(t, items, sorted_order<Order>(t, items));
}

/// Pairs an algorithm of two sorted ranges with the standard library's.
#define COMBINATION(name)                                           \
  struct by_##name {                                                \
    static auto ours(auto... all) { return ramjet::name(all...); }  \
    static auto standard(auto... all) { return std::name(all...); } \
  }
COMBINATION(merge);
COMBINATION(set_union);
COMBINATION(set_intersection);
COMBINATION(set_difference);
COMBINATION(set_symmetric_difference);
#undef COMBINATION

template <class How, class A, class B = A, class Out = A>
void combines(trial& t) {
  const i64 n = t.size<typename A::value>(), m = t.size_beside<typename A::value>(n), in_a = t.one_in(2) ? n : m;
  const auto a = sorted_keys<A>(t, t.one_in(2) ? in_a : t.position(n));
  const auto b = sorted_keys<B>(t, a.size == in_a ? n + m - in_a : n - a.size);  // or else the sum is on an edge
  const auto out = t.noise<Out>(a.size + b.size);
  const auto end = How::ours(t.ready(), a.begin(), a.end(), b.begin(), b.end(), out.begin());
  t.expect_end(out, end, How::standard(a.model, a.model_end(), b.model, b.model_end(), out.model));
}

template <class Keys, class Values>
void merges_by_key(trial& t) {
  const i64 n = t.size<typename Values::value>(), middle = t.position(n);
  const auto keys = t.keys<Keys>(n), keys_out = t.noise<Keys>(n);
  const auto values = t.noise<Values>(n), values_out = t.noise<Values>(n);
  reorder(t, keys, sorted_order<up>(t, keys.model, n, {0, middle, n}));
  const auto ends =
      ramjet::merge_by_key(t.ready(), keys.begin(), keys.begin() + middle, keys.begin() + middle, keys.end(),
                           values.begin(), values.begin() + middle, keys_out.begin(), values_out.begin());
  t.expect(ends.first == keys_out.end() && ends.second == values_out.end());
  const i64* const order = sorted_order<up>(t, keys);
  for (i64 i = 0; i < n; ++i) {
    keys_out.model[i] = keys.model[order[i]];
    values_out.model[i] = values.model[order[i]];
  }
}

enum class bound { lower, upper, present };

template <bound Sought, class Items, class Needles = Items, class Out = direct<int>>
void searches(trial& t) {
  const auto needles = some_keys<Needles>(t);
  const auto items = sorted_keys<Items>(t, t.size_beside<typename Items::value>(needles.size));
  const auto out = t.output_or<Out>(needles);
  if (!t.one_in(3)) {  // in order, but for a few
    reorder(t, needles, t.one_in(4) ? sorted_order<down>(t, needles) : sorted_order<up>(t, needles));
    for (i64 swaps = t.spread_to(needles.size / 16); swaps > 0; --swaps) {
      const i64 i = t.below(needles.size);
      std::swap(needles.model[i], needles.model[i - t.spread_to(i)]);
    }
  }
  const auto search = [&](auto... all) {
    if constexpr (Sought == bound::lower) return ramjet::lower_bound(all...);
    if constexpr (Sought == bound::upper) return ramjet::upper_bound(all...);
    if constexpr (Sought == bound::present) return ramjet::binary_search(all...);
  };
  t.expect(search(t.ready(), items.begin(), items.end(), needles.begin(), needles.end(), out.begin()) == out.end());
  for (i64 i = 0; i < needles.size; ++i) {
    const auto [lower, upper] = std::equal_range(items.model, items.model_end(), needles.model[i]);
    out.model[i] = static_cast<typename Out::value>(
        Sought == bound::present ? lower != upper : (Sought == bound::lower ? lower : upper) - items.model);
  }
}

/// The order depends only on the length and the engine, so a serial shuffle of positions tells it.
template <class Items>
void shuffles(trial& t) {
  const auto items = t.noise<Items>(t.size<typename Items::value>());
  const ramjet::minstd_rand engine(static_cast<u32>(t.bits()));
  ramjet::shuffle(t.ready(), items.begin(), items.end(), ramjet::minstd_rand(engine));
  i64* const order = t.host_array<i64>(items.size);
  const ramjet::counting_iterator<i64> positions(0);
  ramjet::shuffle_copy(ramjet::seq, positions, positions + items.size, order, ramjet::minstd_rand(engine));
  reorder(t, items, order);
  u8* const seen = t.host_array<u8>(items.size);
  std::fill_n(seen, items.size, 0);
  for (i64 i = 0; i < items.size; ++i) t.expect(seen[order[i]]++ == 0, "the order is no permutation");
}

/// Offsets into `n` items, which may leave some out at either end.
inline std::vector<i64> segment_bounds(trial& t, i64 n) {
  const i64 usual = t.edge_to(n), rarity = 1 + t.spread_to(n), kind = t.below(4);
  std::vector<i64> bounds{t.one_in(2) ? 0 : t.spread_to(n / 4)};
  const i64 end = n - (t.one_in(2) ? 0 : t.spread_to(n / 4));
  while (std::ssize(bounds) <= n + 2 && (bounds.back() < end || t.one_in(2))) {
    const i64 length = kind == 0          ? usual
                       : kind == 1        ? t.below(usual + 1)
                       : kind == 2        ? t.edge_to(usual)
                       : t.one_in(rarity) ? t.edge_to(n)
                                          : t.below(1 + usual % 4);
    bounds.push_back(std::min(bounds.back() + length, end));
  }
  return bounds;
}

template <class Nest>
auto range_of(trial& t, const std::vector<i64>& numbers) {
  const auto range = t.noise<Nest>(std::ssize(numbers));
  for (i64 i = 0; i < range.size; ++i) range.model[i] = static_cast<typename Nest::value>(numbers.data()[i]);
  return range;
}

template <class In, class Offsets = direct<int>, class Out = In>
void reduces_segments(trial& t) {
  const auto in = some_keys<In>(t);
  const auto offsets = range_of<Offsets>(t, segment_bounds(t, in.size));
  const auto out = t.noise<Out>(offsets.size - 1);
  const auto init = any_item<typename Out::value>(t);
  const ramjet::plus<typename Out::value> add;
  t.expect(ramjet::segmented_reduce(t.ready(), in.begin(), offsets.begin(), offsets.end(), out.begin(), init, add) ==
           out.end());
  for (i64 s = 0; s < out.size; ++s)
    out.model[s] = std::accumulate(in.model + offsets.model[s], in.model + offsets.model[s + 1], init, add);
}

template <class In, class Offsets = direct<int>, class Out = In>
void scans_segments_inclusive(trial& t) {
  const auto in = some_keys<In>(t);
  const auto offsets = range_of<Offsets>(t, segment_bounds(t, in.size));
  const auto out = t.output_or<Out>(in);
  const ramjet::plus<typename Out::value> add;
  ramjet::segmented_inclusive_scan(t.ready(), in.begin(), offsets.begin(), offsets.end(), out.begin(), add);
  for (const auto* at = offsets.model; at + 1 != offsets.model_end(); ++at)
    std::partial_sum(in.model + at[0], in.model + at[1], out.model + at[0], add);
}

template <class In, class Offsets = direct<int>, class Out = In>
void scans_segments_exclusive(trial& t) {
  const auto in = some_keys<In>(t);
  const auto offsets = range_of<Offsets>(t, segment_bounds(t, in.size));
  const auto out = t.output_or<Out>(in);
  const auto init = any_item<typename Out::value>(t);
  ramjet::segmented_exclusive_scan(t.ready(), in.begin(), offsets.begin(), offsets.end(), out.begin(), init);
  for (const auto* at = offsets.model; at + 1 != offsets.model_end(); ++at)
    exclusive_sums(in.model + at[0], in.model + at[1], out.model + at[0], init);
}

template <class Keys, class Offsets = direct<int>, class Order = up>
void sorts_segments(trial& t) {
  const auto keys = some_keys<Keys>(t);
  const auto bounds = segment_bounds(t, keys.size);
  const auto offsets = range_of<Offsets>(t, bounds);
  ramjet::segmented_sort(t.ready(), keys.begin(), offsets.begin(), offsets.end(), Order{});
  reorder(t, keys, sorted_order<Order>(t, keys.model, keys.size, bounds));
}

template <class Values, class Counts = direct<int>, class Out = Values>
void expands(trial& t) {
  const auto out = t.noise<Out>(t.size<typename Out::value>());
  auto lengths = segment_bounds(t, out.size);
  std::adjacent_difference(lengths.begin(), lengths.end(), lengths.begin());
  const auto repeats = range_of<Counts>(t, lengths);
  const auto values = t.noise<Values>(repeats.size);
  const auto end = ramjet::expand(t.ready(), repeats.begin(), repeats.end(), values.begin(), out.begin());
  auto* next = out.model;
  for (i64 i = 0; i < repeats.size; ++i) next = std::fill_n(next, repeats.model[i], values.model[i]);
  t.expect_end(out, end, next);
}

}  // namespace properties
