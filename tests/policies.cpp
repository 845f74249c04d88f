#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/fill.h>
#include <ramjet/for_each.h>
#include <ramjet/iterator/retag.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/logical.h>
#include <ramjet/partition.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>
#include <ramjet/sequence.h>

#include <list>
#include <sstream>

#include "support/testing.h"

using ramjet::device_vector;
using namespace ramjet::placeholders;

namespace mine {

/// Cannot be copied, so an algorithm that sliced or copied it would not compile.
struct tracing : ramjet::device_execution_policy<tracing> {
  std::string calls;

  tracing() = default;
  tracing(const tracing&) = delete;
};

template <class Input, class T, class Op>
T reduce(tracing& exec, Input first, Input last, const T& init, Op op) {
  exec.calls += "reduce ";
  return ramjet::reduce(ramjet::device, first, last, init, op);
}

template <class Input, class Output>
Output inclusive_scan(tracing& exec, Input /*first*/, Input /*last*/, Output out) {
  exec.calls += "scan3 ";
  return out;
}

template <class Input, class F>
Input for_each(tracing& exec, Input first, Input last, F f) {
  exec.calls += "for_each ";
  return ramjet::for_each(ramjet::device, first, last, f);
}

template <class Input, class Predicate>
Input find_if(tracing& exec, Input first, Input last, Predicate pred) {
  exec.calls += "find_if ";
  return ramjet::find_if(ramjet::device, first, last, pred);
}

struct tag : ramjet::device_execution_policy<tag> {};

template <class Input, class T>
std::ptrdiff_t count(tag /*exec*/, Input /*first*/, Input /*last*/, const T& /*value*/) {
  return -1;
}

struct ledger {
  int allocations = 0;
  std::ptrdiff_t bytes = 0;
};

struct counting_allocator {
  using value_type = char;
  ledger* book;

  char* allocate(std::ptrdiff_t n) const {
    ++book->allocations;
    book->bytes += n;
    return ramjet::device_allocator<char>().allocate(static_cast<std::size_t>(n)).get();
  }
  void deallocate(char* block, std::size_t n) const {
    book->bytes -= static_cast<std::ptrdiff_t>(n);
    ramjet::device_allocator<char>().deallocate(ramjet::device_pointer_cast(block), n);
  }
};

struct with_buffers : ramjet::device_execution_policy<with_buffers> {
  counting_allocator source;
};

template <class T>
ramjet::pair<ramjet::pointer<T, with_buffers>, std::ptrdiff_t> get_temporary_buffer(with_buffers& exec,
                                                                                    std::ptrdiff_t n) {
  return {ramjet::pointer<T, with_buffers>(reinterpret_cast<T*>(exec.source.allocate(n * std::ptrdiff_t{sizeof(T)}))),
          n};
}

template <class Pointer>
void return_temporary_buffer(with_buffers& exec, Pointer block, std::ptrdiff_t n) {
  exec.source.deallocate(reinterpret_cast<char*>(block.get()), static_cast<std::size_t>(n) * sizeof(*block.get()));
}

}  // namespace mine

/// Shares its name with an unconstrained helper of the library's.
template <class T>
int raw(const T& /*anything*/) {
  return 1;
}

TEST_CASE("a policy's own overloads win, at each arity and inside other algorithms") {
  device_vector<int> v(100, 1);
  mine::tracing exec;
  CHECK(ramjet::reduce(exec, v.begin(), v.end()) == 100);
  CHECK(ramjet::count(exec, v.begin(), v.end(), 1) == 100);
  ramjet::inclusive_scan(exec, v.begin(), v.end(), v.begin());
  CHECK(v.back() == 1);
  ramjet::inclusive_scan(exec, v.begin(), v.end(), v.begin(), ramjet::plus<>{});
  CHECK(v.back() == 100);
  ramjet::sequence(exec, v.begin(), v.end());
  CHECK(ramjet::all_of(exec, v.begin(), v.end(), _1 < 100));
  CHECK(exec.calls == "reduce reduce scan3 for_each find_if ");
}

TEST_CASE("retag sends calls without a policy to a system's overloads") {
  device_vector<int> v(10, 1);
  const auto first = ramjet::retag<mine::tag>(v.begin());
  CHECK(ramjet::count(first, first + 10, 1) == -1);
  CHECK(ramjet::reduce(first, first + 10) == 10);
  const auto pointer = ramjet::reinterpret_tag<mine::tag>(v.data().get());
  CHECK(ramjet::count(pointer, pointer + 10, 1) == -1);
}

TEST_CASE("algorithms are found by their arguments' namespace") {
  const device_vector<int> v(10, 2);
  CHECK(reduce(ramjet::device, v.begin(), v.end()) == 20);
  CHECK(count_if(v.begin(), v.end(), _1 == 2) == 10);
}

TEST_CASE("our helpers are not found by their arguments' namespace") {
  device_vector<int> v(3);
  const auto rows = ramjet::make_zip_iterator(v.begin(), v.data());
  CHECK(raw(v) + raw(v.begin()) + raw(v[0]) + raw(rows) + raw(*rows) + raw(ramjet::device) +
            raw(ramjet::host_vector<int>()) ==
        7);
}

TEST_CASE("scratch memory comes from the policy's allocator, and all goes back") {
  const auto items = random_items<u32>(100'000);
  auto expected = items;
  std::stable_partition(expected.begin(), expected.end(), is_odd{});
  mine::ledger book;
  mine::counting_allocator allocator{&book};
  const auto check = [&](const auto& exec) {
    book = {};
    device_vector<u32> v = items;
    ramjet::stable_partition(exec, v.begin(), v.end(), is_odd{});
    CHECK_SAME(v, expected);
    CHECK(book.allocations > 0);
    CHECK(book.bytes == 0);
  };
  STATIC_CHECK(std::is_same_v<decltype(ramjet::device(allocator)), std::remove_const_t<decltype(ramjet::device)>>);
  check(ramjet::device(allocator));
  const auto stored = ramjet::device(mine::counting_allocator{&book});
  check(stored);
  check(mine::with_buffers{{}, allocator});
}

TEST_CASE("values cross between systems, contiguous or not, with conversions") {
  for (const i64 n : {0, 1, 100, 70001}) {
    CAPTURE(n);
    const auto items = random_items<int>(n, 1, 1000);
    const std::list<int> linked(items.begin(), items.end());
    device_vector<int> a(n), b(n);
    device_vector<double> wide(n);

    CHECK(ramjet::two_system_copy(ramjet::host, ramjet::device, items.data(), items.data() + n, a.data().get()) ==
          a.data().get() + n);
    CHECK(ramjet::copy(linked.begin(), linked.end(), wide.begin()) == wide.end());
    ramjet::copy_n(items.begin(), n, ramjet::make_transform_output_iterator(b.rbegin(), _1 + 1));

    std::vector<int> back;
    ramjet::copy(wide.begin(), wide.end(), std::back_inserter(back));
    CHECK(back == items);
    std::fill(back.begin(), back.end(), -1);
    const auto undone = ramjet::make_transform_iterator(b.rbegin(), _1 - 1);
    CHECK(ramjet::copy(undone, undone + n, back.begin()) == back.end());
    CHECK(back == items);

    std::vector<double> doubles(back.size());
    const auto systems = ramjet::select_system(ramjet::device, ramjet::host);
    ramjet::copy_n(systems, ramjet::make_zip_iterator(a.data().get(), wide.data().get()), n,
                   ramjet::make_zip_iterator(doubles.begin(), back.begin()));
    CHECK(std::equal(doubles.begin(), doubles.end(), items.begin()));
    CHECK(back == items);
  }
}

TEST_CASE("streams of text cross between systems") {
  std::istringstream in("3 1 4");
  device_vector<int> v(3);
  ramjet::copy(std::istream_iterator<int>(in), std::istream_iterator<int>(), v.begin());
  std::ostringstream out;
  ramjet::two_system_copy_n(ramjet::device, ramjet::host, v.begin(), 3, std::ostream_iterator<int>(out, ","));
  CHECK(out.str() == "3,1,4,");
}

TEST_CASE("get_iterator_value reads through fancy iterators over a plain pointer") {
  const device_vector<affine<256>> large{affine<256>(1), affine<256>(2)};
  CHECK(ramjet::get_iterator_value(ramjet::device, ramjet::make_reverse_iterator(large.data().get() + 2)) ==
        affine<256>(2));
  const device_vector<int> v{5, 6};
  const auto rows = ramjet::make_zip_iterator(v.data().get(), ramjet::make_transform_iterator(v.data().get(), _1 * 2));
  CHECK(ramjet::get_iterator_value(ramjet::device, rows + 1) == ramjet::make_tuple(6, 12));
}
