// The smaller parts of Thrust's interface.
#include <ramjet/allocate_unique.h>
#include <ramjet/iterator/shuffle_iterator.h>
#include <ramjet/iterator/strided_iterator.h>
#include <ramjet/mr/pool.h>
#include <ramjet/mr/validator.h>
#include <ramjet/per_device_resource.h>
#include <ramjet/random.h>
#include <ramjet/system/cpp/pointer.h>
#include <ramjet/type_traits/is_operator_less_or_greater_function_object.h>
#include <ramjet/type_traits/is_operator_plus_function_object.h>
#include <ramjet/type_traits/logical_metafunctions.h>

#include "support/ordering.h"

using ramjet::device_vector;

static_assert(ramjet::conjunction_v<ramjet::is_operator_less_function_object<std::less<>>,
                                    ramjet::is_operator_greater_function_object<ramjet::greater<int>>,
                                    ramjet::is_operator_less_or_greater_function_object<ramjet::less<>>,
                                    ramjet::is_operator_plus_function_object<ramjet::plus<float>>>);
static_assert(!ramjet::is_operator_less_or_greater_function_object_v<ramjet::plus<>>);
static_assert(std::is_empty_v<ramjet::mr::validator2<ramjet::device_memory_resource, ramjet::mr::new_delete_resource>>);
static_assert(std::is_convertible_v<int*, ramjet::cpp::pointer<const int>>);
static_assert(!std::is_convertible_v<int*, ramjet::device_ptr<int>>);
static_assert(!std::is_convertible_v<int*, ramjet::pointer<int, ramjet::cuda::tag>>);

namespace {

/// An output with the least that Thrust's CUDA algorithms ask for.
struct bare_output {
  using iterator_category = std::output_iterator_tag;
  using value_type = void;
  using difference_type = void;
  using pointer = void;
  using reference = void;
  int* at;

  RAMJET_HOST_DEVICE int& operator*() const { return *at; }
  RAMJET_HOST_DEVICE int& operator[](i64 i) const { return at[i]; }
  RAMJET_HOST_DEVICE bare_output operator+(i64 n) const { return {at + n}; }
  RAMJET_HOST_DEVICE bare_output& operator++() { return ++at, *this; }
};

/// Adds one to a counter as it ends.
struct mortal {
  int* deaths;
  RAMJET_HOST_DEVICE explicit mortal(int* counter) : deaths(counter) {}
  mortal(const mortal&) = default;
  RAMJET_HOST_DEVICE ~mortal() {
#ifdef __CUDA_ARCH__
    atomicAdd(deaths, 1);
#else
    if (!on_gpu) ++*deaths;
#endif
  }
};

}  // namespace

TEST_CASE("reduce_into writes the total, in the widest type") {
  device_vector<i64> total(1);
  for (const i64 n : sizes()) {
    const auto items = random_items<int>(n);
    const device_vector<int> v = items;
    ramjet::reduce_into(v.begin(), v.end(), total.begin(), 7);
    CHECK(total[0] == std::accumulate(items.begin(), items.end(), i64{7}));
  }
  const device_vector<int> v{3, 9, 4};
  ramjet::reduce_into(ramjet::device, v.begin(), v.end(), total.begin());
  CHECK(total[0] == 16);
  ramjet::reduce_into(v.begin(), v.end(), total.begin(), 0, ramjet::maximum<int>{});
  CHECK(total[0] == 9);
}

TEST_CASE("transform_n and transform_if_n take a count") {
  const device_vector<int> a{1, 2, 3, 4}, b{10, 21, 30, 41};
  device_vector<int> out(4);
  const ramjet::negate<int> negate;
  const ramjet::plus<int> plus;
  CHECK_SAME(out.begin(), ramjet::transform_n(a.begin(), 3, out.begin(), negate), std::vector{-1, -2, -3});
  CHECK_SAME(out.begin(), ramjet::transform_n(a.begin(), 2, b.begin(), out.begin(), plus), std::vector{11, 23});
  CHECK_SAME(out.begin(), ramjet::transform_if_n(a.begin(), 2, out.begin(), negate, is_odd{}), std::vector{-1, 23});
  ramjet::transform_if_n(a.begin(), 3, b.begin(), out.begin(), negate, is_odd{});
  CHECK_SAME(out, std::vector{-1, -2, -3, 0});
  ramjet::transform_if_n(a.begin(), 4, b.begin(), b.begin(), out.begin(), plus, is_odd{});
  CHECK_SAME(out, std::vector{-1, 23, -3, 45});
  CHECK_THROWS_AS(ramjet::transform_n(a.begin(), -1, out.begin(), negate), std::invalid_argument);
}

TEST_CASE("an output may be tagged as no more than that") {
  const device_vector<int> v = positions(5000);
  device_vector<int> out(5000);
  const bare_output first{out.data().get()};
  CHECK(ramjet::copy(ramjet::device, v.begin(), v.end(), first).at == first.at + 5000);
  CHECK_SAME(out, positions(5000));
  CHECK(ramjet::copy_if(ramjet::device, v.begin(), v.end(), first, is_odd{}).at == first.at + 2500);
  CHECK(out[2499] == 4999);
  ramjet::inclusive_scan(ramjet::device, v.begin(), v.end(), first);
  CHECK(out.back() == 4999 * 2500);
}

TEST_CASE("erase and erase_if shorten a vector") {
  device_vector<int> v{1, 2, 3, 2, 4};
  CHECK(erase(v, 2) == 2);
  CHECK_SAME(v, std::vector{1, 3, 4});
  ramjet::host_vector<int> on_host = v;
  CHECK(ramjet::erase_if(on_host, is_odd{}) == 2);
  CHECK_SAME(on_host, std::vector{4});
}

TEST_CASE("a strided_iterator reads and writes a column") {
  device_vector<int> v = positions(3000);
  const auto column = ramjet::make_strided_iterator(v.begin() + 1, 3);
  ramjet::copy_n(ramjet::make_strided_iterator<-3>(v.end() - 1), 999, column);
  auto expected = positions(3000);
  for (int row = 0; row < 999; ++row) expected.data()[3 * row + 1] = 2999 - 3 * row;
  CHECK_SAME(v, expected);
  CHECK((column + 5) - column == 5);
  CHECK(ramjet::find(column, column + 999, 2999 - 3 * 700) == column + 700);
  const ramjet::host_vector<int> on_host = positions(10);
  const auto even = ramjet::make_strided_iterator(on_host.begin(), 2);
  CHECK_SAME(device_vector<int>(even, even + 5), std::vector{0, 2, 4, 6, 8});
  CHECK_THROWS_AS(ramjet::make_strided_iterator(v.begin(), 0), std::invalid_argument);
  CHECK_THROWS_AS(to_host(column, ramjet::make_strided_iterator(v.begin() + 9, 3)), std::invalid_argument);
}

TEST_CASE("a shuffle_iterator yields a permutation, on the host and the device alike") {
  for (const int n : {1, 2, 1000}) {
    const auto first = ramjet::make_shuffle_iterator(n, ramjet::philox4x32(5));
    const std::vector<int> order(first, first + n);
    CHECK(sorted(order) == positions(n));
    CHECK((n < 1000 || order != positions(n)));
    CHECK_SAME(device_vector<int>(first, first + n), order);
    CHECK_THROWS_AS(first[n], std::out_of_range);
  }
}

TEST_CASE("allocate_unique makes and destroys objects where they live") {
  const ramjet::device_allocator<char> allocator;
  device_vector<int> deaths(1);
  CHECK(*ramjet::allocate_unique<int>(allocator, 5).get() == 5);
  auto one = ramjet::allocate_unique<mortal>(allocator, deaths.data().get());
  auto many = ramjet::allocate_unique_n<mortal>(allocator, 100, deaths.data().get());
  deaths[0] = 0;  // copies have come and gone
  ramjet::uninitialized_allocate_unique_n<mortal>(allocator, 10).reset();
  CHECK(deaths[0] == 0);
  one.reset();
  many.reset();
  CHECK(deaths[0] == 101);
  const auto inner = ramjet::allocate_unique<std::unique_ptr<int>>(std::allocator<int>(), std::make_unique<int>(3));
  CHECK(**inner == 3);
}

TEST_CASE("a per_device_allocator uses one resource for each device") {
  using resource = ramjet::device_memory_resource;
  const device_vector<int, ramjet::per_device_allocator<int, resource, ramjet::device_system_tag>> v{1, 2};
  CHECK(v.get_allocator().resource() == ramjet::get_per_device_resource<resource>(ramjet::device));
  CHECK_SAME(v, std::vector{1, 2});
}

TEST_CASE("a pool takes an alignment of 0") {
  using pool = ramjet::mr::unsynchronized_pool_resource<ramjet::mr::new_delete_resource>;
  auto options = pool::get_default_options();
  options.alignment = 0;
  pool blocks(options);
  void* const block = blocks.allocate(100, 64);
  CHECK(reinterpret_cast<std::uintptr_t>(block) % 64 == 0);
  blocks.deallocate(block, 100, 64);
}
