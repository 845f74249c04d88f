// The iterators of <cuda/iterator>, alone, nested and mixed with ours. It needs CCCL 3.6, and runs on any
// system.
#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/device_vector.h>
#include <ramjet/for_each.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>
#include <ramjet/sort.h>
#include <ramjet/transform.h>

#include <cstdio>
#include <cuda/iterator>
#include <cuda/std/random>
#include <vector>

namespace {

using ints = ramjet::device_vector<int>;
int failures = 0;

void check(bool holds, int line) {
  if (!holds) std::printf("line %d failed\n", line);
  failures += holds ? 0 : 1;
}
#define CHECK(...) check(__VA_ARGS__, __LINE__)

struct times {
  int factor;
  RAMJET_HOST_DEVICE int operator()(int x) const { return factor * x; }
};

struct product {
  RAMJET_HOST_DEVICE int operator()(int a, int b) const { return a * b; }
};

struct row_sum {
  RAMJET_HOST_DEVICE int operator()(cuda::std::tuple<int, int> row) const { return get<0>(row) + get<1>(row); }
};

struct add_to_second {
  RAMJET_HOST_DEVICE void operator()(int a, int& b) const { b += a; }
};

struct above {
  int bound;
  RAMJET_HOST_DEVICE bool operator()(int x) const { return x > bound; }
};

struct store_backwards {
  int* last;
  RAMJET_HOST_DEVICE void operator()(std::ptrdiff_t i, int x) const { last[-i] = x; }
};

template <class Iterator, class System = ramjet::device_system_tag>
constexpr bool belongs_to = std::is_same_v<ramjet::iterator_system_t<Iterator>, System>;

template <class Iterator>
ints four_from(Iterator first) {
  static_assert(belongs_to<Iterator> || belongs_to<Iterator, ramjet::any_system_tag>);
  ints out(4);
  ramjet::copy(first, first + 4, out.begin());
  return out;
}

void inputs() {
  const ints x{1, 2, 3, 4}, y{10, 20, 30, 40}, order{3, 0, 2, 1}, eight{0, 1, 2, 3, 4, 5, 6, 7};
  const cuda::transform_iterator tripled(x.begin(), times{3});
  const auto rows = cuda::make_zip_iterator(x.begin(), y.begin());
  CHECK(ramjet::reduce(tripled, tripled + 4) == 30);
  CHECK(four_from(cuda::transform_iterator(rows, row_sum{})) == ints{11, 22, 33, 44});
  CHECK(four_from(cuda::transform_iterator(rows, cuda::zip_function(product{}))) == ints{10, 40, 90, 160});
  CHECK(four_from(cuda::zip_transform_iterator(product{}, tripled, cuda::constant_iterator(2))) == ints{6, 12, 18, 24});
  CHECK(four_from(cuda::permutation_iterator(tripled, order.begin())) == ints{12, 3, 9, 6});
  CHECK(four_from(cuda::strided_iterator(eight.begin(), 2)) == ints{0, 2, 4, 6});
  CHECK(four_from(cuda::std::reverse_iterator(tripled + 4)) == ints{12, 9, 6, 3});
  CHECK(four_from(std::reverse_iterator(x.end())) == ints{4, 3, 2, 1});

  const auto mixed = ramjet::make_zip_iterator(tripled, cuda::counting_iterator(5));
  CHECK(four_from(cuda::transform_iterator(mixed, row_sum{})) == ints{8, 12, 16, 20});
  CHECK(four_from(ramjet::make_transform_iterator(rows, row_sum{})) == ints{11, 22, 33, 44});

  const cuda::counting_iterator<std::int64_t> index(0);
  CHECK(ramjet::count(index, index + 1000, 7) == 1);
  cuda::std::minstd_rand engine(1);
  const cuda::shuffle_iterator<int> shuffled(cuda::random_bijection<int>(100, engine));
  CHECK(ramjet::reduce(shuffled, shuffled + 100) == 4950);

  const std::vector<int> on_host(tripled, tripled + 4);
  const cuda::transform_iterator doubled(on_host.data(), times{2});
  static_assert(belongs_to<std::decay_t<decltype(doubled)>, ramjet::host_system_tag>);
  CHECK(ints(doubled, doubled + 4) == ints{6, 12, 18, 24});
  CHECK(ints(tripled, tripled + 4) == ints{3, 6, 9, 12});
}

void outputs() {
  ints x{4, 1, 3, 1}, y{1, 2, 3, 4}, out(4, 0);
  const cuda::transform_output_iterator tenfold(out.begin(), times{10});
  CHECK(ramjet::inclusive_scan(y.begin(), y.end(), tenfold) == tenfold + 4);
  CHECK(out == ints{10, 30, 60, 100});
  CHECK(ramjet::copy_if(y.begin(), y.end(), cuda::discard_iterator(), above{1}).index() == 3);
  ramjet::copy(y.begin(), y.end(), cuda::tabulate_output_iterator(store_backwards{ramjet::raw_pointer_cast(&out[3])}));
  CHECK(out == ints{4, 3, 2, 1});
  const cuda::transform_input_output_iterator both_ways(out.begin(), times{2}, times{5});
  ramjet::transform(both_ways, both_ways + 4, both_ways, times{-1});
  CHECK(out == ints{-40, -30, -20, -10});

  const auto rows = cuda::make_zip_iterator(x.begin(), y.begin());
#ifdef WITH_SORTS  // nvcc takes as long for a sort as for all the rest
  ramjet::sort(rows, rows + 4);
  CHECK(x == ints{1, 1, 3, 4} && y == ints{2, 4, 3, 1});
#endif
  x = {1, 1, 3, 4};
  y = {2, 4, 3, 1};
  ramjet::for_each(rows, rows + 4, cuda::zip_function(add_to_second{}));
  ramjet::copy(rows, rows + 4, cuda::make_zip_iterator(cuda::discard_iterator(), tenfold));
  CHECK(out == ints{30, 50, 60, 50});
  ramjet::reduce_by_key(x.begin(), x.end(), cuda::constant_iterator(1), cuda::discard_iterator(), out.begin());
  CHECK(out == ints{2, 1, 1, 50});
}

#ifdef __CUDACC__
template <class Theirs, class Ours>
constexpr bool same_kernel =
    std::is_same_v<ramjet::detail::gpu::lowered_t<Theirs>, ramjet::detail::gpu::lowered_t<Ours>>;

using item = ints::iterator;
static_assert(same_kernel<cuda::zip_iterator<item, item>, ramjet::zip_iterator<ramjet::tuple<item, item>>>);
static_assert(same_kernel<cuda::permutation_iterator<item, item>, ramjet::permutation_iterator<item, item>>);
static_assert(same_kernel<cuda::transform_iterator<times, item>, ramjet::detail::map_iterator<times, item>>);
static_assert(
    same_kernel<cuda::transform_output_iterator<times, item>, ramjet::transform_output_iterator<times, item>>);
static_assert(same_kernel<cuda::counting_iterator<int>, ramjet::counting_iterator<int>>);

void lambdas() {
  const ints x{1, 2, 3, 4};
  const int offset = 100;
  const auto shift = cuda::proclaim_return_type<int>([offset] __device__(int item) { return item + offset; });
  const cuda::transform_iterator shifted(x.begin(), shift);
  CHECK(ramjet::reduce(shifted, shifted + 4) == 410);
}
#else
void lambdas() {}
#endif

}  // namespace

int main() {
  inputs();
  outputs();
  lambdas();
  return failures;
}
