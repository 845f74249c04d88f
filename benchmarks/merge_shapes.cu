// Merges, searches and comparison sorts of inputs that are far from evenly random.
#include "race.cuh"
#include HEADER(binary_search.h)
#include HEADER(merge.h)
#include HEADER(set_operations.h)
#include HEADER(sort.h)

struct own_less {
  __host__ __device__ bool operator()(u32 a, u32 b) const { return a < b; }
};
struct falling {
  __device__ i64 operator()(i64 i) const { return ~ascending{}(i); }
};
struct nearly_ascending {  // one item in a hundred is anywhere
  u64 limit;
  __device__ u64 operator()(i64 i) const { return mix(i) % 100 == 0 ? uniform{limit}(i) : u64(ascending{2}(i)); }
};
struct sparse {  // as `ascending`, but `step` times as steep
  i64 step;
  __device__ i64 operator()(i64 i) const { return step * ascending{2}(i); }
};

template <class Make>
void race_sort(const char* name, array<u32>& keys, Make make) {
  race(
      name, keys.n, 8, [&] { keys.generate(make); }, [&] { lib::sort(policy(), keys.begin(), keys.end(), own_less{}); },
      [&] { return keys.checksum(); });
}

template <class T>
void race_search(const char* name, i64 n, const array<T>& items, const array<T>& needles, array<u32>& out) {
  race(
      name, n, double(needles.n * (sizeof(T) + 4)) / double(n), [&] { out.poison(); },
      [&] { lib::lower_bound(policy(), items.begin(), items.end(), needles.begin(), needles.end(), out.begin()); },
      [&] { return out.checksum(needles.n); });
}

void cases(i64 n) {
  const i64 half = n / 2, few = n / 200;
  array<u32> out(n);
  race_sort("merge shapes/comparator sort reversed", out, falling{});
  race_sort("merge shapes/comparator sort nearly sorted", out, nearly_ascending{u64(3 * n)});
  race_sort("merge shapes/comparator sort few distinct", out, uniform{16});

  const array<u32> items(half, ascending{1}), rare(few, sparse{100});
  i64 kept = 0;
  const auto clear = [&] { out.poison(); };
  const auto sum = [&] { return out.checksum(kept); };
  race(
      "merge shapes/merge 100 to 1", n, 4.04, clear,
      [&] {
        kept = lib::merge(policy(), items.begin(), items.end(), rare.begin(), rare.end(), out.begin()) - out.begin();
      },
      sum);
  race(
      "merge shapes/set_difference 100 to 1", n, 4, clear,
      [&] {
        kept = lib::set_difference(policy(), items.begin(), items.end(), rare.begin(), rare.end(), out.begin()) -
               out.begin();
      },
      sum);
  {
    const array<u32> a(half, runs{100}), b(half, runs{101});
    race(
        "merge shapes/set_intersection duplicates", n, 4, clear,
        [&] {
          kept = lib::set_intersection(policy(), a.begin(), a.end(), b.begin(), b.end(), out.begin()) - out.begin();
        },
        sum);
  }

  race_search("merge shapes/lower_bound few sorted", n, items, rare, out);
  race_search("merge shapes/lower_bound few random", n, items, array<u32>(few, uniform{u64(3 * half)}), out);
  race_search("merge shapes/lower_bound nearly sorted", n, items, array<u32>(half, nearly_ascending{u64(3 * half)}),
              out);
  race_search("merge shapes/lower_bound in 256 items", n, array<u32>(256, ascending{}), array<u32>(half, uniform{768}),
              out);
  const array<u64> wide(half, ascending{1});
  race_search("merge shapes/lower_bound u64 sorted", n, wide, array<u64>(half, ascending{2}), out);
  race_search("merge shapes/lower_bound u64 random", n, wide, array<u64>(half, uniform{u64(3 * half)}), out);
}
