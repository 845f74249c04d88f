// Times Ramjet's algorithms on Thrust's types and on Ramjet's own. Both work on the same memory.
//   nvcc -std=c++20 -O3 -arch=native -Iinclude benchmarks/interop/thrust_types.cu && ./a.out
#include <ramjet/device_vector.h>
#include <ramjet/interop/thrust.h>
#include <ramjet/reduce.h>
#include <ramjet/sort.h>
#include <ramjet/tabulate.h>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>

#include <chrono>
#include <cstdio>

struct scramble {
  __host__ __device__ unsigned operator()(std::int64_t i) const {
    const auto x = static_cast<std::uint64_t>(i) * 0x9e3779b97f4a7c15;
    return static_cast<unsigned>((x ^ x >> 29) * 0xd6e8feb86659fd93 >> 32);
  }
};

int main() {
  constexpr std::int64_t n = 1 << 26;
  ramjet::device_vector<unsigned> a(n), b(n), c(n);
  std::vector<unsigned> host(n, 1);
  const thrust::device_ptr<unsigned> ta(a.data().get()), tb(b.data().get()), tc(c.data().get());
  const auto ra = a.data(), rb = b.data(), rc = c.data();

  // The median of 11 calls, each on fresh keys, in microseconds.
  const auto time = [&](auto call) {
    std::vector<double> times;
    for (int i = 0; i < 11; ++i) {
      ramjet::tabulate(a.begin(), a.end(), scramble{});
      const auto start = std::chrono::steady_clock::now();
      call();
      times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
    std::sort(times.begin(), times.end());
    return times[5];
  };
  const auto compare = [&](const char* job, auto theirs, auto ours) {
    std::printf("%-40s %10.0f %10.0f\n", job, time(theirs), time(ours));
  };
  std::printf("%-40s %10s %10s\n", "", "Thrust's", "Ramjet's");

  compare(
      "reduce, with a policy", [&] { ramjet::reduce(thrust::device, ta, ta + n); },
      [&] { ramjet::reduce(ramjet::device, ra, ra + n); });
  compare(
      "transform by placeholders", [&] { ramjet::transform(ta, ta + n, tb, thrust::placeholders::_1 * 3U); },
      [&] { ramjet::transform(ra, ra + n, rb, ramjet::placeholders::_1 * 3U); });

  const auto t_products = thrust::make_transform_iterator(thrust::make_zip_iterator(ta, tb),
                                                          thrust::make_zip_function(ramjet::multiplies<unsigned>{}));
  const auto r_products = ramjet::make_transform_iterator(ramjet::make_zip_iterator(ra, rb),
                                                          ramjet::make_zip_function(ramjet::multiplies<unsigned>{}));
  compare(
      "reduce a transform of a zip", [&] { ramjet::reduce(t_products, t_products + n); },
      [&] { ramjet::reduce(r_products, r_products + n); });
  compare(
      "sort_by_key, greater, a zip of values",
      [&] { ramjet::sort_by_key(ta, ta + n, thrust::make_zip_iterator(tb, tc), thrust::greater<unsigned>{}); },
      [&] { ramjet::sort_by_key(ra, ra + n, ramjet::make_zip_iterator(rb, rc), ramjet::greater<unsigned>{}); });
  compare(
      "copy from the host", [&] { ramjet::copy(host.begin(), host.end(), tb); },
      [&] { ramjet::copy(host.begin(), host.end(), rb); });
}
