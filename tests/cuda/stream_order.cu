// Memory and work that belong to a stream: its containers, its scratch memory, its copies and its context.
#include <cuda.h>
#include <ramjet/async.h>
#include <ramjet/buffer.h>
#include <ramjet/device_malloc_allocator.h>
#include <ramjet/mr/device_memory_resource.h>
#include <ramjet/mr/pool.h>
#include <ramjet/pinned_vector.h>
#include <ramjet/ranges.h>
#include <ramjet/sort.h>
#include <ramjet/uninitialized_copy.h>

#include <deque>
#include <functional>
#include <list>
#include <sstream>

#include "cuda/support.cuh"

using ramjet::device_vector;
using ramjet::cuda::par;
using ramjet::cuda::par_nosync;

namespace {

using pooled_vector = device_vector<int, ramjet::pool_allocator<int>>;
using pool_type = ramjet::mr::unsynchronized_pool_resource<ramjet::device_memory_resource>;

struct allocator_on_stream : ramjet::device_malloc_allocator<int> {
  explicit allocator_on_stream(cudaStream_t handle) : on(handle) {}
  ramjet::cuda::par_t system() const { return par.on(on); }

  cudaStream_t on;
};

/// Notes the blocks that pass through it, and knows nothing of streams.
struct noting : ramjet::mr::memory_resource<pool_type::pointer> {
  pool_type pool;
  std::vector<std::pair<pointer, std::size_t>> blocks;

  pointer do_allocate(std::size_t bytes, std::size_t alignment) override {
    return blocks.emplace_back(pool.allocate(bytes, alignment), bytes).first;
  }
  void do_deallocate(pointer p, std::size_t bytes, std::size_t alignment) override {
    pool.deallocate(p, bytes, alignment);
  }
};

struct twice {
  __device__ double operator()(double x) const { return 2 * x; }
};

__global__ void take_from_heap(double** block) { *block = new double(5); }
__global__ void give_to_heap(const double* block) { delete block; }

template <class Function>
Function* driver_function(const char* name) {
  void* found = nullptr;
  REQUIRE_CUDA(cudaGetDriverEntryPointByVersion(name, &found, 12000, cudaEnableDefault));
  return reinterpret_cast<Function*>(found);
}

CUcontext current_context() {
  CUcontext context = nullptr;
  driver_function<CUresult(CUcontext*)>("cuCtxGetCurrent")(&context);
  return context;
}

}  // namespace

TEST_CASE("access without a policy comes after the work on a container's own stream", "[no_sanitizer]") {
  const stream s;
  pooled_vector moved(1, ramjet::pool_allocator<int>(s));
  moved.resize(3);
  pooled_vector v = std::move(moved);
  device_vector<int> on_device(3);
  auto after = [&, value = 0](int* target, const std::function<int()>& read) mutable {
    read();  // loading a kernel may wait for the device
    store_later<<<1, 1, 0, s>>>(target, ++value, 10);
    CHECK(read() == value);
  };
  int* const first = v.data().get();
  after(first + 1, [&] { return v[1]; });
  after(first, [&] { return std::as_const(v).front(); });
  after(first + 2, [&] { return v.back(); });
  after(first + 2, [&] { return *v.rbegin(); });
  after(first, [&] { return *v.data(); });
  after(first, [&] { return ramjet::get<1>(*ramjet::make_zip_iterator(on_device.begin(), v.begin())); });
  after(first, [&] { return std::stoi((std::ostringstream() << v[0]).str()); });
  after(first, [&] { return on_device[0] = v[0]; });
  after(first, [&] { return to_host(v.begin(), v.end())[0]; });
  after(first + 2, [&] { return to_host(v.rbegin(), v.rend())[0]; });
  after(first, [&] { return *(ramjet::copy_n(v.begin(), 1, on_device.begin()) - 1); });
  after(first, [&] { return ramjet::ranges::to<std::vector<int>>(v)[0]; });
  after(first, [&] { return ramjet::reduce(v.begin(), v.begin() + 1); });
  after(first, [&] {
    ramjet::ranges::sort(v, {}, twice{});  // the stored value is the largest
    return v.back();
  });

  store_later<<<1, 1, 0, s>>>(first, 1, 10);
  v[0] = 2;
  REQUIRE_CUDA(cudaStreamSynchronize(s));
  CHECK(v[0] == 2);

  ramjet::buffer<int> raw(1, s);
  after(raw.data().get(), [&] { return *raw.begin(); });
  device_vector<int, allocator_on_stream> own(1, allocator_on_stream{s});
  after(own.data().get(), [&] { return own[0]; });

  store_later<<<1, 1, 0, s>>>(first, 1, 300);
  CHECK(on_device[1] == 0);
  CHECK(s.busy());  // other memory does not wait for it
}

TEST_CASE("a pool keeps the scratch memory of a call that does not wait for that call's stream", "[no_sanitizer]") {
  const stream s, other;
  device_vector<int> flag(1);
  for (const i64 n : {50'000, 3'000'000}) {
    auto items = random_items<u32>(n);
    device_vector<u32> v = items, w = items;
    std::ranges::sort(items);
    noting resource;
    const auto sort = [&](cudaStream_t on, device_vector<u32>& keys) {
      resource.blocks.clear();
      ramjet::sort(par_nosync(&resource).on(on), keys.begin(), keys.end());
      return resource.blocks.at(0);
    };
    sort(s, v);
    store_later<<<1, 1, 0, s>>>(flag.data().get(), 1, 200);
    const auto [block, bytes] = sort(s, v);
    CHECK(sort(s, v).first == block);
    CHECK(sort(other, w).first != block);
    const auto mine = resource.pool.allocate(bytes);
    CHECK(mine != block);
    CHECK(s.busy());
    REQUIRE_CUDA(cudaDeviceSynchronize());
    CHECK_SAME(v, items);
    CHECK_SAME(w, items);
    CHECK((resource.pool.allocate(bytes) == block || resource.pool.allocate(bytes) == block));

    store_later<<<1, 1, 0, s>>>(flag.data().get(), 1, 50);
    const void* const freed = ramjet::buffer<char>(100, s, &resource.pool).data().get();
    CHECK(resource.pool.allocate(100).get() != freed);
    resource.pool.release();
    CHECK_FALSE(s.busy());
  }
}

TEST_CASE("a copy under a stream's policy converts between the host and the device") {
  const stream s;
  const auto exec = par_nosync.on(s);
  for (const i64 n : {1, 5000, 1'500'000}) {
    const auto doubles = random_items<double>(n, 1, 1000);
    const std::vector<float> floats(doubles.begin(), doubles.end()), backwards(doubles.rbegin(), doubles.rend());
    const auto doubled = tabulated(n, [&](i64 i) { return 2 * floats.begin()[i]; });
    const auto uploaded = [&](const std::function<void(device_vector<float>&)>& copy) {
      device_vector<float> d(floats.size());
      store_later<<<1, 1, 0, s>>>(d.data().get(), -1.0F, 2);
      copy(d);
      return d;
    };
    const ramjet::host_vector<double> h = doubles;
    const std::deque<double> queue(doubles.begin(), doubles.end());
    CHECK_SAME(uploaded([&](auto& d) { ramjet::copy(par.on(s), h.begin(), h.end(), d.begin()); }), floats);
    CHECK_SAME(uploaded([&](auto& d) { ramjet::copy_n(exec, doubles.data(), n, d.begin()); }), floats);
    CHECK_SAME(uploaded([&](auto& d) { ramjet::uninitialized_copy(exec, h.begin(), h.end(), d.data().get()); }),
               floats);
    CHECK_SAME(uploaded([&](auto& d) { ramjet::copy(exec, doubles.rbegin(), doubles.rend(), d.begin()); }), backwards);
    CHECK_SAME(uploaded([&](auto& d) { ramjet::copy(exec, queue.begin(), queue.end(), d.begin()); }), floats);
    CHECK_SAME(uploaded([&](auto& d) { ramjet::ranges::copy(exec, h | ramjet::views::transform(twice{}), d.begin()); }),
               doubled);

    device_vector<float> d(floats.size());
    std::vector<double> back(floats.size());
    ramjet::copy(exec, floats.begin(), floats.end(), d.begin());
    store_later<<<1, 1, 0, s>>>(d.data().get(), -1.0F, 2);
    CHECK(ramjet::copy(exec, d.begin(), d.end(), back.begin()) == back.end());
    CHECK(back[0] == -1);
    d[0] = floats[0];
    ramjet::ranges::copy(exec, d, back.rbegin());
    CHECK(std::ranges::equal(back, backwards));
    std::vector<int> positions(floats.size());
    ramjet::copy_n(exec, ramjet::make_zip_iterator(d.begin(), ramjet::counting_iterator<i64>(0)), n,
                   ramjet::make_zip_iterator(back.begin(), positions.begin()));
    CHECK((back == doubles && positions.back() == n - 1));
  }

  const device_vector<int> d{1, 2, 3};
  std::list<double> list;
  ramjet::copy(exec, d.begin(), d.end(), std::back_inserter(list));
  CHECK(list == std::list<double>{1, 2, 3});
  std::vector<double> odd(3);
  CHECK(ramjet::ranges::copy(exec, d | ramjet::views::filter(is_odd{}), odd.begin()).out == odd.begin() + 2);
  CHECK(odd == std::vector<double>{1, 3, 0});
  ramjet::copy(exec, d.begin(), ramjet::async::end(d.begin(), d.data() + 1, 3), odd.begin());
  CHECK(odd == std::vector<double>{1, 2, 0});
}

TEST_CASE("a converting copy does not take a kernel's heap for the host's memory") {
  device_vector<double*> address(1);
  take_from_heap<<<1, 1>>>(address.data().get());
  const double* const block = address[0];
  device_vector<float> d(1);
  ramjet::copy(par, block, block + 1, d.begin());
  CHECK(d[0] == 5.0F);
  give_to_heap<<<1, 1>>>(block);
}

TEST_CASE("a converting copy of pinned memory only enqueues", "[no_sanitizer]") {
  const stream s;
  ramjet::pinned_vector<double> h(10, 1.0);
  device_vector<float> d(10);
  ramjet::copy(par.on(s), h.begin(), h.end(), d.begin());
  store_later<<<1, 1, 0, s>>>(&h[0], 5.0, 100);
  ramjet::copy(par_nosync.on(s), h.begin(), h.end(), d.begin());
  CHECK(s.busy());
  REQUIRE_CUDA(cudaStreamSynchronize(s));
  CHECK(d[0] == 5.0F);
}

TEST_CASE("a call runs in the context of its stream, and a transfer's threads in the caller's") {
  const auto set_current = driver_function<CUresult(CUcontext)>("cuCtxSetCurrent");
  auto items = random_items<u32>(3'000'000);
  device_vector<u32> at_home = items;
  CUcontext primary = current_context(), second = nullptr;
  using create = CUresult(CUcontext*, CUexecAffinityParam*, int, unsigned, CUdevice);
  REQUIRE(driver_function<create>("cuCtxCreate")(&second, nullptr, 0, 0, 0) == CUDA_SUCCESS);
  {
    const stream theirs;
    device_vector<u32> v = items;
    CHECK_SAME(v, items);
    CHECK(current_context() == second);

    set_current(primary);
    std::vector<u32> back(items.size());
    pool_type pool;
    ramjet::two_system_copy(ramjet::host, par.on(theirs), items.begin(), items.end(), v.begin());
    ramjet::sort(par_nosync(&pool).on(theirs), v.begin(), v.end());
    ramjet::sort(par_nosync.on(theirs), v.begin(), v.end());
    ramjet::inclusive_scan(par_nosync.on(theirs), v.begin(), v.end(), v.begin());
    CHECK(ramjet::reduce(at_home.begin(), at_home.end()) == std::reduce(items.begin(), items.end()));
    std::ranges::sort(items);
    std::partial_sum(items.begin(), items.end(), items.begin());
    CHECK(ramjet::reduce(par.on(theirs), v.begin(), v.end()) == std::reduce(items.begin(), items.end()));
    ramjet::two_system_copy(par.on(theirs), ramjet::host, v.begin(), v.end(), back.begin());
    CHECK((back == items));
    CHECK(current_context() == primary);
    REQUIRE_CUDA(cudaGetLastError());
    set_current(second);
  }
  driver_function<CUresult(CUcontext)>("cuCtxDestroy")(second);
  set_current(primary);
}

TEST_CASE("a board whose release could not be recorded is not idle") {
  ramjet::detail::gpu::cached_tile_state board;
  cudaStream_t captured = nullptr;
  REQUIRE_CUDA(cudaStreamCreate(&captured));
  REQUIRE_CUDA(cudaStreamBeginCapture(captured, cudaStreamCaptureModeRelaxed));  // which forbids the default stream
  board.keep_for(cudaStreamLegacy);
  cudaGraph_t graph = nullptr;
  if (cudaStreamEndCapture(captured, &graph) == cudaSuccess) cudaGraphDestroy(graph);
  cudaGetLastError();
  cudaStreamDestroy(captured);
  CHECK_FALSE(board.is_idle());
  board.keep_for(cudaStreamLegacy);
  REQUIRE_CUDA(cudaDeviceSynchronize());
  CHECK(board.is_idle());
}
