// Gathers and scatters, by how their indices are spread.
#include "race.cuh"
#include HEADER(gather.h)
// clang-format off
#include HEADER(iterator/zip_iterator.h)
// clang-format on
#include HEADER(scatter.h)

/// Shuffles each whole stretch of 2^bits positions.
struct shuffled {
  i64 n;
  int bits;
  __device__ u64 operator()(i64 i) const {
    const u64 mask = (u64{1} << bits) - 1;
    if (i64(i | mask) >= n) return i;
    u64 x = i & mask;
    for (int round = 0; round < 3; ++round) x = (x * (mix(round) | 1) + round) & mask, x ^= x >> (bits / 2 + 1);
    return (i & ~mask) | x;
  }
};

/// Reads 4,096 rows by their columns.
struct transposed {
  i64 n;
  __device__ i64 operator()(i64 i) const { return i < n / 4096 * 4096 ? i % 4096 * (n / 4096) + i / 4096 : i; }
};

template <class T, class Make>
void race_both(const char* gather, const char* scatter, i64 n, Make make) {
  const array<T> in(n, uniform{}), out(n);
  const array<u32> indices(n, make);
  const auto sum = [&] { return out.checksum(); };
  race(
      gather, n, 4 + 2 * sizeof(T), nothing,
      [&] { lib::gather(policy(), indices.begin(), indices.end(), in.begin(), out.begin()); }, sum);
  race(
      scatter, n, 4 + 2 * sizeof(T), nothing,
      [&] { lib::scatter(policy(), in.begin(), in.end(), indices.begin(), out.begin()); }, sum);
}

template <class Make>
void race_zips(const char* gather, const char* scatter, i64 n, Make make) {
  const array<u32> in(3 * n, uniform{}), out(3 * n), indices(n, make);
  const auto zip = [n](auto first) { return lib::make_zip_iterator(first, first + n, first + 2 * n); };
  const auto sum = [&] { return out.checksum(); };
  race(
      gather, n, 28, nothing,
      [&] { lib::gather(policy(), indices.begin(), indices.end(), zip(in.begin()), zip(out.begin())); }, sum);
  race(
      scatter, n, 28, nothing,
      [&] { lib::scatter(policy(), zip(in.begin()), zip(in.begin()) + n, indices.begin(), zip(out.begin())); }, sum);
}

void cases(i64 n) {
  const shuffled far{n, 63 - __builtin_clzll(n)};
  race_both<u32>("access/gather far", "access/scatter far", n, far);
  race_both<u32>("access/gather near", "access/scatter near", n, shuffled{n, 9});
  race_both<u32>("access/gather within 4 MiB", "access/scatter within 4 MiB", n, shuffled{n, 20});
  race_both<u32>("access/gather transposed", "access/scatter transposed", n, transposed{n});
  race_both<u64>("access/gather far u64", "access/scatter far u64", n, far);
  race_zips("access/gather far zip", "access/scatter far zip", n, far);
  race_zips("access/gather near zip", "access/scatter near zip", n, shuffled{n, 9});

  const array<u32> in(n, uniform{}), indices(n, far);
  const array<u8> stencil(n, uniform{4});
  array<u32> out(n);
  const auto clear = [&] { out.poison(); };
  const auto sum = [&] { return out.checksum(); };
  race(
      "access/gather_if far", n, 11, clear,
      [&] { lib::gather_if(policy(), indices.begin(), indices.end(), stencil.begin(), in.begin(), out.begin()); }, sum);
  race(
      "access/scatter_if far", n, 11, clear,
      [&] { lib::scatter_if(policy(), in.begin(), in.end(), indices.begin(), stencil.begin(), out.begin()); }, sum);
}
