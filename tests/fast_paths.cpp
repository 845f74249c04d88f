// A fast path is invisible: awkward functors give on every system, at a short and a long length, what they give on the
// serial one.
#include "support/testing.h"

#include <ramjet/adjacent_difference.h>
#include <ramjet/binary_search.h>
#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/find.h>
#include <ramjet/for_each.h>
#include <ramjet/inner_product.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/partition.h>
#include <ramjet/ranges/copy.h>
#include <ramjet/ranges/views.h>
#include <ramjet/reduce.h>
#include <ramjet/remove.h>
#include <ramjet/replace.h>
#include <ramjet/scan.h>
#include <ramjet/set_operations.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>
#include <ramjet/transform.h>
#include <ramjet/transform_reduce.h>
#include <ramjet/transform_scan.h>
#include <ramjet/unique.h>
#include <ramjet/zip_function.h>

#include <cuda/std/functional>

namespace fast_paths {

/// Its operators go by `id`, and its specialisations below by `cost`.
struct job {
  int id, cost;
  RAMJET_HOST_DEVICE bool operator<(const job& other) const { return id < other.id; }
  RAMJET_HOST_DEVICE bool operator>(const job& other) const { return id > other.id; }
  RAMJET_HOST_DEVICE bool operator==(const job& other) const { return id == other.id; }
  RAMJET_HOST_DEVICE job operator+(const job& other) const { return {0, cost + other.cost}; }
};

/// Its `plus` below inherits from `multiplies`.
struct odds {
  u32 value;
  RAMJET_HOST_DEVICE odds operator+(const odds& other) const { return {value + other.value}; }
  RAMJET_HOST_DEVICE odds operator*(const odds& other) const { return {value * other.value}; }
};

}  // namespace fast_paths

using fast_paths::job;
using fast_paths::odds;

template <>
struct cuda::std::plus<odds> : cuda::std::multiplies<odds> {};
template <>
struct std::less<job> {
  using result_type = bool;
  RAMJET_HOST_DEVICE bool operator()(const job& a, const job& b) const { return a.cost > b.cost; }
};

template <>
struct cuda::std::less<job> {
  RAMJET_HOST_DEVICE bool operator()(const job& a, const job& b) const { return a.cost < b.cost; }
};
template <>
struct cuda::std::plus<job> {
  RAMJET_HOST_DEVICE job operator()(job a, job b) const { return a.cost < b.cost ? b : a; }
};
template <>
struct std::greater<job> {
  int modulus = 1;
  RAMJET_HOST_DEVICE bool operator()(const job& a, const job& b) const { return a.cost % modulus > b.cost % modulus; }
};
// Only the call operator is specialised here.
template <>
RAMJET_HOST_DEVICE constexpr bool cuda::std::equal_to<job>::operator()(const job& a, const job& b) const {
  return a.cost == b.cost;
}

namespace {

/// The memory of one system, and the results that a script has noted there.
template <template <class> class Vector>
struct stage {
  i64 n;
  std::vector<std::pair<std::string, std::vector<unsigned char>>> results = {};

  template <class Make>
  auto vector(Make make) const {
    const auto items = tabulated(n, make);
    return Vector<decltype(make(0))>(items.begin(), items.end());
  }

  template <class T>
  void note(const char* name, const std::vector<T>& items) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(items.data());
    results.emplace_back(name, std::vector(bytes, bytes + items.size() * sizeof(T)));
  }
  template <class T>
  void note(const char* name, const T& value) {
    note(name, std::vector{value});
  }
  template <class Iterator>
  void note(const char* name, Iterator first, Iterator last) {
    note(name, to_host(first, last));
  }
};

template <class T>
using on_device = ramjet::device_vector<T>;
template <class T>
using on_host = ramjet::host_vector<T>;

/// Runs `script(policy, stage)` on the device system and on the serial one, and compares what it notes.
template <class Script>
void compare_with_serial(i64 long_length, Script script) {
  for (const i64 n : {i64{77}, on_gpu ? long_length : 20'011}) {
    stage<on_device> found{n};
    stage<on_host> expected{n};
    script(ramjet::device, found);
    script(ramjet::seq, expected);
    for (std::size_t i = 0; i < expected.results.size(); ++i) {
      CAPTURE(n, expected.results[i].first);
      CHECK((found.results.at(i) == expected.results[i]));
    }
  }
}

constexpr i64 whole_tiles = (1 << 21) + 1001;  // from here on, elementwise kernels load 16 bytes at a time

int small_number(i64 i) { return static_cast<int>(mix(static_cast<u64>(i)) % 1000); }

/// Taken by value, it still refers to the element.
struct handle {
  const int* address = nullptr;
  handle() = default;
  RAMJET_HOST_DEVICE handle(const int& item) : address(&item) {}
};

struct position_of {
  const int* base;
  RAMJET_HOST_DEVICE i64 operator()(handle item) const { return item.address - base; }
};

struct at_third {
  const int* base;
  RAMJET_HOST_DEVICE bool operator()(handle item) const { return (item.address - base) % 3 == 2; }
};

struct bump {
  RAMJET_HOST_DEVICE void operator()(::cuda::std::reference_wrapper<int> item) const { ++item.get(); }
};

struct bump_second {
  RAMJET_HOST_DEVICE void operator()(int by, ::cuda::std::reference_wrapper<int> item) const { item.get() += by; }
};

/// Has what `identity` promises, and does something else.
struct not_identity : ramjet::identity<> {
  const int* base;
  RAMJET_HOST_DEVICE i64 operator()(const int& item) const { return &item - base; }
};

/// Returns a reference to an argument, which for items of another type is a temporary.
struct larger {
  RAMJET_HOST_DEVICE const double& operator()(const double& a, const double& b) const { return a < b ? b : a; }
};

struct same_number {
  RAMJET_HOST_DEVICE const double& operator()(const double& x) const { return x; }
  template <class Other>
  void operator()(Other, Other) const = delete;  // so that it has no single signature
};

struct halve {
  RAMJET_HOST_DEVICE double operator()(int x) const { return x / 2.0; }
};

struct signed_step {
  RAMJET_HOST_DEVICE int operator()(u32 item, u32 previous) const { return static_cast<int>(item - previous); }
};

/// Has state and a call operator that is not const, and no default constructor.
class modular {
 public:
  explicit modular(int modulus) : modulus_(modulus) {}
  RAMJET_HOST_DEVICE int operator()(int x) { return x % modulus_; }
  RAMJET_HOST_DEVICE int operator()(int a, int b) { return (a + b) % modulus_; }

 private:
  int modulus_;
};

struct modular_less {
  modular reduced;
  RAMJET_HOST_DEVICE bool operator()(int a, int b) { return reduced(a) < reduced(b); }
};

}  // namespace

TEST_CASE("a program's specialisations of less, equal_to and plus are what is called, by default too") {
  compare_with_serial(20'011, [](auto exec, auto& on) {
    auto jobs = on.vector([](i64 i) { return job{static_cast<int>(i), small_number(i) / 4}; });
    auto out = jobs;
    const auto first = jobs.begin(), last = jobs.end(), middle = first + on.n / 3;

    const job cheapest = *ramjet::min_element(exec, first, last), dearest = ramjet::reduce(exec, first, last);
    const auto costs = tabulated(on.n, [](i64 i) { return small_number(i) / 4; });
    CHECK(cheapest.cost == *std::min_element(costs.begin(), costs.end()));
    CHECK(dearest.cost == *std::max_element(costs.begin(), costs.end()));
    on.note("inclusive_scan", out.begin(), ramjet::inclusive_scan(exec, first, last, out.begin()));
    CHECK(static_cast<job>(out.back()).cost == dearest.cost);
    on.note("top_k", out.begin(), ramjet::top_k(exec, first, last, 9, out.begin(), std::greater<job>{7}));

    ramjet::sort(exec, first, middle);
    ramjet::sort(exec, middle, last);
    on.note("set_union", out.begin(), ramjet::set_union(exec, first, middle, middle, last, out.begin()));
    on.note("merge", out.begin(), ramjet::merge(exec, first, middle, middle, last, out.begin()));
    CHECK(ramjet::is_sorted(exec, out.begin(), out.end()));
    CHECK(ramjet::lower_bound(exec, out.begin(), out.end(), job{0, 100}) - out.begin() ==
          std::count_if(costs.begin(), costs.end(), [](int cost) { return cost < 100; }));
    on.note("equal", int{ramjet::equal(exec, out.end() - 3, out.end() - 1, out.end() - 2)});
    on.note("unique_copy", first, ramjet::unique_copy(exec, out.begin(), out.end(), first));
  });
}

TEST_CASE("a specialisation may look like the standard function object") {
  ramjet::device_vector<odds> threes(4, odds{3});
  ramjet::inclusive_scan(threes.begin(), threes.end(), threes.begin());
  CHECK(static_cast<odds>(threes.back()).value == 81);

  const ramjet::device_vector<job> jobs{job{0, 1}, job{1, 2}};
  CHECK(ramjet::min_element(jobs.begin(), jobs.end(), std::less<job>{}) - jobs.begin() == 1);

  using ramjet::detail::is_specialised;
  STATIC_CHECK(!(is_specialised<std::less<int>> || is_specialised<ramjet::negate<int>> ||
                 is_specialised<ramjet::maximum<int>> || is_specialised<ramjet::square<int>>));
}

TEST_CASE("a handle that is taken by value refers to the element") {
  compare_with_serial(whole_tiles, [](auto exec, auto& on) {
    auto items = on.vector(small_number), kept = items;
    auto out = on.vector([](i64 /*i*/) { return i64{0}; });
    int* const first = ramjet::raw_pointer_cast(items.data());
    int* const last = first + on.n;
    const position_of position{first};
    const at_third third{first};

    on.note("transform", out.begin(), ramjet::transform(exec, first, last, out.begin(), position));
    CHECK(out.back() == on.n - 1);
    on.note("derived", out.begin(), ramjet::transform(exec, first, last, out.begin(), not_identity{{}, first}));
    const auto same = ramjet::make_permutation_iterator(static_cast<const int*>(first), ramjet::counting_iterator(0));
    on.note("permutation", out.begin(), ramjet::transform(exec, same, same + on.n, out.begin(), position));
    const auto positions = ramjet::make_transform_iterator(items.begin(), position);
    on.note("transform_iterator", out.begin(), ramjet::copy(exec, positions, positions + on.n, out.begin()));
    const auto passed_on = ramjet::make_transform_iterator(first, ramjet::identity<>{});
    on.note("identity", out.begin(), ramjet::transform(exec, passed_on, passed_on + on.n, out.begin(), position));

    auto handles = on.vector([](i64 /*i*/) { return handle(); });
    ramjet::copy(exec, first, last, handles.begin());
    on.note("copy", out.begin(), ramjet::transform(exec, handles.begin(), handles.end(), out.begin(), position));

    on.note("transform_reduce", ramjet::transform_reduce(exec, first, last, position, i64{0}, ramjet::plus<>{}));
    on.note("transform_inclusive_scan", out.begin(),
            ramjet::transform_inclusive_scan(exec, first, last, out.begin(), position, ramjet::plus<>{}));
    on.note("count_if", ramjet::count_if(exec, first, last, third));
    on.note("find_if", ramjet::find_if(exec, first, last, third) - first);
    on.note("copy_if", kept.begin(), ramjet::copy_if(exec, first, last, kept.begin(), third));
    on.note("replace_copy_if", kept.begin(), ramjet::replace_copy_if(exec, first, last, kept.begin(), third, -1));
    on.note("by stencil", kept.begin(), ramjet::remove_if(exec, kept.begin(), kept.end(), first, third));
    on.note("partition", ramjet::stable_partition(exec, first, last, third) - first);

    ramjet::for_each(exec, first, last, bump{});
    const auto rows = ramjet::make_zip_iterator(ramjet::counting_iterator(0), first);
    ramjet::for_each(exec, rows, rows + on.n, ramjet::make_zip_function(bump_second{}));
    on.note("for_each", items.begin(), items.end());
  });
}

TEST_CASE("a functor may return a reference to an argument that was converted for it") {
  compare_with_serial(whole_tiles, [](auto exec, auto& on) {
    const auto a = on.vector([](i64 i) { return static_cast<float>(small_number(i)); });
    const auto b = on.vector([](i64 i) { return small_number(~i); });
    auto out = on.vector([](i64 /*i*/) { return 0.0; });
    const auto larger_at = [](i64 i) -> double { return std::max(small_number(i), small_number(~i)); };

    ramjet::transform(exec, a.begin(), a.end(), b.begin(), out.begin(), larger{});
    CHECK_SAME(out, tabulated(on.n, larger_at));
    const auto rows = ramjet::make_zip_iterator(a.begin(), b.begin());
    on.note("zip_function", out.begin(),
            ramjet::transform(exec, rows, rows + on.n, out.begin(), ramjet::make_zip_function(larger{})));
    CHECK(out.back() == larger_at(on.n - 1));
    const auto converted = ramjet::make_transform_iterator(ramjet::raw_pointer_cast(a.data()), same_number{});
    on.note("transform_iterator", out.begin(), ramjet::copy(exec, converted, converted + on.n, out.begin()));
    CHECK(out.back() == small_number(on.n - 1));
    ramjet::ranges::copy(exec, b | ramjet::views::transform(same_number{}) | ramjet::views::transform(same_number{}),
                         out.begin());
    CHECK(out.back() == small_number(~(on.n - 1)));

    on.note("reduce", ramjet::reduce(exec, a.begin(), a.end(), 0.F, larger{}));
    on.note("inner_product",
            ramjet::inner_product(exec, a.begin(), a.end(), b.begin(), 0.0, ramjet::plus<>{}, larger{}));
    on.note("inclusive_scan", out.begin(), ramjet::inclusive_scan(exec, a.begin(), a.end(), out.begin(), larger{}));
  });
}

TEST_CASE("a number is converted once, to the type of the output") {
  compare_with_serial(whole_tiles, [](auto exec, auto& on) {
    const auto items = on.vector([](i64 i) { return static_cast<u32>(small_number(i)); });
    auto out = on.vector([](i64 /*i*/) { return 0.0; });

    on.note("adjacent_difference", out.begin(),
            ramjet::adjacent_difference(exec, items.begin(), items.end(), out.begin(), signed_step{}));
    ramjet::replace_copy_if(exec, items.begin(), items.end(), out.begin(), is_odd{}, -1);
    CHECK_SAME(out, tabulated(on.n, [](i64 i) { return small_number(i) % 2 != 0 ? -1.0 : small_number(i); }));

    const ramjet::transform_iterator<halve, decltype(items.begin()), double, int> halves(items.begin());
    on.note("stated value type", out.begin(), ramjet::copy(exec, halves, halves + on.n, out.begin()));
  });
}

TEST_CASE("a functor keeps its state") {
  compare_with_serial(300'007, [](auto exec, auto& on) {
    auto items = on.vector(small_number), out = items;
    const auto first = items.begin(), last = items.end();
    const modular op(7);

    on.note("transform", out.begin(), ramjet::transform(exec, first, last, out.begin(), op));
    on.note("copy_if", out.begin(), ramjet::copy_if(exec, first, last, out.begin(), op));
    on.note("reduce", ramjet::reduce(exec, first, last, 0, op));
    on.note("exclusive_scan", out.begin(), ramjet::exclusive_scan(exec, first, last, out.begin(), 0, op));
    on.note("max_element", ramjet::max_element(exec, first, last, modular_less{op}) - first);
    out = items;
    ramjet::sort(exec, out.begin(), out.end(), modular_less{op});
    on.note("sort", out.begin(), out.end());
    on.note("upper_bound", first,
            ramjet::upper_bound(exec, out.begin(), out.end(), first, last, first, modular_less{op}));
  });
}
