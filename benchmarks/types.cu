// The single-pass algorithms on items of 1, 2, 8 and 16 bytes.
#include <string>

#include "race.cuh"
#include HEADER(copy.h)
#include HEADER(fill.h)
#include HEADER(reduce.h)
#include HEADER(scan.h)
#include HEADER(transform.h)

struct alignas(16) wide {
  u64 low, high;

  wide() = default;
  __host__ __device__ wide(u64 x) : low(x), high(x >> 7) {}
  __host__ __device__ explicit operator u64() const { return low ^ high; }
  __host__ __device__ friend wide operator+(wide a, const wide& b) {
    a.low += b.low;
    a.high += b.high;
    return a;
  }
};

template <class T>
struct doubled {
  __host__ __device__ T operator()(const T& x) const { return T(x + x); }
};
template <class T>
struct odd {
  __host__ __device__ bool operator()(const T& x) const { return u64(x) & 1; }
};

template <class T>
void cases_of(const std::string& type, i64 n) {
  constexpr double size = sizeof(T);
  array<T> in(n, uniform{}), out(n);
  i64 kept = n;
  T total{};
  auto clear = [&] { out.poison(); };
  auto sum = [&] { return out.checksum(kept); };

  race(("types/fill " + type).c_str(), n, size, clear, [&] { lib::fill(policy(), out.begin(), out.end(), T(0x1234)); },
       sum);
  race(("types/transform " + type).c_str(), n, 2 * size, clear,
       [&] { lib::transform(policy(), in.begin(), in.end(), out.begin(), doubled<T>{}); }, sum);
  race(("types/reduce " + type).c_str(), n, size, nothing,
       [&] { total = lib::reduce(policy(), in.begin(), in.end(), T{}, lib::plus<T>{}); }, [&] { return u64(total); });
  race(("types/scan " + type).c_str(), n, 2 * size, clear,
       [&] { lib::inclusive_scan(policy(), in.begin(), in.end(), out.begin()); }, sum);
  race(("types/copy_if " + type).c_str(), n, 1.5 * size, clear,
       [&] { kept = lib::copy_if(policy(), in.begin(), in.end(), out.begin(), odd<T>{}) - out.begin(); }, sum);
}

void cases(i64 n) {
  cases_of<u8>("1 byte", n);
  cases_of<std::uint16_t>("2 bytes", n);
  cases_of<u64>("8 bytes", n);
  cases_of<wide>("16 bytes", n);
}
