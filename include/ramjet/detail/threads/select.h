// Each chunk puts its kept and rejected items in buffers, which are copied out once the counts of the chunks before it
// are known.
#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/common/selection.h>
#include <ramjet/detail/serial/elementwise.h>
#include <ramjet/detail/threads/chain.h>
#include <ramjet/pair.h>

namespace ramjet::detail::threads {

template <class D, class Input, class Stencil, class Keep, class Output, class Rejected>
pair<Output, Rejected> select(const policy<D>& exec, Input first, Input last, Stencil stencil, Keep keep, Output out,
                              Rejected rejected) {
  using T = value_t<Input>;
  constexpr bool partitions = !std::is_same_v<Rejected, drop_rejected>;
  const index_t n = detail::length(first, last);
  const chain<D> chunks(exec, threads::chunks_of(n, (partitions ? 2 : 1) * sizeof(T), 128), buffered::yes);
  const scratch<T, D> for_kept(exec, chunks.buffer_items()), for_others(exec, partitions ? chunks.buffer_items() : 0);
  index_t total = 0;  // kept by the linked chunks

  struct note {
    stash<T> kept, others;
    index_t kept_before;
  };
  const auto read = [&](const chunk& part) {
    Keep test = keep;
    Input in = ramjet::next(first, part.begin);
    Stencil mark = ramjet::next(stencil, part.begin);
    stash<T> kept(for_kept.data() + part.buffer), others(partitions ? for_others.data() + part.buffer : nullptr);
    for (index_t left = part.end - part.begin; left > 0; --left, ++in, ++mark) {
      auto&& item = detail::deref(in);
      const bool wanted = test(item, detail::deref(mark));
      kept.push_if(wanted, item);
      if constexpr (partitions) others.push_if(!wanted, item);
    }
    return note{std::move(kept), std::move(others), 0};
  };
  const auto link = [&](note& noted) { noted.kept_before = std::exchange(total, total + noted.kept.size()); };
  const auto write = [&]([[maybe_unused]] const chunk& part, note& noted) {
    serial::copy(exec, noted.kept.begin(), noted.kept.end(), ramjet::next(out, noted.kept_before));
    if constexpr (partitions)
      serial::copy(exec, noted.others.begin(), noted.others.end(),
                   ramjet::next(rejected, part.begin - noted.kept_before));
  };
  chunks.run(read, link, write);
  return {ramjet::next(out, total), ramjet::next(rejected, n - total)};
}

}  // namespace ramjet::detail::threads
