// Thrust's CUDA policies, and libcu++'s spans, streams and memory resources. Thrust comes first here, and last in
// tests/host/thrust.cpp.
#define LIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE
#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/zip_iterator.h>

#include <cuda/memory_resource>
#include <cuda/std/span>
// Ramjet:
#include <ramjet/async.h>
#include <ramjet/buffer.h>
#include <ramjet/interop/thrust.h>
#include <ramjet/ranges.h>

#include "cuda/support.cuh"

namespace {

constexpr i64 n = 70001;

struct ledger {
  int taken = 0, ordered = 0;
  std::size_t held = 0;
  cudaStream_t stream = nullptr;
};

/// A libcu++ resource, in the spellings before and since CCCL 3.1.
struct noted_resource {
  ledger* notes;

  void* take(std::size_t bytes, cudaStream_t on) const {
    void* block = nullptr;
    cudaMallocAsync(&block, bytes, notes->stream = on);
    ++notes->taken;
    notes->held += bytes;
    return block;
  }
  void give(void* block, std::size_t bytes, cudaStream_t on) const {
    cudaFreeAsync(block, on);
    notes->ordered += on == notes->stream;
    notes->held -= bytes;
  }
#if CCCL_VERSION < 3001000
  void* allocate(std::size_t bytes, std::size_t) { return take(bytes, nullptr); }
  void deallocate(void* block, std::size_t bytes, std::size_t) noexcept { give(block, bytes, nullptr); }
  void* allocate_async(std::size_t bytes, std::size_t, cuda::stream_ref on) { return take(bytes, on.get()); }
  void deallocate_async(void* block, std::size_t bytes, std::size_t, cuda::stream_ref on) {
    give(block, bytes, on.get());
  }
#else
  void* allocate_sync(std::size_t bytes, std::size_t) { return take(bytes, nullptr); }
  void deallocate_sync(void* block, std::size_t bytes, std::size_t) noexcept { give(block, bytes, nullptr); }
  void* allocate(cuda::stream_ref on, std::size_t bytes, std::size_t) { return take(bytes, on.get()); }
  void deallocate(cuda::stream_ref on, void* block, std::size_t bytes, std::size_t) noexcept {
    give(block, bytes, on.get());
  }
#endif
  bool operator==(const noted_resource&) const = default;
  [[maybe_unused]] friend void get_property(const noted_resource&, cuda::mr::device_accessible) noexcept {}
};

#if CCCL_VERSION < 3001000
using ordered_ref = cuda::mr::async_resource_ref<cuda::mr::device_accessible>;
using plain_ref = cuda::mr::resource_ref<cuda::mr::device_accessible>;
#else
using ordered_ref = cuda::mr::resource_ref<cuda::mr::device_accessible>;
using plain_ref = cuda::mr::synchronous_resource_ref<cuda::mr::device_accessible>;
#endif

// The shape of RMM's `thrust_allocator` and `exec_policy`.
struct stream_allocator : thrust::device_malloc_allocator<char> {
  noted_resource resource;
  cudaStream_t on;

  stream_allocator(ledger* notes, cudaStream_t order) : resource{notes}, on(order) {}
  pointer allocate(std::size_t bytes) { return pointer(static_cast<char*>(resource.take(bytes, on))); }
  void deallocate(pointer block, std::size_t bytes) noexcept { resource.give(block.get(), bytes, on); }
};

template <const auto& Par>
struct exec_policy : decltype(Par(std::declval<stream_allocator>())){
  exec_policy(cudaStream_t on, ledger* notes) :
      exec_policy::execute_with_allocator(Par(stream_allocator(notes, on)).on(on)){}
};

__global__ void sort_alone(cuda::std::span<int> numbers) {
  const thrust::device_ptr<int> first(numbers.data());
  ramjet::sort(thrust::seq, first, first + static_cast<i64>(numbers.size()));
}

const std::vector<int> items = random_items<int>(n, 1, 1000);

std::vector<int> sorted_items() {
  std::vector<int> numbers = items;
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

/// Sorts under `exec`, whose scratch memory must come from `notes` and go back in order on `on`.
void check_scratch(const auto& exec, ledger& notes, cudaStream_t on) {
  ramjet::device_vector<int> numbers = items;
  notes = {};
  ramjet::sort(exec, numbers.begin(), numbers.end());
  REQUIRE_CUDA(cudaDeviceSynchronize());
  CHECK_SAME(numbers, sorted_items());
  CHECK(notes.taken > 0);
  CHECK(notes.ordered == notes.taken);
  CHECK(notes.held == 0);
  CHECK(notes.stream == on);
}

}  // namespace

TEST_CASE("Thrust's iterators and libcu++'s spans reach a kernel as plain pointers") {
  using ramjet::detail::gpu::lowered_t;
  using iterator = thrust::device_vector<int>::iterator;
  STATIC_CHECK(std::is_same_v<lowered_t<iterator>, int*>);
  STATIC_CHECK(std::is_same_v<lowered_t<thrust::device_ptr<const int>>, const int*>);
  STATIC_CHECK(std::is_same_v<lowered_t<cuda::std::span<int>::iterator>, int*>);
  STATIC_CHECK(std::is_same_v<lowered_t<thrust::reverse_iterator<iterator>>, ramjet::reverse_iterator<int*>>);
  using rows = lowered_t<thrust::zip_iterator<cuda::std::tuple<iterator, iterator>>>;
  STATIC_CHECK(std::is_same_v<decltype(std::declval<rows>().source<1>()), int* const&>);
}

TEST_CASE("A Thrust policy gives its stream, and says whether to wait", "[no_sanitizer]") {
  const stream side;
  ramjet::device_vector<int> storage(3);
  const thrust::device_ptr<int> first(storage.data().get());
  const auto nosync = thrust::cuda::par_nosync.on(side);
  for (const int wait : {0, 300}) {  // the first round loads the kernels, which waits
    store_later<<<1, 1, 0, side>>>(first.get(), wait + 7, wait);
    ramjet::transform(nosync, first, first + 1, first + 1, [] __device__(int x) { return 2.0 * x; });
    ramjet::async::reduce(thrust::cuda::par.on(side), first, first + 2, first + 2);
    if (wait > 0) CHECK(side.busy());
    ramjet::copy(thrust::cuda::par.on(side), first + 2, first + 3, first);
    CHECK_FALSE(side.busy());
    CHECK(storage[0] == 3 * (wait + 7));
  }
}

TEST_CASE("Scratch memory comes from a policy like RMM's, or from a libcu++ resource") {
  const stream side;
  ledger notes;
  check_scratch(exec_policy<thrust::cuda::par>(side, &notes), notes, side);
  check_scratch(exec_policy<thrust::cuda::par_nosync>(side, &notes), notes, side);

  noted_resource resource{&notes};
  const cuda::stream_ref on{cudaStream_t(side)};
  check_scratch(ramjet::cuda::par(resource).on(on), notes, side);
  check_scratch(ramjet::cuda::par_nosync.on(on)(&resource), notes, side);
  check_scratch(ramjet::cuda::par_nosync(ordered_ref(resource)).on(on), notes, side);
  check_scratch(ramjet::cuda::par(plain_ref(resource)), notes, nullptr);
}

TEST_CASE("Buffers and vectors take libcu++'s streams and resources, and convert to spans") {
  const stream side;
  const cuda::stream_ref on{cudaStream_t(side)};
  ledger notes;
  noted_resource resource{&notes};
  CHECK(ramjet::buffer<int>(3, on).stream() == side);
  CHECK_THROWS_AS(ramjet::buffer<int>(3, on, static_cast<noted_resource*>(nullptr)), std::invalid_argument);
  {
    ramjet::buffer<int> kept(n, on, ordered_ref(resource));
    const ramjet::device_vector<int, ramjet::pool_allocator<int>> numbers(items, {on, &resource});
    CHECK(notes.held == 2 * n * sizeof(int));
    CHECK(notes.stream == side);

    const cuda::std::span<const int> from = numbers;
    const cuda::std::span<int> to = kept;
    ramjet::ranges::copy(ramjet::cuda::par.on(on), from, to.begin());
    sort_alone<<<1, 1, 0, side>>>(to.first(100));
    std::vector<int> expected = items;
    std::sort(expected.begin(), expected.begin() + 100);
    CHECK_SAME(ramjet::ranges::to<std::vector<int>>(ramjet::cuda::par.on(on), to), expected);
  }
  CHECK(notes.held == 0);
  CHECK(notes.ordered == 2);
}
