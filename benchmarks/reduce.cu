#include "race.cuh"
#include HEADER(count.h)
#include HEADER(equal.h)
#include HEADER(extrema.h)
#include HEADER(find.h)
#include HEADER(inner_product.h)
#include HEADER(reduce.h)
#include HEADER(sort.h)

struct odd {
  __host__ __device__ bool operator()(u32 x) const { return x & 1; }
};

void cases(i64 n) {
  array<u32> a(n, uniform{}), same(n, uniform{}), sorted(n, ascending{}), keys_out(n), sums(n);
  array<float> x(n, signs{1}), y(n, signs{2});
  array<u8> text(n, uniform{});
  i64 result = 0, largest = 0;
  auto value = [&] { return result; };

  race("reduce/sum u32", n, 4, nothing, [&] { result = lib::reduce(policy(), a.begin(), a.end()); }, value);
  race("reduce/sum f32", n, 4, nothing, [&] { result = i64(lib::reduce(policy(), x.begin(), x.end())); }, value);
  race(
      "reduce/count u8", n, 1, nothing, [&] { result = lib::count(policy(), text.begin(), text.end(), u8{10}); },
      value);
  race(
      "reduce/count_if u32", n, 4, nothing, [&] { result = lib::count_if(policy(), a.begin(), a.end(), odd{}); },
      value);
  race(
      "reduce/inner_product f32", n, 8, nothing,
      [&] { result = i64(lib::inner_product(policy(), x.begin(), x.end(), y.begin(), 0.f)); }, value);
  race(
      "reduce/min_element u32", n, 4, nothing,
      [&] { result = lib::min_element(policy(), a.begin(), a.end()) - a.begin(); }, value);
  race(
      "reduce/minmax_element u32", n, 4, nothing,
      [&] {
        auto both = lib::minmax_element(policy(), a.begin(), a.end());
        result = both.first - a.begin();
        largest = both.second - a.begin();
      },
      [&] { return mix(result) + a.at(largest); });
  race(
      "reduce/equal u32", n, 8, nothing, [&] { result = lib::equal(policy(), a.begin(), a.end(), same.begin()); },
      [&] { return result + 2 * lib::equal(policy(), a.begin(), a.end(), sorted.begin()); });
  race(
      "reduce/is_sorted u32", n, 4, nothing, [&] { result = lib::is_sorted(policy(), sorted.begin(), sorted.end()); },
      [&] { return result + 2 * lib::is_sorted(policy(), a.begin(), a.end()); });
  const u32 early = u32(mix(n / 100 + (u64{1} << 40)));
  race(
      "reduce/find at 1% u32", n, 0.04, nothing,
      [&] { result = lib::find(policy(), a.begin(), a.end(), early) - a.begin(); }, value);

  for (i64 mean : {8, 1000}) {
    array<u32> keys(n, runs{mean});
    race(
        mean == 8 ? "reduce/by_key runs of 8" : "reduce/by_key runs of 1000", n, 8 + 8.0 / mean, nothing,
        [&] {
          result =
              lib::reduce_by_key(policy(), keys.begin(), keys.end(), a.begin(), keys_out.begin(), sums.begin()).first -
              keys_out.begin();
        },
        [&] { return keys_out.checksum(result) ^ sums.checksum(result); });
  }
}
