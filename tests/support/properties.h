// The properties of the algorithms that keep their items' order. Each is a template over the nests of its ranges, makes
// one call, and then does the same to the models.
#pragma once

#include "nests.h"

#include <ramjet/adjacent_difference.h>
#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/extrema.h>
#include <ramjet/fill.h>
#include <ramjet/find.h>
#include <ramjet/gather.h>
#include <ramjet/histogram.h>
#include <ramjet/mismatch.h>
#include <ramjet/partition.h>
#include <ramjet/reduce.h>
#include <ramjet/remove.h>
#include <ramjet/replace.h>
#include <ramjet/reverse.h>
#include <ramjet/run_length.h>
#include <ramjet/scan.h>
#include <ramjet/scatter.h>
#include <ramjet/transform.h>
#include <ramjet/unique.h>

namespace properties {

template <class T>
struct less_than {
  T pivot;

  RAMJET_HOST_DEVICE bool operator()(T item) const { return item < pivot; }
};

/// A test that holds for none, some or all of a range's items.
template <class Iterator, class T>
less_than<T> test_for(trial& t, const modelled_range<Iterator, T>& range) {
  return {range.size > 0 && !t.one_in(4) ? range.model[t.below(range.size)] : any_item<T>(t)};
}

/// Calls `visit(begin, end)` for each run of equal keys.
template <class Range>
void for_each_run(const Range& keys, auto visit) {
  for (i64 begin = 0, end = 0; begin < keys.size; begin = end) {
    while (end < keys.size && keys.model[end] == keys.model[begin]) ++end;
    visit(begin, end);
  }
}

template <class In, class Out = In>
void copies(trial& t) {
  const auto in = some_keys<In>(t);
  const auto out = t.noise<Out>(in.size);
  const auto end = ramjet::copy(t.ready(), in.begin(), in.end(), out.begin());
  t.expect_end(out, end, std::copy(in.model, in.model_end(), out.model));
}

template <class Out>
void fills(trial& t) {
  const auto out = some_keys<Out>(t);
  const auto item = any_item<typename Out::value>(t);
  ramjet::fill(t.ready(), out.begin(), out.end(), item);
  std::fill(out.model, out.model_end(), item);
}

template <class A, class B = A, class Out = A>
void transforms(trial& t) {
  const auto a = some_keys<A>(t);
  const auto b = t.noise<B>(a.size);
  const auto out = t.one_in(2) ? t.output_or<Out>(a) : t.output_or<Out>(b);
  const ramjet::plus<typename Out::value> add;
  const auto end = ramjet::transform(t.ready(), a.begin(), a.end(), b.begin(), out.begin(), add);
  t.expect_end(out, end, std::transform(a.model, a.model_end(), b.model, out.model, add));
}

template <class Items>
void replaces(trial& t) {
  const auto items = some_keys<Items>(t);
  const auto test = test_for(t, items);
  const auto item = any_item<typename Items::value>(t);
  ramjet::replace_if(t.ready(), items.begin(), items.end(), test, item);
  std::replace_if(items.model, items.model_end(), test, item);
}

template <class Items>
void reverses(trial& t) {
  const auto items = some_keys<Items>(t);
  ramjet::reverse(t.ready(), items.begin(), items.end());
  std::reverse(items.model, items.model_end());
}

template <class In, class Out = In>
void gathers_and_scatters(trial& t) {
  const auto in = some_keys<In>(t);
  const auto out = t.noise<Out>(in.size);
  const i64* const order = random_order(t, in.size);
  const i64* const map = t.device_array<i64>(in.size, [=](i64 i) { return order[i]; });
  if (t.one_in(2)) {
    t.expect(ramjet::gather(t.ready(), map, map + in.size, in.begin(), out.begin()) == out.end());
    for (i64 i = 0; i < in.size; ++i) out.model[i] = in.model[order[i]];
  } else {
    ramjet::scatter(t.ready(), in.begin(), in.end(), map, out.begin());
    for (i64 i = 0; i < in.size; ++i) out.model[order[i]] = in.model[i];
  }
}

template <class In, class Out = In>
void joins_neighbours(trial& t) {
  const auto in = some_keys<In>(t);
  const auto out = t.output_or<Out>(in);
  const ramjet::plus<typename In::value> add;
  const auto end = ramjet::adjacent_difference(t.ready(), in.begin(), in.end(), out.begin(), add);
  t.expect_end(out, end, std::adjacent_difference(in.model, in.model_end(), out.model, add));
}

template <class In, class Total = typename In::value>
void reduces(trial& t) {
  const auto in = some_keys<In>(t);
  const auto init = any_item<Total>(t);
  const ramjet::plus<Total> add;
  const Total total = ramjet::reduce(t.ready(), in.begin(), in.end(), init, add);
  const Total expected = std::accumulate(in.model, in.model_end(), init, add);
  t.expect(std::memcmp(&total, &expected, sizeof total) == 0);
}

template <class In>
void counts(trial& t) {
  const auto in = some_keys<In>(t);
  const auto test = test_for(t, in);
  t.expect(ramjet::count_if(t.ready(), in.begin(), in.end(), test) == std::count_if(in.model, in.model_end(), test));
}

template <class In>
void finds_extrema(trial& t) {
  const auto in = some_keys<In>(t);
  const auto [smallest, largest] = ramjet::minmax_element(t.ready(), in.begin(), in.end());
  t.expect_end(in, smallest, std::min_element(in.model, in.model_end()));
  t.expect_end(in, largest, std::max_element(in.model, in.model_end()));
}

template <class In>
void finds(trial& t) {
  const auto in = some_keys<In>(t);
  const auto test = test_for(t, in);
  std::replace_if(in.model, in.model + t.position(in.size), test, test.pivot);  // or the first hit would come early
  const auto hit = ramjet::find_if(t.ready(), in.begin(), in.end(), test);
  t.expect_end(in, hit, std::find_if(in.model, in.model_end(), test));
}

template <class A, class B = A>
void finds_mismatch(trial& t) {
  const auto a = some_keys<A>(t);
  const auto b = t.noise<B>(a.size);
  const i64 alike = t.position(a.size), alike_again = t.position(a.size);
  std::copy(a.model, a.model + alike, b.model);
  std::copy(a.model + alike_again, a.model_end(), b.model + alike_again);
  const auto found = ramjet::mismatch(t.ready(), a.begin(), a.end(), b.begin());
  const auto expected = std::mismatch(a.model, a.model_end(), b.model);
  t.expect_end(a, found.first, expected.first);
  t.expect_end(b, found.second, expected.second);
}

template <class In, class Out = In>
void scans_inclusive(trial& t) {
  const auto in = some_keys<In>(t);
  const auto out = t.output_or<Out>(in);
  const ramjet::plus<typename In::value> add;
  const auto end = ramjet::inclusive_scan(t.ready(), in.begin(), in.end(), out.begin(), add);
  t.expect_end(out, end, std::partial_sum(in.model, in.model_end(), out.model, add));
}

template <class In, class Out = In>
void scans_exclusive(trial& t) {
  const auto in = some_keys<In>(t);
  const auto out = t.output_or<Out>(in);
  const auto init = any_item<typename Out::value>(t);
  const ramjet::plus<typename Out::value> add;
  t.expect(ramjet::exclusive_scan(t.ready(), in.begin(), in.end(), out.begin(), init, add) == out.end());
  exclusive_sums(in.model, in.model_end(), out.model, init);
}

template <class Keys, class Values, class Out = Values>
void scans_by_key_inclusive(trial& t) {
  const auto keys = t.keys<Keys>(t.size<typename Values::value>());
  const auto values = t.noise<Values>(keys.size);
  const auto out = t.one_in(2) ? t.output_or<Out>(keys) : t.output_or<Out>(values);
  t.expect(ramjet::inclusive_scan_by_key(t.ready(), keys.begin(), keys.end(), values.begin(), out.begin()) ==
           out.end());
  for_each_run(keys, [&](i64 begin, i64 end) {
    std::partial_sum(values.model + begin, values.model + end, out.model + begin, ramjet::plus<typename Out::value>{});
  });
}

template <class Keys, class Values, class Out = Values>
void scans_by_key_exclusive(trial& t) {
  const auto keys = t.keys<Keys>(t.size<typename Values::value>());
  const auto values = t.noise<Values>(keys.size);
  const auto out = t.one_in(2) ? t.output_or<Out>(keys) : t.output_or<Out>(values);
  const auto init = any_item<typename Out::value>(t);
  t.expect(ramjet::exclusive_scan_by_key(t.ready(), keys.begin(), keys.end(), values.begin(), out.begin(), init) ==
           out.end());
  for_each_run(keys, [&](i64 begin, i64 end) {
    exclusive_sums(values.model + begin, values.model + end, out.model + begin, init);
  });
}

template <class Keys, class Values, class KeysOut = Keys, class ValuesOut = Values>
void reduces_by_key(trial& t) {
  const auto keys = t.keys<Keys>(t.size<typename Values::value>());
  const auto values = t.noise<Values>(keys.size);
  const auto heads = t.noise<KeysOut>(keys.size);
  const auto sums = t.noise<ValuesOut>(keys.size);
  const auto ends =
      ramjet::reduce_by_key(t.ready(), keys.begin(), keys.end(), values.begin(), heads.begin(), sums.begin());
  i64 count = 0;
  for_each_run(keys, [&](i64 begin, i64 end) {
    heads.model[count] = keys.model[begin];
    sums.model[count++] = std::accumulate(values.model + begin + 1, values.model + end, values.model[begin],
                                          ramjet::plus<typename Values::value>{});
  });
  t.expect(ends.first == heads.begin() + count && ends.second == sums.begin() + count);
}

template <class In, class Out = In, class Lengths = direct<int>>
void encodes_runs(trial& t) {
  const auto in = some_keys<In>(t);
  const auto heads = t.noise<Out>(in.size);
  const auto lengths = t.noise<Lengths>(in.size);
  const auto ends = ramjet::run_length_encode(t.ready(), in.begin(), in.end(), heads.begin(), lengths.begin());
  i64 count = 0;
  for_each_run(in, [&](i64 begin, i64 end) {
    heads.model[count] = in.model[begin];
    lengths.model[count++] = static_cast<typename Lengths::value>(end - begin);
  });
  t.expect(ends.first == heads.begin() + count && ends.second == lengths.begin() + count);
}

template <class In, class Stencil, class Out = In>
void selects_by_stencil(trial& t) {
  const auto stencil = t.keys<Stencil>(t.size<typename In::value>());
  const auto in = t.noise<In>(stencil.size);
  const auto out = t.noise<Out>(in.size);
  const auto test = test_for(t, stencil);
  const auto end = ramjet::copy_if(t.ready(), in.begin(), in.end(), stencil.begin(), out.begin(), test);
  auto* next = out.model;
  for (i64 i = 0; i < in.size; ++i) {
    if (test(stencil.model[i])) *next++ = in.model[i];
  }
  t.expect_end(out, end, next);
}

/// In place, what follows the new end is unspecified. Ramjet leaves it alone, as `std::remove_if` does with plain data.
template <class Items>
void removes(trial& t) {
  const auto items = some_keys<Items>(t);
  const auto test = test_for(t, items);
  const auto end = ramjet::remove_if(t.ready(), items.begin(), items.end(), test);
  t.expect_end(items, end, std::remove_if(items.model, items.model_end(), test));
}

template <class In, class Out = In>
void keeps_unique(trial& t) {
  const auto in = some_keys<In>(t);
  if constexpr (std::is_same_v<In, Out>) {
    if (t.one_in(2)) {
      const auto end = ramjet::unique(t.ready(), in.begin(), in.end());
      return t.expect_end(in, end, std::unique(in.model, in.model_end()));
    }
  }
  const auto out = t.noise<Out>(in.size);
  const auto end = ramjet::unique_copy(t.ready(), in.begin(), in.end(), out.begin());
  t.expect_end(out, end, std::unique_copy(in.model, in.model_end(), out.model));
}

template <class Items>
void partitions(trial& t) {
  const auto items = some_keys<Items>(t);
  const auto test = test_for(t, items);
  const auto middle = ramjet::stable_partition(t.ready(), items.begin(), items.end(), test);
  t.expect_end(items, middle, std::stable_partition(items.model, items.model_end(), test));
}

template <class In, class Out = In, class Rejected = Out>
void partitions_copies(trial& t) {
  const auto in = some_keys<In>(t);
  const auto kept = t.noise<Out>(in.size);
  const auto rejected = t.noise<Rejected>(in.size);
  const auto test = test_for(t, in);
  const auto ends =
      ramjet::stable_partition_copy(t.ready(), in.begin(), in.end(), kept.begin(), rejected.begin(), test);
  const auto expected = std::partition_copy(in.model, in.model_end(), kept.model, rejected.model, test);
  t.expect_end(kept, ends.first, expected.first);
  t.expect_end(rejected, ends.second, expected.second);
}

/// Takes signed items.
template <class In, class Counts>
void counts_in_bins(trial& t) {
  using T = typename In::value;
  const auto in = some_keys<In>(t);
  const auto bins = t.noise<Counts>(t.one_in(4) ? 56000 + t.below(9000) : t.size<i64>());  // about what fits on chip
  for (T* item = in.model; item != in.model_end(); ++item)
    *item = static_cast<T>(t.one_in(50) ? bins.size - t.below(2) : *item % (bins.size + 2));
  if constexpr (sizeof(typename Counts::value) == 1) {  // a count that does not fit would throw
    std::vector<int> counts(static_cast<std::size_t>(bins.size));
    for (T* item = in.model; item != in.model_end(); ++item) {
      if (*item >= 0 && *item < bins.size && ++counts[static_cast<std::size_t>(*item)] > INT8_MAX)
        *item = static_cast<T>(bins.size);
    }
  }
  ramjet::histogram(t.ready(), in.begin(), in.end(), bins.begin(), bins.end());
  std::fill(bins.model, bins.model_end(), 0);
  for (const T* item = in.model; item != in.model_end(); ++item) {
    if (*item >= 0 && *item < bins.size) ++bins.model[*item];
  }
}

}  // namespace properties
