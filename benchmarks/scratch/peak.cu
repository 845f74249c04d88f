// Prints "name,n,peak bytes of scratch memory for each item". Build it like a race group, once for each library:
// nvcc -std=c++20 -O3 --extended-lambda -arch=native -DLIB=ramjet -I include benchmarks/scratch/peak.cu
#include "../race.cuh"
#include HEADER(binary_search.h)
#include HEADER(merge.h)
#include HEADER(random.h)
#include HEADER(set_operations.h)
#include HEADER(shuffle.h)
#include HEADER(sort.h)
// clang-format off
#include HEADER(iterator/zip_iterator.h)
// clang-format on

struct metered_allocator {
  using value_type = char;
  std::size_t live = 0, peak = 0;

  char* allocate(std::size_t bytes) {
    peak = std::max(peak, live += bytes);
    return static_cast<char*>(machine::allocate(bytes));
  }
  void deallocate(char* block, std::size_t bytes) {
    live -= bytes;
    machine::release(block);
  }
};

template <int Words>
struct record {
  u32 key, payload[Words - 1];
};
struct by_key {
  __host__ __device__ bool operator()(u32 a, u32 b) const { return a < b; }
  __host__ __device__ bool operator()(const record<4>& a, const record<4>& b) const { return a.key < b.key; }
};

void cases(i64 n) {
  const auto measure = [n](const char* name, auto call) {
    metered_allocator meter;
    call(lib::cuda::par(meter));
    std::printf("%s,%lld,%.3f\n", name, static_cast<long long>(n), static_cast<double>(meter.peak) / n);
  };
  array<u8> bytes(n, uniform{});
  array<u64> longs(n, uniform{});
  array<u32> a(n, uniform{}), b(n, uniform{0, 2}), c(n), low(n / 2, ascending{1}), high(n / 2, ascending{2});
  array<record<4>> records(n);
  array<record<16>> wide(n);
  const auto ab = lib::make_zip_iterator(a.begin(), b.begin());

  measure("sort u8", [&](auto exec) { lib::sort(exec, bytes.begin(), bytes.end()); });
  measure("sort u32", [&](auto exec) { lib::sort(exec, a.begin(), a.end()); });
  measure("sort u64", [&](auto exec) { lib::sort(exec, longs.begin(), longs.end()); });
  measure("pairs u32", [&](auto exec) { lib::sort_by_key(exec, b.begin(), b.end(), c.begin()); });
  measure("pairs u64", [&](auto exec) { lib::sort_by_key(exec, longs.begin(), longs.end(), c.begin()); });
  measure("zip keys", [&](auto exec) { lib::sort_by_key(exec, ab, ab + n, c.begin()); });
  measure("zip values", [&](auto exec) { lib::sort_by_key(exec, c.begin(), c.end(), ab); });
  measure("64-byte values", [&](auto exec) { lib::sort_by_key(exec, b.begin(), b.end(), wide.begin()); });
  measure("comparator u32", [&](auto exec) { lib::sort(exec, a.begin(), a.end(), by_key{}); });
  measure("16-byte records", [&](auto exec) { lib::sort(exec, records.begin(), records.end(), by_key{}); });
  measure("shuffle u32", [&](auto exec) { lib::shuffle(exec, a.begin(), a.end(), lib::default_random_engine(1)); });
  measure("merge u32",
          [&](auto exec) { lib::merge(exec, low.begin(), low.end(), high.begin(), high.end(), c.begin()); });
  measure("set_union u32",
          [&](auto exec) { lib::set_union(exec, low.begin(), low.end(), high.begin(), high.end(), c.begin()); });
  measure("lower_bound u32",
          [&](auto exec) { lib::lower_bound(exec, low.begin(), low.end(), a.begin(), a.end(), c.begin()); });
}
