#include <ramjet/buffer.h>
#include <ramjet/device_make_unique.h>
#include <ramjet/device_new_allocator.h>
#include <ramjet/memory.h>
#include <ramjet/mr/disjoint_pool.h>
#include <ramjet/mr/host_memory_resource.h>
#include <ramjet/mr/pool.h>
#include <ramjet/pinned_vector.h>
#include <ramjet/sequence.h>
#include <ramjet/system/cpp/vector.h>
#include <ramjet/universal_vector.h>

#ifdef __CUDACC__
#include <ramjet/system/cuda/vector.h>
#endif

#include <sstream>

#include "support/testing.h"

namespace {

using ramjet::device_ptr;
using ramjet::device_vector;
using ints = std::vector<int>;

struct malloc_policy : ramjet::device_execution_policy<malloc_policy> {
  std::size_t bytes = 0;
  int frees = 0;
};
void* malloc(malloc_policy& policy, std::size_t bytes) {
  policy.bytes += bytes;
  return ramjet::malloc(ramjet::device, bytes).get();
}
template <class Pointer>
void free(malloc_policy& policy, Pointer p) {
  ++policy.frees;
  ramjet::free(ramjet::device, p);
}

struct buffer_policy : ramjet::device_execution_policy<buffer_policy> {
  std::ptrdiff_t held = 0;
};
template <class T>
auto get_temporary_buffer(buffer_policy& policy, std::ptrdiff_t n) {
  policy.held += n;
  return ramjet::get_temporary_buffer<T>(ramjet::device, n);
}
template <class Pointer>
void return_temporary_buffer(buffer_policy& policy, Pointer p, std::ptrdiff_t n) {
  policy.held -= n;
  ramjet::return_temporary_buffer(ramjet::device, p, n);
}

struct byte_allocator {
  using value_type = char;
  std::size_t held = 0;

  char* allocate(std::size_t n) { return held += n, ramjet::device_malloc<char>(n).get(); }
  void deallocate(char* p, std::size_t n) { held -= n, ramjet::device_free(ramjet::device_pointer_cast(p)); }
};

struct sum_in_own_memory {
  RAMJET_HOST_DEVICE int operator()(int x) const {
    const auto one = ramjet::malloc<int>(ramjet::seq, 1);
    const auto two = ramjet::get_temporary_buffer<int>(ramjet::seq, 2);
    *one = x;
    two.first[1] = *one;
    const int sum = *one + two.first[1];
    ramjet::return_temporary_buffer(ramjet::seq, two.first, two.second);
    ramjet::free(ramjet::seq, one);
    return sum;
  }
};

struct alignas(4096) page {
  char bytes[4096];
};

bool on_a_page(auto p) { return reinterpret_cast<std::size_t>(ramjet::raw_pointer_cast(p)) % alignof(page) == 0; }

}  // namespace

TEST_CASE("device_ptr behaves as a pointer") {
  device_vector<int> v{1, 2, 3};
  const device_ptr<int> p = v.data();
  const device_ptr<const int> last = p + 2;
  const device_ptr<void> untyped = p;
  CHECK((last - p == 2 && p < last && p != last && *last == 3 && &p[2] == last));
  CHECK((p && p != nullptr && !device_ptr<int>() && device_ptr<int>(nullptr) == nullptr));
  CHECK((ramjet::device_pointer_cast(ramjet::raw_pointer_cast(p)) == p && untyped == p));
  CHECK(ramjet::static_pointer_cast<device_ptr<int>>(untyped) == p);
  CHECK(ramjet::static_pointer_cast<int*>(untyped) == p.get());
  CHECK(*ramjet::reinterpret_pointer_cast<device_ptr<unsigned>>(p) == 1U);
  CHECK(&ramjet::raw_reference_cast(v[1]) == p.get() + 1);
  STATIC_CHECK(!std::is_convertible_v<int*, device_ptr<int>> && !std::is_convertible_v<device_ptr<int>, int*>);
  STATIC_CHECK(!std::is_constructible_v<device_ptr<int>, device_ptr<const int>>);
  STATIC_CHECK(std::random_access_iterator<device_ptr<int>> && std::is_trivially_copyable_v<device_ptr<int>>);
}

TEST_CASE("device_reference behaves as a reference") {
  device_vector<int> v{1, 2, 3};
  ramjet::device_reference<int> r = v[0];
  r = v[2];
  CHECK((r++ == 3 && --r == 3 && (r *= 4) == 12 && (r %= 7) == 5 && (r <<= 1) == 10));
  v[1] += r;
  ramjet::swap(v[1], v[2]);
  ramjet::device_reference<int> other = v[2];
  using std::swap;
  swap(r, other);
  CHECK_SAME(v, ints{12, 3, 10});
  std::sort(v.begin(), v.end());
  CHECK_SAME(v, ints{3, 10, 12});

  device_vector<double> wider(1);
  wider[0] = std::as_const(v)[1];
  std::ostringstream text;
  text << wider[0];
  CHECK(text.str() == "10");
}

TEST_CASE("malloc and temporary buffers give the system's memory") {
  const auto p = ramjet::malloc<int>(ramjet::device_system_tag{}, 3);
  ramjet::sequence(p, p + 3);
  CHECK_SAME(p, p + 3, ints{0, 1, 2});
  ramjet::free(ramjet::device, p);

  const auto [room, n] = ramjet::get_temporary_buffer<int>(ramjet::device, 3);
  ramjet::fill_n(room, n, 5);
  CHECK_SAME(room, room + n, ints(3, 5));
  ramjet::return_temporary_buffer(ramjet::device, room, n);

  CHECK(!ramjet::malloc<int>(ramjet::host, SIZE_MAX / 2));
  CHECK(ramjet::get_temporary_buffer<int>(ramjet::host, PTRDIFF_MAX).second == 0);
  ramjet::system::cpp::free(ramjet::cpp::malloc(10));

  device_vector<int> v{1, 2};
  ramjet::transform(v.begin(), v.end(), v.begin(), sum_in_own_memory{});
  CHECK_SAME(v, ints{2, 4});
}

TEST_CASE("malloc and temporary buffers reach a policy's overloads and its allocator") {
  const auto borrow = [](auto&& policy, auto check) {
    const auto [room, n] = ramjet::get_temporary_buffer<int>(policy, 10);
    CHECK((room && n == 10 && check()));
    ramjet::return_temporary_buffer(policy, room, n);
  };
  malloc_policy with_malloc;
  ramjet::free(with_malloc, ramjet::malloc<int>(with_malloc, 2));
  borrow(with_malloc, [&] { return with_malloc.bytes == 48; });
  CHECK(with_malloc.frees == 2);

  buffer_policy with_buffers;
  borrow(with_buffers, [&] { return with_buffers.held == 10; });
  CHECK(with_buffers.held == 0);

  byte_allocator allocator;
  borrow(ramjet::device(allocator), [&] { return allocator.held == 40; });
  CHECK(allocator.held == 0);
}

TEST_CASE("device_new and its kin construct in device memory") {
  const device_ptr<int> zeros = ramjet::device_new<int>(3);
  CHECK_SAME(zeros, zeros + 3, ints(3));
  CHECK(ramjet::device_new(zeros, 7, 2) == zeros);
  CHECK_SAME(zeros, zeros + 3, ints{7, 7, 0});
  ramjet::device_delete(zeros, 3);

  const device_ptr<void> bytes = ramjet::device_malloc(sizeof(int));
  CHECK(*ramjet::device_new<int>(bytes) == 0);
  ramjet::device_free(bytes);
  ramjet::device_free(nullptr);
  CHECK_THROWS_AS(ramjet::device_malloc<int>(SIZE_MAX / 2), std::bad_alloc);

  CHECK(*ramjet::device_make_unique<int>(5).get() == 5);
  CHECK_SAME(device_vector<int, ramjet::device_new_allocator<int>>(2, 4), ints(2, 4));
}

TEST_CASE("over-aligned types are aligned") {
  std::vector<device_vector<page>> held;  // so that each one starts somewhere else
  for (std::size_t n = 1; n < 5; ++n) {
    const device_vector<char> spacer(300 * n);
    CHECK(on_a_page(held.emplace_back(n).data()));
    CHECK(on_a_page(ramjet::universal_vector<page>(n).data()));
    CHECK(on_a_page(ramjet::pinned_vector<page>(n, ramjet::no_init).data()));
    CHECK(on_a_page(ramjet::buffer<page>(n).data()));
    const auto p = ramjet::device_malloc<page>(n);
    CHECK(on_a_page(p));
    ramjet::device_free(p);
  }
}

TEST_CASE("vectors and policies take memory from pools over the systems' resources") {
  using upstream = ramjet::device_ptr_memory_resource<ramjet::device_memory_resource>;
  using pool_type = ramjet::mr::disjoint_unsynchronized_pool_resource<upstream, ramjet::host_memory_resource>;
  using pooled = device_vector<int, ramjet::mr::allocator<int, pool_type>>;
  pool_type pool, other_pool;
  const auto address = pooled(100, &pool).data();
  pooled v(100, 1, &pool), w(&other_pool);
  CHECK(v.data() == address);
  w = v;
  CHECK(w.get_allocator().resource() == &pool);
  CHECK(ramjet::reduce(ramjet::device(&pool), w.begin(), w.end()) == 100);

  ramjet::mr::unsynchronized_pool_resource<ramjet::device_memory_resource> plain_pool;
  using void_pointer = ramjet::device_memory_resource::pointer;
  ramjet::mr::polymorphic_adaptor_resource<void_pointer> any(&plain_pool);
  CHECK_SAME(device_vector<int, ramjet::mr::polymorphic_allocator<int, void_pointer>>(2, 3, &any), ints(2, 3));
}

TEST_CASE("a buffer owns uninitialised device memory") {
  STATIC_CHECK(!std::is_copy_constructible_v<ramjet::buffer<int>>);
  ramjet::buffer<int> first(3), second;
  ramjet::sequence(first.begin(), first.end());
  second = std::move(first);
  CHECK_SAME(second, ints{0, 1, 2});
  CHECK((first.empty() && !first.data() && second.size() == 3 && second.stream() == nullptr));
  CHECK(ramjet::buffer<int>(0).empty());
  CHECK_THROWS_AS(ramjet::buffer<int>(SIZE_MAX), std::bad_alloc);
}

#ifdef __CUDACC__
TEST_CASE("each kind of CUDA memory is what it says") {
  const auto type_of = [](const auto& v) {
    cudaPointerAttributes attributes{};
    CHECK(cudaPointerGetAttributes(&attributes, ramjet::raw_pointer_cast(v.data())) == cudaSuccess);
    return attributes.type;
  };
  CHECK(type_of(ramjet::cuda::vector<int>(1)) == cudaMemoryTypeDevice);
  CHECK(type_of(ramjet::cuda::universal_vector<int>(1)) == cudaMemoryTypeManaged);
  CHECK(type_of(ramjet::cuda::universal_host_pinned_vector<int>(1)) == cudaMemoryTypeHost);
  CHECK(type_of(ramjet::pinned_vector<int>(1)) == cudaMemoryTypeHost);
  ramjet::cuda::free(ramjet::system::cuda::malloc<int>(1));
}

TEST_CASE("a failed CUDA allocation names the operation and leaves no error") {
  const auto failure = [](auto allocate) -> std::string {
    try {
      allocate(std::size_t{1} << 50);
    } catch (const std::bad_alloc& error) {
      return cudaGetLastError() == cudaSuccess ? error.what() : "an error is pending";
    }
    return "no exception";
  };
  CHECK(failure([](std::size_t n) { device_vector<char>{}.reserve(n); }).starts_with("ramjet::vector: cudaMalloc"));
  CHECK(failure([](std::size_t n) { ramjet::device_malloc(n); }).starts_with("ramjet::device_malloc: cudaMalloc"));
  CHECK(failure([](std::size_t n) { ramjet::buffer<char>{n}.size(); }).starts_with("ramjet::buffer: cudaMalloc"));
}

TEST_CASE("pooled memory is ordered on its stream") {
  cudaStream_t stream = nullptr;
  REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
  {
    const auto policy = ramjet::cuda::par_nosync.on(stream);
    constexpr std::size_t n = 1 << 22;
    ramjet::buffer<int> ones(n, stream);
    device_vector<int, ramjet::pool_allocator<int>> v(n, ramjet::pool_allocator<int>(stream));
    ramjet::fill(policy, ones.begin(), ones.end(), 1);
    ramjet::copy(policy, ones.begin(), ones.end(), v.begin());
    v.push_back(1);
    ramjet::fill_n(policy, v.begin(), n + 1, 2);
    CHECK_SAME(ramjet::host_vector<int>(v), ints(n + 1, 2));
    CHECK((ones.stream() == stream && v.get_allocator().stream() == stream));
  }
  CHECK(cudaStreamDestroy(stream) == cudaSuccess);
}
#endif
