// A stable radix sort for the host, with the GPU's plan. Passes from the top split the rows until a bucket fits in the
// cache. There, passes from the lowest digit up order just enough of the top bits to leave few ties, and those are
// sorted in turn. Each step first measures its keys, so it spends no digit on bits that they share.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/iterator/keyed_rows.h>
#include <ramjet/detail/serial/merge_sort.h>

#include <algorithm>
#include <array>
#include <bit>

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

/// A split writes to this many buckets at once. Each needs a line of the cache and an entry of the TLB.
inline constexpr int split_bits = 10;
/// A bucket of this size and its spare stay in a core's own cache.
inline constexpr std::size_t cached_bucket_bytes = 512 << 10;
/// So few rows are sorted sooner by insertion than counters are cleared.
inline constexpr index_t inserted_rows = 24;

/// The rows [begin, end), which are now in the range or in the spare array.
struct bucket {
  index_t begin, end;
  bool in_spare;

  index_t size() const { return end - begin; }
};

using bucket_counts = std::array<index_t, std::size_t{1} << split_bits>;

/// What some ranks have in common. It starts from the first of them.
template <class Bits>
struct rank_extent {
  Bits min, max, varying = 0;
  bool sorted = true;

  /// `next` starts from the last rank of this one.
  void append(const rank_extent& next) {
    *this = {detail::min(min, next.min), detail::max(max, next.max), static_cast<Bits>(varying | next.varying),
             sorted && next.sorted};
  }

  /// Less `min`, the ranks differ only in the bits from `low` up to `top`.
  int top() const { return width_of(static_cast<Bits>(max - min)); }
  int low() const { return width_of(static_cast<Bits>(varying & (~varying + 1))) - 1; }

 private:
  static int width_of(Bits x) {
    if constexpr (sizeof(Bits) > 8) {
      if (x >> 64 != 0) return 128 - std::countl_zero(static_cast<std::uint64_t>(x >> 64));
    }
    return 64 - std::countl_zero(static_cast<std::uint64_t>(x));
  }
};

template <class Bits>
struct radix_digit {
  Bits bias;
  int shift, width;

  std::size_t values() const { return std::size_t{1} << width; }
  std::size_t operator()(Bits rank) const {
    return static_cast<std::size_t>(static_cast<Bits>(rank - bias) >> shift) & (values() - 1);
  }
};

/// Its steps need no scratch memory, and threads may run them on different rows at once.
template <class Order, class Rows, class T>
struct radix_sorter {
  using bits = typename ranking<Order>::bits;
  using extent = rank_extent<bits>;
  using digit = radix_digit<bits>;
  static constexpr index_t cached_rows = cached_bucket_bytes / sizeof(T);

  Rows rows;
  T* spare;

  /// Leaves the sorted rows in the range.
  void sort(bucket part) const {
    if (part.size() <= inserted_rows) return insert(part);
    if constexpr (sizeof(bits) <= 4) {
      if (part.size() >= 256 && part.size() <= cached_rows) return sort_by_bytes(part);
    }
    const extent seen = measure(part);
    if (seen.sorted) return move_home(part);
    if (part.size() > cached_rows) return sort_large(part, seen);

    // With two more bits than it takes to number the rows, at most a quarter tie with another.
    const int size_bits = 64 - std::countl_zero(static_cast<std::uint64_t>(part.size() - 1));
    const int widest = detail::min(size_bits + 2, cached_digit_bits), varying = seen.top() - seen.low();
    int passes = detail::ceil_div(detail::min(size_bits + 2, varying), widest);
    if (varying <= (passes + 1) * widest && passes < most_passes) passes = detail::ceil_div(varying, widest);
    const int width = detail::ceil_div(detail::min(varying, passes * widest), passes);
    const int shift = detail::max(seen.top() - passes * width, 0);
    sort_by_digits(part, {seen.min, shift, width}, passes);
    if (shift > seen.low()) sort_ties(part.begin, part.end, seen.min, shift);
  }

  extent measure(bucket part) const {
    return with_sides(part, [&](auto from, auto /*to*/) {
      const bits first = rank_at(from, part.begin);
      bits min = first, max = first, varying = 0, previous = first;
      bool sorted = true;
      for (index_t i = part.begin + 1; i < part.end; ++i) {
        const bits rank = rank_at(from, i);
        min = detail::min(min, rank);
        max = detail::max(max, rank);
        varying = static_cast<bits>(varying | (rank ^ first));
        sorted &= previous <= rank;
        previous = rank;
      }
      return extent{min, max, varying, sorted};
    });
  }

  /// The digit by which to split `n` rows: narrower if that would leave tiny buckets, unless it finishes the keys.
  static digit top_digit(const extent& seen, index_t n) {
    const int varying = seen.top() - seen.low();
    const int width = detail::min(varying, varying <= split_bits || n > 4 * cached_rows ? split_bits : 8);
    return {seen.min, seen.top() - width, width};
  }

  /// If a sample shows that many rows share their top digit, as floats do, a split would gain little. Short keys are
  /// then sorted from the lowest digit up, by `split(digit)`. `part` always says on which side they are.
  template <class Split>
  bool sort_if_skewed(bucket& part, const extent& seen, Split split) const {
    constexpr int samples = 128;
    const int varying = seen.top() - seen.low(), passes = detail::ceil_div(varying, split_bits);
    if (passes == 1 || passes > 4) return false;
    const digit top = top_digit(seen, part.size());
    std::uint8_t counts[std::size_t{1} << split_bits] = {};
    with_sides(part, [&](auto from, auto /*to*/) {
      for (index_t i = 0; i < samples; ++i) ++counts[top(rank_at(from, part.begin + i * (part.size() / samples)))];
    });
    if (*std::max_element(counts, counts + top.values()) < samples / 12) return false;
    const int width = detail::ceil_div(varying, passes);
    for (int k = 0; k < passes; ++k, part.in_spare = !part.in_spare)
      split(digit{seen.min, seen.low() + k * width, width});
    return true;
  }

  void count(bucket part, digit by, bucket_counts& counts) const {
    std::fill_n(counts.begin(), by.values(), 0);
    with_sides(part, [&](auto from, auto /*to*/) {
      for (index_t i = part.begin; i < part.end; ++i) ++counts[by(rank_at(from, i))];
    });
  }

  /// Moves each row to the other side, at `next[its digit]++`. If they go `Far`, it fetches the lines ahead of those.
  template <bool Far, class Digit, class Place>
  void scatter(bucket part, Digit by, Place* next) const {
    with_sides(part, [=](auto from, auto to) {
      const auto place = [&](index_t i, std::size_t value) {
        const index_t at = (Far ? 0 : part.begin) + next[value]++;
        if constexpr (Far && std::is_lvalue_reference_v<item_t<decltype(to)>>)
          __builtin_prefetch(reinterpret_cast<const char*>(__builtin_addressof(detail::deref(to, at))) + 64, 1, 2);
        detail::deref(to, at) = serial::take(from, i);
      };
      index_t i = part.begin;
      for (; i + 4 <= part.end; i += 4) {  // four loads ahead of their stores, which might alias them
        const std::size_t a = by(rank_at(from, i)), b = by(rank_at(from, i + 1)), c = by(rank_at(from, i + 2)),
                          d = by(rank_at(from, i + 3));
        place(i, a);
        place(i + 1, b);
        place(i + 2, c);
        place(i + 3, d);
      }
      for (; i < part.end; ++i) place(i, by(rank_at(from, i)));
    });
  }

  void move_home(bucket part) const {
    if (part.in_spare) serial::move_items(spare, part.begin, part.end, rows, part.begin);
  }

 private:
  /// A pass within the cache writes to no more lines at once than its first level holds.
  static constexpr int cached_digit_bits = 9, most_passes = 3;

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

  void insert(bucket part) const {
    move_home(part);
    std::conditional_t<std::is_same_v<T, typename Order::key>, Order, by_first<Order>> less{};
    serial::insertion_sort(rows, part.begin, part.end, less);
  }

  // Not inlined, so that the recursion's frames are without their counters.
  [[gnu::noinline]] void sort_large(bucket part, const extent& seen) const {
    bucket_counts next;
    const auto split = [&](digit by) {
      count(part, by, next);
      index_t start = part.begin;
      for (std::size_t value = 0; value < by.values(); ++value) start += std::exchange(next[value], start);
      scatter<true>(part, by, next.data());
    };
    if (sort_if_skewed(part, seen, split)) return move_home(part);
    const digit by = top_digit(seen, part.size());
    split(by);
    for (std::size_t value = 0; value < by.values(); ++value)
      sort({value == 0 ? part.begin : next[value - 1], next[value], !part.in_spare});
  }

  /// Sorts by `lowest` and the digits above it, into the range.
  [[gnu::noinline]] void sort_by_digits(bucket part, digit lowest, int passes) const {
    const auto digit_of = [&](int k) { return digit{lowest.bias, lowest.shift + k * lowest.width, lowest.width}; };
    std::uint32_t counts[most_passes][1 << cached_digit_bits];
    for (int k = 0; k < passes; ++k) std::fill_n(counts[k], lowest.values(), 0);
    with_sides(part, [&, low = lowest, middle = digit_of(1), high = digit_of(2)](auto from, auto /*to*/) {
      for (index_t i = part.begin; i < part.end; ++i) {
        const bits rank = rank_at(from, i);
        ++counts[0][low(rank)];
        if (passes > 1) ++counts[1][middle(rank)];
        if (passes > 2) ++counts[2][high(rank)];
      }
    });
    for (int k = 0; k < passes; ++k) pass(part, digit_of(k), counts[k], lowest.values());
    move_home(part);
  }

  /// For narrow keys, a pass for each byte that varies costs less than measuring them and looking for ties.
  [[gnu::noinline]] void sort_by_bytes(bucket part) const {
    constexpr std::size_t bytes = sizeof(bits);
    std::uint32_t counts[bytes][256] = {};
    with_sides(part, [&](auto from, auto /*to*/) {
      for (index_t i = part.begin; i < part.end; ++i) {
        const bits rank = rank_at(from, i);
        [&]<std::size_t... Byte>(std::index_sequence<Byte...>) {
          (++counts[Byte][static_cast<std::uint8_t>(rank >> 8 * Byte)], ...);
        }(std::make_index_sequence<bytes>{});
      }
    });
    for (std::size_t byte = 0; byte < bytes; ++byte) {
      if (*std::max_element(counts[byte], counts[byte] + 256) == part.size()) continue;
      pass(part, [byte](bits rank) { return static_cast<std::uint8_t>(rank >> 8 * byte); }, counts[byte], 256);
    }
    move_home(part);
  }

  template <class Digit>
  void pass(bucket& part, Digit by, std::uint32_t* counts, std::size_t values) const {
    std::uint32_t start = 0;
    for (std::size_t value = 0; value < values; ++value) start += std::exchange(counts[value], start);
    scatter<false>(part, by, counts);
    part.in_spare = !part.in_spare;
  }

  /// Finishes rows that are in order but for the lowest `shift` bits. Only a run of ties with an inversion needs work.
  void sort_ties(index_t begin, index_t end, bits bias, int shift) const {
    const auto prefix_at = [&](index_t i) { return static_cast<bits>(rank_at(rows, i) - bias) >> shift; };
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
