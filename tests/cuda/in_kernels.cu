#include <ramjet/adjacent_difference.h>
#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/fill.h>
#include <ramjet/for_each.h>
#include <ramjet/gather.h>
#include <ramjet/partition.h>
#include <ramjet/remove.h>
#include <ramjet/replace.h>
#include <ramjet/reverse.h>
#include <ramjet/scan.h>
#include <ramjet/sequence.h>
#include <ramjet/unique.h>

#include "cuda/support.cuh"

using namespace ramjet::placeholders;

namespace {

constexpr int length = 12;

/// A chain of algorithms, each of which leaves its mark on `v`.
template <class Policy>
RAMJET_HOST_DEVICE void exercise(const Policy& exec, int* v, int start) {
  int other[length], keys[length];
  ramjet::sequence(exec, v, v + length, start, 3);
  ramjet::transform(exec, v, v + length, keys, _1 / 7);
  ramjet::inclusive_scan_by_key(exec, keys, keys + length, v, other);
  ramjet::reverse(exec, other, other + length);
  ramjet::adjacent_difference(exec, other, other + length, v);
  ramjet::stable_partition(exec, v, v + length, _1 % 2 == 0);
  ramjet::replace_if(exec, v, v + length, _1 == 0, 99);
  ramjet::exclusive_scan(exec, v, v + length, v);
  v[0] += ramjet::reduce(exec, other, other + length) +
          static_cast<int>(ramjet::count_if(exec, keys, keys + length, is_odd{}));
  v[1] += *ramjet::max_element(exec, other, other + length) + ramjet::equal(exec, keys, keys + length, other);
  v[2] += static_cast<int>(ramjet::reduce_by_key(exec, keys, keys + length, v, keys, other).first - keys) + other[1];
  v[3] +=
      static_cast<int>(ramjet::unique(exec, keys, keys + length) - ramjet::remove_if(exec, keys, keys + 2, is_odd{}));
  v[4] += ramjet::get_iterator_value(exec, ramjet::make_reverse_iterator(other + 1));
  ramjet::fill_n(exec, ramjet::copy_n(exec, other, 2, v + 8), 1, -1);
}

__global__ void exercise_kernel(ramjet::device_ptr<int> rows) {
  int* row = ramjet::raw_pointer_cast(rows + threadIdx.x * length);
  if (threadIdx.x % 2 == 0) {
    exercise(ramjet::seq, row, static_cast<int>(threadIdx.x));
  } else {
    exercise(ramjet::device, row, static_cast<int>(threadIdx.x));
  }
  rows[threadIdx.x * length] += 1;
}

}  // namespace

TEST_CASE("algorithms give the host's answers inside a kernel, with seq and with device") {
  constexpr int rows = 16;
  std::vector<int> expected(std::size_t{rows} * length);
  for (int row = 0; row < rows; ++row) {
    int* first = expected.data() + std::ptrdiff_t{row} * length;
    exercise(ramjet::host, first, row);
    *first += 1;
  }
  ramjet::device_vector<int> v(expected.size());
  exercise_kernel<<<1, rows>>>(v.data());
  REQUIRE_CUDA(cudaDeviceSynchronize());
  CHECK_SAME(v, expected);
}
