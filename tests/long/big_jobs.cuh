// Runs jobs at the sizes where 32 bits give out, and measures how their costs grow.
#pragma once

#include <ramjet/buffer.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/system/cuda/memory.h>

#include <chrono>
#include <cstdio>
#include <functional>
#include <map>

#include "long/support.cuh"

template <class Make>
auto computed(Make make) {
  return ramjet::make_transform_iterator(ramjet::make_counting_iterator<i64>(0), make);
}

template <class Make>
__global__ void store_kernel(u32* items, i64 n, Make make) {
  for (i64 i = blockIdx.x * i64{256} + threadIdx.x; i < n; i += gridDim.x * i64{256})
    items[i] = static_cast<u32>(make(i));
}

template <class Term>
__global__ void sum_kernel(i64 n, Term term, unsigned long long* total) {
  unsigned long long sum = 0;
  for (i64 i = blockIdx.x * i64{256} + threadIdx.x; i < n; i += gridDim.x * i64{256}) sum += term(i);
  atomicAdd(total, sum);
}

template <class Term>
u64 sum_over(i64 n, Term term) {
  ramjet::device_vector<unsigned long long> total(1);
  sum_kernel<<<1024, 256>>>(n, term, total.data().get());
  return total[0];
}

struct own_index {
  RAMJET_HOST_DEVICE i64 operator()(i64 i) const { return i; }
};

struct scattered {
  RAMJET_HOST_DEVICE u64 operator()(i64 i) const { return mix(static_cast<u64>(i)); }
};

struct cost {
  double seconds;
  i64 scratch_bytes;
};

/// Two arrays of `n` items for the jobs, and what each call on them has cost.
struct big_job {
  i64 n;
  u32 *items, *out;
  std::map<std::string, cost> costs;

  template <class Make>
  void store(Make make) const {
    store_kernel<<<2048, 256>>>(items, n, make);
  }
  void measure(const std::string& name, const std::function<void()>& call);
};

inline void big_job::measure(const std::string& name, const std::function<void()>& call) {
  u64 zero = 0;
  REQUIRE_CUDA(cudaMemset(out, 0xee, static_cast<std::size_t>(n) * sizeof(u32)));
  REQUIRE_CUDA(cudaDeviceSynchronize());
  REQUIRE_CUDA(cudaMemPoolSetAttribute(library_pool(), cudaMemPoolAttrUsedMemHigh, &zero));
  const auto start = std::chrono::steady_clock::now();
  call();
  REQUIRE_CUDA(cudaDeviceSynchronize());
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  costs[name] = {time.count(), pool_bytes(cudaMemPoolAttrUsedMemHigh)};
}

/// Runs `jobs` at each of the `sizes`, the last of which is the largest.
inline std::vector<big_job> run_at(const std::vector<i64>& sizes, void (*jobs)(big_job&)) {
  const i64 array_bytes = sizes.back() * 4;
  ramjet::cuda::release_memory();
  if (free_device_bytes() < 3 * array_bytes + (1 << 30)) SKIP("the GPU has too little free memory");
  ramjet::device_vector<u32> arrays(2 * static_cast<std::size_t>(sizes.back() + 255), ramjet::no_init);
  u32* const first = arrays.data().get();
  static_cast<void>(ramjet::buffer<char>(static_cast<std::size_t>(array_bytes + array_bytes / 16)));  // fills the pool
  std::vector<big_job> done;
  for (const i64 n : sizes) {
    CAPTURE(n);
    jobs(done.emplace_back(big_job{n, first, first + (sizes.back() + 255) / 256 * 256, {}}));
  }
  ramjet::cuda::release_memory();
  return done;
}

inline void check_edges_of_32_bits(void (*jobs)(big_job&)) {
  run_at({(i64{1} << 31) - 1, i64{1} << 31, (i64{1} << 32) + 1}, jobs);
}

/// From 2^28 items to ten times that. The time may grow by more than that for the sake of logarithms and the cache.
inline void check_growth(void (*jobs)(big_job&)) {
  constexpr i64 small = i64{1} << 28, large = 10 * small, board_bytes = 32 << 20;
  const auto runs = run_at({small, small, large}, jobs);  // the first loads the kernels
  for (const auto& [name, before] : runs[1].costs) {
    const cost after = runs[2].costs.at(name);
    std::printf("%-28s %8.2f ms %8.2f ms  x%5.2f   scratch bytes an item: %.3f, %.3f\n", name.c_str(),
                before.seconds * 1e3, after.seconds * 1e3, after.seconds / before.seconds,
                static_cast<double>(before.scratch_bytes) / small, static_cast<double>(after.scratch_bytes) / large);
    CAPTURE(name);
    CHECK(after.scratch_bytes <= 11 * before.scratch_bytes + board_bytes);
    if (has_gpu_alone()) CHECK(after.seconds <= 18 * before.seconds);
  }
}
