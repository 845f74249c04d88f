#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/common/selection.h>
#include <ramjet/detail/serial/elementwise.h>
#include <ramjet/detail/threads/team.h>
#include <ramjet/pair.h>

namespace ramjet::detail::threads {

template <class D, class Input, class Stencil, class Keep, class Output, class Rejected>
pair<Output, Rejected> select(const policy<D>& exec, Input first, Input last, Stencil stencil, Keep keep, Output out,
                              Rejected rejected) {
  using T = value_t<Input>;
  constexpr bool partitions = !std::is_same_v<Rejected, drop_rejected>;
  const index_t n = detail::length(first, last);
  chain<D> chunks(n, sizeof(T));
  const scratch<T, D> for_kept(exec, chunks.buffer_items()), for_others(exec, partitions ? chunks.buffer_items() : 0);
  index_t total = 0;

  chunks.run([&](index_t worker, index_t begin, index_t end) {
    Keep test = keep;
    Input in = ramjet::next(first, begin);
    Stencil mark = ramjet::next(stencil, begin);
    stash<T> kept(for_kept.data() + chunks.buffer_of(worker));
    stash<T> others(partitions ? for_others.data() + chunks.buffer_of(worker) : nullptr);
    for (index_t i = begin; i < end; ++i, ++in, ++mark) {
      auto&& item = detail::deref(in);
      const bool wanted = test(item, detail::deref(mark));
      kept.push_if(wanted, item);
      if constexpr (partitions) others.push_if(!wanted, item);
    }

    index_t before = 0;
    if (!chunks.in_turn(begin, [&] { before = std::exchange(total, total + kept.size()); })) return;
    serial::copy(exec, kept.begin(), kept.end(), ramjet::next(out, before));
    if constexpr (partitions) serial::copy(exec, others.begin(), others.end(), ramjet::next(rejected, begin - before));
  });
  return {ramjet::next(out, total), ramjet::next(rejected, n - total)};
}

}  // namespace ramjet::detail::threads
