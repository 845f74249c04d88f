// Thrust has none of these algorithms, so its side does each job with a sort or with CUB.
#include "race.cuh"
#include HEADER(functional.h)
#include HEADER(sort.h)
// clang-format off
#include HEADER(iterator/counting_iterator.h)
// clang-format on

#ifdef RAMJET_VERSION
#include <ramjet/histogram.h>
#include <ramjet/run_length.h>
#include <ramjet/top_k.h>
#else
#include <thrust/copy.h>
#include <thrust/sequence.h>

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_run_length_encode.cuh>
#if CUB_VERSION >= 300600
#include <cub/device/device_topk.cuh>
#endif
#endif

// Each job is set up once, with whatever memory it needs, and returns the call to be timed.
namespace job {

#ifdef RAMJET_VERSION

template <class T, class Compare>
auto top_k(const array<T>& in, const array<T>& out, Compare comp) {
  return [&, comp] { lib::top_k(policy(), in.begin(), in.end(), out.n, out.begin(), comp); };
}
auto top_k_positions(const array<float>& in, const array<float>& out, const array<u32>& positions) {
  return [&] {
    lib::top_k_by_key(policy(), in.begin(), in.end(), lib::make_counting_iterator<u32>(0), out.n, out.begin(),
                      positions.begin());
  };
}
auto argsort(const array<float>& in, const array<u32>& order) {
  return [&] { lib::argsort(policy(), in.begin(), in.end(), order.begin()); };
}
auto nth_element(const array<float>& items, i64 nth) {
  return [&, nth] { lib::nth_element(policy(), items.begin(), items.begin() + nth, items.end()); };
}
auto partial_sort(const array<float>& items, i64 k) {
  return [&, k] { lib::partial_sort(policy(), items.begin(), items.begin() + k, items.end()); };
}
template <class T>
auto histogram(const array<T>& in, const array<u32>& bins) {
  return [&] { lib::histogram(policy(), in.begin(), in.end(), bins.begin(), bins.end()); };
}
auto run_length_encode(const array<u32>& in, const array<u32>& values, const array<u32>& counts, i64& found) {
  return [&] {
    found =
        lib::run_length_encode(policy(), in.begin(), in.end(), values.begin(), counts.begin()).first - values.begin();
  };
}

#else

template <class T>
auto spare(i64 n) {
  return std::make_shared<array<T>>(n);
}

/// Asks `call(memory, bytes)` how much memory it needs, and gives it that from then on.
template <class Call>
auto with_memory(Call call) {
  std::size_t needed = 0;
  check(call(nullptr, needed));
  return [call, memory = spare<char>(static_cast<i64>(needed))] {
    auto bytes = static_cast<std::size_t>(memory->n);
    check(call(memory->raw, bytes));
  };
}

template <class T, class Compare>
auto top_k(const array<T>& in, const array<T>& out, Compare comp) {
  return [&, comp, keys = spare<T>(in.n)] {
    lib::copy(policy(), in.begin(), in.end(), keys->begin());
    lib::sort(policy(), keys->begin(), keys->end(), comp);
    lib::copy_n(policy(), keys->begin(), out.n, out.begin());
  };
}
#if CUB_VERSION >= 300600
// CUB's selection leaves its result in no order, so a sort of those k follows.
inline const auto unordered =
    cuda::execution::require(cuda::execution::determinism::not_guaranteed, cuda::execution::output_ordering::unsorted);

template <class T>
auto top_k(const array<T>& in, const array<T>& out, cuda::std::greater<T> comp) {
  const auto select = with_memory([&](void* memory, std::size_t& bytes) {
    return cub::DeviceTopK::MaxKeys(memory, bytes, in.raw, out.raw, int(in.n), int(out.n), unordered);
  });
  return [&, comp, select] {
    select();
    lib::sort(policy(), out.begin(), out.end(), comp);
  };
}
auto top_k_positions(const array<float>& in, const array<float>& out, const array<u32>& positions) {
  const auto select = with_memory([&](void* memory, std::size_t& bytes) {
    return cub::DeviceTopK::MaxPairs(memory, bytes, in.raw, out.raw, lib::make_counting_iterator<u32>(0), positions.raw,
                                     int(in.n), int(out.n), unordered);
  });
  return [&, select] {
    select();
    lib::stable_sort_by_key(policy(), out.begin(), out.end(), positions.begin(), lib::greater<float>{});
  };
}
#else
auto top_k_positions(const array<float>& in, const array<float>& out, const array<u32>& positions) {
  return [&, keys = spare<float>(in.n), order = spare<u32>(in.n)] {
    lib::copy(policy(), in.begin(), in.end(), keys->begin());
    lib::sequence(policy(), order->begin(), order->end());
    lib::stable_sort_by_key(policy(), keys->begin(), keys->end(), order->begin(), lib::greater<float>{});
    lib::copy_n(policy(), keys->begin(), out.n, out.begin());
    lib::copy_n(policy(), order->begin(), out.n, positions.begin());
  };
}
#endif
auto argsort(const array<float>& in, const array<u32>& order) {
  return [&, keys = spare<float>(in.n)] {
    lib::copy(policy(), in.begin(), in.end(), keys->begin());
    lib::sequence(policy(), order.begin(), order.end());
    lib::stable_sort_by_key(policy(), keys->begin(), keys->end(), order.begin());
  };
}
auto nth_element(const array<float>& items, i64 /*nth*/) {
  return [&] { lib::sort(policy(), items.begin(), items.end()); };
}
auto partial_sort(const array<float>& items, i64 k) { return nth_element(items, k); }
template <class T>
auto histogram(const array<T>& in, const array<u32>& bins) {
  return with_memory([&](void* memory, std::size_t& bytes) {
    const auto count = static_cast<int>(bins.n);
    return cub::DeviceHistogram::HistogramEven(memory, bytes, in.raw, bins.raw, count + 1, 0, count, in.n);
  });
}
auto run_length_encode(const array<u32>& in, const array<u32>& values, const array<u32>& counts, i64& found) {
  const auto total = spare<int>(1);
  const auto encode = with_memory([&, total](void* memory, std::size_t& bytes) {
    return cub::DeviceRunLengthEncode::Encode(memory, bytes, in.raw, values.raw, counts.raw, total->raw,
                                              static_cast<int>(in.n));
  });
  return [&found, total, encode] {
    encode();
    found = total->at(0);
  };
}

#endif

}  // namespace job

struct bell {
  __device__ float operator()(i64 i) const {
    const u64 x = mix(i);
    return (float(u32(x)) - float(x >> 32)) * 1e-9f + 0.f;
  }
};
struct by_rotated_bits {
  __host__ __device__ bool operator()(u64 a, u64 b) const { return (a << 7 | a >> 57) < (b << 7 | b >> 57); }
};

template <class T, class Make, class Compare = lib::greater<T>>
void top_k(const char* name, i64 n, i64 k, Make make, Compare comp = {}) {
  array<T> in(n, make), out(std::min(k, n));
  race(name, n, sizeof(T), [&] { out.poison(); }, job::top_k(in, out, comp), [&] { return out.checksum(); });
}

template <class T>
void histogram(const char* name, i64 n, i64 bins, uniform make) {
  const array<T> in(n, make);
  array<u32> counts(bins);
  race(name, n, sizeof(T), [&] { counts.poison(); }, job::histogram(in, counts), [&] { return counts.checksum(); });
}

void run_lengths(const char* name, i64 n, i64 mean) {
  array<u32> in(n, runs{mean}), values(n), counts(n);
  i64 found = 0;
  race(
      name, n, 4 + 8.0 / double(mean), [&] { counts.poison(); }, job::run_length_encode(in, values, counts, found),
      [&] { return values.checksum(found) + 3 * counts.checksum(found); });
}

void orders(i64 n) {
  const i64 k = std::min<i64>(n / 10, 1000);
  array<float> items(n, bell{}), best(k);
  array<u32> order(n);
  const auto clear = [&] { order.poison(); };
  const auto refill = [&] { items.generate(bell{}); };
  race("selection/top 1000 with positions", n, 4, clear, job::top_k_positions(items, best, order),
       [&] { return best.checksum() ^ order.checksum(k, false); });  // CUB leaves ties in any order
  race("selection/argsort f32", n, 8, clear, job::argsort(items, order), [&] { return order.checksum(); });
  race("selection/nth_element median", n, 6, refill, job::nth_element(items, n / 2),
       [&] { return items.checksum(n / 2, false) ^ items.checksum(n / 2 + 1, false) << 1 ^ items.checksum(n, false); });
  race("selection/partial_sort 1000", n, 4, refill, job::partial_sort(items, k),
       [&] { return items.checksum(k) ^ items.checksum(n, false); });
}

void cases(i64 n) {
  top_k<float>("selection/top 1000 f32", n, 1000, bell{});
  top_k<float>("selection/top 1000 f32 rising", n, 1000, ascending{});
  top_k<float>("selection/top tenth f32", n, n / 10, bell{});
  top_k<u64>("selection/top 1000 u64 custom", n, 1000, uniform{}, by_rotated_bits{});
  orders(n);
  histogram<u8>("selection/histogram u8", n, 256, uniform{});
  histogram<u32>("selection/histogram 4096 bins", n, 4096, uniform{4096});
  histogram<u32>("selection/histogram one of 256 bins", n, 256, uniform{1});
  histogram<u32>("selection/histogram 2^20 bins", n, 1 << 20, uniform{1 << 20});
  run_lengths("selection/run lengths of 4", n, 4);
  run_lengths("selection/run lengths of 1000", n, 1000);
}
