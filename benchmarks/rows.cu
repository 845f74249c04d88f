// The best items and the order of each row of a matrix. Thrust's side is CUB's, with scratch memory at hand: a sort of
// the rows, or its search for their maxima.
#include <cuda_bf16.h>

#include <cmath>

#include "race.cuh"

#ifdef RAMJET_VERSION
#include <ramjet/segmented_top_k.h>
#else
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <optional>
#endif

// Rows of `length` items, or if they are `ragged` of 1 to 2 * length - 1.
struct matrix {
  i64 n, length;
  bool ragged = false;

  i64 rows() const { return n / std::min(length, n); }
  __device__ i64 operator()(i64 row) const {
    const i64 each = length < n ? length : n;
    return row * each + (ragged && row > 0 && row < n / each ? row * 1000003 % 65521 % each : 0);
  }
};

#ifdef RAMJET_VERSION

template <class T>
struct ranker {
  const array<T>& items;
  const array<i32>& offsets;
  matrix shape;

  template <class Call>
  void with_offsets(Call call) const {
    const auto equal = lib::equal_offsets(std::min(shape.length, shape.n));
    shape.ragged ? call(offsets.begin(), offsets.end()) : call(equal, equal + offsets.n);
  }
  void top_k(i64 k, const array<T>& best, const array<i32>& where) const {
    with_offsets([&](auto first, auto last) {
      lib::segmented_top_k(policy(), items.begin(), first, last, k, best.begin(), where.begin());
    });
  }
  void argsort(const array<i32>& order) const {
    with_offsets([&](auto first, auto last) {
      lib::segmented_argsort(policy(), items.begin(), first, last, order.begin(), lib::greater<T>{});
    });
  }
  void argmax(const array<i32>& where) const {
    with_offsets([&](auto first, auto last) {
      lib::segmented_max_element(policy(), items.begin(), first, last, where.begin());
    });
  }
};

#else

template <class F>
void each(i64 n, F f) {
  thrust::for_each_n(policy(), thrust::counting_iterator<i64>(0), n, f);
}

__global__ void number_items(const i32* offsets, i32* positions) {
  const i32 begin = offsets[blockIdx.x], length = offsets[blockIdx.x + 1] - begin;
  for (i32 i = threadIdx.x; i < length; i += blockDim.x) positions[begin + i] = i;
}

template <class T>
struct ranker {
  const array<T>& items;
  const array<i32>& offsets;
  matrix shape;
  array<T> sorted{items.n};
  array<i32> positions{items.n}, sorted_positions{items.n};
  array<cub::KeyValuePair<int, T>> maxima{offsets.n};
  std::optional<array<u8>> memory{};
  std::size_t bytes = 0;

  // Allocates in the first call only, which is a warm-up. The positions to be sorted are made there too.
  template <class Call>
  void run(Call call) {
    if (!memory) {
      check(call(nullptr));
      memory.emplace(static_cast<i64>(bytes) + 1);
      number_items<<<offsets.n - 1, 256>>>(offsets.raw, positions.raw);
    }
    check(call(memory->raw));
  }
  void argsort(const array<i32>& order) {
    run([&](void* room) {
      return cub::DeviceSegmentedRadixSort::SortPairsDescending(room, bytes, items.raw, sorted.raw, positions.raw,
                                                                order.raw, items.n, offsets.n - 1, offsets.raw,
                                                                offsets.raw + 1);
    });
  }
  void top_k(i64 k, const array<T>& best, const array<i32>& where) {
    argsort(sorted_positions);
    each(best.n, [k, starts = offsets.raw, keys = sorted.raw, order = sorted_positions.raw, best = best.raw,
                  where = where.raw] __device__(i64 place) {
      const i64 item = starts[place / k] + place % k;
      const bool exists = item < starts[place / k + 1];
      where[place] = exists ? order[item] : -1;
      if (exists) best[place] = keys[item];
    });
  }
  void argmax(const array<i32>& where) {
    run([&](void* room) {
      return cub::DeviceSegmentedReduce::ArgMax(room, bytes, items.raw, maxima.raw, where.n, offsets.raw,
                                                offsets.raw + 1);
    });
    each(where.n, [found = maxima.raw, where = where.raw] __device__(i64 row) { where[row] = found[row].key; });
  }
};

#endif

struct logits {
  __device__ float operator()(i64 i) const { return float(mix(i) >> 40) * 0x1p-20F - 8.5F; }
};
struct rising {
  __device__ float operator()(i64 i) const { return float(i % 32768); }
};
struct masked {
  __device__ float operator()(i64 i) const { return mix(i) % 1000 == 0 ? logits{}(i) : -INFINITY; }
};
struct tied {
  __device__ float operator()(i64 i) const { return float(mix(i) % 4); }
};

template <class T = float, class Make = logits>
void top_k_case(const char* name, matrix shape, i64 k, Make make = {}) {
  const array<T> items(shape.n, make), best(shape.rows() * k);
  const array<i32> offsets(shape.rows() + 1, shape), where(best.n);
  ranker<T> rank{items, offsets, shape};
  race(
      name, shape.n, sizeof(T) + (4.0 + sizeof(T)) * best.n / shape.n, nothing, [&] { rank.top_k(k, best, where); },
      [&] { return where.checksum(); });
}

void argmax_case(const char* name, matrix shape) {
  const array<float> items(shape.n, logits{});
  const array<i32> offsets(shape.rows() + 1, shape), where(shape.rows());
  ranker<float> rank{items, offsets, shape};
  race(name, shape.n, 4 + 4.0 / shape.length, nothing, [&] { rank.argmax(where); }, [&] { return where.checksum(); });
}

void argsort_case(const char* name, matrix shape) {
  const array<float> items(shape.n, logits{});
  const array<i32> offsets(shape.rows() + 1, shape), order(shape.n);
  ranker<float> rank{items, offsets, shape};
  race(name, shape.n, 8, nothing, [&] { rank.argsort(order); }, [&] { return order.checksum(); });
}

void cases(i64 n) {
  top_k_case("rows/top 50 of 131072", {n, 131072}, 50);
  top_k_case("rows/top 50 of 32768", {n, 32768}, 50);
  top_k_case("rows/top 50 of 1024", {n, 1024}, 50);
  top_k_case("rows/top 8 of 256", {n, 256}, 8);
  top_k_case("rows/top 1000 of 32768", {n, 32768}, 1000);
  top_k_case("rows/top 50 of 2^20", {n, 1 << 20}, 50);
  top_k_case("rows/top 50 ragged", {n, 4096, true}, 50);
  top_k_case("rows/top 50 rising", {n, 32768}, 50, rising{});
  top_k_case("rows/top 50 masked", {n, 32768}, 50, masked{});
  top_k_case("rows/top 50 tied", {n, 32768}, 50, tied{});
  top_k_case<__nv_bfloat16>("rows/top 50 bf16", {n, 32768}, 50);
  top_k_case<double>("rows/top 50 f64", {n, 32768}, 50);
  argmax_case("rows/argmax of 32768", {n, 32768});
  argmax_case("rows/argmax of 256", {n, 256});
  argsort_case("rows/argsort of 1024", {n, 1024});
}
