// Functors and operators that cost more than their loads, and wide items. Sums are exact or rounded, so checksums
// agree.
#include "race.cuh"
#include "race_functors.cuh"
#include HEADER(copy.h)
#include HEADER(count.h)
#include HEADER(reduce.h)
#include HEADER(scan.h)
#include HEADER(transform.h)
#include HEADER(transform_reduce.h)

struct costly {
  __host__ __device__ bool operator()(u8 x) const {
    u32 h = x;
    for (int i = 0; i < 2000; ++i) h = (h ^ h >> 13) * 0x9e3779b1u + i;
    return h >> 31;
  }
};
struct moments {
  double count, mean, squares;
};
struct one_sample {
  __host__ __device__ moments operator()(double x) const { return {1, x, 0}; }
};
struct pool_moments {
  __host__ __device__ moments operator()(const moments& a, const moments& b) const {
    const double count = a.count + b.count, step = b.mean - a.mean;
    return {count, a.mean + step * b.count / count, a.squares + b.squares + step * step * a.count * b.count / count};
  }
};
struct log_add {
  __host__ __device__ double operator()(double a, double b) const { return fmax(a, b) + log1p(exp(-fabs(a - b))); }
};
void cases(i64 n) {
  u64 got = 0;
  auto value = [&] { return got; };
  {
    const i64 m = std::min<i64>(n, 30000 + n / 256);
    array<u8> bytes(m, uniform{}), kept(m);
    race(
        "heavy/count_if u8", n, 0, nothing,
        [&] { got = lib::count_if(policy(), bytes.begin(), bytes.end(), costly{}); }, value);
    race(
        "heavy/copy_if u8", n, 0, nothing,
        [&] { got = lib::copy_if(policy(), bytes.begin(), bytes.end(), kept.begin(), costly{}) - kept.begin(); },
        [&] { return kept.checksum(got); });
  }
  {
    array<double> x(n / 4, signs{});
    race(
        "heavy/mean and variance", n, 2, nothing,
        [&] {
          got =
              u64(lib::transform_reduce(policy(), x.begin(), x.end(), one_sample{}, moments{}, pool_moments{}).squares +
                  .4321);
        },
        value);
    race(
        "heavy/log-sum-exp", n, 2, nothing,
        [&] { got = u64(1000 * lib::reduce(policy(), x.begin(), x.end(), 0., log_add{})); }, value);
  }
  const i64 rows = n / 64;
  array<u32> table(rows * 64, uniform{}), out(rows * 64);
  array<int> index(rows, position{});
  race(
      "heavy/transform reads 32 columns", n, 136. / 64, nothing,
      [&] { lib::transform(policy(), index.begin(), index.end(), out.begin(), row_sum<32, int>{table.raw, rows}); },
      [&] { return out.checksum(rows); });
  const auto in = reinterpret_cast<wide<33>*>(table.raw), to = reinterpret_cast<wide<33>*>(out.raw);
  race(
      "heavy/reduce 132 bytes", n, 132. / 64, nothing,
      [&] { got = lib::reduce(policy(), in, in + rows, wide<33>{}, add_words{}).word[32]; }, value);
  race(
      "heavy/scan 132 bytes", n, 264. / 64, nothing,
      [&] { lib::inclusive_scan(policy(), in, in + rows, to, add_words{}); }, [&] { return out.checksum(33 * rows); });
}
