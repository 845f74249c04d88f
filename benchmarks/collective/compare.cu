// Times the warp and block algorithms against the same jobs written on CUB by hand, and checks that the two agree.
// Each group takes one row of 2^26 items in device memory, and both versions know a row's length when they are
// compiled.
//
//   nvcc -std=c++20 -O3 -arch=native -I include benchmarks/collective/compare.cu && ./a.out
#include <ramjet/collective.h>
#include <ramjet/device_vector.h>
#include <ramjet/equal.h>
#include <ramjet/tabulate.h>

#include <algorithm>
#include <cstdio>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_store.cuh>

using u32 = std::uint32_t;
constexpr int threads = 256, all_keys = 1 << 26;

struct scrambled {
  __device__ u32 operator()(std::int64_t i) const { return static_cast<u32>((i * i + 1) * 0x9e3779b97f4a7c15 >> 40); }
};
struct odd {
  __device__ bool operator()(u32 x) const { return x & 1; }
};
struct by_low_half {
  __device__ bool operator()(u32 a, u32 b) const { return (a & 0xffff) < (b & 0xffff); }
};

// A job has `ours` and `by_hand`, which get a row of `size * Each` keys and one of outputs.

template <int Each>
struct by_block {
  static constexpr int size = threads, length = size * Each;
  using group = ramjet::block_policy<threads>;
  using load = cub::BlockLoad<u32, threads, Each, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using store = cub::BlockStore<u32, threads, Each, cub::BLOCK_STORE_WARP_TRANSPOSE>;
};

template <int Each>
struct by_warp {
  static constexpr int size = 32, length = size * Each;
  using group = ramjet::warp_policy;
};

template <int Each, class Op>
struct block_sum : by_block<Each> {
  __device__ static void ours(auto group, u32* row, u32* end, u32* out) {
    const auto sum = ramjet::reduce(group, row, end,
                                    std::conditional_t<std::is_same_v<Op, ramjet::plus<>>, std::int64_t, u32>{}, Op{});
    if (threadIdx.x == 0) *out = static_cast<u32>(sum);
  }
  __device__ static void by_hand(u32* row, u32* out) {
    u32 mine[Each];
    cub::LoadDirectStriped<threads>(static_cast<int>(threadIdx.x), row, mine);
    const u32 sum = cub::BlockReduce<u32, threads>().Sum(mine);
    if (threadIdx.x == 0) *out = sum;
  }
};

template <int Each>
struct block_min : by_block<Each> {
  __device__ static void ours(auto group, u32* row, u32* end, u32* out) {
    const u32* found = ramjet::min_element(group, row, end);
    if (threadIdx.x == 0) *out = static_cast<u32>(found - row);
  }
  __device__ static void by_hand(u32* row, u32* out) {
    cub::KeyValuePair<int, u32> mine[Each];
    for (int k = 0, i = static_cast<int>(threadIdx.x); k < Each; ++k, i += threads) mine[k] = {i, row[i]};
    const auto found = cub::BlockReduce<cub::KeyValuePair<int, u32>, threads>().Reduce(mine, cub::ArgMin{});
    if (threadIdx.x == 0) *out = static_cast<u32>(found.key);
  }
};

template <int Each>
struct block_scan : by_block<Each> {
  __device__ static void ours(auto group, u32* row, u32* end, u32* out) {
    ramjet::inclusive_scan(group, row, end, out);
  }
  __device__ static void by_hand(u32* row, u32* out) {
    u32 mine[Each];
    typename block_scan::load().Load(row, mine);
    cub::BlockScan<u32, threads, cub::BLOCK_SCAN_WARP_SCANS>().InclusiveSum(mine, mine);
    typename block_scan::store().Store(out, mine);
  }
};

template <int Each>
struct block_select : by_block<Each> {
  __device__ static void ours(auto group, u32* row, u32* end, u32* out) {
    ramjet::copy_if(group, row, end, out, odd{});
  }
  __device__ static void by_hand(u32* row, u32* out) {
    u32 mine[Each];
    int ranks[Each];
    typename block_select::load().Load(row, mine);
    for (int k = 0; k < Each; ++k) ranks[k] = odd{}(mine[k]);
    cub::BlockScan<int, threads, cub::BLOCK_SCAN_WARP_SCANS>().ExclusiveSum(ranks, ranks);
    for (int k = 0; k < Each; ++k) {
      if (odd{}(mine[k])) out[ranks[k]] = mine[k];
    }
  }
};

template <int Each, class Compare, bool Radix = false>
struct block_sort : by_block<Each> {
  __device__ static void ours(auto group, u32* row, u32* end, u32* /*out*/) {
    ramjet::sort(group, row, end, Compare{});
  }
  __device__ static void by_hand(u32* row, u32* /*out*/) {
    u32 mine[Each];
    const int thread = static_cast<int>(threadIdx.x);
    if constexpr (Radix) {
      cub::LoadDirectStriped<threads>(thread, row, mine);
      cub::BlockRadixSort<u32, threads, Each>().SortBlockedToStriped(mine);
      cub::StoreDirectStriped<threads>(thread, row, mine);
    } else {
      __shared__ typename cub::BlockMergeSort<u32, threads, Each>::TempStorage storage;
      cub::LoadDirectBlocked(thread, row, mine);
      cub::BlockMergeSort<u32, threads, Each>(storage).StableSort(mine, Compare{});
      cub::StoreDirectBlocked(thread, row, mine);
    }
  }
};

template <int Each>
struct block_pairs : by_block<Each> {
  __device__ static void ours(auto group, u32* row, u32* end, u32* out) { ramjet::sort_by_key(group, row, end, out); }
  __device__ static void by_hand(u32* row, u32* out) {
    __shared__ typename cub::BlockMergeSort<u32, threads, Each, u32>::TempStorage storage;
    u32 keys[Each], values[Each];
    const int thread = static_cast<int>(threadIdx.x);
    cub::LoadDirectBlocked(thread, row, keys);
    cub::LoadDirectBlocked(thread, out, values);
    cub::BlockMergeSort<u32, threads, Each, u32>(storage).StableSort(keys, values, ramjet::less<>{});
    cub::StoreDirectBlocked(thread, row, keys);
    cub::StoreDirectBlocked(thread, out, values);
  }
};

template <int Each>
struct warp_sum : by_warp<Each> {
  __device__ static void ours(auto group, u32* row, u32* end, u32* out) {
    const u32 sum = ramjet::reduce(group, row, end);
    if (threadIdx.x % 32 == 0) *out = sum;
  }
  __device__ static void by_hand(u32* row, u32* out) {
    typename cub::WarpReduce<u32>::TempStorage storage;
    u32 sum = 0;
    for (int k = 0; k < Each; ++k) sum += row[k * 32 + threadIdx.x % 32];
    sum = cub::WarpReduce<u32>(storage).Sum(sum);
    if (threadIdx.x % 32 == 0) *out = sum;
  }
};

template <int Each>
struct warp_scan : by_warp<Each> {
  __device__ static void ours(auto group, u32* row, u32* end, u32* out) {
    ramjet::inclusive_scan(group, row, end, out);
  }
  __device__ static void by_hand(u32* row, u32* out) {
    typename cub::WarpScan<u32>::TempStorage storage;
    u32 mine[Each], before = 0, total;
    cub::LoadDirectStriped<32>(static_cast<int>(threadIdx.x % 32), row, mine);
    for (int k = 0; k < Each; ++k, before += total) {
      cub::WarpScan<u32>(storage).InclusiveSum(mine[k], mine[k], total);
      out[k * 32 + threadIdx.x % 32] = before + mine[k];
    }
  }
};

template <int Each>
struct warp_sort : by_warp<Each> {
  __device__ static void ours(auto group, u32* row, u32* end, u32* /*out*/) { ramjet::sort(group, row, end); }
  __device__ static void by_hand(u32* row, u32* /*out*/) {
    __shared__ typename cub::WarpMergeSort<u32, Each>::TempStorage storage[threads / 32];
    u32 mine[Each];
    const int lane = static_cast<int>(threadIdx.x % 32);
    cub::LoadDirectBlocked(lane, row, mine);
    cub::WarpMergeSort<u32, Each>(storage[threadIdx.x / 32]).StableSort(mine, ramjet::less<>{});
    cub::StoreDirectBlocked(lane, row, mine);
  }
};

template <class Job, bool Ours>
__global__ void __launch_bounds__(threads) job_kernel(u32* keys, u32* out) {
  const unsigned first = (blockIdx.x * (threads / Job::size) + threadIdx.x / Job::size) * Job::length;
  if constexpr (Ours) {
    Job::ours(typename Job::group{}, keys + first, keys + first + Job::length, out + first);
  } else {
    Job::by_hand(keys + first, out + first);
  }
}

struct outcome {
  ramjet::device_vector<u32> keys{all_keys, ramjet::no_init}, out{all_keys, ramjet::no_init};
  float micros = 1e9F;
};

/// Keeps the least of five times.
template <class Job, bool Ours>
void measure(outcome& result) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  result.micros = 1e9F;
  for (int repeat = 0; repeat < 5; ++repeat) {
    ramjet::tabulate(result.keys.begin(), result.keys.end(), scrambled{});
    ramjet::tabulate(result.out.begin(), result.out.end(), ramjet::identity<>{});
    cudaEventRecord(start);
    job_kernel<Job, Ours><<<all_keys / Job::length / (threads / Job::size), threads>>>(result.keys.data().get(),
                                                                                       result.out.data().get());
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float millis = 0;
    cudaEventElapsedTime(&millis, start, stop);
    result.micros = std::min(result.micros, 1000 * millis);
  }
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
}

int main() {
  outcome ours, by_hand;
  bool all_agree = true;
  const auto compare = [&]<class Job>(const char* name, Job /*job*/) {
    measure<Job, true>(ours);
    measure<Job, false>(by_hand);
    const bool agree = ours.keys == by_hand.keys && ours.out == by_hand.out;
    all_agree &= agree;
    std::printf("%-36s %6d %9.0f %9.0f %6.2f%s\n", name, Job::length, static_cast<double>(by_hand.micros),
                static_cast<double>(ours.micros), static_cast<double>(ours.micros / by_hand.micros),
                agree ? "" : "  RESULTS DIFFER");
  };
  std::printf("%-36s %6s %9s %9s %6s\n", "microseconds", "row", "by hand", "ramjet", "ratio");
  const auto compare_blocks = [&]<int Each>() {
    compare("block/reduce", block_sum<Each, ramjet::plus<u32>>{});
    compare("block/reduce to 64 bits, against 32", block_sum<Each, ramjet::plus<>>{});
    compare("block/min_element", block_min<Each>{});
    compare("block/inclusive_scan", block_scan<Each>{});
    compare("block/copy_if", block_select<Each>{});
    compare("block/sort", block_sort<Each, ramjet::less<>>{});
    compare("block/sort, against the radix sort", block_sort<Each, ramjet::less<>, true>{});
    compare("block/sort by a comparison", block_sort<Each, by_low_half>{});
    compare("block/sort_by_key", block_pairs<Each>{});
  };
  compare_blocks.operator()<4>();
  compare_blocks.operator()<16>();
  compare("warp/reduce", warp_sum<4>{});
  compare("warp/inclusive_scan", warp_scan<4>{});
  compare("warp/sort", warp_sort<1>{});
  compare("warp/sort", warp_sort<4>{});
  return all_agree ? 0 : 1;
}
