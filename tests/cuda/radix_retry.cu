// The radix sort counts on atomics that serve a warp's lanes in order, checks the result, and tries again if they did
// not. Cards always do, so this file gives the sort an `atomicAdd` that does not.
#include <ramjet/detail/config.h>

namespace {

__device__ unsigned disorder_rarity;  // one addition in so many serves its lanes backwards
__device__ bool was_disordered;

}  // namespace

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

template <class T, class Amount>
__device__ T atomicAdd(T* counter, Amount amount) {
  return ::atomicAdd(counter, static_cast<T>(amount));
}

/// Only the counters that give words their places are `int`s, and whole warps add to them.
__device__ inline int atomicAdd(int* counter, int amount) {
  const unsigned alike = __match_any_sync(~0U, __cvta_generic_to_shared(counter));
  const int lanes = __popc(alike), rank = __popc(alike & ((1U << threadIdx.x % 32) - 1));
  const int before = rank == 0 ? ::atomicAdd(counter, lanes * amount) : 0;
  const int first = __shfl_sync(~0U, before, __ffs(static_cast<int>(alike)) - 1);
  const bool backwards = (static_cast<unsigned>(first) + blockIdx.x + 1) * 0x9e3779b1U / 256 % disorder_rarity == 0;
  if (backwards && rank > 0 && !was_disordered) was_disordered = true;
  return first + amount * (backwards ? lanes - 1 - rank : rank);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix

#include "support/ordering.h"

#include <ramjet/sort.h>

#include <catch2/generators/catch_generators.hpp>

TEST_CASE("the radix sort is stable even if atomics serve lanes out of order") {
  // No other file sorts these two types, so the linker cannot swap in a kernel with the real `atomicAdd`.
  using key = char32_t;
  using value = affine<5>;
  const unsigned rarity = GENERATE(1U, 300U);
  const u64 limit = GENERATE(u64{200}, u64{60000}, u64{1} << 22, u64{1} << 32);  // passes alone, and a finish on chip
  CAPTURE(rarity, limit);
  bool disordered = false;
  REQUIRE(cudaMemcpyToSymbol(disorder_rarity, &rarity, sizeof rarity) == cudaSuccess);
  REQUIRE(cudaMemcpyToSymbol(was_disordered, &disordered, sizeof disordered) == cudaSuccess);

  const i64 n = std::getenv("RAMJET_FEW_TILES") ? 20011 : 200003;
  const auto pool = random_items<key>(n / 2, 1, limit);
  const auto keys = gathered(pool, random_items<int>(n, 2, pool.size()));  // so that wide keys tie too
  const auto values = tabulated(n, [](i64 i) { return value(static_cast<u64>(i)); });
  ramjet::device_vector<key> sorted_keys(keys.begin(), keys.end());
  ramjet::device_vector<value> sorted_values(values.begin(), values.end());
  ramjet::stable_sort_by_key(sorted_keys.begin(), sorted_keys.end(), sorted_values.begin());

  const auto order = sorted(positions(n), by_key_in(keys));
  CHECK_SAME(sorted_keys, gathered(keys, order));
  CHECK_SAME(sorted_values, gathered(values, order));
  REQUIRE(cudaMemcpyFromSymbol(&disordered, was_disordered, sizeof disordered) == cudaSuccess);
  CHECK(disordered);
}

TEST_CASE("the passes over bare keys survive atomics that serve lanes out of order") {
  // No other file sorts this type alone, and the kernel of its passes is named after it.
  using key = char32_t;
  if (std::getenv("RAMJET_FEW_TILES")) SKIP("too slow for a race checker");
  const unsigned rarity = GENERATE(1U, 30000U);
  REQUIRE(cudaMemcpyToSymbol(disorder_rarity, &rarity, sizeof rarity) == cudaSuccess);
  constexpr i64 n = ramjet::detail::gpu::tuning::radix_bare_rows + 1001, step = 1000003;
  const auto key_at = [](i64 place) { return static_cast<key>(place * 257); };
  const auto keys = tabulated(n, [&](i64 i) { return key_at(i * step % n); });
  ramjet::device_vector<key> sorted_keys(keys.begin(), keys.end());
  ramjet::sort(sorted_keys.begin(), sorted_keys.end());
  CHECK_SAME(sorted_keys, tabulated(n, key_at));
}
