#pragma once

#include <ramjet/backend/parallel/threads.h>
#include <ramjet/backend/serial/elementwise.h>

namespace ramjet::detail::parallel {

template <class D, class Map>
Map evaluate(const policy<D>& exec, Map first, Map last) {
  const pieces cut(detail::length(first, last), threads_of<D>::count(), 1);  // one item may be a long job
  parallel::for_each_piece(exec, cut, [&](index_t /*piece*/, index_t begin, index_t end) {
    serial::evaluate(exec, first + begin, first + end);
  });
  return last;
}

template <class D, class Input, class Output>
Output copy(const policy<D>& exec, Input first, Input last, Output out) {
  const pieces cut(detail::length(first, last), threads_of<D>::count(), copies_as_bytes<Input, Output> ? 16384 : 1);
  parallel::for_each_piece(exec, cut, [&](index_t /*piece*/, index_t begin, index_t end) {
    serial::copy(exec, ramjet::next(first, begin), ramjet::next(first, end), ramjet::next(out, begin));
  });
  return ramjet::next(out, cut.n);
}

}  // namespace ramjet::detail::parallel
