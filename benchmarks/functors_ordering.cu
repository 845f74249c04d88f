// The algorithms that order items or work on segments, with functors that are costly, diverge or read memory, and with
// wide items. Where Thrust has no such algorithm, its side does the job with sorts, by-key forms or CUB.
#include <bit>
#include <memory>
#include <string>

#include "race.cuh"
#include "race_functors.cuh"
#include HEADER(binary_search.h)
#include HEADER(merge.h)
#include HEADER(set_operations.h)
#include HEADER(sort.h)
// clang-format off
#include HEADER(iterator/transform_iterator.h)
// clang-format on

#ifdef RAMJET_VERSION
#include <ramjet/histogram.h>
#include <ramjet/segmented.h>
#include <ramjet/top_k.h>
#else
#include <thrust/copy.h>
#include <thrust/scan.h>

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#endif

struct times {
  i64 factor, limit;
  __device__ i64 operator()(i64 i) const { return i * factor < limit ? i * factor : limit; }
};
struct over {
  i64 divisor;
  __device__ i64 operator()(i64 i) const { return i / divisor; }
};

/// Segments of one length, as offsets and as each item's segment.
struct segments {
  array<i32> offsets, owners;
  segments(i64 n, i64 length) : offsets((n + length - 1) / length + 1, times{length, n}), owners(n, over{length}) {}
};

// Each job is set up once, with whatever memory it needs, and returns the call to be timed.
namespace job {

#ifdef RAMJET_VERSION

template <class T, class Compare>
auto top_k(const array<T>& in, const array<T>& out, Compare less) {
  return [&, less] { lib::top_k(policy(), in.begin(), in.end(), out.n, out.begin(), less); };
}
template <class T, class Compare>
auto median(const array<T>& items, Compare less) {
  return [&, less] { lib::nth_element(policy(), items.begin(), items.begin() + items.n / 2, items.end(), less); };
}
template <class T, class Compare>
auto sort(const array<T>& items, const segments& of, Compare less) {
  return [&, less] { lib::segmented_sort(policy(), items.begin(), of.offsets.begin(), of.offsets.end(), less); };
}
template <class T, class Op>
auto reduce(const array<T>& in, const segments& of, const array<T>& out, Op op) {
  return [&, op] {
    lib::segmented_reduce(policy(), in.begin(), of.offsets.begin(), of.offsets.end(), out.begin(), T{}, op);
  };
}
template <class T, class Op>
auto scan(const array<T>& in, const segments& of, const array<T>& out, Op op) {
  return [&, op] {
    lib::segmented_inclusive_scan(policy(), in.begin(), of.offsets.begin(), of.offsets.end(), out.begin(), op);
  };
}
template <class Bins>
auto histogram(Bins bins, i64 n, const array<u32>& counts) {
  return [&counts, bins, n] { lib::histogram(policy(), bins, bins + n, counts.begin(), counts.end()); };
}

#else

struct own_less {
  __device__ bool operator()(i32 a, i32 b) const { return a < b; }
};

/// Asks `call(memory, bytes)` how much memory it needs, and gives it that from then on.
template <class Call>
auto with_memory(Call call) {
  std::size_t needed = 0;
  check(call(nullptr, needed));
  return [call, memory = std::make_shared<array<char>>(static_cast<i64>(needed))] {
    auto bytes = static_cast<std::size_t>(memory->n);
    check(call(memory->raw, bytes));
  };
}

template <class T, class Compare>
auto top_k(const array<T>& in, const array<T>& out, Compare less) {
  return [&, less, spare = std::make_shared<array<T>>(in.n)] {
    lib::copy(policy(), in.begin(), in.end(), spare->begin());
    lib::stable_sort(policy(), spare->begin(), spare->end(), less);
    lib::copy_n(policy(), spare->begin(), out.n, out.begin());
  };
}
template <class T, class Compare>
auto median(const array<T>& items, Compare less) {
  return [&, less] { lib::stable_sort(policy(), items.begin(), items.end(), less); };
}
template <class T, class Compare>
auto sort(const array<T>& items, const segments& of, Compare less) {
  // Thrust's radix sort does not compile for wide values.
  using owner_order = std::conditional_t<sizeof(T) <= 32, cuda::std::less<i32>, own_less>;
  return [&, less, owners = std::make_shared<array<i32>>(items.n)] {
    lib::copy(policy(), of.owners.begin(), of.owners.end(), owners->begin());
    lib::stable_sort_by_key(policy(), items.begin(), items.end(), owners->begin(), less);
    lib::stable_sort_by_key(policy(), owners->begin(), owners->end(), items.begin(), owner_order{});
  };
}
template <class T, class Op>
auto reduce(const array<T>& in, const segments& of, const array<T>& out, Op op) {
  return with_memory([&, op](void* memory, std::size_t& bytes) {
    const i32* starts = of.offsets.raw;
    return cub::DeviceSegmentedReduce::Reduce(memory, bytes, in.raw, out.raw, out.n, starts, starts + 1, op, T{});
  });
}
template <class T, class Op>
auto scan(const array<T>& in, const segments& of, const array<T>& out, Op op) {
  return [&, op] {
    lib::inclusive_scan_by_key(policy(), of.owners.begin(), of.owners.end(), in.begin(), out.begin(),
                               cuda::std::equal_to<>{}, op);
  };
}
template <class Bins>
auto histogram(Bins bins, i64 n, const array<u32>& counts) {
  return with_memory([&counts, bins, n](void* memory, std::size_t& bytes) {
    const auto count = static_cast<int>(counts.n);
    return cub::DeviceHistogram::HistogramEven(memory, bytes, bins, counts.raw, count + 1, 0, count, int(n));
  });
}

#endif

}  // namespace job

/// Returns its argument after `rounds` steps of hashing, or for one argument in 32 after `rare_rounds`.
struct delay {
  int rounds, rare_rounds;
  u32 zero = 0;  // which the compiler cannot know

  __host__ __device__ u32 operator()(u32 x) const {
    u32 hash = x * 0x9e3779b1U;
#pragma unroll 1
    for (int left = hash >> 27 ? rounds : rare_rounds; left > 0; --left) hash = (hash ^ hash >> 13) * 0x9e3779b1U;
    return x + (hash & zero);
  }
};
constexpr delay costly{16, 16}, diverging{0, 64};

struct delayed_less {
  delay key;
  __host__ __device__ bool operator()(u32 a, u32 b) const { return key(a) < key(b); }
};
struct delayed_plus {
  delay result;
  __host__ __device__ u32 operator()(u32 a, u32 b) const { return result(a + b); }
};

/// An order of the indices below a power of two, in which neighbours lie far apart.
struct scattering {
  u32 mask;
  __host__ __device__ u32 operator()(u64 rank) const { return u32(rank) * 0x9e3779b1U & mask; }
  __device__ u32 rank_of(i64 index) const { return u32(index) * 0x0e8b2f51U & mask; }
};
struct ranks_in {
  scattering order;
  __device__ u32 operator()(i64 index) const { return order.rank_of(index); }
};
// Thrust's set operations show the comparison items from beyond their ranges, so these functors mask their indices.
struct look_up {
  const u32* table;
  u32 mask;
  __host__ __device__ u32 operator()(u32 index) const { return table[index & mask]; }
};
struct table_less {
  look_up key;
  __host__ __device__ bool operator()(u32 a, u32 b) const { return key(a) < key(b); }
};
struct table_max {
  look_up key;
  __host__ __device__ u32 operator()(u32 a, u32 b) const { return key(a) < key(b) ? b : a; }
};

/// Strings of 16 letters, which start with the digits of their ranks.
struct letters_in {
  scattering order;
  __device__ char operator()(i64 i) const {
    const u64 digits = u64{order.rank_of(i / 16)} << (32 + __clz(order.mask));
    return char('a' + (digits >> (60 - i % 16 * 4) & 15));
  }
};
struct string_less {
  const char* letters;
  const i32* offsets;
  u32 mask;

  __host__ __device__ bool operator()(u32 a, u32 b) const {
    i32 i = offsets[a & mask], j = offsets[b & mask];
    const i32 a_end = offsets[(a & mask) + 1], b_end = offsets[(b & mask) + 1];
    for (; i < a_end && j < b_end; ++i, ++j) {
      if (letters[i] != letters[j]) return letters[i] < letters[j];
    }
    return j < b_end;
  }
};

template <int Words>
struct widen {
  __device__ wide<Words> operator()(u64 key) const {
    wide<Words> item;
    for (int i = 0; i < Words; ++i) item.word[i] = u32(key) + i;
    return item;
  }
};
struct by_first_word {
  template <int Words>
  __host__ __device__ bool operator()(const wide<Words>& a, const wide<Words>& b) const {
    return a.word[0] < b.word[0];
  }
};

struct itself {
  __device__ u32 operator()(u64 rank) const { return u32(rank); }
};
struct rising {  // two such ranges have half of their items in common
  u64 seed;
  __device__ u64 operator()(i64 i) const { return 2 * i + mix(i + (seed << 40)) % 2; }
};
template <class ItemOf, class Ranks>
struct items_of {
  ItemOf item_of;
  Ranks rank;
  __device__ auto operator()(i64 i) const { return item_of(rank(i)); }
};

/// The cases of one kind of item or functor, on `count` items.
struct family {
  std::string kind;
  i64 n, count;

  template <class... Steps>
  void time(const char* name, double item_bytes, Steps... steps) const {
    race(("ordering/" + kind + " " + name).c_str(), n, item_bytes * double(count) / double(n), steps...);
  }

  /// `item_of(rank)` makes items that ascend under `less`.
  template <class T, class ItemOf, class Compare>
  void sorts(ItemOf item_of, Compare less) const {
    array<T> items(count);
    array<i32> values(count);
    const auto refill = [&] {
      items.generate(items_of{item_of, uniform{u64(count)}});
      values.generate(ascending{});
    };
    const auto sum = [&] { return items.checksum() ^ values.checksum(); };
    time("sort", 2 * sizeof(T), refill, [&] { lib::stable_sort(policy(), items.begin(), items.end(), less); }, sum);
    time(
        "sort_by_key", 2 * sizeof(T) + 8, refill,
        [&] { lib::stable_sort_by_key(policy(), items.begin(), items.end(), values.begin(), less); }, sum);
  }

  template <class T, class ItemOf, class Compare>
  void selections(ItemOf item_of, Compare less) const {
    array<T> items(count), best(std::min<i64>(count, 100));
    const auto refill = [&] { items.generate(items_of{item_of, uniform{u64(count)}}); };
    time("top 100", sizeof(T), refill, job::top_k(items, best, less), [&] { return best.checksum(); });
    time("nth_element", 1.5 * sizeof(T), refill, job::median(items, less),
         [&] { return items.checksum(count / 2, false) ^ items.checksum(count, false) << 1; });
  }

  template <class T, class ItemOf, class Compare>
  void segment_sorts(ItemOf item_of, Compare less) const {
    array<T> items(count);
    const auto refill = [&] { items.generate(items_of{item_of, uniform{u64(count)}}); };
    for (const auto& [name, length] : {std::pair{"sorts of 30", 30}, {"sorts of 20000", 20'000}}) {
      const segments of(count, length);
      time(name, 2 * sizeof(T), refill, job::sort(items, of, less), [&] { return items.checksum(); });
    }
  }

  template <class T, class ItemOf, class Compare>
  void merges(ItemOf item_of, Compare less) const {
    const array<T> a(count / 2, items_of{item_of, rising{1}}), b(count / 2, items_of{item_of, rising{2}});
    array<T> out(count);
    i64 kept = 0;
    const auto time_one = [&](const char* name, double moved, auto combine) {
      time(
          name, moved * sizeof(T), [&] { out.poison(); },
          [&] { kept = combine(policy(), a.begin(), a.end(), b.begin(), b.end(), out.begin(), less) - out.begin(); },
          [&] { return out.checksum(kept); });
    };
    time_one("merge", 2, [](auto... arguments) { return lib::merge(arguments...); });
    time_one("set_union", 1.75, [](auto... arguments) { return lib::set_union(arguments...); });
    time_one("set_intersection", 1.25, [](auto... arguments) { return lib::set_intersection(arguments...); });
  }

  template <class T, class ItemOf, class Compare>
  void searches(ItemOf item_of, Compare less) const {
    const array<T> items(count / 2, items_of{item_of, rising{1}});
    array<u32> found(count / 2);
    const auto time_one = [&](const char* name, auto ranks) {
      const array<T> needles(count / 2, items_of{item_of, ranks});
      time(
          name, 2, [&] { found.poison(); },
          [&] {
            lib::lower_bound(policy(), items.begin(), items.end(), needles.begin(), needles.end(), found.begin(), less);
          },
          [&] { return found.checksum(); });
    };
    time_one("lower_bound random", uniform{u64(count)});
    time_one("lower_bound sorted", rising{2});
  }

  template <class T, class ItemOf, class Compare>
  void orders(ItemOf item_of, Compare less) const {
    sorts<T>(item_of, less);
    selections<T>(item_of, less);
    segment_sorts<T>(item_of, less);
    merges<T>(item_of, less);
    searches<T>(item_of, less);
  }

  /// `op` commutes, which CUB needs.
  template <class T, class ItemOf, class Op>
  void sums(ItemOf item_of, Op op) const {
    const array<T> in(count, items_of{item_of, uniform{u64(count)}});
    for (const i64 length : {30, 3000}) {
      const segments of(count, length);
      array<T> totals(of.offsets.n - 1), out(count);
      const std::string size = " of " + std::to_string(length);
      time(("reduce" + size).c_str(), sizeof(T), nothing, job::reduce(in, of, totals, op),
           [&] { return totals.checksum(); });
      time(("scan" + size).c_str(), 2 * sizeof(T), nothing, job::scan(in, of, out, op), [&] { return out.checksum(); });
    }
  }

  /// Counts the items whose `bin_of` is below 256.
  template <class BinOf>
  void histogram(u64 limit, BinOf bin_of) const {
    const array<u32> in(count, uniform{limit});
    array<u32> counts(256);
    time("histogram", 4, nothing, job::histogram(lib::make_transform_iterator(in.raw, bin_of), count, counts),
         [&] { return counts.checksum(); });
  }
};

family wide_items(i64 bytes, i64 n) {
  return {std::to_string(bytes) + " bytes", n, std::min<i64>(n, (256 << 20) / bytes)};
}

void cases(i64 n) {
  const i64 count = std::min<i64>(n, 100'000'000);
  for (const auto& [kind, work] : {std::pair{"costly", costly}, {"diverging", diverging}}) {
    const family delayed{kind, n, count};
    delayed.orders<u32>(itself{}, delayed_less{work});
    delayed.sums<u32>(itself{}, delayed_plus{work});
    delayed.histogram(256, work);
  }
  {
    const family indices{"table", n, count};
    const scattering order{std::bit_ceil(u32(count)) - 1};
    const array<u32> table(i64{order.mask} + 1, ranks_in{order});
    const look_up key{table.raw, order.mask};
    indices.orders<u32>(order, table_less{key});
    indices.sums<u32>(order, table_max{key});
    indices.histogram(u64(count), key);
  }
  {
    const family strings{"strings", n, std::min<i64>(n, 1 << 24)};
    const scattering order{std::bit_ceil(u32(strings.count)) - 1};
    const array<char> letters(16 * (i64{order.mask} + 1), letters_in{order});
    const array<i32> offsets(i64{order.mask} + 2, times{16, letters.n});
    strings.orders<u32>(order, string_less{letters.raw, offsets.raw, order.mask});
  }
  const family records = wide_items(132, n), pages = wide_items(1024, n);
  records.orders<wide<33>>(widen<33>{}, by_first_word{});
  records.sums<wide<33>>(widen<33>{}, add_words{});  // Thrust's scan by key does not compile for much wider items
  pages.sorts<wide<256>>(widen<256>{}, by_first_word{});
  pages.merges<wide<256>>(widen<256>{}, by_first_word{});
  pages.searches<wide<256>>(widen<256>{}, by_first_word{});
}
