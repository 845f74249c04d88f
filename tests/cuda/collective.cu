// The algorithms that a warp or a block runs together, against the standard library.
#include "support/testing.h"

#include <ramjet/collective.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/sort.h>

#include <cmath>

namespace {

using ramjet::device_vector;

/// A launch has two groups, with a range each, so a test also sees if one disturbs the other.
constexpr int groups = 2;

template <int Threads>
struct by_block {
  using policy = ramjet::block_policy<Threads>;
  static constexpr int threads = Threads, blocks = groups;
};

struct by_warp {
  using policy = ramjet::warp_policy;
  static constexpr int threads = 32, blocks = 1;
};

template <class By, class Job>
__global__ void __launch_bounds__(By::threads* groups / By::blocks) run_kernel(Job job) {
  const int thread = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  job(typename By::policy{}, thread / By::threads, thread);
}

/// Runs `job(policy, group, thread)` in every thread.
template <class By, class Job>
void run(Job job) {
  run_kernel<By><<<By::blocks, By::threads * groups / By::blocks>>>(job);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
}

template <class T>
T* address(device_vector<T>& items) {
  return ramjet::raw_pointer_cast(items.data());
}

const std::vector<i64> lengths{0, 1, 2, 31, 32, 33, 96, 257, 1000, 1024, 1500, 4097, 20011};

/// What `expected(first, last)` gives for each group's range, once for each of its threads.
template <class By, class T, class Expected>
auto for_each_thread(const std::vector<T>& items, Expected expected) {
  const auto n = std::ssize(items) / groups;
  const auto of_group =
      tabulated(groups, [&](i64 g) { return expected(items.begin() + g * n, items.begin() + (g + 1) * n); });
  return tabulated(groups * By::threads, [&](i64 thread) { return of_group[thread / By::threads]; });
}

/// The items after `change(first, last)` of each group's range.
template <class T, class Change>
std::vector<T> changed(std::vector<T> items, Change change) {
  const auto n = std::ssize(items) / groups;
  for (i64 g = 0; g < groups; ++g) change(items.begin() + g * n, items.begin() + (g + 1) * n);
  return items;
}

struct findings {
  i64 sum, wrapped, odd, sevens, smallest, largest, first_large, products;
  bool all_small, any_zero;
  bool operator==(const findings&) const = default;
};

struct survey {
  const int* items;
  i64 n;
  findings* found;

  __device__ void operator()(auto group, int g, int thread) const {
    const int *first = items + g * n, *last = first + n;
    const auto extremes = ramjet::minmax_element(group, first, last);
    found[thread] = {ramjet::reduce(group, first, last, 5),
                     ramjet::transform_reduce(
                         group, first, last, [](int x) { return x * 7000003U; }, 0U, ramjet::plus<u32>{}),
                     ramjet::count_if(group, first, last, is_odd{}),
                     ramjet::count(group, first, last, 7),
                     extremes.first - first,
                     extremes.second - first,
                     ramjet::find_if(group, first, last, [](int x) { return x > 997; }) - first,
                     ramjet::inner_product(group, first, last, first, i64{0}),
                     ramjet::all_of(group, first, last, [](int x) { return x < 999; }),
                     ramjet::find(group, first, last, 0) != last};
  }
};

struct extrema_of_floats {
  const float* items;
  int* found;

  __device__ void operator()(auto group, int g, int thread) const {
    const float* const first = items + g * 1000;
    const auto [least, greatest] = ramjet::minmax_element(group, first, first + 1000);
    found[thread] = static_cast<int>((least - first) * 1000 + (greatest - first));
  }
};

template <class T>
struct sums_in_order {
  T *items, *exclusive, *totals;
  i64 n;

  __device__ void operator()(auto group, int g, int thread) const {
    T *first = items + g * n, *last = first + n;
    totals[thread] = ramjet::reduce(group, first, last, T(9));
    ramjet::exclusive_scan(group, first, last, exclusive + g * n, T(9));
    ramjet::inclusive_scan(group, first, last, first);
  }
};

/// Each step reads what other threads wrote in the one before, in shared memory.
struct pipeline {
  const u8* bytes;
  i64* out;
  i64* kept;
  i64 n;

  __device__ void operator()(auto group, int g, int thread) const {
    __shared__ u8 all[groups][1024];
    __shared__ int odd[groups][1024];
    ramjet::fill(group, odd[g], odd[g] + 1024, -1);
    const auto backwards = ramjet::make_reverse_iterator(all[g] + n);
    ramjet::copy(group, bytes + g * n, bytes + (g + 1) * n, backwards);
    int* const end = ramjet::copy_if(group, all[g], all[g] + n, odd[g], is_odd{});
    ramjet::for_each(group, odd[g], end, [](int& x) { x += 2; });
    ramjet::transform(group, odd[g], end, all[g], [](int x) { return static_cast<u8>(x); });
    ramjet::inclusive_scan(group, all[g], all[g] + (end - odd[g]), out + g * n);
    kept[thread] = end - odd[g] + odd[g][1023];
  }
};

struct by_stencil {
  const int* stencil;
  i64* out;
  i64 n;

  __device__ void operator()(auto group, int g, int /*thread*/) const {
    const ramjet::counting_iterator<i64> positions(0);
    ramjet::copy_if(group, positions, positions + n, stencil + g * n, out + g * n, is_odd{});
  }
};

template <class Keys, class Values, class Compare>
struct sorts {
  Keys keys;
  Values values;
  i64 n;
  Compare less;

  __device__ void operator()(auto group, int g, int /*thread*/) const {
    if constexpr (std::is_null_pointer_v<Values>) {
      ramjet::sort(group, keys + g * n, keys + (g + 1) * n, less);
    } else {
      ramjet::sort_by_key(group, keys + g * n, keys + (g + 1) * n, values + g * n, less);
    }
  }
};

struct at_random {
  __device__ bool operator()(int a, int b) const { return mix(a * 7919 + b + clock64()) % 2 == 0; }
};

__global__ void named_policies(int* items, int* sums) {
  ramjet::sort(ramjet::block<64>, items, items + 64);
  int* const mine = items + threadIdx.x / 32 * 32;
  if (threadIdx.x >= 32) sums[1] = ramjet::reduce(ramjet::warp, mine, mine + 32);
  if (threadIdx.x == 0) sums[0] = ramjet::reduce(ramjet::seq, mine, mine + 32);
}

}  // namespace

TEMPLATE_TEST_CASE("every thread of a group gets the result", "", by_warp, by_block<96>, by_block<1024>) {
  for (const i64 n : lengths) {
    CAPTURE(n);
    const auto items = random_items<int>(groups * n, 1, 1000);
    device_vector<int> in = items;
    device_vector<findings> found(groups * TestType::threads);
    run<TestType>(survey{address(in), n, address(found)});
    CHECK_SAME(found, for_each_thread<TestType>(items, [](auto first, auto last) {
                 return findings{std::accumulate(first, last, 5),
                                 static_cast<u32>(std::accumulate(first, last, 0)) * 7000003U,
                                 std::count_if(first, last, is_odd{}),
                                 std::count(first, last, 7),
                                 std::min_element(first, last) - first,
                                 std::max_element(first, last) - first,
                                 std::find_if(first, last, [](int x) { return x > 997; }) - first,
                                 std::inner_product(first, last, first, i64{0}),
                                 std::all_of(first, last, [](int x) { return x < 999; }),
                                 std::find(first, last, 0) != last};
               }));
  }
}

TEMPLATE_TEST_CASE("a group's extrema are the first of their kind in the order of the sorts", "", by_warp,
                   by_block<96>) {
  const device_vector<float> in = tabulated(groups * 1000, [](i64 i) {
    return i % 1000 == 300 ? -NAN : i % 1000 == 700 ? NAN : i % 100 == 41 ? -2.F : static_cast<float>(i % 7) - 1;
  });
  device_vector<int> found(groups * TestType::threads);
  run<TestType>(extrema_of_floats{in.data().get(), address(found)});
  CHECK_SAME(found, std::vector<int>(found.size(), 41'300));
}

TEMPLATE_TEST_CASE("a group keeps operands in order", "", (std::pair<by_warp, affine<2>>),
                   (std::pair<by_block<100>, affine<2>>), (std::pair<by_block<256>, affine<12>>),
                   (std::pair<by_block<256>, u32>)) {
  using By = typename TestType::first_type;
  using T = typename TestType::second_type;
  for (const i64 n : lengths) {
    CAPTURE(n);
    const auto items = random_items<T>(groups * n);
    device_vector<T> in = items, exclusive = items, totals(groups * By::threads, T(0));
    run<By>(sums_in_order<T>{address(in), address(exclusive), address(totals), n});
    CHECK_SAME(totals,
               for_each_thread<By>(items, [](auto first, auto last) { return std::accumulate(first, last, T(9)); }));
    CHECK_SAME(in, changed(items, [](auto first, auto last) { std::partial_sum(first, last, first); }));
    CHECK_SAME(exclusive, changed(items, [](auto first, auto last) {
                 for (T sum(9); first != last; ++first) sum = sum + std::exchange(*first, sum);
               }));
  }
}

TEMPLATE_TEST_CASE("a group's calls follow each other in shared memory", "", by_warp, by_block<256>) {
  for (const i64 n : {0, 5, 300, 1000}) {
    CAPTURE(n);
    const auto items = random_items<u8>(groups * n, 1, 250);
    device_vector<u8> in = items;
    device_vector<i64> out(groups * n), kept(groups * TestType::threads);
    run<TestType>(pipeline{address(in), address(out), address(kept), n});
    CHECK_SAME(kept, for_each_thread<TestType>(
                         items, [](auto first, auto last) { return std::count_if(first, last, is_odd{}) - 1; }));
    CHECK_SAME(out, changed(std::vector<i64>(items.begin(), items.end()), [](auto first, auto last) {
                 std::reverse(first, last);
                 const auto end = std::stable_partition(first, last, is_odd{});
                 std::transform_inclusive_scan(first, end, first, std::plus<>{}, [](i64 x) { return x + 2; });
                 std::fill(end, last, 0);
               }));
  }
}

TEMPLATE_TEST_CASE("a group selects by a stencil", "", by_warp, by_block<255>, by_block<1024>) {
  for (const i64 n : lengths) {
    for (const bool all : {false, true}) {
      CAPTURE(n, all);
      const auto stencil = all ? std::vector<int>(groups * n, 1) : random_items<int>(groups * n, 1, 10);
      device_vector<int> on_device = stencil;
      device_vector<i64> out(groups * n, -1);
      run<TestType>(by_stencil{address(on_device), address(out), n});
      CHECK_SAME(out, changed(std::vector<i64>(stencil.begin(), stencil.end()), [](auto first, auto last) {
                   auto next = first;
                   for (auto it = first; it != last; ++it) {
                     if (is_odd{}(*it)) *next++ = it - first;
                   }
                   std::fill(next, last, -1);
                 }));
    }
  }
}

TEMPLATE_TEST_CASE("a group sorts stably, at any length", "", by_warp, by_block<96>, by_block<256>) {
  for (const i64 n : lengths) {
    CAPTURE(n);
    const auto numbers = random_items<int>(groups * n, 1, 100);
    device_vector<int> keys = numbers;
    run<TestType>(sorts{address(keys), nullptr, n, ramjet::greater<>{}});
    CHECK_SAME(keys, changed(numbers, [](auto first, auto last) { std::sort(first, last, std::greater<>{}); }));

    const auto positions = tabulated(groups * n, [](i64 i) { return static_cast<int>(i); });
    const auto extreme = [&](int i) { return numbers[i] < 9 ? INT32_MAX : -numbers[i]; };
    device_vector<int> places = positions;
    keys = tabulated(groups * n, extreme);
    run<TestType>(sorts{address(keys), address(places), n, ramjet::less<>{}});
    CHECK_SAME(places,
               changed(positions, [&](auto first, auto last) { std::ranges::stable_sort(first, last, {}, extreme); }));

    const auto reals =
        tabulated(groups * n, [&](i64 i) { return numbers[i] == 0 ? NAN : static_cast<float>(numbers[i]); });
    device_vector<float> real_keys = reals;
    device_vector<i64> values(positions.begin(), positions.end());
    run<TestType>(sorts{real_keys.begin(), values.begin(), n, ramjet::less<>{}});
    CHECK_SAME(values, changed(positions, [&](auto first, auto last) {
                 std::stable_sort(first, last,
                                  [&](i64 a, i64 b) { return (numbers[a] + 99) % 100 < (numbers[b] + 99) % 100; });
               }));
  }
}

TEMPLATE_TEST_CASE("a group sorts by a comparison of the user's", "", (std::pair<by_warp, affine<2>>),
                   (std::pair<by_block<128>, affine<12>>)) {
  using T = typename TestType::second_type;
  for (const i64 n : lengths) {
    CAPTURE(n);
    const auto items = random_items<T>(groups * n);
    device_vector<T> keys = items;
    run<typename TestType::first_type>(sorts{address(keys), nullptr, n, ramjet::less<T>{}});
    CHECK_SAME(keys, changed(items, [](auto first, auto last) { std::stable_sort(first, last); }));
  }
}

TEMPLATE_TEST_CASE("a group's sort loses nothing, whatever the comparison answers", "", by_warp, by_block<64>) {
  for (const i64 n : lengths) {
    CAPTURE(n);
    const auto positions = tabulated(groups * n, [](i64 i) { return static_cast<int>(i); });
    device_vector<int> keys = positions, values = positions;
    run<TestType>(sorts{address(keys), address(values), n, at_random{}});
    const auto found = to_host(keys.begin(), keys.end());
    CHECK_SAME(values, found);
    CHECK(changed(found, [](auto first, auto last) { std::sort(first, last); }) == positions);
  }
}

TEST_CASE("warp and block stand beside the other policies") {
  device_vector<int> items = tabulated(64, [](i64 i) { return static_cast<int>(63 - i); }), sums(2);
  named_policies<<<1, 64>>>(address(items), address(sums));
  CHECK_SAME(sums, std::vector{496, 1520});
}
