// Counts past 32 bits. The inputs are computed, so most of these need little memory.
#include <ramjet/count.h>
#include <ramjet/extrema.h>
#include <ramjet/fill.h>
#include <ramjet/find.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/scan.h>
#include <ramjet/transform.h>
#include <ramjet/unique.h>

#include "cuda/support.cuh"

using namespace ramjet::placeholders;

namespace {

const std::size_t lengths[] = {2'150'602'529, (std::size_t{1} << 32) + 1};

__device__ unsigned long long strays, outputs_seen;

std::pair<u64, u64> take_tallies() {
  unsigned long long bad = 0, seen = 0;
  const unsigned long long zero = 0;
  REQUIRE_CUDA(cudaMemcpyFromSymbol(&bad, strays, sizeof bad));
  REQUIRE_CUDA(cudaMemcpyFromSymbol(&seen, outputs_seen, sizeof seen));
  REQUIRE_CUDA(cudaMemcpyToSymbol(strays, &zero, sizeof zero));
  REQUIRE_CUDA(cudaMemcpyToSymbol(outputs_seen, &zero, sizeof zero));
  return {bad, seen};
}

RAMJET_HOST_DEVICE std::size_t in_range(std::size_t i, [[maybe_unused]] std::size_t n) {
#ifdef __CUDA_ARCH__
  if (i >= n) atomicAdd(&strays, 1ULL);
#endif
  return i;
}

struct index_below {
  std::size_t n;
  RAMJET_HOST_DEVICE std::size_t operator()(std::size_t i) const { return in_range(i, n); }
};

struct expect_own_position {
  __device__ void operator()(std::ptrdiff_t position, std::size_t value) const {
    if (value != static_cast<std::size_t>(position)) atomicAdd(&strays, 1ULL);
    if (position % 1024 == 0) atomicAdd(&outputs_seen, 1ULL);
  }
};

template <class Input, class Op>
void check_scan(Input first, std::size_t n, Op keep_later) {
  const auto count = static_cast<std::ptrdiff_t>(n);
  const auto end =
      ramjet::inclusive_scan(ramjet::device, first, first + count, ramjet::make_discard_iterator(), keep_later);
  CHECK(end == ramjet::make_discard_iterator(count));
  ramjet::inclusive_scan(ramjet::device, first, first + count,
                         ramjet::make_tabulate_output_iterator(expect_own_position{}), keep_later);
  CHECK(take_tallies() == std::pair<u64, u64>(0, (n + 1023) / 1024));
}

}  // namespace

TEST_CASE("a scan of over 2^31 computed items stays in range and is right, with every kind of functor") {
  const auto index = ramjet::make_counting_iterator<std::size_t>(0);
  for (const std::size_t n : lengths) {
    CAPTURE(n);
    check_scan(ramjet::make_transform_iterator(index, index_below{n}), n, ramjet::project2nd<>{});
    const auto both = [=] __host__ __device__(std::size_t i) { return in_range(i, n); };
    check_scan(ramjet::make_transform_iterator(index, both), n,
               [] __host__ __device__(std::size_t, std::size_t b) { return b; });
    auto device_only = [=] __device__(std::size_t i) { return in_range(i, n); };
    const auto later = [] __device__(auto /*a*/, auto b) { return b; };
    check_scan(ramjet::transform_iterator<decltype(device_only), std::remove_const_t<decltype(index)>, std::size_t>(
                   index, device_only),
               n, later);
    check_scan(ramjet::make_transform_iterator(index, device_only), n, later);
  }
}

TEST_CASE("counts and positions are exact past 2^32") {
  const auto index = ramjet::make_counting_iterator<i64>(0);
  const auto discard = ramjet::make_discard_iterator();
  for (const i64 n : {(i64{1} << 31) - 1, i64{1} << 31, i64{4'294'968'000}}) {
    CAPTURE(n);
    const auto thousands = ramjet::make_transform_iterator(index, _1 / 1000);
    CHECK(ramjet::count_if(index, index + n, _1 > 4) == n - 5);
    CHECK(ramjet::max_element(index, index + n) == index + (n - 1));
    CHECK(ramjet::find(index, index + n, n - 2) == index + (n - 2));
    CHECK(ramjet::unique_copy(thousands, thousands + n, discard) - discard == (n + 999) / 1000);
    CHECK(
        ramjet::unique_copy(index, index + n, ramjet::make_tabulate_output_iterator(expect_own_position{})).base()[0] ==
        n);
    CHECK(ramjet::reduce_by_key(index, index + n, index, discard,
                                ramjet::make_tabulate_output_iterator(expect_own_position{}))
                  .first -
              discard ==
          n);
    CHECK(take_tallies() == std::pair<u64, u64>(0, 2 * ((n + 1023) / 1024)));
  }
}

TEST_CASE("byte offsets past 4 GiB") {
  constexpr i64 n = (i64{1} << 32) + 77;
  std::size_t available = 0, total = 0;
  REQUIRE_CUDA(cudaMemGetInfo(&available, &total));
  if (available < n + (1 << 28)) SKIP("the GPU has too little free memory");
  ramjet::device_vector<u8> v(n, 3);
  ramjet::transform(v.begin(), v.end(), v.begin(), _1 - 2);
  ramjet::exclusive_scan(v.begin(), v.end(), v.begin());
  CHECK(v.back() == 76);
  CHECK(ramjet::count(v.begin(), v.end(), 5) == (1 << 24) + 1);
}
