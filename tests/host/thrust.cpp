// Ramjet and Thrust in one file. tests/long/thrust.cpp builds this for every system.
#define CCCL_IGNORE_DEPRECATED_API  // later releases would have programs use libcu++ instead
#ifdef RAMJET_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM RAMJET_DEVICE_SYSTEM  // the two number their systems alike
#endif

#include <ramjet/interop/thrust.h>
#include <ramjet/ranges.h>
#include <ramjet/reverse.h>
#include <ramjet/scan.h>
#include <ramjet/shuffle.h>
#include <ramjet/uninitialized_copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <thrust/iterator/transform_input_output_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/sort.h>

#include <random>
#if THRUST_VERSION >= 300200
#include <cuda/iterator>
#endif

#include "support/testing.h"

namespace {
constexpr i64 n = 70001;

struct twice {
  RAMJET_HOST_DEVICE int operator()(int x) const { return 2 * x; }
};

struct store_at {
  int* out;
  RAMJET_HOST_DEVICE void operator()(std::ptrdiff_t i, int x) const { out[i] = x; }
};

struct add_second_to_first {
  RAMJET_HOST_DEVICE void operator()(cuda::std::tuple<int&, int&> row) const {
    cuda::std::get<0>(row) += cuda::std::get<1>(row);
  }
};

struct record {
  int key, other;
};

/// Thrust's own memory, counted.
struct counting_allocator : thrust::device_allocator<char> {
  int* blocks;
  std::size_t* bytes;

  counting_allocator(int* taken, std::size_t* held) : blocks(taken), bytes(held) {}
  pointer allocate(std::size_t size) {
    ++*blocks;
    *bytes += size;
    return device_allocator::allocate(size);
  }
  void deallocate(pointer p, std::size_t size) noexcept {
    *bytes -= size;
    device_allocator::deallocate(p, size);
  }
};

struct with_malloc : thrust::device_execution_policy<with_malloc> {
  int taken = 0, freed = 0;
};
void* malloc(with_malloc& exec, std::size_t bytes) {
  ++exec.taken;
  return thrust::malloc(thrust::device, bytes).get();
}
template <class Pointer>
void free(with_malloc& exec, Pointer block) {
  ++exec.freed;
  thrust::free(thrust::device, block);
}

struct marked : thrust::device_execution_policy<marked> {};
template <class Iterator>
int reduce(marked, Iterator, Iterator) {
  return -1;
}

const std::vector<int> items = random_items<int>(n, 1, 1000), others = random_items<int>(n, 2, 1000);

template <class Make>
std::vector<int> expect(Make make) {
  return tabulated(n, [&](i64 i) -> int { return make(static_cast<std::size_t>(i)); });
}

std::vector<int> sorted(std::vector<int> numbers) {
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

}  // namespace

TEST_CASE("Ramjet's algorithms take Thrust's vectors, references and function objects") {
  const thrust::host_vector<int> host(items.begin(), items.end());
  thrust::device_vector<int> theirs(n);
  STATIC_CHECK(ramjet::is_contiguous_iterator_v<decltype(theirs.cbegin())>);
  STATIC_CHECK(ramjet::is_contiguous_iterator_v<decltype(host.begin())>);
  STATIC_CHECK(std::is_same_v<ramjet::iterator_system_t<decltype(theirs.data())>, ramjet::device_system_tag>);
  STATIC_CHECK(ramjet::detail::ranks_keys<decltype(ramjet::detail::sort_order<int>(thrust::greater<int>{}))>);

  CHECK(ramjet::copy(host.begin(), host.end(), theirs.begin()) == theirs.end());
  CHECK(ramjet::reduce(theirs.data(), theirs.data() + n) == std::accumulate(items.begin(), items.end(), 0));
  CHECK(ramjet::count(theirs.begin(), theirs.end(), theirs[5]) == std::count(items.begin(), items.end(), items[5]));
  ramjet::sort(theirs.begin(), theirs.end(), thrust::greater<int>{});
  CHECK_SAME(theirs.rbegin(), theirs.rend(), sorted(items));

  theirs = items;
  using thrust::placeholders::_1;
  ramjet::transform(theirs.begin(), theirs.end(), theirs.begin(), _1 * 3 + 1);
  ramjet::for_each(theirs.begin(), theirs.end(), _1 += 4);
  CHECK_SAME(ramjet::device_vector<int>(theirs.begin(), theirs.end()), expect([](auto i) { return items[i] * 3 + 5; }));

  const ramjet::device_vector<int, thrust::device_allocator<int>> borrowed = items;
  CHECK_SAME(borrowed, items);

  thrust::host_vector<int> none;
  CHECK(ramjet::copy(none.begin(), none.end(), theirs.begin()) == theirs.begin());
}

TEST_CASE("Ramjet's algorithms take Thrust's fancy iterators, nested and mixed with Ramjet's") {
  thrust::device_vector<int> theirs = items, out(n);
  ramjet::device_vector<int> ours = others;

  const auto gathered = thrust::make_permutation_iterator(theirs.rbegin(), ours.begin());
  const auto rows =
      thrust::make_zip_iterator(thrust::make_transform_iterator(gathered, twice{}),
                                ramjet::make_transform_iterator(thrust::counting_iterator<int>(0), twice{}));
  ramjet::transform(rows, rows + n, thrust::make_transform_output_iterator(out.begin(), twice{}),
                    thrust::make_zip_function(thrust::minus<int>{}));
  CHECK_SAME(out, expect([](auto i) { return 4 * (items.rbegin()[others[i]] - static_cast<int>(i)); }));

  const thrust::constant_iterator<int> sevens(7);
  ramjet::inclusive_scan(thrust::device, sevens, sevens + n,
                         thrust::make_tabulate_output_iterator(store_at{out.data().get()}));
  const auto doubled = thrust::make_transform_input_output_iterator(out.begin(), twice{}, thrust::negate<int>{});
  ramjet::transform(doubled, doubled + n, doubled, twice{});
  CHECK_SAME(out, expect([](auto i) { return -28 * static_cast<int>(i + 1); }));

  const auto discard = thrust::make_discard_iterator();
  CHECK(ramjet::copy_if(ours.begin(), ours.end(), discard, is_odd{}) - discard ==
        std::count_if(others.begin(), others.end(), is_odd{}));

#if THRUST_VERSION >= 300200
  const auto libcudacxx =
      cuda::make_transform_iterator(cuda::make_permutation_iterator(ours.begin(), cuda::counting_iterator(0)), twice{});
  CHECK(ramjet::reduce(libcudacxx, libcudacxx + n) == 2 * std::accumulate(others.begin(), others.end(), 0));
#endif
#if THRUST_VERSION >= 300000
  const thrust::device_vector<int> skip(1, 5);
  const thrust::offset_iterator later(theirs.begin(), skip.begin());
  CHECK(ramjet::reduce(later, later + 100) == std::accumulate(items.begin() + 5, items.begin() + 105, 0));
#endif
}

TEST_CASE("Thrust's zips are written, reversed and sorted as whole rows") {
  thrust::device_vector<int> first(n), second(n);
  const ramjet::device_vector<int> a = items, b = others;
  const auto source = ramjet::make_zip_iterator(a.begin(), b.begin());
  const auto rows = thrust::make_zip_iterator(first.begin(), second.begin());

  CHECK(ramjet::uninitialized_copy(source, source + n, rows) == rows + n);
  ramjet::for_each(rows, rows + n, add_second_to_first{});
  ramjet::reverse(rows, rows + n);
  CHECK_SAME(first.rbegin(), first.rend(), expect([](auto i) { return items[i] + others[i]; }));
  CHECK_SAME(second.rbegin(), second.rend(), others);

  auto expected = tabulated(n, [](std::size_t i) { return cuda::std::tuple(items[i] + others[i], others[i]); });
  std::sort(expected.begin(), expected.end());
  ramjet::sort(rows, rows + n);
  CHECK_SAME(rows, rows + n, expected);
}

TEST_CASE("Ranges take Thrust's vectors and policies") {
  namespace ranges = ramjet::ranges;
  const thrust::device_vector<int> theirs = items;
  std::vector<int> odd;
  std::copy_if(items.begin(), items.end(), std::back_inserter(odd), is_odd{});
  CHECK_SAME(ranges::to<thrust::device_vector<int>>(thrust::device, theirs | ramjet::views::filter(is_odd{})), odd);

  thrust::device_vector<record> records = tabulated(n, [](std::size_t i) { return record{items[i], others[i]}; });
  ranges::sort(thrust::device, records, {}, &record::key);
  CHECK_SAME(ranges::to<std::vector<int>>(records | ramjet::views::transform(&record::key)), sorted(items));
}

TEST_CASE("A Thrust policy chooses the system and the scratch memory") {
  STATIC_CHECK(std::is_same_v<decltype(ramjet::detail::native(thrust::device))::tag_type, ramjet::device_system_tag>);
  std::vector<int> host = items;
  ramjet::sort(thrust::seq, host.begin(), host.end());
  CHECK(host == sorted(items));
  std::mt19937 engine;
  ramjet::shuffle(thrust::host, host.begin(), host.end(), engine);
  CHECK(engine != std::mt19937());

  ramjet::device_vector<int> ours = items;
  int blocks = 0;
  std::size_t bytes = 0;
  ramjet::sort(thrust::device(counting_allocator(&blocks, &bytes)), ours.data().get(), ours.data().get() + n);
  CHECK_SAME(ours, sorted(items));
  CHECK(blocks > 0);
  CHECK(bytes == 0);

  ours = items;
  with_malloc own;
  ramjet::sort(own, ours.data().get(), ours.data().get() + n);
  CHECK_SAME(ours, sorted(items));
  CHECK(own.taken > 0);
  CHECK(own.freed == own.taken);
}

TEST_CASE("Thrust's algorithms and vectors take Ramjet's iterators") {
  ramjet::device_vector<int> a = items, b = others;
  STATIC_CHECK(std::is_same_v<thrust::iterator_system<decltype(a.begin())>::type, thrust::device_system_tag>);
  STATIC_CHECK(thrust::is_contiguous_iterator_v<decltype(a.begin())>);
  CHECK_SAME(thrust::host_vector<int>(a.begin(), a.end()), items);

  // Inside, these make zips and unwrap references by unqualified calls, which find Ramjet's functions too.
  CHECK(thrust::inner_product(a.begin(), a.end(), b.begin(), i64{0}) ==
        std::inner_product(items.begin(), items.end(), others.begin(), i64{0}));
  CHECK(thrust::max_element(thrust::device, a.begin(), a.end()) - a.begin() ==
        std::max_element(items.begin(), items.end()) - items.begin());

  const auto rows = ramjet::make_zip_iterator(a.begin(), b.begin());
  thrust::for_each(rows, rows + n, add_second_to_first{});
  const auto doubled = ramjet::make_transform_iterator(a.begin(), twice{});
  CHECK_SAME(thrust::device_vector<int>(doubled, doubled + n),
             expect([](auto i) { return 2 * (items[i] + others[i]); }));
  CHECK(thrust::count_if(ramjet::counting_iterator<int>(0), ramjet::counting_iterator<int>(9), is_odd{}) == 4);

  thrust::sort(b.begin(), b.end());
  CHECK_SAME(b, sorted(others));
}

TEST_CASE("An unqualified call goes to the library whose policy it names") {
  // Only Ramjet's sort puts NaNs last, and only Thrust's runs an overload for a Thrust policy.
  thrust::device_vector<float> theirs = std::vector<float>{2, NAN, 1};
  sort(ramjet::device, theirs.begin(), theirs.end());
  CHECK_SAME(theirs.begin(), theirs.begin() + 2, std::vector<float>{1, 2});

  const ramjet::device_vector<int> ours = items;
  CHECK(reduce(marked{}, ours.begin(), ours.end()) == -1);
  CHECK(thrust::reduce(marked{}, ours.begin(), ours.end()) == -1);
  CHECK(ramjet::reduce(marked{}, ours.begin(), ours.end()) == std::accumulate(items.begin(), items.end(), 0));
}
