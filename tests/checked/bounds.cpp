// A checked build refuses to run past the end of an allocation, and lets through what fits exactly.
#define RAMJET_CHECKED

#include <ramjet/buffer.h>
#include <ramjet/inner_product.h>
#include <ramjet/ranges.h>
#include <ramjet/segmented.h>

#include "support/rejected.h"
#include "support/testing.h"

#ifdef __CUDACC__
#include <cuda.h>
#include <ramjet/async.h>
#endif

using namespace ramjet;

namespace {

struct vectors {
  device_vector<int> four{0, 1, 2, 3}, three{7, 7, 7}, two{7, 7}, room = device_vector<int>(8), none;
  device_vector<int>::iterator first = four.begin(), last = four.end(), out = room.begin();
};

}  // namespace

TEST_CASE_METHOD(vectors, "a checked build rejects an output or a second input that is too short") {
  const auto brief = three.begin();
  REJECTED("copy: `out` is too short: its memory ends after 3 items, but the call needs 4", copy(first, last, brief));
  REJECTED("copy: `out` is too short", copy(first, last, none.begin()));
  REJECTED("copy: `out` is too short", copy(first, last, three.end()));
  REJECTED("copy: `out` is too short", copy(first, last, three.rbegin()));
  REJECTED("copy: `out` is too short", copy(first, last, three.data()));
  REJECTED("copy_n: `first` is too short", copy_n(brief, 4, out));
  REJECTED("fill_n: `first` is too short", fill_n(brief, 4, 0));
  REJECTED("reduce: `first` is too short", reduce(brief, brief + 4));
  REJECTED("transform: `first2` is too short", transform(first, last, brief, out, plus<>{}));
  REJECTED("transform_if: `stencil` is too short", transform_if(first, last, brief, out, negate<>{}, is_odd{}));
  REJECTED("inner_product: `first2` is too short", inner_product(first, last, brief, 0));
  REJECTED("equal: `first2` is too short", equal(first, last, brief));
  REJECTED("swap_ranges: `first2` is too short", swap_ranges(first, last, brief));
  REJECTED("inclusive_scan: `out` is too short", inclusive_scan(first, last, brief));
  REJECTED("merge: `out` is too short", merge(first, last, first, last, out + 1));
  REJECTED("lower_bound: `out` is too short", lower_bound(first, last, first, last, brief));
  REJECTED("ranges::copy: `out` is too short", ranges::copy(four, brief));
  const auto rows = make_zip_iterator(first, first);
  REJECTED("copy: `out` is too short", copy(rows, rows + 4, make_zip_iterator(out, brief)));

  host_vector<int> on_host(3);
  REJECTED("copy: `out` is too short", copy(first, last, on_host.begin()));
  buffer<int> moved = buffer<int>(3), kept = std::move(moved);
  REJECTED("copy: `out` is too short", copy(first, last, kept.begin()));
  CHECK_SAME(three, std::vector{7, 7, 7});
  CHECK(merge(first, last, first, last, out) == room.end());
}

TEST_CASE_METHOD(vectors, "a checked build follows a vector as it changes") {
  none.reserve(100);
  REJECTED("copy: `out` is too short: its memory ends after 0 items", copy(first, last, none.begin()));
  none.insert(none.end(), first, last);
  copy(first, last, none.rbegin());
  device_vector<int> moved = std::move(none);
  moved.pop_back();
  REJECTED("copy: `out` is too short", copy(first, last, moved.begin()));
  moved.swap(room);
  copy(first, last, moved.begin() + 4);
  CHECK_SAME(room, std::vector{3, 2, 1});
}

TEST_CASE_METHOD(vectors, "a checked build counts the items for an output whose length they decide") {
  const auto one = two.begin() + 1;
  const device_vector<int> runs{1, 1, 5, 5};
  REJECTED("copy_if: `out` is too short: its memory ends after 1 items, but the call needs 2",
           copy_if(first, last, one, is_odd{}));
  REJECTED("partition_copy: `out_false` is too short", partition_copy(first, last, out, one, is_odd{}));
  REJECTED("unique_copy: `out` is too short", unique_copy(runs.begin(), runs.end(), one));
  REJECTED("reduce_by_key: `values_out` is too short", reduce_by_key(runs.begin(), runs.end(), first, out, one));
  REJECTED("run_length_encode: `counts_out` is too short", run_length_encode(runs.begin(), runs.end(), out, one));
  REJECTED("set_difference: `out` is too short", set_difference(first, last, first, first + 2, one));
  REJECTED("expand: `out` is too short", expand(first, last, first, out + 3));
  CHECK_SAME(two, std::vector{7, 7});

  CHECK(copy_if(first, last, two.begin(), is_odd{}) == two.end());
  CHECK(copy_if(first, first + 1, none.begin(), is_odd{}) == none.end());
  CHECK(unique_copy(runs.begin(), runs.end(), two.begin()) == two.end());
  CHECK(reduce_by_key(runs.begin(), runs.end(), first, out, two.begin()).second == two.end());
  CHECK(set_difference(first, last, first, first + 2, two.begin()) == two.end());
  CHECK(expand(first, last, first, out + 2) == room.end());
}

TEST_CASE_METHOD(vectors, "a checked build rejects an index that leaves its array") {
  const auto array = three.begin();
  const auto permuted = make_permutation_iterator(array, first);
  const device_vector<int> all{1, 1, 1, 1}, not_last{1, 1, 1, 0};
  REJECTED("gather: `first` has an index outside the memory of its array at position 3",
           gather(first, last, array, out));
  REJECTED("scatter: `indices` has an index outside", scatter(out, out + 4, first, array));
  REJECTED("gather_if: `first` has an index outside", gather_if(first, last, all.begin(), array, out));
  REJECTED("scatter_if: `indices` has an index outside", scatter_if(out, out + 4, first, all.begin(), array));
  REJECTED("reduce: `first` has an index outside", reduce(permuted, permuted + 4));
  REJECTED("copy: `out` has an index outside", copy(out, out + 4, permuted));
  REJECTED("copy_if: `out` has an index outside", copy_if(all.begin(), all.end(), permuted, is_odd{}));
  REJECTED("ranges::gather: `indices` has an index past the end", ranges::gather(four, room | views::take(3), out + 4));
  const auto backwards = make_reverse_iterator(permuted + 4);
  REJECTED("reduce: `first` has an index outside", reduce(backwards, backwards + 1));
  CHECK_SAME(three, std::vector{7, 7, 7});

  CHECK(reduce(backwards + 1, backwards + 4) == 21);
  gather_if(first, last, not_last.begin(), array, out);
  scatter_if(all.begin(), all.end(), first, not_last.begin(), array);
  copy_if(not_last.begin(), not_last.end(), permuted, is_odd{});
  CHECK_SAME(three, std::vector{1, 1, 1});

  two = std::vector{-4, -1};
  const auto from_end = make_permutation_iterator(last, two.begin());
  CHECK(reduce(from_end, from_end + 2) == 3);
  two[0] = -5;
  REJECTED("reduce: `first` has an index outside", reduce(from_end, from_end + 2));
}

TEST_CASE_METHOD(vectors, "a checked build rejects offsets that run past the items") {
  const device_vector<int> offsets{0, 1, 4};
  const auto from = offsets.begin(), to = offsets.end();
  REJECTED("segmented_reduce: `first` is too short", segmented_reduce(three.begin(), from, to, out));
  REJECTED("segmented_reduce: `out` is too short", segmented_reduce(first, from, to, two.begin() + 1));
  REJECTED("segmented_reduce: `first` has an index outside",
           segmented_reduce(make_permutation_iterator(three.begin(), first), from, to, out));
  REJECTED("segmented_inclusive_scan: `out` is too short", segmented_inclusive_scan(first, from, to, three.begin()));
  segmented_reduce(first, from, to, two.begin());
  CHECK_SAME(two, std::vector{0, 6});
}

#ifndef __CUDACC__  // nvcc takes long over each sort, and the checks are the same
TEST_CASE_METHOD(vectors, "a checked build rejects short ranges in sorts") {
  const device_vector<int> offsets{0, 1, 4};
  REJECTED("sort_by_key: `values` is too short", sort_by_key(first, last, three.begin()));
  REJECTED("argsort: `indices` is too short", argsort(first, last, three.begin()));
  REJECTED("top_k: `out` is too short", top_k(first, last, 3, two.begin()));
  REJECTED("segmented_sort: `first` is too short", segmented_sort(three.begin(), offsets.begin(), offsets.end()));
}
#else
namespace {

/// Writes as many items as there are from `p`, forwards and backwards, and is refused one more.
void fits_exactly(int* p, i64 n) {
  REJECTED("fill_n: `first` is too short", fill_n(device, p, n + 1, 0));
  REJECTED("fill_n: `first` is too short", fill_n(device, p + n - 1, 2, 0));
  CHECK(fill_n(device, p, n, 1) == p + n);
  fill_n(device, make_reverse_iterator(p + n), n, 2);
  CHECK(reduce(device, p, p + n) == 2 * n);
}

}  // namespace

TEST_CASE("a checked build asks CUDA how far a plain pointer reaches") {
  for (const i64 n : {i64{10}, i64{128}, i64{1} << 20, i64{50'000'001}}) {
    CAPTURE(n);
    const auto bytes = static_cast<std::size_t>(n) * sizeof(int);
    int *plain = nullptr, *managed = nullptr, *pooled[3] = {};
    REQUIRE(cudaMalloc(&plain, bytes) == cudaSuccess);
    REQUIRE(cudaMallocManaged(&managed, bytes) == cudaSuccess);
    for (int*& each : pooled) REQUIRE(cudaMallocAsync(&each, bytes, nullptr) == cudaSuccess);
    for (int* const p : {plain, managed, pooled[0], pooled[1], pooled[2]}) {
      CAPTURE(p == plain, p == managed);
      fits_exactly(p, n);
      const device_vector<i64> indices{0, n};
      device_vector<int> out(2);
      REJECTED("gather: `first` has an index outside", gather(device, indices.begin(), indices.end(), p, out.begin()));
    }
    for (int* const each : pooled) cudaFreeAsync(each, nullptr);
    cudaFree(managed);
    cudaFree(plain);
  }
}

#define DRIVER(name) driver_function<decltype(name)>(#name)

template <class Function>
static Function* driver_function(const char* name) {
  void* function = nullptr;
  REQUIRE(cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault) == cudaSuccess);
  return reinterpret_cast<Function*>(function);
}

TEST_CASE("a checked build lets an array run across mappings of virtual memory") {
  constexpr std::size_t part = 2 << 20;
  REQUIRE(cudaSetDevice(0) == cudaSuccess);
  CUmemAllocationProp kind{};
  kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  kind.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  CUdeviceptr start = 0;
  REQUIRE(DRIVER(cuMemAddressReserve)(&start, 2 * part, 0, 0, 0) == CUDA_SUCCESS);
  for (const CUdeviceptr address : {start, start + part}) {
    CUmemGenericAllocationHandle memory = 0;
    REQUIRE(DRIVER(cuMemCreate)(&memory, part, &kind, 0) == CUDA_SUCCESS);
    REQUIRE(DRIVER(cuMemMap)(address, part, 0, memory, 0) == CUDA_SUCCESS);
    DRIVER(cuMemRelease)(memory);
  }
  const CUmemAccessDesc access{kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  REQUIRE(DRIVER(cuMemSetAccess)(start, 2 * part, &access, 1) == CUDA_SUCCESS);

  constexpr i64 n = 2 * part / sizeof(int);
  int* const p = reinterpret_cast<int*>(start);
  fill_n(device, p, n, 1);
  CHECK(reduce(device, p, p + n) == n);
  DRIVER(cuMemUnmap)(start, 2 * part);
  DRIVER(cuMemAddressFree)(start, 2 * part);
}

TEST_CASE_METHOD(vectors, "a checked async call is held to its length only if the host knows that") {
  device_vector<int> result(1), count{3};
  REJECTED("async::inner_product: `first2` is too short",
           async::inner_product(ramjet::cuda::par, first, last, three.begin(), 0, result.begin()));
  transform(ramjet::cuda::par, first, async::end(first, count.begin(), 4), three.begin(), negate<>{});
  CHECK_SAME(three, std::vector{0, -1, -2});
}
#endif

#ifdef __CUDACC__
TEST_CASE("a checked build frees a vector's memory at once") {
  const void* block = device_vector<int>(1'000'000).data().get();
  cudaPointerAttributes found{};
  REQUIRE(cudaPointerGetAttributes(&found, block) == cudaSuccess);
  CHECK(found.type == cudaMemoryTypeUnregistered);
}
#endif
