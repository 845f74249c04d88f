// The workers with which threads run the lookups and joins of serial/join.h.
#pragma once

#include <ramjet/detail/serial/join.h>
#include <ramjet/detail/threads/sort.h>

namespace ramjet::detail::threads {

template <class D>
struct team_workers {
  const policy<D>& exec;

  void for_each(index_t items, index_t count, auto f) const {
    if (count > 0) threads::for_each_task<D>(items, count, f);
  }
  void sort(auto first, auto last, auto values, auto less) const { threads::sort(exec, first, last, values, less); }
};

template <class D>
using workers_of = std::conditional_t<on_threads<D>, team_workers<D>, serial::one_worker<D>>;

}  // namespace ramjet::detail::threads
