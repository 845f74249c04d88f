// Which outputs the rules refuse as read-only. compile/every_algorithm.h has the errors themselves.
#include <ramjet/complex.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>

#include <optional>
#include <string>
#include <tuple>

#include "support/testing.h"

namespace {

using ramjet::tuple;

template <class Item>
struct yields {
  Item operator()(int& x) const;
};

template <class Item>
using computed = ramjet::transform_iterator<yields<Item>, int*>;
template <class... Iterators>
using zip = ramjet::zip_iterator<tuple<Iterators...>>;
using row = std::iter_reference_t<zip<int*, int*>>;

template <class Output, class Value>
constexpr bool refused = ramjet::detail::need::writes<Output, Value>::made == ramjet::detail::mistake::read_only;

struct point {
  int x, y;
  point& operator=(const tuple<int, int>& from);
};

struct vec {
  double x, y;
  vec(double both);
};

struct ray {
  double origin[3];
  struct {
    double x, y;
  } heading;
  ray& operator=(const tuple<int, int>& from);
};

struct record {
  std::string name;
  record(const char* text, int number);
};

struct holds_pair {
  std::pair<double, double> both;
};

/// A proxy as users write them, with a plain copy and an assignment that is not `const`.
struct high_half {
  int shift = 16;
  int* word;
  void operator=(int half) { *word = half << shift; }
};

static_assert(refused<computed<tuple<int, int>>, row> && refused<computed<tuple<i64, double>>, tuple<int, int>>);
static_assert(refused<computed<ramjet::pair<i64, i64>>, ramjet::pair<int, int>>);
static_assert(refused<computed<std::pair<i64, i64>>, std::pair<int, int>>);
static_assert(refused<computed<std::tuple<std::string>>, std::tuple<const char*>>);
static_assert(refused<computed<ramjet::complex<double>>, float> && refused<computed<std::complex<double>>, double>);
static_assert(refused<computed<point>, row> && refused<computed<vec>, float> && refused<computed<vec>, vec>);
static_assert(refused<computed<std::string>, const char*> && refused<computed<std::string>, std::string>);
static_assert(refused<computed<std::optional<double>>, int> && refused<const tuple<int, int>*, row>);
static_assert(refused<computed<ray>, row> && refused<computed<holds_pair>, holds_pair>);
static_assert(refused<computed<tuple<int&, int>>, row> && refused<computed<record>, record>);
static_assert(refused<zip<int*, computed<int>>, row> && refused<zip<int*, computed<vec>>, row>);
static_assert(refused<zip<int*, zip<int*, computed<int>>>, tuple<int, tuple<int, int>>>);
static_assert(refused<ramjet::reverse_iterator<zip<int*, computed<int>>>, row>);
static_assert(refused<ramjet::permutation_iterator<zip<int*, computed<int>>, int*>, row>);
static_assert(refused<ramjet::transform_output_iterator<ramjet::identity<>, computed<vec>>, vec>);
static_assert(!refused<zip<int*, ramjet::counting_iterator<int>>, row>);
static_assert(!refused<zip<int*, ramjet::constant_iterator<int>>, row>);
static_assert(!refused<zip<int*, ramjet::discard_iterator<>>, row> && !refused<std::vector<bool>::iterator, bool>);

}  // namespace

TEST_CASE("a transform_iterator that yields a proxy can be written to") {
  std::vector<int> x{1, 2}, y{3, 4}, words(2);
  const auto halves = ramjet::make_transform_iterator(words.begin(), [](int& word) { return high_half{16, &word}; });
  ramjet::copy(x.begin(), x.end(), halves);
  CHECK(words == std::vector{1 << 16, 2 << 16});

  std::vector<point> points(2);
  const auto rows = ramjet::make_zip_iterator(x.begin(), y.begin());
  const auto tied = ramjet::make_transform_iterator(points.begin(), [](point& p) { return ramjet::tie(p.x, p.y); });
  ramjet::copy(rows, rows + 2, tied);
  CHECK((points[1].x == 2 && points[1].y == 4));

  ramjet::copy(rows, rows + 2, ramjet::make_zip_iterator(ramjet::make_discard_iterator(), halves));
  CHECK(words == std::vector{3 << 16, 4 << 16});
}
