#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/for_each.h>
#include <ramjet/functional.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/iterator/offset_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>
#include <ramjet/iterator/transform_input_output_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/reverse.h>
#include <ramjet/transform.h>
#include <ramjet/unique.h>

#include "support/testing.h"

using ramjet::device_vector;
using namespace ramjet::placeholders;

namespace {

template <class... Iterators>
constexpr bool readable(const Iterators&... /*iterators*/) {
  return ((std::is_trivially_copyable_v<Iterators> && std::random_access_iterator<Iterators>) && ...);
}

template <class... Iterators>
constexpr bool writable(const Iterators&... /*iterators*/) {
  return ((std::is_trivially_copyable_v<Iterators> && std::output_iterator<Iterators, int>) && ...);
}

struct record {
  int key, weight;
};

struct weight_of {
  RAMJET_HOST_DEVICE int& operator()(record& r) const { return r.weight; }
};

struct store_at {
  int* target;
  RAMJET_HOST_DEVICE void operator()(std::ptrdiff_t i, int x) const { target[2 - i] = x; }
};

/// Yields each item of `Base` twice.
template <class Base>
class twice_iterator : public ramjet::iterator_adaptor<twice_iterator<Base>, Base> {
  using adaptor = ramjet::iterator_adaptor<twice_iterator<Base>, Base>;

 public:
  RAMJET_HOST_DEVICE explicit twice_iterator(Base first) : adaptor(first), first_(first) {}

 private:
  friend class ramjet::iterator_core_access;
  RAMJET_HOST_DEVICE typename adaptor::reference dereference() const { return first_[(this->base() - first_) / 2]; }
  Base first_;
};

class squares
    : public ramjet::iterator_facade<squares, int, ramjet::any_system_tag, ramjet::random_access_traversal_tag, int> {
 public:
  RAMJET_HOST_DEVICE explicit squares(int root = 0) : root_(root) {}

 private:
  friend class ramjet::iterator_core_access;
  RAMJET_HOST_DEVICE int dereference() const { return root_ * root_; }
  RAMJET_HOST_DEVICE bool equal(const squares& other) const { return root_ == other.root_; }
  RAMJET_HOST_DEVICE void increment() { ++root_; }
  RAMJET_HOST_DEVICE void decrement() { --root_; }
  RAMJET_HOST_DEVICE void advance(std::ptrdiff_t n) { root_ += static_cast<int>(n); }
  RAMJET_HOST_DEVICE std::ptrdiff_t distance_to(const squares& other) const { return other.root_ - root_; }
  int root_;
};

}  // namespace

TEST_CASE("iterators are trivially copyable and satisfy the standard's concepts, also nested and with lambdas") {
  device_vector<int> v(3);
  const int step = 3;
  const auto add = [offset = step](int x) { return x + offset; };
  const auto index = ramjet::make_counting_iterator(0);
  const auto mapped = ramjet::make_transform_iterator(index, add);
  const auto zipped = ramjet::make_zip_iterator(v.begin(), mapped, v.data().get());
  const auto permuted = ramjet::make_permutation_iterator(zipped, mapped);
  CHECK(readable(v.begin(), v.cbegin(), v.data(), index, mapped, zipped, permuted, ramjet::make_constant_iterator(1.5),
                 ramjet::make_reverse_iterator(permuted), ramjet::make_zip_iterator(zipped, v.rbegin()),
                 ramjet::offset_iterator(v.begin(), 1),
                 ramjet::make_transform_input_output_iterator(v.begin(), add, add), squares()));
  CHECK(writable(v.begin(), ramjet::make_discard_iterator(), ramjet::make_transform_output_iterator(v.begin(), add),
                 ramjet::make_tabulate_output_iterator([=](std::ptrdiff_t, int x) { return add(x); })));

  auto assigned = decltype(mapped)();
  assigned = mapped + 4;
  CHECK(assigned[1] == 8);
}

TEST_CASE("an iterator keeps a functor that owns memory alive") {
  auto it = ramjet::make_transform_iterator(ramjet::make_counting_iterator(0),
                                            [text = std::string(40, 'x')](int i) { return text.substr(0, i); });
  auto copy = decltype(it)();
  copy = it + 2;
  it = copy;
  CHECK(*++it == "xxx");
}

TEST_CASE("iterators know their systems") {
  using index = ramjet::counting_iterator<int>;
  using rows = ramjet::zip_iterator<ramjet::tuple<index, ramjet::device_ptr<float>>>;
  STATIC_CHECK(std::is_same_v<ramjet::iterator_system_t<index>, ramjet::any_system_tag>);
  STATIC_CHECK(std::is_same_v<ramjet::iterator_system_t<rows>, ramjet::device_system_tag>);
  STATIC_CHECK(std::is_same_v<ramjet::iterator_system_t<std::vector<int>::iterator>, ramjet::host_system_tag>);
  STATIC_CHECK(std::is_same_v<rows::iterator_category, ramjet::random_access_device_iterator_tag>);
  STATIC_CHECK(std::is_same_v<rows::value_type, ramjet::tuple<int, float>>);
  STATIC_CHECK(sizeof(ramjet::counting_iterator<char>::difference_type) == 8);
  STATIC_CHECK(ramjet::is_contiguous_iterator_v<device_vector<int>::const_iterator> &&
               !ramjet::is_contiguous_iterator_v<rows>);
}

TEST_CASE("the host can read and write through fancy iterators over a vector") {
  device_vector<int> a{1, 2, 3}, b{4, 5, 6};
  const auto rows = ramjet::make_zip_iterator(a.begin(), b.begin());
  rows[0] = ramjet::make_tuple(7, 8);
  rows[2] = rows[1];
  const ramjet::tuple<int, int> row = *rows;
  CHECK(row == ramjet::make_tuple(7, 8));
  CHECK(ramjet::get<1>(rows[2]) == 5);
  CHECK(ramjet::get<1>((rows + 2).get_iterator_tuple()) == b.begin() + 2);
  CHECK(ramjet::make_transform_iterator(a.rbegin(), _1 * 10)[2] == 70);
  CHECK(ramjet::make_permutation_iterator(b.begin(), a.begin())[1] == 5);
  *ramjet::make_transform_output_iterator(a.begin(), -_1) = 4;
  CHECK_SAME(a, std::vector{-4, 2, 2});
}

TEST_CASE("the standard's algorithms take a zip") {
  std::vector<int> keys{3, 1, 2};
  std::vector<char> names{'c', 'a', 'b'};
  const auto rows = ramjet::make_zip_iterator(keys.begin(), names.begin());
  std::sort(rows, rows + 3);
  CHECK(names == std::vector{'a', 'b', 'c'});
  std::reverse(rows, rows + 3);
  const auto [key, name] = *rows;
  CHECK((key == 3 && name == 'c'));
}

TEST_CASE("algorithms that rearrange keep values, not the proxies for them") {
  constexpr i64 n = 70002;
  device_vector<i64> keys = tabulated(n, [](i64 i) { return i / 3; }), values = tabulated(n, [](i64 i) { return i; });
  const auto proxies = ramjet::make_transform_input_output_iterator(values.begin(), -_1, -_1);
  ramjet::reverse(proxies, proxies + n);
  CHECK(ramjet::unique_by_key(keys.begin(), keys.end(), proxies).second == proxies + n / 3);
  CHECK_SAME(values.begin(), values.begin() + n / 3, tabulated(n / 3, [](i64 i) { return n - 1 - 3 * i; }));
}

TEST_CASE("algorithms read and write through every iterator") {
  device_vector<int> v{10, 20, 30}, out(3), six(6);
  const device_vector<int> order{2, 0, 1};
  const auto copied = [&](auto first) {
    ramjet::copy_n(ramjet::device, first, 3, out.begin());
    return to_host(out.begin(), out.end());
  };
  CHECK(copied(ramjet::make_counting_iterator(-1)) == std::vector{-1, 0, 1});
  CHECK(copied(ramjet::make_constant_iterator(4)) == std::vector{4, 4, 4});
  CHECK(copied(ramjet::make_permutation_iterator(v.rbegin(), order.begin())) == std::vector{10, 30, 20});
  CHECK(copied(ramjet::make_transform_input_output_iterator(v.begin(), _1 / 10, _1)) == std::vector{1, 2, 3});
  CHECK(copied(ramjet::offset_iterator(squares(), order.begin())) == std::vector{4, 9, 16});
  CHECK(*++squares(2) == *--squares(4));
  ramjet::copy_n(twice_iterator(v.begin()), 6, six.begin());
  CHECK_SAME(six, std::vector{10, 10, 20, 20, 30, 30});

  ramjet::copy(v.begin(), v.end(), ramjet::make_tabulate_output_iterator(store_at{out.data().get()}));
  CHECK_SAME(out, std::vector{30, 20, 10});
  ramjet::copy(v.begin(), v.end(), ramjet::make_transform_input_output_iterator(out.begin(), _1, _1 + 1));
  CHECK_SAME(out, std::vector{11, 21, 31});

  device_vector<record> records(3, record{1, 2});
  const auto weights = ramjet::make_transform_iterator(records.begin(), weight_of{});
  ramjet::copy(v.begin(), v.end(), weights);
  CHECK(ramjet::reduce(weights, weights + 3) == 60);
}

TEST_CASE("placeholders and function objects") {
  device_vector<int> x{1, 2, 3}, y{10, 20, 30};
  ramjet::transform(x.begin(), x.end(), y.begin(), y.begin(), 2 * _1 + (_2 << 1));
  CHECK_SAME(y, std::vector{22, 44, 66});
  ramjet::for_each(x.begin(), x.end(), _1 *= _1 + 1);
  CHECK_SAME(x, std::vector{2, 6, 12});
  ramjet::for_each(y.begin(), y.end(), _1 = -_1);
  CHECK(ramjet::count_if(y.begin(), y.end(), _1 < -30 && !(_1 == -66)) == 1);
  CHECK((_3 - _1)(1, 2, 7) == 6);

  ramjet::transform(x.begin(), x.end(), y.begin(), y.begin(), ramjet::project1st<>{});
  ramjet::transform(y.begin(), y.end(), y.begin(), ramjet::square<int>{});
  CHECK(ramjet::reduce(y.begin(), y.end(), 0, ramjet::maximum<int>{}) == 144);
  CHECK(ramjet::count_if(y.begin(), y.end(), ramjet::identity<int>{}) == 3);
  CHECK(ramjet::project2nd<int, char>{}(1, 'b') == 'b');
}
