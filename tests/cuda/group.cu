// The groups in a graph, where the device alone knows the length and the route.
#include <ramjet/async.h>

#include "cuda/graphs.cuh"
#include "support/groups.h"

using ramjet::device_vector;

TEST_CASE("one graph groups keys on every route, up to a length on the device") {
  const auto values = random_items<int>(grouped_items, 2, 1000);
  const device_vector<int> values_in = values;
  device_vector<u32> keys_in(values.size()), keys_out(values.size()), named(values.size());
  device_vector<int> totals(values.size()), codes(values.size());
  device_vector<i64> length(1), found(2);
  const stream on;
  const replay run(capture(on, [&] {
    const auto exec = ramjet::cuda::par_nosync.on(on);
    const auto last = ramjet::async::end(keys_in.begin(), length.data(), grouped_items);
    ramjet::async::group_reduce(exec, keys_in.begin(), last, values_in.begin(), keys_out.begin(), totals.begin(),
                                found.data());
    ramjet::async::factorize(exec, keys_in.begin(), last, codes.begin(), named.begin(), found.data() + 1);
  }));

  const auto check = [&](spread kind, i64 n) {
    CAPTURE(kind, n);
    const auto keys = keys_from(key_numbers(n, kind), scattered_key<u32>);
    const auto expected = grouped<int>(keys, values, std::plus<>{});
    ramjet::copy(keys.begin(), keys.end(), keys_in.begin());
    ramjet::fill(codes.begin(), codes.end(), -7);
    length[0] = n;
    run(on);
    CHECK_SAME(found, std::vector<i64>(2, std::ssize(expected.keys)));
    CHECK_SAME(keys_out.begin(), keys_out.begin() + found[0], expected.keys);
    CHECK_SAME(totals.begin(), totals.begin() + found[0], expected.totals);
    CHECK_SAME(named.begin(), named.begin() + found[1], expected.keys);
    CHECK_SAME(codes, tabulated(grouped_items, [&](i64 i) {
                 return i < n ? static_cast<int>(std::ranges::lower_bound(expected.keys, keys.data()[i]) -
                                                 expected.keys.begin())
                              : -7;
               }));
  };
  for (const spread kind : all_spreads) check(kind, grouped_items - 1000);
  for (const i64 n : {0, 1, 5000}) check(spread::few, n);
}

TEST_CASE("sums of reals in groups are right, and repeatable under deterministic()") {
  const auto whole = random_items<int>(grouped_items, 2, 16);
  const std::vector<float> exact(whole.begin(), whole.end());
  const device_vector<float> rounding =
      tabulated(grouped_items, [](i64 i) { return 1.0F / static_cast<float>(1 + mix(static_cast<u64>(i)) % 1000); });
  for (const spread kind : {spread::one, spread::few, spread::zipf, spread::in_runs}) {
    const auto keys = keys_from(key_numbers(grouped_items, kind), scattered_key<u32>);
    const auto expected = grouped<float>(keys, exact, std::plus<>{});
    check_group_reduce(keys, exact, expected);

    const device_vector<u32> in = keys;
    device_vector<u32> out(expected.keys.size());
    device_vector<float> first(out.size()), again(out.size());
    for (auto* sums : {&first, &again})
      ramjet::group_reduce(ramjet::cuda::par.deterministic(), in.begin(), in.end(), rounding.begin(), out.begin(),
                           sums->begin());
    CHECK_SAME(again, to_host(first.begin(), first.end()));
  }
}
