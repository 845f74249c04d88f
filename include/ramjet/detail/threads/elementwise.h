#pragma once

#include <ramjet/detail/serial/elementwise.h>
#include <ramjet/detail/threads/neighbours.h>
#include <ramjet/detail/threads/pieces.h>

namespace ramjet::detail::threads {

/// A piece may be a single item, since that may be a long job.
template <class D, class Map>
Map evaluate(const policy<D>& exec, Map first, Map last) {
  const pieces cut(detail::length(first, last), tasks_per_thread * team_of<D>::count(), 1);
  threads::for_each_piece(exec, cut, [&](index_t /*piece*/, index_t begin, index_t end) {
    serial::evaluate(exec, first + begin, first + end);
  });
  return last;
}

template <class D, class Input, class Output>
Output copy(const policy<D>& exec, Input first, Input last, Output out) {
  constexpr bool bytes = copies_as_bytes<Input, Output>;  // memmove is fastest on few, long pieces
  const pieces cut(detail::length(first, last), (bytes ? 1 : tasks_per_thread) * team_of<D>::count(), bytes ? 4096 : 1);
  threads::for_each_piece(exec, cut, [&](index_t /*piece*/, index_t begin, index_t end) {
    serial::copy(exec, ramjet::next(first, begin), ramjet::next(first, end), ramjet::next(out, begin));
  });
  return ramjet::next(out, cut.n);
}

template <class D, class F, class Source, class Output>
Output copy(const policy<D>& exec, neighbour_iterator<-1, F, Source> first, neighbour_iterator<-1, F, Source> last,
            Output out) {
  const index_t n = detail::length(first, last);
  if (n == 0) return out;
  detail::assign(detail::deref(out), detail::deref(first));
  const auto rest = threads::after_first(first);
  return threads::copy(exec, rest, rest + (n - 1), ramjet::next(out));
}

}  // namespace ramjet::detail::threads
