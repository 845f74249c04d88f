// Each chunk buffers the keys of the runs that start in it and the sums of those that end in it. The sum of a run that
// crosses chunks is carried from link to link.
#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/serial/elementwise.h>
#include <ramjet/detail/threads/chain.h>
#include <ramjet/pair.h>

namespace ramjet::detail::threads {

template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Op>
pair<KeysOut, ValuesOut> reduce_by_key(const policy<D>& exec, Keys first, Keys last, Values values, KeysOut keys_out,
                                       ValuesOut values_out, Equal equal, Op op) {
  using K = value_t<Keys>;
  using T = value_t<Values>;
  const chain<D> chunks(exec, threads::chunks_of(detail::length(first, last), sizeof(K) + sizeof(T), 512),
                        buffered::yes);
  const scratch<K, D> for_keys(exec, chunks.buffer_items());
  const scratch<T, D> for_sums(exec, chunks.buffer_items());
  index_t total = 0;      // the runs that start in the linked chunks
  std::optional<T> open;  // the sum so far of the last of them

  struct note {
    stash<K> heads;   // the first key of each run that starts in the chunk
    stash<T> closed;  // the sums of all its runs but the last
    T last_sum;
    bool starts_run;
    index_t runs_before;
  };
  const auto read = [&](const chunk& part) {
    Equal same = equal;
    Op add = op;
    const Keys key = first;
    const Values value = values;
    const index_t begin = part.begin, end = part.end;
    stash<K> heads(for_keys.data() + part.buffer);
    stash<T> closed(for_sums.data() + part.buffer);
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
    return note{std::move(heads), std::move(closed), sum, starts_run, 0};
  };
  const auto link = [&](note& noted) {
    Op add = op;
    noted.runs_before = std::exchange(total, total + noted.heads.size());
    if (!noted.starts_run) {
      T& leading = noted.closed.size() > 0 ? *noted.closed.begin() : noted.last_sum;
      detail::assign(leading, detail::convert<T>(add(*open, leading)));
    } else if (open) {
      detail::assign(detail::deref(values_out, noted.runs_before - 1), *open);
    }
    open.emplace(noted.last_sum);
  };
  const auto write = [&](const chunk& /*part*/, note& noted) {
    const index_t first_closed = noted.starts_run ? noted.runs_before : noted.runs_before - 1;
    serial::copy(exec, noted.heads.begin(), noted.heads.end(), ramjet::next(keys_out, noted.runs_before));
    serial::copy(exec, noted.closed.begin(), noted.closed.end(), ramjet::next(values_out, first_closed));
  };
  chunks.run(read, link, write);
  if (open) detail::assign(detail::deref(values_out, total - 1), *open);
  return {ramjet::next(keys_out, total), ramjet::next(values_out, total)};
}

}  // namespace ramjet::detail::threads
