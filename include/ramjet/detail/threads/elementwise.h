#pragma once

#include <ramjet/detail/serial/elementwise.h>
#include <ramjet/detail/threads/pieces.h>

namespace ramjet::detail::threads {

/// Several pieces for each thread let the others take over from one that is slow. A piece may be a single item, since
/// that may be a long job.
inline constexpr int pieces_per_thread = 8;

template <class D, class Map>
Map evaluate(const policy<D>& exec, Map first, Map last) {
  const pieces cut(detail::length(first, last), pieces_per_thread * team_of<D>::count(), 1);
  threads::for_each_piece(exec, cut, [&](index_t /*piece*/, index_t begin, index_t end) {
    serial::evaluate(exec, first + begin, first + end);
  });
  return last;
}

template <class D, class Input, class Output>
Output copy(const policy<D>& exec, Input first, Input last, Output out) {
  constexpr bool bytes = copies_as_bytes<Input, Output>;  // memmove is fastest on few, long pieces
  const pieces cut(detail::length(first, last), (bytes ? 1 : pieces_per_thread) * team_of<D>::count(),
                   bytes ? 16384 : 1);
  threads::for_each_piece(exec, cut, [&](index_t /*piece*/, index_t begin, index_t end) {
    serial::copy(exec, ramjet::next(first, begin), ramjet::next(first, end), ramjet::next(out, begin));
  });
  return ramjet::next(out, cut.n);
}

}  // namespace ramjet::detail::threads
