// Reductions and scans with a user's operator, cheap or costly, and the single-pass families on wide items.
#include <string>

#include "race.cuh"
#include "race_functors.cuh"
#include HEADER(copy.h)
#include HEADER(extrema.h)
// clang-format off
#include HEADER(iterator/counting_iterator.h)
#include HEADER(iterator/zip_iterator.h)
// clang-format on
#include HEADER(reduce.h)
#include HEADER(scan.h)
#include HEADER(transform.h)
#include HEADER(transform_reduce.h)
#include HEADER(tuple.h)

struct times_modulo {
  u64 prime;
  __host__ __device__ u32 operator()(u32 a, u32 b) const { return u32((u64{a} + 1) * (u64{b} + 1) % prime - 1); }
};
struct times_polynomial {  // up to the seventh power
  __host__ __device__ wide<8> operator()(const wide<8>& a, const wide<8>& b) const {
    wide<8> product{};
    for (int i = 0; i < 8; ++i) {
      for (int j = 0; i + j < 8; ++j) product.word[i + j] += a.word[i] * b.word[j];
    }
    return product;
  }
};

struct summary {
  float count, least, greatest, mean, squares, cubes;
};
struct summarise {
  __host__ __device__ summary operator()(const float& x) const { return {1, x, x, x, 0, 0}; }
};
struct pool_summaries {
  __host__ __device__ summary operator()(const summary& a, const summary& b) const {
    const float n = a.count + b.count, step = b.mean - a.mean, weight = a.count * b.count / n;
    return {
        n,
        fminf(a.least, b.least),
        fmaxf(a.greatest, b.greatest),
        a.mean + step * b.count / n,
        a.squares + b.squares + step * step * weight,
        a.cubes + b.cubes +
            step * (step * step * weight * (a.count - b.count) + 3 * (a.count * b.squares - b.count * a.squares)) / n};
  }
};

struct box {
  float low[3], high[3];
};
struct box_of_point {
  const float *x, *y, *z;
  __host__ __device__ box operator()(int i) const { return {{x[i], y[i], z[i]}, {x[i], y[i], z[i]}}; }
};
struct join_boxes {
  __host__ __device__ box operator()(box a, const box& b) const {
    for (int i = 0; i < 3; ++i) a.low[i] = fminf(a.low[i], b.low[i]), a.high[i] = fmaxf(a.high[i], b.high[i]);
    return a;
  }
};

struct ends_odd {
  template <int Words>
  __host__ __device__ bool operator()(const wide<Words>& a) const {
    return a.word[Words - 1] & 1;
  }
};
struct by_first_word {
  template <int Words>
  __host__ __device__ bool operator()(const wide<Words>& a, const wide<Words>& b) const {
    return a.word[0] < b.word[0];
  }
};
struct doubled {
  template <int Words>
  __host__ __device__ wide<Words> operator()(const wide<Words>& a) const {
    return add_words{}(a, a);
  }
};

u64 got = 0;

template <class Call, class Checksum>
void run(const std::string& name, i64 n, Call call, Checksum checksum) {
  race(("operators/" + name).c_str(), n, 0, nothing, call, checksum);
}
template <class Call>
void run(const std::string& name, i64 n, Call call) {
  run(name, n, call, [] { return got; });
}

// Items of type T in the memory of `words`, and at most `most` of them.
template <class T, class Op>
void sums(const std::string& kind, i64 n, const array<u32>& words, i64 most, T zero, Op op) {
  const i64 count = std::min<i64>(most, words.n * 4 / sizeof(T)), size = sizeof(T) / 4;
  array<u32> out(count * size), keys(count, runs{8}), keys_out(count);
  const auto in = reinterpret_cast<const T*>(words.raw);
  const auto to = reinterpret_cast<T*>(out.raw);
  run(kind + " reduce", n, [&] {
    const T total = lib::reduce(policy(), in, in + count, zero, op);
    memcpy(&got, &total, 4);
  });
  run(
      kind + " scan", n, [&] { lib::inclusive_scan(policy(), in, in + count, to, op); },
      [&] { return out.checksum(); });
  run(
      kind + " reduce_by_key", n,
      [&] {
        got = lib::reduce_by_key(policy(), keys.begin(), keys.end(), in, keys_out.begin(), to, lib::equal_to<u32>{}, op)
                  .second -
              to;
      },
      [&] { return out.checksum(got * size); });
  if constexpr (sizeof(T) <= 128)
    run(
        kind + " scan_by_key", n,
        [&] { lib::inclusive_scan_by_key(policy(), keys.begin(), keys.end(), in, to, lib::equal_to<u32>{}, op); },
        [&] { return out.checksum(); });
}

template <int Words>
void wide_items(i64 n, const array<u32>& words) {
  const std::string kind = std::to_string(4 * Words) + " bytes";
  sums(kind, n, words, n, wide<Words>{}, add_words{});
  const i64 count = std::min(n, words.n / Words);
  array<u32> out(count * Words);
  const auto in = reinterpret_cast<const wide<Words>*>(words.raw);
  const auto to = reinterpret_cast<wide<Words>*>(out.raw);
  run(
      kind + " transform", n, [&] { lib::transform(policy(), in, in + count, to, doubled{}); },
      [&] { return out.checksum(); });
  run(
      kind + " copy_if", n, [&] { got = lib::copy_if(policy(), in, in + count, to, ends_odd{}) - to; },
      [&] { return out.checksum(got * Words); });
  run(kind + " min_element", n, [&] { got = lib::min_element(policy(), in, in + count, by_first_word{}) - in; });
}

void cases(i64 n) {
  const array<u32> words(std::min<i64>(64 * n, std::max<i64>(n, 1 << 24)), uniform{4294967290});
  sums("cheap", n, words, n, 0u, larger{});
  sums("modular", n, words, n > (1 << 24) ? n / 4 : n, 0u, times_modulo{4294967291});
  sums("polynomial", n, words, n, wide<8>{{1}}, times_polynomial{});
  wide_items<17>(n, words);
  wide_items<64>(n, words);

  const array<float> x(n, uniform{1 << 20});
  const auto bytes = reinterpret_cast<const u8*>(words.raw);
  run("cheap u8 reduce", n, [&] { got = lib::reduce(policy(), bytes, bytes + n, u8{0}, larger{}); });
  run("float maximum", n, [&] { got = u64(lib::reduce(policy(), x.begin(), x.end(), 0.f, lib::maximum<float>{})); });
  run("summary by reference", n, [&] {
    got = u64(lib::transform_reduce(policy(), x.begin(), x.end(), summarise{}, summary{}, pool_summaries{}).greatest);
  });
  const lib::counting_iterator<int> zero(0);
  run("bounding box by index", n, [&] {
    const box_of_point point{x.raw, x.raw + n / 3, x.raw + 2 * (n / 3)};
    got = u64(lib::transform_reduce(policy(), zero, zero + n / 3, point, box{}, join_boxes{}).high[2]);
  });
  run("largest with its index", n, [&] {
    const auto rows = lib::make_zip_iterator(x.begin(), zero);
    using row = lib::tuple<float, int>;
    got = lib::get<1>(lib::reduce(policy(), rows, rows + n, row{}, lib::maximum<row>{}));
  });
}
