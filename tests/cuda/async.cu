#include <ramjet/async.h>
#include <ramjet/pinned_vector.h>

#include "cuda/support.cuh"

namespace async = ramjet::async;
using ramjet::device_vector;
using ramjet::cuda::par;
using ramjet::cuda::par_nosync;

namespace {

constexpr u32 poison = 0xdeadbeef;
constexpr i64 unwritten = -7;

/// Runs `call(result)`, and gives the two words from `result`.
template <class Call>
std::pair<i64, i64> words_of(Call call) {
  ramjet::pinned_vector<i64> result(2, unwritten);
  call(result.data());
  REQUIRE_CUDA(cudaDeviceSynchronize());
  return {result[0], result[1]};
}

std::pair<i64, i64> only(i64 word) { return {word, unwritten}; }

#define RESULT_OF(name, ...) words_of([&](i64* result) { async::name(par, __VA_ARGS__, result); })

/// `items`, and then poison up to a capacity that the count on the device does not reach.
struct counted {
  std::vector<u32> items;
  device_vector<u32> all;
  device_vector<i64> count;

  counted(const std::vector<u32>& from, i64 spare)
      : items(from), all(padded(from, std::ssize(from) + spare)), count(1, std::ssize(from)) {}

  static std::vector<u32> padded(std::vector<u32> start, i64 size) {
    start.resize(static_cast<std::size_t>(size), poison);
    return start;
  }
  i64 capacity() const { return std::ssize(all); }
  u32* begin() { return all.data().get(); }
  auto end() { return async::end(begin(), count.data(), capacity()); }
  /// What an output of this capacity holds if only `written` was written.
  std::vector<u32> with(const std::vector<u32>& written) const { return padded(written, capacity()); }
  device_vector<u32> output() const { return with({}); }
};

/// Counts on both sides of a warp's and a tile's edge, in capacities of one block and of many.
std::vector<std::pair<i64, i64>> counts_and_spares() {
  const i64 many = std::min<i64>(2200003, sizes().back());
  return {{0, 0},    {0, 5},        {0, 70001},   {1, 0},     {1, 70001},    {33, 1},
          {1024, 1}, {1024, 70001}, {1025, 3000}, {70001, 0}, {70001, many}, {many, 70001}};
}

struct strictly_equal {
  int* faults;
  __device__ bool operator()(u32 a, u32 b) const {
    if (a == poison || b == poison) atomicAdd(faults, 1);
    return a == b;
  }
};

struct triple {
  __host__ __device__ u32 operator()(u32 x) const { return 3 * x; }
};

struct add_one {
  __device__ void operator()(u32& x) const { ++x; }
};

/// Stores `first` in `found[0]`, and anything after it in `found[1]`.
struct note_from {
  i64 first;
  i64* found;
  __device__ void operator()(i64 i) const {
    if (i >= first) found[i > first ? 1 : 0] = i;
  }
};

template <class Predicate>
std::vector<u32> filtered(std::vector<u32> items, Predicate keep) {
  std::erase_if(items, std::not_fn(keep));
  return items;
}

}  // namespace

TEST_CASE("async reductions and extrema stop at a count on the device") {
  for (const auto& [n, spare] : counts_and_spares()) {
    CAPTURE(n, spare);
    counted in(random_items<u32>(n, 1, 1000), spare);
    const auto first = in.items.begin(), last = in.items.end();
    const i64 sum = std::accumulate(first, last, i64{5});
    CHECK(RESULT_OF(reduce, in.begin(), in.end(), i64{5}) == only(sum));
    CHECK(RESULT_OF(reduce, in.begin(), in.begin() + in.items.size(), i64{5}) == only(sum));
    CHECK(ramjet::reduce(par, in.begin(), in.end(), i64{5}) == sum);
    CHECK(RESULT_OF(reduce, in.begin(), in.end(), u8{5}, ramjet::plus<>{}) == only(sum));
    CHECK(RESULT_OF(reduce, in.begin(), in.end(), u8{5}, ramjet::plus<u8>{}) == only(sum % 256));
    CHECK(RESULT_OF(inner_product, in.begin(), in.end(), in.begin(), i64{0}) ==
          only(std::inner_product(first, last, first, i64{0})));
    const i64 smallest = std::min_element(first, last) - first, largest = std::max_element(first, last) - first;
    CHECK(RESULT_OF(max_element, in.begin(), in.end()) == only(largest));
    CHECK(RESULT_OF(minmax_element, in.begin(), in.end()) == std::pair(smallest, largest));

    async::count_if(par, in.begin(), in.end(), is_odd{}, in.count.data().get());  // replaces its own length
    CHECK(in.count[0] == std::count_if(first, last, is_odd{}));
  }
}

TEST_CASE("async searches write positions and verdicts") {
  for (const auto& [n, spare] : counts_and_spares()) {
    CAPTURE(n, spare);
    counted in(tabulated(n, [](i64 i) { return static_cast<u32>(i / 3 * 2); }), spare);
    const auto first = in.items.begin(), last = in.items.end();
    const auto sought = static_cast<u32>(n / 4 * 2);
    CHECK(RESULT_OF(find, in.begin(), in.end(), sought) == only(std::find(first, last, sought) - first));
    CHECK(RESULT_OF(find, in.begin(), in.end(), poison) == only(n));
    const auto [lower, upper] = std::equal_range(first, last, sought);
    CHECK(RESULT_OF(equal_range, in.begin(), in.end(), sought) == std::pair<i64, i64>(lower - first, upper - first));
    CHECK(RESULT_OF(lower_bound, in.begin(), in.end(), UINT32_MAX) == only(n));
    CHECK(RESULT_OF(binary_search, in.begin(), in.end(), sought) == only(lower != upper));

    for (const bool spoiled : {false, true}) {
      if (spoiled && n < 4) break;
      if (spoiled) in.all[n - 1] = 1;
      const device_vector<u32> original = in.items;
      CHECK(RESULT_OF(any_of, in.begin(), in.end(), is_odd{}) == only(spoiled));
      CHECK(RESULT_OF(is_partitioned, in.begin(), in.end(), is_odd{}) == only(!spoiled));
      CHECK(RESULT_OF(is_sorted, in.begin(), in.end()) == only(!spoiled));
      CHECK(RESULT_OF(equal, in.begin(), in.end(), original.begin()) == only(!spoiled));
    }
  }
}

TEST_CASE("async selections write counts, and nothing past their ends") {
  for (const auto& [n, spare] : counts_and_spares()) {
    CAPTURE(n, spare);
    counted in(runs(n, 3), spare);
    auto odd = filtered(in.items, is_odd{});
    const auto even = filtered(in.items, std::not_fn(is_odd{}));
    auto out = in.output(), other = in.output();
    CHECK(RESULT_OF(partition_copy, in.begin(), in.end(), out.begin(), other.begin(), is_odd{}) ==
          std::pair<i64, i64>(std::ssize(odd), std::ssize(even)));
    CHECK_SAME(out, in.with(odd));
    CHECK_SAME(other, in.with(even));

    std::vector<u32> keys, sums;
    for (const u32 key : in.items) {
      if (keys.empty() || keys.back() != key) {
        keys.push_back(key);
        sums.push_back(0);
      }
      sums.back() += key;
    }
    out = other = in.output();
    CHECK(RESULT_OF(reduce_by_key, in.begin(), in.end(), in.begin(), out.begin(), other.begin()) ==
          only(std::ssize(keys)));
    CHECK_SAME(out, in.with(keys));
    CHECK_SAME(other, in.with(sums));
    CHECK(RESULT_OF(run_length_encode, in.begin(), in.end(), out.begin(), other.begin()) == only(std::ssize(keys)));
    const auto lengths_end = other.begin() + std::ssize(keys);
    auto restored = in.output();
    CHECK(RESULT_OF(expand, other.begin(), lengths_end, out.begin(), restored.begin()) == only(n));
    CHECK_SAME(restored, in.with(in.items));
    CHECK(RESULT_OF(unique_count, in.begin(), in.end()) == only(std::ssize(keys)));

    CHECK(RESULT_OF(stable_partition, in.begin(), in.end(), is_odd{}) == only(std::ssize(odd)));
    odd.insert(odd.end(), even.begin(), even.end());
    CHECK_SAME(in.all, in.with(odd));

    async::unique(par, in.begin(), in.end(), in.count.data());  // replaces its own length
    odd.erase(std::unique(odd.begin(), odd.end()), odd.end());
    CHECK_SAME(in.all.begin(), in.all.begin() + in.count[0], odd);
  }
}

TEST_CASE("maps and scans stop at a count on the device") {
  device_vector<int> faults(1, 0);
  for (const auto& [n, spare] : counts_and_spares()) {
    CAPTURE(n, spare);
    counted in(runs(n, 5), spare);
    auto expected = in.items;
    auto out = in.output();
    ramjet::copy(par, in.begin(), in.end(), out.begin());
    CHECK_SAME(out, in.with(expected));

    const auto out_end = ramjet::transform(par_nosync, in.begin(), in.end(), out.begin(), triple{});
    ramjet::for_each(out.begin(), out_end, add_one{});
    ramjet::exclusive_scan(par_nosync, out.begin(), out_end, out.begin(), 2U);
    std::transform_exclusive_scan(in.items.begin(), in.items.end(), expected.begin(), 2U, std::plus<>{},
                                  [](u32 x) { return 3 * x + 1; });
    CHECK_SAME(out, in.with(expected));

    ramjet::inclusive_scan_by_key(par, in.begin(), in.end(), in.begin(), out.begin(),
                                  strictly_equal{faults.data().get()});
    expected = in.items;
    for (i64 i = 1; i < n; ++i) expected[i] += in.items[i] == in.items[i - 1] ? expected[i - 1] : 0;
    CHECK_SAME(out, in.with(expected));
  }
  CHECK(faults[0] == 0);
}

TEST_CASE("a count is clamped, whatever its type, and may begin at another item") {
  device_vector<u32> v(10);
  const auto filled = [&](auto count, i64 skipped) {
    const ramjet::pinned_vector<decltype(count)> pinned(1, count);
    ramjet::fill(v.begin(), v.end(), 0U);
    ramjet::fill(par, v.begin() + skipped, async::end(v.begin(), pinned.data(), 8), 1U);
    const auto items = to_host(v.begin(), v.end());
    return std::count(items.begin(), items.end(), 1U);
  };
  CHECK(filled(-3, 0) == 0);
  CHECK(filled(9, 0) == 8);
  CHECK(filled(UINT64_MAX, 0) == 8);
  CHECK(filled(5, 2) == 3);
  CHECK(filled(1, 2) == 0);
}

TEST_CASE("a count on the device may be past 2^32") {
  constexpr i64 n = (i64{1} << 32) + 1;
  const device_vector<i64> count(1, n);
  device_vector<i64> found(2, unwritten);
  const ramjet::counting_iterator<i64> index(0);
  const auto last = async::end(index, count.data(), n + 100'000);
  CHECK(RESULT_OF(count_if, index, last, is_odd{}) == only(n / 2));
  CHECK(RESULT_OF(copy_if, index, last, ramjet::make_discard_iterator(), is_odd{}) == only(n / 2));
  ramjet::for_each(par, index, last, note_from{n - 1, found.data().get()});
  CHECK_SAME(found, std::vector<i64>{n - 1, unwritten});
}

TEST_CASE("an async set operation writes its length, also of nothing") {
  const device_vector<u32> a{1, 2, 2, 5}, b{2, 3, 5};
  device_vector<u32> out(7);
  CHECK(RESULT_OF(set_union, a.begin(), a.end(), b.begin(), b.end(), out.begin()) == only(5));
  CHECK_SAME(out.begin(), out.begin() + 5, std::vector<u32>{1, 2, 2, 3, 5});
  CHECK(RESULT_OF(set_union, a.end(), a.end(), b.end(), b.end(), out.begin()) == only(0));
}

TEST_CASE("an async call does not wait, even under a policy that does") {
  const stream s;
  counted in(std::vector<u32>(100'000, 1), 0);
  ramjet::pinned_vector<i64> sum(1);
  const auto call = [&] { async::reduce(par.on(s), in.begin(), in.end(), i64{0}, sum.data()); };
  call();
  store_later<<<1, 1, 0, s>>>(in.count.data().get(), i64{70'000}, 200);
  call();
  CHECK(s.busy());
  REQUIRE_CUDA(cudaStreamSynchronize(s));
  CHECK(sum[0] == 70'000);
}

TEST_CASE("async calls reject what would fault") {
  counted in({1, 2, 3}, 0);
  CHECK_THROWS_AS(async::end(in.begin(), in.count.data(), -1), std::invalid_argument);
  CHECK_THROWS_AS(async::reduce(par, in.begin(), in.end(), i64{0}, static_cast<i64*>(nullptr)), std::invalid_argument);
  int reachable = 0;
  REQUIRE_CUDA(cudaDeviceGetAttribute(&reachable, cudaDevAttrPageableMemoryAccess, 0));
  i64 on_stack = 0;
  if (!reachable) CHECK_THROWS_AS(async::reduce(par, in.begin(), in.end(), i64{0}, &on_stack), std::invalid_argument);
}

// A new algorithm, declared as docs/architecture.md says.
namespace ramjet {
RAMJET_DETAIL_ALGORITHM(sum_after, 2, value)
inline namespace RAMJET_DETAIL_ABI {
template <class D, class Input>
detail::result_t<D, int> sum_after(const detail::policy<D>& exec, Input first, Input last, int skipped) {
  return ramjet::reduce(exec, first + skipped, last, 0);
}
}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet

TEST_CASE("a declaration gives an algorithm its async form, which refuses a body that changes the length") {
  const ramjet::device_vector<int> items(10, 3);
  ramjet::device_vector<int> sum(1);
  CHECK(ramjet::sum_after(items.begin(), items.end(), 1) == 27);
  ramjet::async::sum_after(ramjet::cuda::par, items.begin(), items.end(), 0, sum.data());
  CHECK(sum[0] == 30);
  CHECK_THROWS_AS(ramjet::async::sum_after(ramjet::cuda::par, items.begin(), items.end(), 1, sum.data()),
                  std::logic_error);
}
