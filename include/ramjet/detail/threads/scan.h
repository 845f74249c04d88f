#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/functional/init.h>
#include <ramjet/detail/threads/team.h>

#include <optional>

namespace ramjet::detail::threads {

template <class D, class Kind, class Input, class Output, class Init, class Op>
Output scan(const policy<D>& exec, Kind /*kind*/, Input first, Input last, Output out, Init init, Op op) {
  using T = accumulator_t<Init, Input>;
  const index_t n = detail::length(first, last);
  chain<D> chunks(n, sizeof(T));
  const scratch<T, D> buffers(exec, chunks.buffer_items());
  std::optional<T> total;
  if constexpr (has_init<Init>) total.emplace(detail::init_value<T>(init));

  chunks.run([&](index_t worker, index_t begin, index_t end) {
    Op add = op;
    Input in = ramjet::next(first, begin);
    stash<T> sums(buffers.data() + chunks.buffer_of(worker));
    T sum = detail::convert<T>(detail::deref(in));
    for (index_t i = begin + 1; i < end; ++i) {
      sums.push(sum);
      detail::assign(sum, detail::call_with(add, sum, detail::deref(++in)));
    }
    if constexpr (std::is_same_v<Kind, inclusive>) sums.push(sum);

    std::optional<T> before;
    const bool fine = chunks.in_turn(begin, [&] {
      if (total) before.emplace(*total);
      total.emplace(before ? detail::convert<T>(add(*before, sum)) : sum);
    });
    if (!fine) return;

    Output to = ramjet::next(out, begin);
    if (!before) {
      for (T& each : sums) detail::assign(detail::deref(to++), each);
      return;
    }
    T prefix = *before;
    if constexpr (std::is_same_v<Kind, exclusive>) detail::assign(detail::deref(to++), prefix);
    for (T& each : sums) {
      detail::assign(detail::deref(to), detail::convert<T>(add(prefix, each)));
      ++to;
    }
  });
  return ramjet::next(out, n);
}

}  // namespace ramjet::detail::threads
