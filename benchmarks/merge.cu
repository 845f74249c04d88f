#include "race.cuh"
#include HEADER(binary_search.h)
#include HEADER(merge.h)
#include HEADER(random.h)
#include HEADER(set_operations.h)
#include HEADER(shuffle.h)

#if defined(__CUDACC__) && defined(TUNED) && THRUST_VERSION >= 300600
#include <cub/device/device_find.cuh>

// CUB has a search for values that are known to be sorted.
i64 sorted_lower_bounds(const array<u32>& items, const array<u32>& values, array<u32>& out) {
  std::size_t bytes = 0;
  const auto search = [&](void* memory) {
    check(cub::DeviceFind::LowerBoundSortedValues(memory, bytes, items.raw, int(items.n), values.raw, int(values.n),
                                                  out.raw, cuda::std::less<>{}));
  };
  search(nullptr);
  char* const memory = cache.allocate(bytes);
  search(memory);
  cache.deallocate(memory, bytes);
  return values.n;
}
#else
i64 sorted_lower_bounds(const array<u32>& items, const array<u32>& values, array<u32>& out) {
  return lib::lower_bound(policy(), items.begin(), items.end(), values.begin(), values.end(), out.begin()) -
         out.begin();
}
#endif

void cases(i64 n) {
  array<u32> a(n / 2, ascending{1}), b(n / 2, ascending{2}), needles(n / 2, uniform{u64(3 * (n / 2))}), out(n);
  i64 kept = 0;
  auto clear = [&] { out.poison(); };
  auto sum = [&] { return out.checksum(kept); };

  race(
      "merge/merge u32", n, 8, clear,
      [&] { kept = lib::merge(policy(), a.begin(), a.end(), b.begin(), b.end(), out.begin()) - out.begin(); }, sum);
  race(
      "merge/set_union u32", n, 7.33, clear,
      [&] { kept = lib::set_union(policy(), a.begin(), a.end(), b.begin(), b.end(), out.begin()) - out.begin(); }, sum);
  race(
      "merge/set_intersection u32", n, 4.67, clear,
      [&] {
        kept = lib::set_intersection(policy(), a.begin(), a.end(), b.begin(), b.end(), out.begin()) - out.begin();
      },
      sum);
  race(
      "merge/lower_bound random", n, 6, clear,
      [&] {
        kept =
            lib::lower_bound(policy(), a.begin(), a.end(), needles.begin(), needles.end(), out.begin()) - out.begin();
      },
      sum);
  race("merge/lower_bound sorted", n, 6, clear, [&] { kept = sorted_lower_bounds(a, b, out); }, sum);
  race(
      "merge/shuffle u32", n, 8, [&] { out.generate(ascending{}); },
      [&] { lib::shuffle(policy(), out.begin(), out.end(), lib::default_random_engine(1)); },
      [&] {  // any permutation will do, as long as it moves things
        bool ascends = true;
        for (i64 i = 1; i < 20; ++i) ascends &= out.at((i - 1) * n / 20) < out.at(i * n / 20);
        return out.checksum(n, false) + ascends;
      });
}
