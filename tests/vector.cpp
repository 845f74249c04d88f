#include <ramjet/device_malloc_allocator.h>
#include <ramjet/pinned_vector.h>
#include <ramjet/pool_allocator.h>
#include <ramjet/system/cpp/vector.h>
#include <ramjet/universal_vector.h>

#include <iterator>
#include <list>
#include <memory_resource>
#include <sstream>

#include "support/testing.h"

namespace {

using ramjet::device_vector;
using ramjet::host_vector;
using ints = std::vector<int>;

/// Makes the same random edits to `v` and to a `std::vector`. Many of the arguments are the vector's own elements.
template <class Vector, class Make>
void edit_like_std(Vector v, Make make, int steps = 400) {
  using T = typename Vector::value_type;
  std::vector<T> model;
  for (int step = 0; step < steps; ++step) {
    const u64 dice = mix(static_cast<u64>(step));
    const auto size = static_cast<i64>(model.size());
    const i64 at = static_cast<i64>(dice >> 40) % (size + 1), to = at + static_cast<i64>(dice >> 20) % (size - at + 1);
    const std::size_t n = (dice >> 8) % 40;
    const T value = make(step);
    const std::vector<T> part(model.begin() + at, model.begin() + to);
    const auto both = [&](auto edit) { edit(v), edit(model); };
    CAPTURE(step, dice % 14);
    switch (size == 0 ? 0 : dice % 14) {
      case 0: both([&](auto& x) { x.push_back(value); }); break;
      case 1: both([&](auto& x) { x.push_back(x.front()); }); break;
      case 2: both([&](auto& x) { x.pop_back(); }); break;
      case 3: both([&](auto& x) { *x.emplace(x.begin() + at) = value; }); break;
      case 4:
        both([&](auto& x) { n < 20 ? x.insert(x.begin() + at, x.back()) : x.insert(x.begin() + at, n, x.back()); });
        break;
      case 5: both([&](auto& x) { x.insert(x.begin() + at, {value, make(1), make(2)}); }); break;
      case 6: both([&](auto& x) { x.erase(x.begin() + at, x.begin() + to); }); break;
      case 7: both([&](auto& x) { x.resize(x.size() + n, x.front()); }); break;
      case 8: both([&](auto& x) { x.resize(n); }); break;
      case 9: both([&](auto& x) { n < 8 ? x.assign(n, T(x.back())) : x.reserve(x.size() + n); }); break;
      case 10: both([&](auto& x) { x.shrink_to_fit(); }); break;
      case 11:
        v.insert(v.begin() + at / 2, v.begin() + at, v.begin() + to);
        model.insert(model.begin() + at / 2, part.begin(), part.end());
        break;
      case 12:
        v.assign(v.begin() + at, v.begin() + to);
        model = part;
        break;
      default: v = Vector(v); break;
    }
    REQUIRE(difference(v, model) == "");
  }
}

int number(int i) { return i * 7 + 1; }
std::string text(int i) { return std::string(30, 'x') + std::to_string(i); }

/// Counts the living objects, and throws from a copy once `copies_left` has run out.
struct tracked {
  static inline int alive = 0, copies_left = -1;
  int value;

  tracked(int x = 0) : value(x) { ++alive; }
  tracked(const tracked& other) : value(other.value) {
    if (copies_left-- == 0) throw std::runtime_error("no more copies");
    ++alive;
  }
  tracked& operator=(const tracked&) = default;
  ~tracked() { --alive; }
  bool operator==(const tracked&) const = default;
};

/// Not trivially copyable. Its constructors leave a mark, and its destructor counts in memory that the test owns.
struct marked {
  int value = 42;
  int* deaths = nullptr;

  marked() = default;
  RAMJET_HOST_DEVICE marked(int x, int* counter = nullptr) : value(x), deaths(counter) {}
  RAMJET_HOST_DEVICE marked(const marked& other) : value(other.value), deaths(other.deaths) {}
  marked& operator=(const marked&) = default;
  RAMJET_HOST_DEVICE ~marked() {
    if (deaths) ++*deaths;
  }
  RAMJET_HOST_DEVICE bool operator==(const marked& other) const { return value == other.value; }
};

struct account {
  int allocations = 0, held = 0;
  bool full = false;
};

/// Has state and no default constructor, and inherits an `==` that is always true.
template <class T>
struct accounted_allocator : ramjet::device_malloc_allocator<T> {
  using base = ramjet::device_malloc_allocator<T>;
  account* books;

  explicit accounted_allocator(account& to) : books(&to) {}
  typename base::pointer allocate(typename base::size_type n) {
    if (books->full) throw std::bad_alloc();
    ++books->allocations, ++books->held;
    return base::allocate(n);
  }
  void deallocate(typename base::pointer p, typename base::size_type n) { --books->held, base::deallocate(p, n); }
};

template <class T>
struct minimal_allocator {
  using value_type = T;
  ramjet::device_ptr<T> allocate(std::size_t n) { return ramjet::device_malloc<T>(n); }
  void deallocate(ramjet::device_ptr<T> p, std::size_t /*n*/) { ramjet::device_free(p); }
};

/// Its special members are host functions.
template <class T>
struct uninitialized_allocator : ramjet::device_allocator<T> {
  uninitialized_allocator() {}
  uninitialized_allocator(const uninitialized_allocator& other) : ramjet::device_allocator<T>(other) {}
  uninitialized_allocator& operator=(const uninitialized_allocator&) = default;
  ~uninitialized_allocator() {}
  RAMJET_HOST_DEVICE void construct(T* /*item*/) {}
};

struct doubling_allocator : ramjet::device_allocator<int> {
  RAMJET_HOST_DEVICE void construct(int* item, int value) { *item = 2 * value; }
  RAMJET_HOST_DEVICE void destroy(int* item) { *item = -1; }
};

struct node {
  host_vector<node> children;
};

}  // namespace

TEMPLATE_TEST_CASE("every vector is edited as std::vector is", "", host_vector<int>, device_vector<int>,
                   ramjet::universal_vector<int>, ramjet::pinned_vector<int>,
                   (device_vector<int, ramjet::pool_allocator<int>>), (device_vector<int, minimal_allocator<int>>)) {
  edit_like_std(TestType(), number);
}

TEST_CASE("vectors are edited rightly with elements that are not plain") {
  edit_like_std(host_vector<std::string>(), text, 2000);
  edit_like_std(device_vector<marked>(), [](int i) { return marked(i); });
  edit_like_std(host_vector<tracked>(), [](int i) { return tracked(i); });
  CHECK(tracked::alive == 0);
}

TEMPLATE_TEST_CASE("vectors are constructed and read", "", host_vector<int>, device_vector<int>,
                   ramjet::cpp::vector<int>) {
  using Vector = TestType;
  for (const i64 size : small_sizes()) {
    const auto n = static_cast<std::size_t>(size);
    CHECK_SAME(Vector(n), ints(n));
    CHECK_SAME(Vector(n, 7), ints(n, 7));
    CHECK(Vector(n, ramjet::no_init).size() == n);
  }
  CHECK_SAME(Vector(3, 4), ints(3, 4));
  CHECK_SAME(Vector(ramjet::counting_iterator<int>(1), ramjet::counting_iterator<int>(3)), ints{1, 2});
  const std::list<short> list{5, 6};
  CHECK_SAME(Vector(list.begin(), list.end()), ints{5, 6});

  std::istringstream first("1 4"), second("2 3");
  Vector v(std::istream_iterator<int>(first), std::istream_iterator<int>{});
  CHECK(*v.insert(v.begin() + 1, std::istream_iterator<int>(second), std::istream_iterator<int>{}) == 2);
  CHECK_SAME(v, ints{1, 2, 3, 4});
  v.assign(v.rbegin(), v.rend());
  CHECK_SAME(v.crbegin(), v.crend(), ints{1, 2, 3, 4});
  CHECK(v.at(3) == 1);
  CHECK_THROWS_AS(v.at(4), std::out_of_range);
  CHECK(v.emplace_back(9) == 9);
  CHECK(*v.erase(v.begin()) == 3);
  CHECK_THROWS_AS(v.resize(v.max_size() + 1), std::length_error);
  CHECK_THROWS_AS(v.insert(v.end(), SIZE_MAX, 1), std::length_error);
  CHECK_SAME(v, ints{3, 2, 1, 9});

  Vector other{8};
  const auto address = v.data();
  ramjet::swap(v, other);
  CHECK(other.data() == address);
  using std::swap;
  swap(v, other);
  other = std::move(v);
  CHECK(other.data() == address);
  other = {};
  CHECK(other.empty());
  STATIC_CHECK(std::is_nothrow_move_constructible_v<Vector> && std::is_nothrow_move_assignable_v<Vector>);
}

TEST_CASE("vectors convert and compare across systems and types") {
  const ints items{3, 1, 2};
  const device_vector on_device = items;
  const host_vector on_host = on_device;
  ramjet::universal_vector<int> universal = on_host;
  ramjet::universal_host_pinned_vector<int> pinned = universal;
  device_vector<double> wider = pinned;
  CHECK_SAME(wider, std::vector<double>{3, 1, 2});
  CHECK((on_device == items && items == on_host && on_host == on_device && universal == on_device));
  universal[2] = 5;
  CHECK((universal != on_device && on_device < universal && universal >= on_host && items < universal));
  wider = host_vector<float>{0.5F};
  CHECK_SAME(wider, std::vector<double>{0.5});
  CHECK(std::is_lt(host_vector<int>{1} <=> host_vector<int>{1, 0}));

  const std::vector<bool> bits{true, false, true};
  CHECK_SAME(device_vector<bool>(bits), bits);
  const auto rows = ramjet::make_zip_iterator(on_device.begin(), on_device.rbegin());
  const host_vector<ramjet::tuple<int, int>> pairs(rows, rows + 3);
  CHECK(ramjet::get<1>(pairs[0]) == 2);
}

TEST_CASE("host_vector works with the standard library") {
  STATIC_CHECK(std::ranges::contiguous_range<host_vector<int>> &&
               std::ranges::contiguous_range<const host_vector<int>>);
  host_vector<int> v{3, 1, 2};
  std::sort(v.begin(), v.end());
  CHECK_SAME(v, ints{1, 2, 3});
  std::ranges::sort(v, std::greater{});
  std::copy_n(ints{0}.begin(), 1, std::back_inserter(v));
  CHECK_SAME(v, ints{3, 2, 1, 0});

  node tree;
  tree.children.resize(3);
  tree.children.push_back(tree);
  CHECK(tree.children.back().children.size() == 3);

  using pmr_vector = host_vector<std::pmr::string, std::pmr::polymorphic_allocator<std::pmr::string>>;
  std::pmr::monotonic_buffer_resource arena;
  pmr_vector names(&arena);
  names = pmr_vector{"a name that is too long to fit in place"};
  CHECK(names[0].get_allocator().resource() == &arena);
}

TEST_CASE("host_vector holds move-only elements") {
  host_vector<std::unique_ptr<int>> v(1);
  for (int i = 0; i < 20; ++i) v.insert(v.begin(), std::make_unique<int>(i));
  v.erase(v.begin() + 1);
  v.resize(40);
  host_vector<std::unique_ptr<int>> w(std::make_move_iterator(v.begin()), std::make_move_iterator(v.end()));
  v = std::move(w);
  CHECK((*v[0] == 19 && *v[1] == 17 && !v[39]));
}

TEST_CASE("a copy that throws leaves a host_vector as it was") {
  const std::vector<tracked> items{1, 2, 3, 4};
  for (int copies = 0; copies < 4; ++copies) {
    host_vector<tracked> v = items;
    const auto fails = [&](auto edit) {
      tracked::copies_left = copies;
      CHECK_THROWS_AS(edit(), std::runtime_error);
      CHECK((v == items && tracked::alive == 8));
    };
    fails([&] { v.push_back(items[0]); });
    fails([&] { v.reserve(100); });
    fails([&] { host_vector<tracked>(v).clear(); });
    fails([&] { v.insert(v.begin() + 2, 2, items[0]); });
    v.reserve(100);
    fails([&] { v.insert(v.begin() + 1, items.begin(), items.end()); });
    fails([&] { v.resize(10, items[0]); });
  }
}

TEST_CASE("device elements are constructed and destroyed on the device") {
  CHECK_SAME(device_vector<marked>(3), std::vector<marked>(3, 42));
  ramjet::universal_vector<int> deaths(1);
  {
    const device_vector<marked> v(1, marked(1, deaths.data().get()));
    deaths[0] = 0;
  }
  CHECK(deaths[0] == 1);
}

TEST_CASE("a stateful allocator is used sparingly, and frees its own memory") {
  using Vector = device_vector<int, accounted_allocator<int>>;
  account mine, theirs;
  {
    const ints items{1, 2, 3};
    Vector v(items.begin(), items.end(), accounted_allocator<int>(mine));
    v.insert(v.begin() + 1, v.begin(), v.end());
    CHECK(mine.allocations == 2);
    v.erase(v.begin(), v.begin() + 4);
    v.insert(v.begin(), items.begin(), items.end());
    v = items;
    CHECK(mine.allocations == 2);

    mine.full = true;
    CHECK_THROWS_AS(v.resize(100), std::bad_alloc);
    CHECK_THROWS_AS(v.assign(100, 1), std::bad_alloc);
    CHECK_THROWS_AS(v.insert(v.begin(), 100, 1), std::bad_alloc);
    CHECK_THROWS_AS(v.shrink_to_fit(), std::bad_alloc);
    CHECK_SAME(v, items);

    v = Vector(5, accounted_allocator<int>(theirs));
    CHECK(theirs.allocations == 1);
  }
  CHECK((mine.held == 0 && theirs.held == 0));
}

TEST_CASE("an allocator's construct and destroy are called") {
  device_vector<int, uninitialized_allocator<int>> v(3, 7);
  v.clear();
  v.resize(3);
  CHECK_SAME(v, ints(3, 7));

  device_vector<int, doubling_allocator> doubled{1, 2};
  CHECK_SAME(doubled, ints{2, 4});
  doubled.pop_back();
  CHECK(doubled.data()[1] == -1);
}

TEST_CASE("a vector that is too large for the system throws and keeps its contents") {
  device_vector<char> v(3, 'a');
  if (on_gpu) CHECK_THROWS_AS(v.reserve(std::size_t{1} << 50), std::bad_alloc);
  CHECK_THROWS_AS(v.reserve(SIZE_MAX), std::length_error);
  CHECK_SAME(v, std::vector<char>(3, 'a'));
}

#ifdef __CUDACC__
TEST_CASE("a vector is freed on its own device") {
  int devices = 0;
  REQUIRE(cudaGetDeviceCount(&devices) == cudaSuccess);
  if (devices < 2) SKIP("needs two GPUs");
  const void* address = nullptr;
  {
    const device_vector<marked> v(1 << 20);
    const device_vector<int, ramjet::pool_allocator<int>> pooled(100);
    address = v.data().get();
    REQUIRE(cudaSetDevice(1) == cudaSuccess);
  }
  int current = 0;
  cudaPointerAttributes attributes{};
  CHECK((cudaGetDevice(&current) == cudaSuccess && current == 1));
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
  CHECK(cudaPointerGetAttributes(&attributes, address) == cudaSuccess);
  CHECK(attributes.type == cudaMemoryTypeUnregistered);
  REQUIRE(cudaSetDevice(0) == cudaSuccess);
}
#endif
