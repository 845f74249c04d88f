// Allocations that fail, items and functors that throw, and sizes that cannot be.
#include <ramjet/adjacent_difference.h>
#include <ramjet/binary_search.h>
#include <ramjet/buffer.h>
#include <ramjet/count.h>
#include <ramjet/device_malloc_allocator.h>
#include <ramjet/extrema.h>
#include <ramjet/gather.h>
#include <ramjet/histogram.h>
#include <ramjet/inner_product.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/logical.h>
#include <ramjet/merge.h>
#include <ramjet/partition.h>
#include <ramjet/random.h>
#include <ramjet/remove.h>
#include <ramjet/reverse.h>
#include <ramjet/run_length.h>
#include <ramjet/segmented.h>
#include <ramjet/sequence.h>
#include <ramjet/set_operations.h>
#include <ramjet/shuffle.h>
#include <ramjet/sort.h>
#include <ramjet/swap.h>
#include <ramjet/tabulate.h>
#include <ramjet/top_k.h>
#include <ramjet/transform_reduce.h>
#include <ramjet/transform_scan.h>
#include <ramjet/uninitialized_copy.h>
#include <ramjet/uninitialized_fill.h>
#include <ramjet/unique.h>

#include <atomic>
#include <functional>
#include <sstream>

#include "support/ordering.h"

using ramjet::device_vector;

namespace {

struct blown {};

constexpr i64 long_fuse = i64{1} << 60;
[[maybe_unused]] std::atomic<i64> fuse = long_fuse, alive = 0;

/// On the host, counts its objects, and burns the fuse whenever one is copied or looked at.
class tracked {
 public:
  RAMJET_HOST_DEVICE tracked(u32 value = 0) : value_(value) { count(1); }
  RAMJET_HOST_DEVICE tracked(const tracked& other) : tracked(static_cast<u32>(other)) {}
  RAMJET_HOST_DEVICE tracked& operator=(const tracked& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    value_ = other;
    return *this;
  }
  RAMJET_HOST_DEVICE ~tracked() { count(-1); }

  RAMJET_HOST_DEVICE operator u32() const {
#ifndef __CUDA_ARCH__
    if (--fuse == 0) throw blown{};
#endif
    return value_;
  }

 private:
  RAMJET_HOST_DEVICE static void count([[maybe_unused]] int change) {
#ifndef __CUDA_ARCH__
    alive += change;
#endif
  }

  u32 value_;
};

using item = std::conditional_t<on_gpu, u32, tracked>;

struct ration {
  int left = INT32_MAX, held = 0;
};

/// Fails once its ration runs out. Freeing works, but throws too, which no destructor may let out.
template <class T>
struct rationed_allocator {
  using value_type = T;
  ration* books;

  ramjet::device_ptr<T> allocate(std::size_t n) {
    if (books->left-- <= 0) throw std::bad_alloc();
    ++books->held;
    return ramjet::device_malloc<T>(n);
  }
  void deallocate(ramjet::device_ptr<T> block, std::size_t /*n*/) {
    --books->held;
    ramjet::device_free(block);
    throw std::logic_error("from deallocate");
  }
  auto system() const { return ramjet::device(rationed_allocator<char>{books}); }
};

/// Runs `call` with its first allocation failing, then its second, and so on until it succeeds. Returns the failures.
int fail_each_allocation(ration& books, const std::function<void()>& call, const std::function<void()>& after_failure) {
  const int held = books.held;
  const i64 objects = alive;
  for (int failing = 0;; ++failing) {
    CAPTURE(failing);
    books.left = failing;
    try {
      call();
      CHECK(books.left >= 0);
      books.left = INT32_MAX;
      return failing;
    } catch (const std::bad_alloc&) {
      books.left = INT32_MAX;
      CHECK(books.held == held);
      CHECK(alive == objects);
      after_failure();
    }
  }
}

/// Burns the fuse when it is made from a number.
struct fragile {
  tracked held;
  u32 value;

  RAMJET_HOST_DEVICE fragile(u32 number) : held(number), value(held) {}
};

struct wide {
  u32 words[9];
};

constexpr bool on_one_thread = RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CPP;
/// Long enough for every path that takes scratch memory, and for several threads. `nth_element` needs more for those.
constexpr i64 n = on_gpu ? 6'000'000 : on_one_thread ? 1000 : 16'500, long_n = on_gpu ? n : 4 * n;

/// Whole arrays move as bare words, which is quick and burns no fuse.
template <class T>
struct words_of {
  ramjet::device_ptr<u32> first;
  i64 size;

  explicit words_of(device_vector<T>& v) : first(reinterpret_cast<u32*>(v.data().get())), size(std::ssize(v)) {}
  std::vector<u32> get() const {
    std::vector<u32> words(static_cast<std::size_t>(size));
    ramjet::copy(first, first + size, words.data());
    return words;
  }
  void set(const std::vector<u32>& words) const { ramjet::copy(words.data(), words.data() + size, first); }
};

/// All that the calls read and write.
class workspace {
 public:
  workspace() { reset(); }

  void reset() {
    words_of(items).set(first_items_);
    words_of(numbers).set(first_numbers_);
    words_of(outputs).set(std::vector<u32>(outputs.size()));
    answer = 0;
  }
  bool has_first_inputs() { return words_of(items).get() == first_items_ && words_of(numbers).get() == first_numbers_; }
  auto state() { return std::tuple(words_of(items).get(), words_of(numbers).get(), words_of(outputs).get(), answer); }

  device_vector<item> items = device_vector<item>(2 * n);  // `n` at random, and `n` in order
  device_vector<u32> numbers = device_vector<u32>(long_n);
  device_vector<item> outputs = device_vector<item>(2 * n);
  i64 answer = 0;

 private:
  const std::vector<u32> first_items_ =
      tabulated(2 * n, [](i64 i) { return static_cast<u32>(i < n ? mix(static_cast<u64>(i)) % n : (i - n) / 3); });
  const std::vector<u32> first_numbers_ = random_items<u32>(long_n);
};

enum class on_failure { keeps_inputs, may_reorder };
using visitor = std::function<void(const char* name, const std::function<void()>& call, on_failure)>;

struct low_bits {
  RAMJET_HOST_DEVICE u32 operator()(const item& x) const { return x % 3; }
};

struct odd {
  RAMJET_HOST_DEVICE bool operator()(const item& x) const { return x % 2 != 0; }
};

struct item_less {
  RAMJET_HOST_DEVICE bool operator()(const item& a, const item& b) const { return a < b; }
};

#define CALL(...) visit(#__VA_ARGS__, [&] { __VA_ARGS__; }, on_failure::keeps_inputs)
#define REORDERING_CALL(...) visit(#__VA_ARGS__, [&] { __VA_ARGS__; }, on_failure::may_reorder)

void for_each_call(workspace& data, ration& books, const visitor& visit) {
  using namespace ramjet;
  const auto exec = rationed_allocator<char>{&books}.system();
  item *const a = data.items.data().get(), *const a_end = a + n, *const b = a_end, *const b_end = b + n;
  item *const out = data.outputs.data().get(), *const out2 = out + n;
  u32* const numbers = data.numbers.data().get();
  const auto counts = make_transform_iterator(b, low_bits{});
  i64& answer = data.answer;

  CALL(answer = reduce(exec, a, a_end));
  CALL(inclusive_scan(exec, a, a_end, a));
  CALL(adjacent_difference(exec, a, a_end, a));
  CALL(answer = stable_partition(exec, a, a_end, odd{}) - a);
  CALL(answer = reduce_by_key(exec, b, b_end, a, out, out2).first - out);
  CALL(sort(exec, a, a_end, item_less{}));
  CALL(sort_by_key(exec, a, a + n / 9, reinterpret_cast<wide*>(numbers)));
  CALL(answer = set_union(exec, b, b_end, b + 9, b_end, out) - out);
  CALL(shuffle(exec, a, a_end, default_random_engine(1)));
  CALL(answer = expand(exec, counts, counts + n, a, out) - out);

  // The rest are slow to compile for every backend.
#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_OMP || defined(RAMJET_LONG_TESTS)
  const device_vector<i64> bounds{0, 100, 200, n / 4, n};
  const i64 *const offsets = bounds.data().get(), *const offsets_end = offsets + 5;
  const auto backwards = make_reverse_iterator(a_end);
  const auto positions = make_transform_iterator(make_counting_iterator<i64>(0), n - 1 - placeholders::_1);
  CALL(for_each(exec, a, a_end, odd{}));
  CALL(copy(exec, a, a_end, out));
  CALL(fill(exec, out, out2, item(1)));
  CALL(generate(exec, out, out2, [] RAMJET_HOST_DEVICE { return item(2); }));
  CALL(sequence(exec, out, out2, 5U));
  CALL(tabulate(exec, out, out2, [] RAMJET_HOST_DEVICE(i64 i) { return item(static_cast<u32>(i)); }));
  CALL(transform(exec, a, a_end, out, low_bits{}));
  CALL(transform_if(exec, a, a_end, out, low_bits{}, odd{}));
  CALL(replace_if(exec, a, a_end, odd{}, item(0)));
  CALL(gather(exec, positions, positions + n, a, out));
  CALL(scatter(exec, a, a_end, positions, out));
  CALL(reverse(exec, a, a_end));
  CALL(swap_ranges(exec, a, a_end, b));
  CALL(shuffle_copy(exec, a, a_end, out, default_random_engine(1)));
  CALL(answer = count_if(exec, a, a_end, odd{}));
  CALL(answer = transform_reduce(exec, a, a_end, low_bits{}, 0U, plus<>{}));
  CALL(answer = inner_product(exec, a, a_end, b, 0U));
  CALL(answer = minmax_element(exec, a, a_end).second - a);
  CALL(answer = mismatch(exec, a, a_end, a).first - a);
  CALL(answer = all_of(exec, a, a_end, odd{}));
  CALL(answer = is_sorted(exec, b, b_end));
  CALL(answer = is_partitioned(exec, a, a_end, odd{}));
  CALL(answer = binary_search(exec, b, b_end, item(7)));
  CALL(exclusive_scan(exec, a, a_end, a, item(1)));
  CALL(transform_inclusive_scan(exec, a, a_end, out, low_bits{}, plus<>{}));
  CALL(inclusive_scan_by_key(exec, b, b_end, a, a));
  CALL(exclusive_scan_by_key(exec, b, b_end, a, b));
  CALL(answer = copy_if(exec, a, a_end, out, odd{}) - out);
  CALL(answer = remove_if(exec, a, a_end, odd{}) - a);
  CALL(answer = partition_copy(exec, a, a_end, out, out2, odd{}).first - out);
  CALL(answer = unique(exec, b, b_end) - b);
  CALL(answer = unique_by_key(exec, b, b_end, a).first - b);
  CALL(answer = run_length_encode(exec, b, b_end, out, out2).first - out);
  CALL(histogram(exec, a, a_end, make_reverse_iterator(out + 3), make_reverse_iterator(out), low_bits{}));
  CALL(sort_by_key(exec, backwards, backwards + n, numbers));
  CALL(argsort(exec, a, a_end, make_discard_iterator()));
  CALL(top_k(exec, a, a_end, 10, out, less<item>{}));
  CALL(top_k_by_key(exec, a, a_end, b, n / 9, out, out2, less<item>{}));
  CALL(top_k(exec, a, a_end, n - 1, out, less<item>{}));
  CALL(merge_by_key(exec, b, b + n / 2, b + n / 4, b + n / 2, a, a, out, out2));
  CALL(answer = set_intersection(exec, b, b_end, b + 9, b_end, out) - out);
  CALL(answer = set_difference_by_key(exec, b, b_end, b + 9, b_end, a, a, out, out2).first - out);
  CALL(segmented_reduce(exec, a, offsets, offsets_end, out));
  CALL(segmented_inclusive_scan(exec, a, offsets, offsets_end, a));
  CALL(for_each_in_segments(exec, offsets, offsets_end,
                            [=] RAMJET_HOST_DEVICE(i64 s, i64 i) { a[offsets[s] + i] = b[i]; }));
  CALL(answer = find_if(exec, b, b_end, odd{}) - b);
  CALL(sort(exec, numbers, numbers + n));
  CALL(merge(exec, b, b_end, b, b_end, out));
  CALL(lower_bound(exec, b, b_end, a, a_end, out));
  REORDERING_CALL(nth_element(exec, numbers, numbers + 99, numbers + long_n); sort(exec, numbers, numbers + long_n));
  REORDERING_CALL(segmented_sort_by_key(exec, a, offsets, offsets_end, numbers));
  REORDERING_CALL(partial_sort(exec, a, a + n / 9, a_end); sort(exec, a, a_end));
#endif
}

}  // namespace

TEST_CASE("when any one allocation of an algorithm fails, nothing leaks or is lost, and the next call works",
          "[no_sanitizer]") {
  workspace data;
  ration books;
  int failures = 0;
  for_each_call(data, books, [&](const char* name, const std::function<void()>& call, on_failure promise) {
    CAPTURE(name);
    data.reset();
    call();
    const auto expected = data.state();
    data.reset();
    failures += fail_each_allocation(books, call, [&] {
      if (promise == on_failure::keeps_inputs) CHECK(data.has_first_inputs());
    });
    CHECK((data.state() == expected));
    CHECK(books.held == 0);
  });
  CHECK(failures >= 4);
}

TEST_CASE("when any one allocation of a vector's edit fails, the vector is unchanged") {
  using Vector = device_vector<tracked, rationed_allocator<tracked>>;
  ration books;
  const rationed_allocator<tracked> allocator{&books};
  const std::vector<tracked> first{1, 2, 3, 4, 5}, more{6, 7, 8};
  const auto check = [&](const char* name, auto edit) {
    for (const unsigned capacity : {5U, 20U}) {
      CAPTURE(name, capacity);
      std::vector<tracked> expected = first;
      edit(expected);
      Vector v(first.begin(), first.end(), allocator);
      v.reserve(capacity);
      fail_each_allocation(books, [&] { edit(v); }, [&] { CHECK_SAME(v, first); });
      CHECK_SAME(v, expected);
    }
    CHECK(books.held == 0);
  };
  check("resize", [](auto& v) { v.resize(9, tracked(9)); });
  check("reserve", [](auto& v) { v.reserve(30); });
  check("shrink_to_fit", [](auto& v) { v.shrink_to_fit(); });
  check("push_back", [](auto& v) { v.push_back(tracked(9)); });
  check("insert copies", [](auto& v) { v.insert(v.begin() + 1, 2, tracked(9)); });
  check("insert a range", [&](auto& v) { v.insert(v.begin() + 1, more.begin(), more.end()); });
  check("erase", [](auto& v) { v.erase(v.begin()); });
  check("assign copies", [](auto& v) { v.assign(7, tracked(9)); });
  check("assign a range", [&](auto& v) { v.assign(more.begin(), more.end()); });
  check("copy", [](auto& v) { v = std::remove_reference_t<decltype(v)>(v); });
}

TEST_CASE("an uninitialized_copy from the device or from single-pass input leaves no objects when it throws") {
  constexpr int count = 5;
  alignas(fragile) std::byte room[count * sizeof(fragile)];
  auto* const raw = reinterpret_cast<fragile*>(room);
  const auto check = [&](const char* name, const std::function<fragile*()>& copy) {
    const i64 objects = alive;
    for (i64 length = 1; length <= count; ++length) {
      CAPTURE(name, length);
      fuse = length;
      CHECK_THROWS_AS(copy(), blown);
      CHECK(alive == objects);
    }
    fuse = long_fuse;
    REQUIRE(copy() == raw + count);
    CHECK(alive == objects + count);
    CHECK(std::ranges::count(raw, raw + count, 7U, &fragile::value) == count);
    std::destroy_n(raw, count);
  };
  const device_vector<u32> sevens(count, 7);
  check("from the device", [&] { return ramjet::uninitialized_copy(sevens.begin(), sevens.end(), raw); });

  using reader = std::istream_iterator<u32>;
  check("to a stream's end", [&] {
    std::istringstream text("7 7 7 7 7");
    return ramjet::uninitialized_copy(reader(text), reader(), raw);
  });
  check("counted", [&] {
    std::istringstream text("7 7 7 7 7 8");
    return ramjet::uninitialized_copy_n(ramjet::host, reader(text), count, raw);
  });
}

#ifndef __CUDACC__

TEST_CASE("an exception from an item or a functor reaches the caller of every algorithm, and nothing leaks") {
  workspace data;
  ration books;
  const visitor check = [&](const char* name, const std::function<void()>& call, on_failure /*promise*/) {
    const i64 objects = alive;
    data.reset();
    fuse = long_fuse;
    call();
    const i64 steps = long_fuse - fuse;
    for (const i64 length : {i64{1}, steps / 3, steps / 5 * 3, steps - steps / 9}) {
      CAPTURE(name, length);
      data.reset();
      fuse = length + (length == 0);
      bool caught = false;
      try {
        call();
      } catch (const blown&) {
        caught = true;
      }
      CHECK(caught == (fuse <= 0));
      CHECK(alive == objects);
      CHECK(books.held == 0);
    }
    fuse = long_fuse;
  };
  for_each_call(data, books, check);

  ramjet::buffer<u32> room(n);
  auto* const raw = reinterpret_cast<tracked*>(room.data().get());
  const tracked* const a = data.items.data().get();
  check("uninitialized_copy", [&] { std::destroy(raw, ramjet::uninitialized_copy_n(ramjet::device, a, n, raw)); }, {});
  check("uninitialized_fill", [&] { std::destroy(raw, ramjet::uninitialized_fill_n(ramjet::device, raw, n, *a)); }, {});
}

TEST_CASE("an exception in one functor does not cut short the calls that others are making") {
  const auto index = ramjet::make_counting_iterator<i64>(0);
  std::atomic<int> sums = 0, wrong = 0;
  const auto sum_or_throw = [&](i64 /*task*/) {
    for (int round = 0; round < 20; ++round) {
      if (++sums == 10) throw blown{};
      std::atomic<i64> sum = 0;
      ramjet::for_each(ramjet::device, index, index + 5000, [&](i64 i) { sum += i; });
      wrong += sum != 5000 * 4999 / 2;
    }
  };
  for (int attempt = 0; attempt < 10; ++attempt) {
    sums = 0;
    CHECK_THROWS_AS(ramjet::for_each(ramjet::device, index, index + 2, sum_or_throw), blown);
  }
  CHECK(wrong == 0);
}

#endif

TEST_CASE("a negative or overflowing size is refused") {
  device_vector<u32> v(3, 7), out(3);
  const auto check = [&]<class Refusal>(auto size, const Refusal& /*kind*/) {
    CHECK_THROWS_AS(ramjet::copy_n(v.begin(), size, out.begin()), Refusal);
    CHECK_THROWS_AS(
        ramjet::two_system_copy_n(ramjet::device, ramjet::host, v.begin(), size, ramjet::make_discard_iterator()),
        Refusal);
    CHECK_THROWS_AS(ramjet::fill_n(v.begin(), size, 7U), Refusal);
    CHECK_THROWS_AS(ramjet::for_each_n(v.begin(), size, is_odd{}), Refusal);
    CHECK_THROWS_AS(ramjet::generate_n(v.begin(), size, ramjet::minstd_rand()), Refusal);
    CHECK_THROWS_AS(ramjet::uninitialized_copy_n(v.begin(), size, out.begin()), Refusal);
    CHECK_THROWS_AS(ramjet::uninitialized_fill_n(v.begin(), size, 7U), Refusal);
  };
  for (const i64 size : {i64{-1}, INT64_MIN}) check(size, std::invalid_argument(""));
  for (const u64 size : {UINT64_MAX, (u64{1} << 63) + 1}) check(size, std::invalid_argument(""));
  for (const i64 size : {INT64_MAX, (i64{1} << 62) + 1}) check(size, std::length_error(""));
  __extension__ using wider = __int128;
  check((wider{1} << 64) + 1, std::invalid_argument(""));
  CHECK_THROWS_AS(ramjet::copy_n(ramjet::make_counting_iterator(0U), (i64{1} << 32) + 1, v.begin()), std::length_error);

  for (const u64 size : {UINT64_MAX, (u64{1} << 62) + 1}) {
    CHECK_THROWS_AS(device_vector<u32>(size), std::length_error);
    CHECK_THROWS_AS(ramjet::host_vector<u32>(size), std::length_error);
    CHECK_THROWS_AS(v.resize(size), std::length_error);
    CHECK_THROWS_AS(v.reserve(size), std::length_error);
    CHECK_THROWS_AS(v.assign(size, 1), std::length_error);
    CHECK_THROWS_AS(v.insert(v.begin(), size, 1), std::length_error);
    CHECK_THROWS_AS(ramjet::buffer<u32>(size), std::bad_alloc);
    CHECK_THROWS_AS(ramjet::device_allocator<u32>().allocate(size), std::bad_alloc);
    CHECK_THROWS_AS(ramjet::device_malloc_allocator<u32>().allocate(size), std::bad_alloc);
    CHECK_THROWS_AS(ramjet::pool_allocator<u32>().allocate(size), std::bad_alloc);
  }
  CHECK_THROWS_AS(ramjet::get_temporary_buffer<u32>(ramjet::device, -1), std::invalid_argument);
  CHECK_THROWS_AS(device_vector<u32>(v.end(), v.begin()), std::invalid_argument);

  for (const i64 count : {i64{-1}, INT64_MAX}) {
    const device_vector<i64> counts{1, count, 1};
    CHECK_THROWS_AS(ramjet::expand(counts.begin(), counts.end(), v.begin(), out.begin()), std::invalid_argument);
  }
  CHECK_SAME(v, std::vector<u32>(3, 7));
}
