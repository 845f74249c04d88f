// The single-pass algorithms on zips, ranges off alignment and of odd length, skewed runs, and any share of items kept.
#include <string>

#include "race.cuh"
#include HEADER(copy.h)
#include HEADER(count.h)
// clang-format off
#include HEADER(iterator/zip_iterator.h)
// clang-format on
#include HEADER(reduce.h)
#include HEADER(scan.h)
#include HEADER(transform.h)
#include HEADER(tuple.h)
#include HEADER(unique.h)

using row = lib::tuple<u32, u32>;

struct add_rows {
  __host__ __device__ row operator()(const row& a, const row& b) const {
    return {lib::get<0>(a) + lib::get<0>(b), lib::get<1>(a) + lib::get<1>(b)};
  }
};
struct butterfly {
  __host__ __device__ row operator()(const row& x) const {
    return {lib::get<0>(x) + lib::get<1>(x), lib::get<0>(x) - lib::get<1>(x)};
  }
};
struct first_is_odd {
  __host__ __device__ bool operator()(const row& x) const { return lib::get<0>(x) & 1; }
};
struct flip {
  template <class T>
  __host__ __device__ T operator()(T x) const {
    return T(x ^ 0x20);
  }
};
struct below {
  u32 limit;
  __host__ __device__ bool operator()(u32 x) const { return x < limit; }
};
struct skewed_runs {  // each stretch of 2^16 items has runs of its own length, from 1 to 2^16
  __device__ i64 operator()(i64 i) const {
    const int shift = int(mix(i >> 16) % 17);
    return i >> shift << shift;
  }
};

void zips(i64 n) {
  array<u32> a(n, uniform{}), b(n, uniform{0, 2}), c(n), d(n);
  const auto in = lib::make_zip_iterator(a.begin(), b.begin());
  const auto out = lib::make_zip_iterator(c.begin(), d.begin());
  i64 kept = n;
  row total;
  auto sum = [&] { return c.checksum(kept) + 3 * d.checksum(kept); };

  race("shapes/zip transform", n, 16, nothing, [&] { lib::transform(policy(), in, in + n, out, butterfly{}); }, sum);
  race(
      "shapes/zip reduce", n, 8, nothing, [&] { total = lib::reduce(policy(), in, in + n, row{0, 0}, add_rows{}); },
      [&] { return mix(lib::get<0>(total)) + lib::get<1>(total); });
  race("shapes/zip scan", n, 16, nothing, [&] { lib::inclusive_scan(policy(), in, in + n, out, add_rows{}); }, sum);
  race(
      "shapes/zip copy_if", n, 12, nothing,
      [&] { kept = lib::copy_if(policy(), in, in + n, out, first_is_odd{}) - out; }, sum);
}

// The input starts 1 item and the output 3 items past an aligned address, and the length is odd.
template <class T>
void off_alignment(const std::string& type, i64 n) {
  array<T> a(n, uniform{}), b(n);
  const auto first = a.begin() + 1, last = a.end() - 4, out = b.begin() + 3;
  constexpr double size = sizeof(T);
  i64 found = 0;
  auto clear = [&] { b.poison(); };
  auto sum = [&] { return b.checksum(); };

  race(("shapes/offset transform " + type).c_str(), n, 2 * size, clear,
       [&] { lib::transform(policy(), first, last, out, flip{}); }, sum);
  race(("shapes/offset count " + type).c_str(), n, size, nothing,
       [&] { found = lib::count(policy(), first, last, T(10)); }, [&] { return found; });
  race(("shapes/offset scan " + type).c_str(), n, 2 * size, clear,
       [&] { lib::inclusive_scan(policy(), first, last, out); }, sum);
  race(("shapes/offset copy_if " + type).c_str(), n, 1.5 * size, clear,
       [&] { lib::copy_if(policy(), first, last, out, below{T(~T(0)) / 2U}); }, sum);
}

void rates_and_runs(i64 n) {
  array<u32> a(n, uniform{}), skewed(n, skewed_runs{}), distinct(n, ascending{}), out(n), sums(n);
  i64 kept = n;
  auto sum = [&] { return out.checksum(kept); };
  auto both = [&] { return out.checksum(kept) ^ sums.checksum(kept); };

  race(
      "shapes/scan_by_key skewed", n, 12, nothing,
      [&] { lib::inclusive_scan_by_key(policy(), skewed.begin(), skewed.end(), a.begin(), out.begin()); }, sum);
  for (const auto& [name, rate] : {std::pair{"0.1%", 0.001}, {"10%", 0.1}, {"90%", 0.9}, {"99.9%", 0.999}}) {
    const below keep{u32(rate * 4294967296.0)};
    race((std::string("shapes/copy_if ") + name).c_str(), n, 4 + 4 * rate, nothing,
         [&] { kept = lib::copy_if(policy(), a.begin(), a.end(), out.begin(), keep) - out.begin(); }, sum);
  }
  auto sum_by = [&](const array<u32>& keys) {
    kept = lib::reduce_by_key(policy(), keys.begin(), keys.end(), a.begin(), out.begin(), sums.begin()).first -
           out.begin();
  };
  race("shapes/reduce_by_key skewed", n, 8.94, nothing, [&] { sum_by(skewed); }, both);
  race("shapes/reduce_by_key runs of 1", n, 16, nothing, [&] { sum_by(distinct); }, both);
  race(
      "shapes/unique_copy skewed", n, 4.47, nothing,
      [&] { kept = lib::unique_copy(policy(), skewed.begin(), skewed.end(), out.begin()) - out.begin(); }, sum);
}

void cases(i64 n) {
  zips(n);
  off_alignment<u8>("u8", n);
  off_alignment<u32>("u32", n);
  rates_and_runs(n);
}
