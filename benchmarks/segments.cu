// Thrust has no calls on segments. Its side is CUB's, with scratch memory at hand and sorts that may end in a second
// array, or else its own by-key forms.
#include <string>

#include "race.cuh"

#if __has_include(HEADER(segmented.h))
#include HEADER(segmented.h)

template <class T>
struct sums {
  void operator()(const array<T>& items, const array<i32>& offsets, int equal_length, array<T>& out) const {
    if (equal_length > 0) {
      const auto equal = lib::equal_offsets(equal_length);
      lib::segmented_reduce(policy(), items.begin(), equal, equal + offsets.n, out.begin());
    } else {
      lib::segmented_reduce(policy(), items.begin(), offsets.begin(), offsets.end(), out.begin());
    }
  }
};

template <class Key, bool Pairs>
struct sorter {
  array<Key>& keys;
  array<u32>& values;

  void operator()(const array<i32>& offsets) const {
    if constexpr (Pairs) {
      lib::segmented_sort_by_key(policy(), keys.begin(), offsets.begin(), offsets.end(), values.begin());
    } else {
      lib::segmented_sort(policy(), keys.begin(), offsets.begin(), offsets.end());
    }
  }
  u64 checksum() const { return keys.checksum() ^ (Pairs ? values.checksum() : 0); }
};

void scan(const array<u32>& items, const array<i32>& offsets, const array<i32>& /*owners*/, array<u32>& out) {
  lib::segmented_inclusive_scan(policy(), items.begin(), offsets.begin(), offsets.end(), out.begin());
}

void repeat(const array<u32>& values, const array<i32>& counts, array<i32>& /*ends*/, array<u32>& out) {
  lib::expand(policy(), counts.begin(), counts.end(), values.begin(), out.begin());
}
#else
#include <thrust/binary_search.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/scan.h>

#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <optional>
#if CUB_VERSION >= 300600
#include <cub/device/device_segmented_scan.cuh>
#endif

// Asks for the size, and allocates, in the first call only: that one is a warm-up.
struct cub_scratch {
  std::optional<array<u8>> memory;
  std::size_t bytes = 0;

  template <class Call>
  void run(Call call) {
    if (!memory) {
      check(call(nullptr, bytes));
      memory.emplace(static_cast<i64>(bytes));
    }
    check(call(memory->raw, bytes));
  }
};

template <class T>
struct sums {
  cub_scratch scratch;

  void operator()(const array<T>& items, const array<i32>& offsets, [[maybe_unused]] int equal_length, array<T>& out) {
    scratch.run([&](void* memory, std::size_t& bytes) {
#if CUB_VERSION >= 300600
      if (equal_length > 0)
        return cub::DeviceSegmentedReduce::Sum(memory, bytes, items.raw, out.raw, out.n, equal_length);
#endif
      return cub::DeviceSegmentedReduce::Sum(memory, bytes, items.raw, out.raw, out.n, offsets.raw, offsets.raw + 1);
    });
  }
};

template <class Key, bool Pairs>
struct sorter {
  array<Key>& keys;
  array<u32>& values;
  array<Key> other_keys{keys.n};
  array<u32> other_values{values.n};
  cub_scratch scratch{};
  bool in_other = false;

  void operator()(const array<i32>& offsets) {
    cub::DoubleBuffer<Key> k(keys.raw, other_keys.raw);
    cub::DoubleBuffer<u32> v(values.raw, other_values.raw);
    const i32* starts = offsets.raw;
    scratch.run([&](void* memory, std::size_t& bytes) {
      if constexpr (Pairs) {
        return cub::DeviceSegmentedSort::StableSortPairs(memory, bytes, k, v, keys.n, offsets.n - 1, starts,
                                                         starts + 1);
      } else {
        return cub::DeviceSegmentedSort::SortKeys(memory, bytes, k, keys.n, offsets.n - 1, starts, starts + 1);
      }
    });
    in_other = k.selector == 1;
  }
  u64 checksum() const {
    return (in_other ? other_keys : keys).checksum() ^ (Pairs ? (in_other ? other_values : values).checksum() : 0);
  }
};

void scan(const array<u32>& items, [[maybe_unused]] const array<i32>& offsets,
          [[maybe_unused]] const array<i32>& owners, array<u32>& out) {
#if CUB_VERSION >= 300600
  static cub_scratch scratch;
  scratch.run([&](void* memory, std::size_t& bytes) {
    return cub::DeviceSegmentedScan::InclusiveSegmentedSum(memory, bytes, items.raw, out.raw, offsets.raw,
                                                           offsets.raw + 1, offsets.n - 1);
  });
#else
  thrust::inclusive_scan_by_key(policy(), owners.begin(), owners.end(), items.begin(), out.begin());
#endif
}

struct value_at {
  const u32* values;
  __device__ u32 operator()(i64 i) const { return values[i]; }
};

void repeat(const array<u32>& values, const array<i32>& counts, array<i32>& ends, array<u32>& out) {
  thrust::inclusive_scan(policy(), counts.begin(), counts.end(), ends.begin());
  const thrust::counting_iterator<i32> positions(0);
  thrust::upper_bound(policy(), ends.begin(), ends.end(), positions, positions + out.n,
                      thrust::make_transform_output_iterator(out.begin(), value_at{values.raw}));
}
#endif

// The offsets of `n` items. First come `giants` segments that share half of them; the others have 1 to 2 * mean - 1
// items, and each is followed by `gaps` empty ones.
struct layout {
  i64 n, mean, giants = 0, gaps = 0;

  __host__ __device__ i64 in_giants() const { return giants > 0 ? n / 2 : 0; }
  __host__ __device__ i64 segments() const { return giants + (n - in_giants() + mean - 1) / mean * (gaps + 1); }
  __device__ i64 operator()(i64 segment) const {
    if (segment < giants) return in_giants() * segment / giants;
    const i64 k = (segment - giants + gaps) / (gaps + 1);
    const i64 offset = in_giants() + k * mean + (k > 0 ? i64(mix(k) % mean) : 0);
    return offset < n ? offset : n;
  }
};

struct length_in {
  layout offsets;
  __device__ i64 operator()(i64 segment) const { return offsets(segment + 1) - offsets(segment); }
};

struct owner_in {  // for a layout with no giants or gaps
  layout offsets;
  __device__ i64 operator()(i64 i) const { return i / offsets.mean - (i < offsets(i / offsets.mean)); }
};

template <class T, class Make>
void reduce_case(const char* name, layout shape, Make make) {
  const array<T> items(shape.n, make);
  const array<i32> offsets(shape.segments() + 1, shape);
  array<T> out(shape.segments());
  sums<T> sum;
  race(
      name, shape.n, sizeof(T) + (4.0 + sizeof(T)) * out.n / shape.n, nothing, [&] { sum(items, offsets, 0, out); },
      [&] { return out.checksum(); });
}

struct multiples {
  i64 length;
  __device__ i64 operator()(i64 row) const { return row * length; }
};

void equal_rows_case(const char* name, i64 n, int length) {
  const array<u32> items(n, uniform{});
  const array<i32> offsets(n / length + 1, multiples{length});
  array<u32> out(n / length);
  sums<u32> sum;
  race(name, n, 4 + 4.0 / length, nothing, [&] { sum(items, offsets, length, out); }, [&] { return out.checksum(); });
}

template <bool Pairs>
void sort_case(const char* name, layout shape) {
  array<u32> keys(shape.n), values(Pairs ? shape.n : 1);
  const array<i32> offsets(shape.segments() + 1, shape);
  sorter<u32, Pairs> sort{keys, values};
  race(
      name, shape.n, (Pairs ? 16 : 8) + 4.0 * offsets.n / shape.n,
      [&] {
        keys.generate(uniform{});
        values.generate(ascending{});
      },
      [&] { sort(offsets); }, [&] { return sort.checksum(); });
}

void scan_and_expand_cases(layout shape) {
  const std::string length = std::to_string(shape.mean);
  const array<u32> items(shape.n, uniform{});
  const array<i32> offsets(shape.segments() + 1, shape), counts(shape.segments(), length_in{shape});
  const array<i32> owners(shape.n, owner_in{shape});
  array<i32> ends(counts.n);
  array<u32> out(shape.n);
  const double offset_bytes = 4.0 * counts.n / shape.n;
  const auto checksum = [&] { return out.checksum(); };
  race(("segments/scan of " + length).c_str(), shape.n, 8 + offset_bytes, nothing,
       [&] { scan(items, offsets, owners, out); }, checksum);
  race(("segments/expand by " + length).c_str(), shape.n, 4 + 2 * offset_bytes, nothing,
       [&] { repeat(items, counts, ends, out); }, checksum);
}

void cases(i64 n) {
  reduce_case<u32>("segments/reduce of 8", {n, 8}, uniform{});
  reduce_case<float>("segments/reduce f32 of 256", {n, 256}, signs{});
  reduce_case<u32>("segments/reduce of 4096", {n, 4096}, uniform{});
  reduce_case<float>("segments/reduce f32 of 10^5", {n, 100'000}, signs{});
  reduce_case<u32>("segments/reduce of one", {n, n}, uniform{});
  reduce_case<u32>("segments/reduce skewed", {n, 8, 1}, uniform{});
  reduce_case<u32>("segments/reduce mostly empty", {n, 256, 0, 15}, uniform{});
  equal_rows_case("segments/reduce equal rows of 8", n, 8);
  equal_rows_case("segments/reduce equal rows of 256", n, 256);
  sort_case<false>("segments/sort of 8", {n, 8});
  sort_case<false>("segments/sort of 256", {n, 256});
  sort_case<false>("segments/sort of 4096", {n, 4096});
  sort_case<false>("segments/sort skewed", {n, 8, 1 + (n >> 20)});
  sort_case<true>("segments/sort pairs of 32", {n, 32});
  sort_case<true>("segments/sort pairs of 4096", {n, 4096});
  sort_case<true>("segments/sort pairs of 10^5", {n, 100'000});
  scan_and_expand_cases({n, 32});
  scan_and_expand_cases({n, 4096});
}
