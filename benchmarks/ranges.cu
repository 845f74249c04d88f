// Pipelines and projections, against the same job fused by hand with Thrust's iterators.
#include "race.cuh"

#ifdef RAMJET_VERSION
#include <ramjet/ranges.h>
#else
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/for_each.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#endif

struct odd {
  __host__ __device__ bool operator()(u32 x) const { return x & 1; }
};
struct square {
  __host__ __device__ u64 operator()(u32 x) const { return u64{x} * x; }
};
struct third {
  __host__ __device__ u32 operator()(u32 x) const { return x / 3; }
};
struct halve {
  __host__ __device__ void operator()(u32& x) const { x /= 2; }
};
struct record {
  u32 id, key, payload[2];
};
struct random_record {
  __device__ record operator()(i64 i) const { return {u32(i), u32(mix(i)), {u32(i), 0}}; }
};

using numbers = array<u32>;
using records = array<record>;

#ifdef RAMJET_VERSION
namespace ranges = ramjet::ranges;
using ranges::views::filter, ranges::views::transform;

u64 sum_odd_squares(numbers& v) { return ranges::reduce(v | filter(odd{}) | transform(square{})); }
u64 largest_odd_third(numbers& v) { return ranges::max(v | filter(odd{}) | transform(third{})); }
void halve_odd(numbers& v) { ranges::for_each(v | filter(odd{}), halve{}); }
auto copy_odd_thirds(numbers& v, numbers& out) {
  return ranges::copy(v | filter(odd{}) | transform(third{}), out.begin()).out;
}
auto copy_twice_odd(numbers& v, numbers& out) {
  return ranges::copy(v | filter(odd{}) | transform(third{}) | filter(odd{}), out.begin()).out;
}
auto copy_odd_keys(records& v, records& out) { return ranges::copy_if(v, out.begin(), odd{}, &record::key).out; }
void sort_by_member(records& v, numbers& /*keys*/) { ranges::stable_sort(v, {}, &record::key); }
#else
template <class F>
struct zero_unless_odd {
  __host__ __device__ auto operator()(u32 x) const { return odd{}(x) ? F{}(x) : 0; }
};
struct halve_if_odd {
  __host__ __device__ void operator()(u32& x) const {
    if (odd{}(x)) halve{}(x);
  }
};
struct twice_odd {
  __host__ __device__ bool operator()(u32 x) const { return odd{}(x) && odd{}(third{}(x)); }
};
struct key_of {
  __host__ __device__ u32 operator()(const record& r) const { return r.key; }
};
struct odd_key {
  __host__ __device__ bool operator()(const record& r) const { return odd{}(r.key); }
};

u64 sum_odd_squares(numbers& v) {
  return thrust::transform_reduce(policy(), v.begin(), v.end(), zero_unless_odd<square>{}, u64{0}, cuda::std::plus{});
}
u64 largest_odd_third(numbers& v) {
  return thrust::transform_reduce(policy(), v.begin(), v.end(), zero_unless_odd<third>{}, 0u, cuda::maximum{});
}
void halve_odd(numbers& v) { thrust::for_each(policy(), v.begin(), v.end(), halve_if_odd{}); }
template <class Predicate>
auto copy_thirds(numbers& v, numbers& out, Predicate pred) {
  const auto thirds = thrust::make_transform_output_iterator(out.begin(), third{});
  return thrust::copy_if(policy(), v.begin(), v.end(), thirds, pred).base();
}
auto copy_odd_thirds(numbers& v, numbers& out) { return copy_thirds(v, out, odd{}); }
auto copy_twice_odd(numbers& v, numbers& out) { return copy_thirds(v, out, twice_odd{}); }
auto copy_odd_keys(records& v, records& out) {
  return thrust::copy_if(policy(), v.begin(), v.end(), out.begin(), odd_key{});
}
void sort_by_member(records& v, numbers& keys) {
  const auto end = thrust::transform(policy(), v.begin(), v.end(), keys.begin(), key_of{});
  thrust::stable_sort_by_key(policy(), keys.begin(), end, v.begin());
}
#endif

void cases(i64 n) {
  numbers a(n, uniform{}), out(n);
  records rows(n / 4, random_record{}), rows_out(n / 4);
  u64 result = 0;
  const auto value = [&] { return result; };
  const auto clear = [&] { out.poison(); };
  const auto kept = [&] { return out.checksum(i64(result)); };

  race("ranges/filter transform reduce", n, 4, nothing, [&] { result = sum_odd_squares(a); }, value);
  race("ranges/filter transform max", n, 4, nothing, [&] { result = largest_odd_third(a); }, value);
  race(
      "ranges/filter for_each", n, 8, [&] { out.generate(uniform{}); }, [&] { halve_odd(out); },
      [&] { return out.checksum(); });
  race("ranges/filter transform copy", n, 6, clear, [&] { result = copy_odd_thirds(a, out) - out.begin(); }, kept);
  race("ranges/two filters copy", n, 5, clear, [&] { result = copy_twice_odd(a, out) - out.begin(); }, kept);
  race(
      "ranges/copy_if by member", n, 6, [&] { rows_out.poison(); },
      [&] { result = copy_odd_keys(rows, rows_out) - rows_out.begin(); },
      [&] { return rows_out.checksum(i64(result)); });
  race(
      "ranges/sort by member", n, 8, [&] { rows_out.generate(random_record{}); },
      [&] { sort_by_member(rows_out, out); }, [&] { return rows_out.checksum(); });
}
