// The single-pass families, each with a functor that is costly, one that reads memory and one that diverges.
#include <string>

#include "race.cuh"
#include "race_functors.cuh"
#include HEADER(copy.h)
#include HEADER(count.h)
#include HEADER(extrema.h)
#include HEADER(find.h)
#include HEADER(for_each.h)
#include HEADER(partition.h)
#include HEADER(tabulate.h)
#include HEADER(transform.h)
#include HEADER(transform_reduce.h)
#include HEADER(transform_scan.h)
#include HEADER(unique.h)

__host__ __device__ inline u32 stirred(u32 h, int rounds) {
  for (int i = 0; i < rounds; ++i) h = (h ^ h >> 13) * 0x9e3779b1u + i;
  return h;
}

// Each turns a row's number into a word.
struct costly {
  __host__ __device__ u32 operator()(u32 row) const { return stirred(row, 100); }
};
struct diverging {  // nearly all of the work is in the first sixteenth of the rows
  u32 hard_rows;
  __host__ __device__ u32 operator()(u32 row) const { return stirred(row, (row < hard_rows ? 1000 : 1) + row % 7); }
};

template <class F>
struct is_high {
  F f;
  __host__ __device__ bool operator()(u32 row) const { return f(row) >> 31; }
};
template <class F>
struct is_never {
  F f;
  __host__ __device__ bool operator()(u32 row) const { return f(row) == ~row - 12345; }
};
template <class F>
struct is_below {
  F f;
  __host__ __device__ bool operator()(u32 a, u32 b) const { return f(a) < f(b); }
};
template <class F>
struct is_alike {
  F f;
  __host__ __device__ bool operator()(u32 a, u32 b) const { return f(a) >> 31 == f(b) >> 31; }
};
template <class F>
struct stores {
  F f;
  u32* out;
  __host__ __device__ void operator()(u32 row) const { out[row] = f(row); }
};

template <class F>
void families(const std::string& kind, i64 n, const array<u32>& rows, F f) {
  array<u32> out(rows.n), other(rows.n);
  const auto first = rows.begin(), last = rows.end();
  u64 got = 0;
  const auto value = [&] { return got; };
  const auto all = [&] { return out.checksum(); };
  const auto kept = [&] { return out.checksum(got); };
  const auto run = [&](const char* family, auto call, auto checksum) {
    race(("functors/" + kind + " " + family).c_str(), n, 0, nothing, call, checksum);
  };
  run("transform", [&] { lib::transform(policy(), first, last, out.begin(), f); }, all);
  run("tabulate", [&] { lib::tabulate(policy(), out.begin(), out.end(), f); }, all);
  run("for_each", [&] { lib::for_each(policy(), first, last, stores<F>{f, out.raw}); }, all);
  run("count_if", [&] { got = lib::count_if(policy(), first, last, is_high<F>{f}); }, value);
  run("own reduce", [&] { got = lib::transform_reduce(policy(), first, last, f, 0u, larger{}); }, value);
  run("find_if", [&] { got = lib::find_if(policy(), first, last, is_never<F>{f}) - first; }, value);
  run("min_element", [&] { got = lib::min_element(policy(), first, last, is_below<F>{f}) - first; }, value);
  run("scan", [&] { lib::transform_inclusive_scan(policy(), first, last, out.begin(), f, lib::plus<u32>{}); }, all);
  run("copy_if", [&] { got = lib::copy_if(policy(), first, last, out.begin(), is_high<F>{f}) - out.begin(); }, kept);
  run(
      "partition_copy",
      [&] {
        got = lib::stable_partition_copy(policy(), first, last, out.begin(), other.begin(), is_high<F>{f}).first -
              out.begin();
      },
      kept);
  run(
      "unique_copy", [&] { got = lib::unique_copy(policy(), first, last, out.begin(), is_alike<F>{f}) - out.begin(); },
      kept);
}

void cases(i64 n) {
  const i64 count = n > (1 << 24) ? n / 4 : n;
  const array<u32> rows(count, position{}), table(8 * count, uniform{});
  families("costly", n, rows, costly{});
  families("reading", n, rows, row_sum<8, u32>{table.raw, count});
  families("diverging", n, rows, diverging{u32(count / 16)});
}
