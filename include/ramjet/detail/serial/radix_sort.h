// A stable radix sort for the host. Splits from the top part the rows until a bucket fits in the cache. There, passes
// from the lowest digit up order just enough of the top bits to leave few ties, and those are sorted in turn. Each step
// first measures its keys, so it spends no digit on bits that they share, and takes another route if they crowd.
#pragma once

#include <ramjet/detail/base/align.h>
#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/iterator/keyed_rows.h>
#include <ramjet/detail/serial/radix_plan.h>

#include <algorithm>
#include <array>

namespace ramjet::detail::serial {

/// The ranks of a row's columns side by side, as one unsigned integer.
template <class Order, class Places = std::make_index_sequence<tuple_size<typename Order::key>::value>>
struct joined_ranks;

template <class Order, std::size_t... I>
struct joined_ranks<Order, std::index_sequence<I...>> {
  static constexpr std::size_t bytes = (sizeof(column_t<I, typename Order::key>) + ...);
  using bits = unsigned_of<std::bit_ceil(bytes)>;

  static bits rank(const typename Order::key& row) {
    bits joined = 0;
    const auto append = [&](auto column) {  // in two steps, since one column may fill all the bits
      joined = static_cast<bits>(static_cast<bits>(joined << 4 * sizeof column) << 4 * sizeof column | column);
    };
    (append(Order::template column_order<I>::rank(get<I>(row))), ...);
    return joined;
  }
};

/// What gives the keys of an order their `rank`, of type `bits`.
template <class Order>
struct ranking : Order {};
template <ranks_columns Order>
struct ranking<Order> : joined_ranks<Order> {};

/// Every pass moves every row, so the rows have to be cheap to move.
template <class Compare, class Row>
concept radix_sortable = (ranks_keys<Compare> || (ranks_columns<Compare> && ranking<Compare>::bytes <= 16)) &&
                         plain<Row> && sizeof(Row) <= 32;

/// The rows [begin, end), which are now in the range or in the spare array.
struct bucket {
  index_t begin, end;
  bool in_spare;

  index_t size() const { return end - begin; }
};

/// Calls `f(0)` to `f(N - 1)`. Under -O2, g++ unrolls no loop, and vectorises only one of a fixed length.
template <int N, bool InVectors = false, class F>
[[gnu::always_inline]] inline void repeat(F f) {
  if constexpr (InVectors) {
    for (int k = 0; k < N; ++k) f(k);
  } else {
    [&]<int... K>(std::integer_sequence<int, K...>) { (f(K), ...); }(std::make_integer_sequence<int, N>{});
  }
}

using bucket_counts = std::array<index_t, std::size_t{1} << split_bits>;

/// Its steps need no scratch memory, and threads may run them on different rows at once.
template <class Order, class Rows, class T>
struct radix_sorter {
  using bits = typename ranking<Order>::bits;
  using extent = rank_extent<bits>;
  using digit = radix_digit<bits>;
  using plan = radix_plan<bits>;

  Rows rows;
  T* spare;

  /// Leaves the sorted rows in the range.
  void sort(bucket part) const {
    const index_t in_order = sorted_rows(part);
    if (in_order == part.size()) return move_home(part);
    // Few rows that start in order probably go on so, which merges make use of.
    if (in_order >= 12 && part.size() < 32 * index_t{sizeof(bits)}) return sort_by_merges(part);
    if (part.size() <= few_rows) return sort_few(part);
    const extent seen = measure(part);
    if constexpr (countable) {
      if (sort_by_counts(part, seen)) return;
    }
    switch (const plan chosen = planner(part, seen).any_route(); chosen.route) {
      case radix_route::split: return sort_by_split(part, chosen);
      case radix_route::digits:
        sort_by_digits(part, chosen);
        if (!chosen.finishes) sort_ties(part.begin, part.end, chosen.digit);
        return;
      case radix_route::bytes: return sort_by_bytes(part, seen);
      case radix_route::merges: return sort_by_merges(part);
    }
  }

  /// How many rows at the start are in order.
  index_t sorted_rows(bucket part) const {
    return with_sides(part, [&](auto from, auto /*to*/) {
      index_t i = part.begin;
      for (bits previous = 0; i < part.end; ++i) {
        const bits rank = rank_at(from, i);
        if (rank < std::exchange(previous, rank)) break;
      }
      return i - part.begin;
    });
  }

  extent measure(bucket part) const {
    return with_sides(part, [&](auto from, auto /*to*/) {
      const bits first = rank_at(from, part.begin);
      bits min = first, max = first, varying = 0;
      const auto see = [&](index_t i) {
        const bits rank = rank_at(from, i);
        min = detail::min(min, rank);
        max = detail::max(max, rank);
        varying = static_cast<bits>(varying | (rank ^ first));
      };
      index_t i = part.begin;
      for (; sizeof(bits) <= 4 && i + 256 <= part.end; i += 256) serial::repeat<256, true>([&](int k) { see(i + k); });
      for (; i < part.end; ++i) see(i);
      return extent{min, max, varying};
    });
  }

  radix_planner<bits> planner(bucket part, const extent& seen) const {
    return {part.size(), sizeof(T), seen, [&](index_t i) {
              return with_sides(part, [&](auto from, auto /*to*/) { return rank_at(from, part.begin + i); });
            }};
  }

  void count(bucket part, digit by, index_t* counts) const {
    std::memset(counts, 0, by.values * sizeof *counts);
    with_sides(part, [=](auto from, auto /*to*/) {
      for_each_digit(from, part, by, [=](index_t /*i*/, unsigned value) { ++counts[value]; });
    });
  }

  /// Moves each row to the other side, at `next[its digit]++`, and fetches the line so many bytes `ahead`.
  template <class Digit>
  [[gnu::noinline]] void scatter(bucket part, Digit by, index_t* next, int ahead = 64) const {
    with_sides(part, [=](auto from, auto to) {
      for_each_digit(from, part, by, [=](index_t i, unsigned value) {
        const index_t at = next[value]++;
        if constexpr (std::is_lvalue_reference_v<item_t<decltype(to)>>)
          __builtin_prefetch(reinterpret_cast<const char*>(__builtin_addressof(detail::deref(to, at))) + ahead, 1, 2);
        detail::deref(to, at) = serial::take(from, i);
      });
    });
  }

  /// Equal integers without values cannot be told apart, so if a digit has all their bits, its counts say everything.
  static constexpr bool countable = std::is_integral_v<T>;

  /// Writes a `part` of the runs of such integers into the range. `ends` says where each run ends.
  void write_runs(bucket part, digit by, const index_t* ends) const {
    const Rows to = rows;  // a copy, which no store can alias
    index_t i = part.begin;
    for (unsigned value = 0; i < part.end; ++value) {
      const auto rank = static_cast<bits>(by.origin + (static_cast<bits>(value) << by.shift));
      const auto key = static_cast<T>(rank ^ Order::rank(T{}));  // a rank is its integer with some bits flipped
      for (const index_t end = detail::min(ends[value], part.end); i < end; ++i) detail::deref(to, i) = key;
    }
  }

  void move_home(bucket part) const {
    if (part.in_spare) serial::move_items(spare, part.begin, part.end, rows, part.begin);
  }

 private:
  /// So few rows are all compared with each other sooner than digits are counted. Narrow keys have fewer digits, and
  /// wide ones are not compared in vectors.
  static constexpr index_t few_rows = sizeof(bits) <= 4 ? 28 * sizeof(bits) : 448 / sizeof(bits);
  /// So many rows are read ahead of their stores, which might alias them. Floats get their ranks in vectors.
  static constexpr int batch = std::is_same_v<typename Order::key, float> ? 32 : 4;

  template <class From>
  static bits rank_at(const From& from, index_t i) {
    if constexpr (std::is_same_v<T, typename Order::key>) {
      return ranking<Order>::rank(detail::deref(from, i));
    } else {
      return ranking<Order>::rank(get<0>(detail::deref(from, i)));
    }
  }

  template <class F>
  auto with_sides(bucket part, F f) const {
    return part.in_spare ? f(spare, rows) : f(rows, spare);
  }

  template <class From, class Digit, class F>
  static void for_each_digit(From from, bucket part, Digit by, F f) {
    index_t i = part.begin;
    if constexpr (std::is_same_v<Digit, digit>) {
      if (by.logarithmic)
        for (; i < part.end; ++i) f(i, by.logarithm(rank_at(from, i)));
    }
    for (; i + batch <= part.end; i += batch) {
      unsigned values[batch];
      serial::repeat<batch, (batch > 4)>([&](int k) { values[k] = by.field(rank_at(from, i + k)); });
      for (int k = 0; k < batch; k += 4) serial::repeat<4>([&](int j) { f(i + k + j, values[k + j]); });
    }
    for (; i < part.end; ++i) f(i, by.field(rank_at(from, i)));
  }

  /// Leaves in `counts` where each bucket ends.
  template <class Digit>
  void pass(bucket& part, Digit by, index_t* counts) const {
    index_t start = part.begin;
    for (unsigned value = 0; value < by.values; ++value) start += std::exchange(counts[value], start);
    scatter(part, by, counts);
    part.in_spare = !part.in_spare;
  }

  // The routes are not inlined, so that the recursion's frames are without their counters.

  /// A row goes behind all smaller ones, and the equal ones before it. Counting those takes no branch on the keys.
  [[gnu::noinline]] void sort_few(bucket part) const {
    if (!part.in_spare) serial::move_items(rows, part.begin, part.end, spare, part.begin);
    constexpr int lanes = sizeof(bits) <= 4 ? 8 : 4;  // rows that are placed at once
    const int n = static_cast<int>(part.size());
    std::common_type_t<bits, unsigned> ranks[few_rows + lanes];
    std::uint8_t equal[few_rows] = {};
    for (int i = 0; i < n; ++i) ranks[i] = rank_at(spare, part.begin + i);
    std::fill_n(ranks + n, lanes, 0);
    for (int i = 0; i < n; i += lanes) {
      unsigned smaller[lanes] = {};
      const auto* const own = ranks + i;
      for (int k = 0; k < n; ++k) {
        const auto other = ranks[k];
        serial::repeat<lanes, (lanes > 4)>([&](int lane) { smaller[lane] += other < own[lane]; });
      }
      for (int lane = 0; lane < lanes && i + lane < n; ++lane)
        detail::deref(rows, part.begin + smaller[lane] + equal[smaller[lane]]++) =
            serial::take(spare, part.begin + i + lane);
    }
  }

  [[gnu::noinline]] void sort_by_merges(bucket part) const {
    move_home(part);
    const std::conditional_t<std::is_same_v<T, typename Order::key>, Order, by_first<Order>> less{};
    serial::merge_sort(ramjet::next(rows, part.begin), spare + part.begin, part.size(), less);
  }

  /// Declines unless the runs have some length, and the counters fit in the cache and in the rows' part of `spare`.
  bool sort_by_counts(bucket part, const extent& seen) const {
    const int width = seen.top() - seen.low();
    if (width > 16) return false;
    const digit by{seen.min, seen.low(), 1U << width};
    const index_t room = part.size() * index_t{sizeof(T)} / index_t{sizeof(index_t)} - 1;  // one is lost to alignment
    if (by.values > detail::min(part.size() / 4, room)) return false;
    move_home(part);
    auto* const ends =
        static_cast<index_t*>(detail::align_up(static_cast<void*>(spare + part.begin), alignof(index_t)));
    count({part.begin, part.end, false}, by, ends);
    for (index_t value = 0, end = part.begin; value < by.values; ++value) ends[value] = end += ends[value];
    write_runs(part, by, ends);
    return true;
  }

  [[gnu::noinline]] void sort_by_split(bucket part, const plan& chosen) const {
    const digit by = chosen.digit;
    bucket_counts next;
    count(part, by, next.data());
    pass(part, by, next.data());
    if (chosen.finishes) return move_home(part);
    for (unsigned value = 0; value < by.values; ++value)
      sort({value == 0 ? part.begin : next[value - 1], next[value], part.in_spare});
  }

  [[gnu::noinline]] void sort_by_digits(bucket part, const plan& chosen) const {
    const digit lowest = chosen.digit;
    const int passes = chosen.passes;
    index_t counts[most_cached_digits][1 << cached_digit_bits];
    for (int k = 0; k < passes; ++k) std::fill_n(counts[k], lowest.values, 0);
    with_sides(part, [&, middle = lowest.above(1), high = lowest.above(2)](auto from, auto /*to*/) {
      for (index_t i = part.begin; i < part.end; ++i) {
        const bits rank = rank_at(from, i);
        ++counts[0][lowest.field(rank)];
        if (passes > 1) ++counts[1][middle.field(rank)];
        if (passes > 2) ++counts[2][high.field(rank)];
      }
    });
    for (int k = 0; k < passes; ++k) pass(part, lowest.above(k), counts[k]);
    move_home(part);
  }

  [[gnu::noinline]] void sort_by_bytes(bucket part, const extent seen) const {
    index_t counts[sizeof(bits)][256] = {};
    with_sides(part, [&](auto from, auto /*to*/) {
      for (index_t i = part.begin, end = part.end; i < end; ++i) {
        const bits rank = rank_at(from, i);
        serial::repeat<sizeof(bits)>([&](std::size_t byte) {
          if (seen.varies_in(byte)) ++counts[byte][byte_digit{byte}.field(rank)];
        });
      }
    });
    for (std::size_t byte = 0; byte < sizeof(bits); ++byte) {
      if (seen.varies_in(byte)) pass(part, byte_digit{byte}, counts[byte]);
    }
    move_home(part);
  }

  /// Finishes rows that are in order but for the bits below `lowest`. Only a run of ties with an inversion needs work.
  void sort_ties(index_t begin, index_t end, digit lowest) const {
    const auto prefix_at = [&](index_t i) {
      return static_cast<bits>(rank_at(rows, i) - lowest.origin) >> lowest.shift;
    };
    for (index_t i = begin + 1; i < end; ++i) {
      if (rank_at(rows, i - 1) <= rank_at(rows, i)) continue;
      const auto prefix = prefix_at(i);
      index_t first = i - 1;
      while (first > begin && prefix_at(first - 1) == prefix) --first;
      while (i + 1 < end && prefix_at(i + 1) == prefix) ++i;
      sort({first, i + 1, false});
    }
  }
};

template <class Order, class Rows, class T>
void radix_sort(Rows rows, T* spare, index_t n) {
  radix_sorter<Order, Rows, T>{rows, spare}.sort({0, n, false});
}

}  // namespace ramjet::detail::serial
