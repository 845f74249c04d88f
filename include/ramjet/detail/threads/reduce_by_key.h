#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/serial/elementwise.h>
#include <ramjet/detail/threads/team.h>
#include <ramjet/pair.h>

#include <optional>

namespace ramjet::detail::threads {

/// A head is the first item of a run: it brings its own key, and closes the sum of the run before it.
template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
pair<KeysOut, ValuesOut> reduce_by_key(const policy<D>& exec, Keys first, Keys last, Values values, KeysOut keys_out,
                                       ValuesOut values_out, Equal equal, Op op) {
  using K = value_t<Keys>;
  using T = value_t<Values>;
  chain<D> chunks(detail::length(first, last), sizeof(K) + sizeof(T));
  const scratch<K, D> for_keys(exec, chunks.buffer_items());
  const scratch<T, D> for_sums(exec, chunks.buffer_items());
  index_t total = 0;
  std::optional<T> open;  // the sum of the last run so far

  chunks.run([&](index_t worker, index_t begin, index_t end) {
    Equal same = equal;
    Op add = op;
    const Keys key = first;
    const Values value = values;
    stash<K> heads(for_keys.data() + chunks.buffer_of(worker));
    stash<T> closed(for_sums.data() + chunks.buffer_of(worker));
    const auto is_head = [&](index_t i) {
      auto&& previous = detail::deref(key, i - 1);
      auto&& current = detail::deref(key, i);
      return !same(previous, current);
    };

    const bool starts_run = begin == 0 || is_head(begin);
    if (starts_run) heads.push(detail::deref(key, begin));
    T sum = detail::deref(value, begin);
    for (index_t i = begin + 1; i < end; ++i) {
      if (is_head(i)) {
        heads.push(detail::deref(key, i));
        closed.push(sum);
        sum = detail::convert<T>(detail::deref(value, i));
      } else {
        detail::assign(sum, detail::call_with(add, sum, detail::deref(value, i)));
      }
    }

    index_t before = 0;
    const bool fine = chunks.in_turn(begin, [&] {
      before = std::exchange(total, total + heads.size());
      if (!starts_run) {
        T& leading = closed.size() > 0 ? *closed.begin() : sum;
        detail::assign(leading, detail::convert<T>(add(*open, leading)));
      } else if (open) {
        detail::assign(detail::deref(values_out, before - 1), *open);
      }
      open.emplace(sum);
    });
    if (!fine) return;
    serial::copy(exec, heads.begin(), heads.end(), ramjet::next(keys_out, before));
    serial::copy(exec, closed.begin(), closed.end(), ramjet::next(values_out, starts_run ? before : before - 1));
  });
  if (open) detail::assign(detail::deref(values_out, total - 1), *open);
  return {ramjet::next(keys_out, total), ramjet::next(values_out, total)};
}

}  // namespace ramjet::detail::threads
