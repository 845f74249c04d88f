#include <ramjet/mr/disjoint_sync_pool.h>
#include <ramjet/mr/disjoint_tls_pool.h>
#include <ramjet/mr/sync_pool.h>
#include <ramjet/mr/tls_pool.h>
#include <ramjet/pool_allocator.h>
#include <ramjet/sort.h>

#include <cstring>
#include <list>
#include <map>
#include <thread>

#include "support/testing.h"

namespace {

namespace mr = ramjet::mr;

/// Checks that each block comes back as it went out.
struct audited : mr::new_delete_resource_base {
  std::map<void*, std::pair<std::size_t, std::size_t>> held;
  std::size_t calls = 0, most_blocks = SIZE_MAX;

  ~audited() override { CHECK(held.empty()); }
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (held.size() >= most_blocks) throw std::bad_alloc();
    void* p = new_delete_resource_base::do_allocate(bytes, alignment);
    held[p] = {bytes, alignment};
    ++calls;
    return p;
  }
  void do_deallocate(void* p, std::size_t bytes, std::size_t alignment) override {
    CHECK(held.extract(p).mapped() == std::pair(bytes, alignment));
    new_delete_resource_base::do_deallocate(p, bytes, alignment);
  }
};

template <class T>
struct numbered_pointer {
  T* address;
  int handle;

  explicit numbered_pointer(T* at = nullptr, int number = 0) : address(at), handle(number) {}
  template <class U>
  explicit numbered_pointer(numbered_pointer<U> other)
      : address(static_cast<T*>(other.address)), handle(other.handle) {}
  T* get() const { return address; }
  numbered_pointer operator+(std::ptrdiff_t n) const { return numbered_pointer(address + n, handle); }
};

/// Checks that each pointer comes back with its handle.
struct numbering : mr::memory_resource<numbered_pointer<void>> {
  audited heap;
  std::map<void*, int> handles;
  int last = 0;

  pointer do_allocate(std::size_t bytes, std::size_t alignment) override {
    void* address = heap.allocate(bytes, alignment);
    return pointer(address, handles[address] = ++last);
  }
  void do_deallocate(pointer p, std::size_t bytes, std::size_t alignment) override {
    CHECK(p.handle == handles[p.address]);
    heap.deallocate(p.address, bytes, alignment);
  }
};

using pool_type = mr::unsynchronized_pool_resource<audited>;
constexpr std::size_t large = 2 << 20;

/// Allocates, fills and frees at random. False if a block was misaligned or overwritten.
bool churn(mr::memory_resource<>& pool, u64 seed) {
  struct block {
    u8* start = nullptr;
    std::size_t bytes = 0, alignment = 1;
  } blocks[64];
  bool sound = true;
  for (u64 step = 0; step < 3000; ++step) {
    const u64 dice = mix(step + (seed << 32));
    const u64 slot = step < 2936 ? dice % 64 : step % 64;
    const auto mark = static_cast<u8>(slot + 64 * seed);
    block& b = blocks[slot];
    sound &= std::all_of(b.start, b.start + b.bytes, [&](u8 x) { return x == mark; });
    if (b.start) pool.deallocate(b.start, b.bytes, b.alignment);
    if (step >= 2936) continue;
    b.bytes = (dice >> 32) % (1U << (dice >> 8) % 14);
    b.alignment = 1U << (dice >> 16) % 8;
    b.start = static_cast<u8*>(pool.allocate(b.bytes, b.alignment));
    sound &= reinterpret_cast<std::size_t>(b.start) % b.alignment == 0;
    std::memset(b.start, mark, b.bytes);
  }
  return sound;
}

}  // namespace

TEST_CASE("a pool's blocks are aligned and apart, and all go back") {
  audited upstream, bookkeeper;
  auto options = pool_type::get_default_options();
  options.largest_block_size = 1024;
  for (const bool cache : {true, false}) {
    options.cache_oversized = cache;
    mr::disjoint_unsynchronized_pool_resource<audited, audited> pool(&upstream, &bookkeeper, options);
    CHECK(churn(pool, 0));
    CHECK(!bookkeeper.held.empty());
    pool.release();
    CHECK(upstream.held.empty());
    CHECK(churn(pool, 1));
  }
}

TEST_CASE("a pool reuses blocks, and keeps its chunks within the options") {
  audited upstream;
  auto options = pool_type::get_default_options();
  options.max_blocks_per_chunk = 64;
  pool_type pool(&upstream, options);
  void* first = pool.allocate(100);
  pool.deallocate(first, 100);
  CHECK(pool.allocate(128) == first);
  for (int i = 0; i < 1000; ++i) static_cast<void>(pool.allocate(128));
  for (const auto& [chunk, shape] : upstream.held) CHECK((shape.first >= 16 * 128 && shape.first <= 64 * 128));
}

TEST_CASE("a pool caches oversized memory for requests of about its size") {
  audited upstream;
  pool_type pool(&upstream);
  void* cached = pool.allocate(16 * large);
  pool.deallocate(cached, 16 * large);
  CHECK(pool.allocate(large) != cached);
  CHECK(pool.allocate(2 * large) == cached);
  pool.deallocate(cached, 2 * large);

  upstream.most_blocks = upstream.held.size();
  CHECK_NOTHROW(pool.allocate(17 * large));  // after giving up the cache
  CHECK_THROWS_AS(pool.allocate(large), std::bad_alloc);
  CHECK_THROWS_AS(pool.allocate(8), std::bad_alloc);
}

TEST_CASE("an upstream pointer's handle comes back as it went out") {
  numbering upstream;
  for (const bool cache : {true, false}) {
    auto options = pool_type::get_default_options();
    options.cache_oversized = cache;
    mr::disjoint_unsynchronized_pool_resource<numbering, numbering> pool(&upstream, &upstream, options);
    for (const std::size_t bytes : {std::size_t{100}, large, large}) {
      const auto first = pool.allocate(bytes), second = pool.allocate(bytes);
      CHECK(first.handle == upstream.handles[first.address]);
      CHECK(second.handle == (bytes == large ? upstream.handles[second.address] : first.handle));
      pool.deallocate(numbered_pointer<void>(first.address), bytes);
    }
  }

  const int before = upstream.last;
  mr::fancy_pointer_resource<numbering, void*> plain(&upstream);
  plain.deallocate(plain.allocate(10), 10);
  ramjet::pool_allocator<int> pooled(nullptr, &upstream);
  pooled.deallocate(pooled.allocate(10), 10);
  CHECK(upstream.last == before + 2);

  auto items = random_items<u32>(10'000);
  ramjet::stable_sort(ramjet::host(&upstream), items.begin(), items.end());
  CHECK(std::ranges::is_sorted(items));
  CHECK(upstream.last > before + 2);
}

TEST_CASE("contradictory pool options are refused") {
  using options_type = mr::pool_options;
  const auto with = [](std::size_t options_type::* field, std::size_t value) {
    auto options = pool_type::get_default_options();
    options.*field = value;
    return options;
  };
  CHECK(pool_type::get_default_options().validate());
  CHECK(!with(&options_type::smallest_block_size, 24).validate());
  CHECK(!with(&options_type::largest_block_size, 0).validate());
  CHECK(!with(&options_type::max_bytes_per_chunk, 4096).validate());
  CHECK(!with(&options_type::max_blocks_per_chunk, 32).validate());
  audited upstream;
  CHECK_THROWS_AS(pool_type(&upstream, with(&options_type::alignment, 64)), std::invalid_argument);
}

TEST_CASE("threads share a synchronized pool, and each has its own TLS pool") {
  using heap = mr::new_delete_resource;
  heap* const global = mr::get_global_resource<heap>();
  mr::synchronized_pool_resource<heap> shared;
  mr::disjoint_synchronized_pool_resource<heap, heap> disjoint;
  CHECK_THROWS_AS(mr::tls_pool<heap>(), std::invalid_argument);
  const auto* const mine = &mr::tls_pool(global);
  CHECK(&mr::tls_pool<heap>() == mine);

  bool sound[4] = {};
  std::vector<std::thread> threads;
  for (u64 i = 0; i < 4; ++i) {
    threads.emplace_back([&, i] {
      sound[i] = churn(shared, i) && churn(disjoint, i) && churn(mr::tls_disjoint_pool(global, global), i) &&
                 &mr::tls_pool(global) != mine;
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(std::ranges::count(sound, true) == 4);
}

TEST_CASE("mr allocators serve standard containers, and are equal if their resources are") {
  audited a, b;
  using allocator = mr::allocator<int, audited>;
  const std::list<int, allocator> list({1, 2, 3}, &a);
  CHECK(a.calls == 3);
  CHECK((allocator(&a) == mr::allocator<char, audited>(&a) && allocator(&a) != allocator(&b)));
  CHECK_THROWS_AS(allocator(&a).allocate(SIZE_MAX / 2), std::bad_alloc);

  mr::polymorphic_adaptor_resource<> to_a(&a), also_to_a(&a), to_b(&b);
  CHECK((to_a == also_to_a && to_a != to_b));
}
