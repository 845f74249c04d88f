#include <ramjet/copy.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/partition.h>
#include <ramjet/remove.h>
#include <ramjet/unique.h>

#include "support/testing.h"

using ramjet::device_vector;

namespace {

template <class T>
struct below {
  T limit;
  RAMJET_HOST_DEVICE bool operator()(const T& x) const { return x < limit; }
};

template <class T, class Keep>
std::vector<T> kept(const std::vector<T>& items, Keep keep) {
  std::vector<T> result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (keep(i)) result.push_back(items[i]);
  }
  return result;
}

template <class T>
void check_selections(const std::vector<T>& items, below<T> pred) {
  const auto yes = kept(items, [&](std::size_t i) { return pred(items[i]); });
  const auto no = kept(items, [&](std::size_t i) { return !pred(items[i]); });
  const device_vector<T> in = items;
  device_vector<T> out = in;

  CHECK_SAME(out.begin(), ramjet::copy_if(in.begin(), in.end(), out.begin(), pred), yes);
  auto both = items;
  std::copy(yes.begin(), yes.end(), both.begin());
  CHECK_SAME(out, both);  // nothing is written past the end

  out = in;
  CHECK_SAME(out.begin(), ramjet::remove_if(out.begin(), out.end(), pred), no);
  out = in;
  const auto middle = ramjet::stable_partition(out.begin(), out.end(), pred);
  CHECK_SAME(out.begin(), middle, yes);
  CHECK_SAME(middle, out.end(), no);
}

}  // namespace

TEMPLATE_TEST_CASE("selections keep none, few, half or all of the items in order", "", u8, u32, u64) {
  for (const i64 n : sizes()) {
    const auto items = random_items<TestType>(n, 1, 200);
    for (const int limit : {0, 1, 100, 200}) {
      CAPTURE(n, limit);
      check_selections(items, below<TestType>{static_cast<TestType>(limit)});
    }
  }
}

TEMPLATE_TEST_CASE("selections take structs without a default constructor", "", affine<3>, affine<256>) {
  for (const i64 n : small_sizes()) {
    CAPTURE(n);
    check_selections(random_items<TestType>(n), below<TestType>{TestType(1)});
  }
}

TEST_CASE("selections by a stencil") {
  for (const i64 n : sizes()) {
    CAPTURE(n);
    const auto items = random_items<u32>(n + 1);
    const auto marks = random_items<u8>(n + 1, 2);
    const auto yes = kept(items, [&](std::size_t i) { return i > 0 && marks[i] % 2 == 1; });
    const auto no = kept(items, [&](std::size_t i) { return i > 0 && marks[i] % 2 == 0; });
    device_vector<u32> in = items, out(n), others(n);
    const device_vector<u8> stencil = marks;
    const auto first = in.begin() + 1;  // off alignment
    const auto mark = stencil.begin() + 1;

    CHECK_SAME(out.begin(), ramjet::copy_if(first, in.end(), mark, out.begin(), is_odd{}), yes);
    CHECK_SAME(out.begin(), ramjet::remove_copy_if(first, in.end(), mark, out.begin(), is_odd{}), no);
    const auto ends = ramjet::partition_copy(first, in.end(), mark, out.begin(), others.begin(), is_odd{});
    CHECK_SAME(out.begin(), ends.first, yes);
    CHECK_SAME(others.begin(), ends.second, no);
    CHECK_SAME(first, ramjet::partition(first, in.end(), mark, is_odd{}), yes);
    in = items;
    CHECK_SAME(first, ramjet::remove_if(first, in.end(), mark, is_odd{}), no);
  }
}

TEST_CASE("remove by value, and the tests of a partition") {
  device_vector<int> v{3, 1, 3, 4, 3, 6}, out(6), others(6);
  CHECK_SAME(out.begin(), ramjet::remove_copy(v.begin(), v.end(), out.begin(), 3), std::vector{1, 4, 6});
  CHECK_FALSE(ramjet::is_partitioned(v.begin(), v.end(), is_odd{}));
  CHECK_SAME(others.begin(), ramjet::partition_copy(v.begin(), v.end(), out.begin(), others.begin(), is_odd{}).second,
             std::vector{4, 6});
  CHECK(ramjet::partition(v.begin(), v.end(), is_odd{}) == v.begin() + 4);
  CHECK(ramjet::is_partitioned(v.begin(), v.end(), is_odd{}));
  CHECK(ramjet::partition_point(v.begin(), v.end(), is_odd{}) == v.begin() + 4);
  CHECK_SAME(v.begin(), ramjet::remove(v.begin(), v.end(), 3), std::vector{1, 4, 6});
}

TEMPLATE_TEST_CASE("unique keeps the first of each run", "", u8, u32) {
  for (const i64 n : sizes()) {
    for (const u64 mean : {1, 4, 20000}) {
      CAPTURE(n, mean);
      const auto items = runs<TestType>(n, mean);
      const auto is_head = [&](std::size_t i) { return i == 0 || items[i] != items[i - 1]; };
      const auto heads = kept(items, is_head);
      const auto positions = kept(tabulated(n, [](i64 i) { return i; }), is_head);
      device_vector<TestType> in = items, out(n);
      device_vector<i64> where(n);

      CHECK(ramjet::unique_count(in.begin(), in.end()) == std::ssize(heads));
      const auto ends = ramjet::unique_by_key_copy(in.begin(), in.end(), ramjet::make_counting_iterator<i64>(0),
                                                   out.begin(), where.begin());
      CHECK_SAME(out.begin(), ends.first, heads);
      CHECK_SAME(where.begin(), ends.second, positions);
      CHECK_SAME(out.begin(), ramjet::unique_copy(in.begin(), in.end(), out.begin()), heads);
      out = in;
      where = tabulated(n, [](i64 i) { return i; });
      CHECK_SAME(where.begin(), ramjet::unique_by_key(out.begin(), out.end(), where.begin()).second, positions);
      CHECK_SAME(in.begin(), ramjet::unique(in.begin(), in.end()), heads);
    }
  }
}
