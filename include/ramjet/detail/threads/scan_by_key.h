// Only a chunk's leading items, which go on with a run from the chunk before, depend on other chunks. The runs after
// them are scanned straight away, and the leading items when the sum of their run so far is known.
#pragma once

#include <ramjet/detail/serial/by_key.h>
#include <ramjet/detail/serial/reduce.h>
#include <ramjet/detail/threads/chain.h>

namespace ramjet::detail::threads {

template <class D, class Kind, class Keys, class Values, class Output, class Init, class Equal, class Op>
Output scan_by_key(const policy<D>& exec, Kind kind, Keys keys, Keys last, Values values, Output out, Init init,
                   Equal equal, Op op) {
  using T = accumulator_t<Init, Values>;
  const pieces cut = threads::chunks_of(detail::length(keys, last), sizeof(value_t<Keys>) + sizeof(T), 512);
  if (cut.count <= 1) return serial::scan_by_key(kind, keys, last, values, out, init, equal, op);

  const auto goes_on = [keys](Equal& same, index_t i) -> bool {
    auto&& previous = detail::deref(keys, i - 1);
    auto&& current = detail::deref(keys, i);
    return detail::invoke(same, previous, current);
  };
  // The output may be the keys, so the keys on either side of each cut are compared before any output is written.
  const scratch<bool, D> starts_in_run(exec, cut.count);
  for (index_t i = 0; i < cut.count; ++i) starts_in_run.data()[i] = i > 0 && goes_on(equal, cut.begin(i));
  std::optional<T> open;  // the sum of the last run of the linked chunks

  struct note {
    index_t leading_end;
    bool all_leading;
    std::optional<T> last_sum, before;
  };
  const auto read = [&](const chunk& part) {
    Equal same = equal;
    index_t head = part.begin;
    if (starts_in_run.data()[part.number]) {
      for (++head; head < part.end && goes_on(same, head);) ++head;
    }
    note noted{head, head == part.end, std::nullopt, std::nullopt};
    if (noted.all_leading) {
      noted.last_sum.emplace(serial::reduce(exec, ramjet::next(values, part.begin + 1), ramjet::next(values, part.end),
                                            detail::convert<T>(detail::deref(values, part.begin)), op));
    } else {
      serial::scan_by_key(kind, ramjet::next(keys, head), ramjet::next(keys, part.end), ramjet::next(values, head),
                          ramjet::next(out, head), init, same, op, [&](T& sum) { noted.last_sum.emplace(sum); });
    }
    return noted;
  };
  const auto link = [&](note& noted) {
    Op add = op;
    if (open) noted.before.emplace(*open);
    open.emplace(noted.all_leading ? detail::convert<T>(add(*open, *noted.last_sum)) : *noted.last_sum);
  };
  const auto write = [&](const chunk& part, note& noted) {
    if (noted.leading_end == part.begin) return;
    serial::scan(exec, kind, ramjet::next(values, part.begin), ramjet::next(values, noted.leading_end),
                 ramjet::next(out, part.begin), *noted.before, op);
  };
  chain<D>(exec, cut, buffered::no).run(read, link, write);
  return ramjet::next(out, cut.n);
}

}  // namespace ramjet::detail::threads
