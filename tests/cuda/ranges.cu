// Ranges with extended lambdas, spans of device memory, streams, and more than 2^32 items.
#include <ramjet/ranges.h>

#include <span>

#include "cuda/support.cuh"

using ramjet::device_vector;
namespace ranges = ramjet::ranges;
namespace views = ramjet::views;

TEST_CASE("pipelines take __device__ lambdas") {
  constexpr int n = 100'000;
  const double scale = 0.5;
  const auto view = views::iota(0, n) | views::filter([] __device__(int i) { return i % 2; }) |
                    views::transform([=] __device__(int i) { return scale * i; }) |
                    views::filter([] __device__(auto x) { return x > 1; }) |
                    views::transform([] __device__(double x) { return -x; });
  const auto expected = tabulated(n / 2 - 1, [](i64 k) { return -1.5 - static_cast<double>(k); });

  CHECK(ranges::reduce(view, 0.0) == std::accumulate(expected.begin(), expected.end(), 0.0));
  CHECK(ranges::reduce(view, 0.0, [] __device__(double a, double b) { return fmin(a, b); }) == expected.back());
  CHECK(ranges::count_if(view, [] __device__(double x) { return x > -3; }) == 2);
  CHECK_SAME(ranges::to<device_vector<double>>(view), expected);
  CHECK(ranges::min(view | views::transform([] __device__(double x) -> float { return x; })) == expected.back());

  device_vector<double> v{3, 1, 2}, out(3);
  const auto halved = [] __device__(double x) { return x / 2; };
  ranges::exclusive_scan(v | views::transform(halved), out.begin());
  CHECK_SAME(out, std::vector{0.0, 1.5, 2.0});
  CHECK(ranges::min_element(v, {}, halved) == v.begin() + 1);
  ranges::for_each(v | views::filter([] __device__(double x) { return x > 1; }), [] __device__(double& x) { x = -x; });
  CHECK_SAME(v, std::vector<double>{-3, 1, -2});
}

TEST_CASE("a projection may be to a member of a class type") {
  using nested = ramjet::pair<int, ramjet::pair<int, int>>;
  const device_vector<nested> v = std::vector<nested>{{1, {2, 3}}, {4, {5, 6}}};
  CHECK(ranges::find(v, ramjet::pair(5, 6), &nested::second) == v.begin() + 1);
}

TEST_CASE("a policy says that a span is device memory") {
  device_vector<int> v{3, 1, 4, 1, 5};
  const stream queue;
  const auto policy = ramjet::cuda::par_nosync.on(queue);
  const std::span<int> span(v.data().get(), v.size());
  const cuda::std::span<int> cuda_span(span.data(), span.size());

  store_later<<<1, 1, 0, queue>>>(span.data(), 9, 5);
  CHECK(ranges::to<std::vector>(policy, span | views::filter(is_odd{})) == std::vector{9, 1, 1, 5});
  CHECK(ranges::reduce(policy, cuda_span | views::reverse | views::stride(2)) == 18);
}

TEST_CASE("a pipeline counts past 2^32") {
  constexpr i64 n = (i64{1} << 33) + 2;
  CHECK(ranges::distance(views::iota(i64{0}, n) | views::filter(is_odd{})) == n / 2);
}
