// The warp, block and grid parts from which the kernels are made, each on its own.
#include "support/testing.h"

#include <ramjet/detail/cuda/block/shared_span.h>
#include <ramjet/detail/cuda/grid/look_back.h>
#include <ramjet/detail/cuda/warp/fold.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {
namespace {

using step = affine<2>;
using composed = standard_call<plus_operator, step>;

__global__ void warp_kernel(const step* in, int count, step* scanned, step* total) {
  composed op;
  uninitialized<step> mine;
  if (lane_index() < count) mine.set(in[lane_index()]);
  const auto running = gpu::warp_scan(mine, count, op), all = gpu::warp_reduce(mine, count, op);
  if (lane_index() < count) scanned[lane_index()] = running.value;
  if (lane_index() == 0) *total = all.value;
}

__global__ void fold_kernel(const step* in, int batches, step* total) {
  using batch = plan<const step*>::type;
  composed op;
  const auto all = gpu::fold_batches<step, batch>(in, 0, batches * batch::items, op);
  if (lane_index() == 0) *total = all.value;
}

__global__ void block_kernel(const int* in, int* before, int* largest) {
  before[thread_index()] = gpu::block_exclusive_sum(in[thread_index()]);
  largest[thread_index()] = gpu::block_reduce(in[thread_index()], ::cuda::maximum<int>{});
}

template <class Input, class T>
__global__ void span_kernel(Input in, int count, T* out, bool as_tile) {
  span_loads<> loads;
  const auto items = as_tile ? loads.start_tile<T>(in, 0, count) : loads.start(in, 0, count);
  loads.finish();
  gpu::store_in_place(items, count, out, 0);
}

template <class T>
__global__ void parts_kernel(T* items, tile_state states) {
  __shared__ uninitialized<T> parts[block_warps];
  composed op;
  step* const mine = items + block_index() * 5;
  if (thread_index() < 5) parts[thread_index()].set(mine[thread_index()]);
  gpu::scan_parts(states, parts, 5, step(9), op);
  if (thread_index() < 5) mine[thread_index()] = parts[thread_index()].value;
}

TEST_CASE("a warp scans and reduces its first lanes in order") {
  for (const int count : {1, 2, 17, 32}) {
    auto items = random_items<step>(count);
    const device_vector<step> in = items;
    device_vector<step> scanned = in, total(1, step(0));
    warp_kernel<<<1, warp_size>>>(in.data().get(), count, scanned.data().get(), total.data().get());
    std::partial_sum(items.begin(), items.end(), items.begin());
    CHECK_SAME(scanned, items);
    CHECK_SAME(total, std::vector{items.back()});
  }
}

TEST_CASE("a warp folds whole batches in order") {
  const auto items = random_items<step>(3 * plan<const step*>::type::items);
  const device_vector<step> in = items;
  device_vector<step> total(1, step(0));
  fold_kernel<<<1, warp_size>>>(in.data().get(), 3, total.data().get());
  CHECK_SAME(total, std::vector{std::accumulate(items.begin() + 1, items.end(), items[0])});
}

TEST_CASE("a block sums and reduces one value from each thread") {
  auto items = random_items<int>(block_size, 1, 1000);
  const device_vector<int> in = items;
  device_vector<int> before(block_size), largest(block_size);
  block_kernel<<<1, block_size>>>(in.data().get(), before.data().get(), largest.data().get());
  CHECK_SAME(largest, std::vector(block_size, std::ranges::max(items)));
  std::exclusive_scan(items.begin(), items.end(), items.begin(), 0);
  CHECK_SAME(before, items);
}

TEMPLATE_TEST_CASE("a span passes through shared memory from and to any address", "", u8, u32, u64) {
  using T = TestType;
  const auto items = random_items<T>(2100);
  const device_vector<T> in = items;
  for (const int count : {1, 3, 19, 2051}) {
    for (const auto& [from, to] : {std::pair{0, 0}, {1, 1}, {1, 0}, {0, 3}, {17, 33}}) {
      for (const bool as_tile : {false, true}) {
        CAPTURE(count, from, to, as_tile);
        std::vector<T> expected(items.size(), 7);
        device_vector<T> out = expected;
        gpu::launch(&span_kernel<const T*, T>, call_scope(ramjet::cuda::par), 1, count * sizeof(T) + span_gap,
                    in.data().get() + from, count, out.data().get() + to, as_tile);
        std::copy_n(items.begin() + from, count, expected.begin() + to);
        CHECK_SAME(out, expected);
      }
    }
  }
}

TEST_CASE("blocks learn the prefixes of their parts by the look-back") {
  for (const int blocks : {1, 2, 32, 33, 2500}) {
    auto items = random_items<step>(5 * blocks);
    device_vector<step> on_device = items;
    call_scope call(ramjet::cuda::par);
    gpu::launch(&parts_kernel<step>, call, blocks, 0, on_device.data().get(),
                gpu::descriptors_for(call, blocks, sizeof(step)));
    call.wait();
    step sum(9);
    for (step& item : items) sum = sum + std::exchange(item, sum);
    CHECK_SAME(on_device, items);
  }
}

}  // namespace
}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
