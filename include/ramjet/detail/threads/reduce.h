#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/memory/scratch.h>
#include <ramjet/detail/serial/reduce.h>
#include <ramjet/detail/threads/neighbours.h>
#include <ramjet/detail/threads/pieces.h>
#include <ramjet/detail/threads/stash.h>

#include <optional>

namespace ramjet::detail::threads {

/// The pieces of a reduction depend only on its length, so a floating-point sum is the same with any number of threads.
inline constexpr index_t most_partial_results = 256;

/// Computes `partial(begin, end)` for each piece, and gives the results to `take` in order.
template <class D, class Partial, class Take>
void fold_pieces(const policy<D>& exec, index_t n, Partial partial, Take take) {
  using result = std::optional<decltype(partial(n, n))>;
  const pieces cut(n, detail::clamp<index_t>(n / 1024, 64, most_partial_results), 64);
  const scratch<result, D> memory(exec, cut.count);
  stash<result> results(memory.data());
  for (index_t piece = 0; piece < cut.count; ++piece) results.push_default();
  threads::for_each_piece(exec, cut, [&](index_t piece, index_t begin, index_t end) {
    results.begin()[piece].emplace(partial(begin, end));
  });
  for (result& each : results) take(*each);
}

template <class D, class Input, class T, class Op>
T reduce(const policy<D>& exec, Input first, Input last, T sum, Op op) {
  const auto partial = [&](index_t begin, index_t end) {
    return serial::reduce(exec, ramjet::next(first, begin + 1), ramjet::next(first, end),
                          detail::convert<T>(detail::deref(first, begin)), op);
  };
  threads::fold_pieces(exec, detail::length(first, last), partial,
                       [&](T& part) { detail::assign(sum, op(sum, part)); });
  return sum;
}

template <class D, goal Goal, class Input, class Compare>
extremes<Input> extrema(const policy<D>& exec, seek<Goal> sought, Input first, Input last, Compare less) {
  extremes<Input> best{first, first};
  const auto partial = [&](index_t begin, index_t end) {
    return serial::extrema(exec, sought, ramjet::next(first, begin), ramjet::next(first, end), less);
  };
  threads::fold_pieces(exec, detail::length(first, last), partial, [&](const extremes<Input>& part) {
    if (Goal != goal::largest && serial::precedes(less, part.smallest, best.smallest)) best.smallest = part.smallest;
    if (Goal != goal::smallest && serial::precedes(less, best.largest, part.largest)) best.largest = part.largest;
  });
  return best;
}

/// Threads claim chunks in order, and none starts a chunk that lies past a hit.
template <class D, class Flags>
Flags find_first(const policy<D>& exec, Flags first, Flags last) {
  const index_t n = detail::length(first, last);
  // Short chunks waste little work past a hit. A short range has several too, in case its predicate is costly.
  const pieces cut(n, detail::max(detail::clamp<index_t>(n / 1024, 32, 256), n / 65536), 64);
  if (cut.count <= 1) return serial::find_first(exec, first, last);

  std::atomic<index_t> hit = n;
  threads::share<D>({n, cut.count, claim_order::rising}, [&](index_t /*worker*/, task_source& source) {
    for (index_t piece = source.claim(); piece != no_task && cut.begin(piece) < hit; piece = source.claim()) {
      const index_t end = cut.end(piece);
      const index_t found = serial::find_first(exec, first + cut.begin(piece), first + end) - first;
      if (found == end) continue;
      for (index_t known = hit; found < known && !hit.compare_exchange_weak(known, found);) {
      }
      return;
    }
  });
  return first + hit.load();
}

template <class D, class F, class Source>
auto find_first(const policy<D>& exec, neighbour_iterator<-1, F, Source> first,
                neighbour_iterator<-1, F, Source> last) {
  if (first == last || *first) return first;
  const auto rest = threads::after_first(first);
  return first + 1 + (threads::find_first(exec, rest, rest + (detail::length(first, last) - 1)) - rest);
}

}  // namespace ramjet::detail::threads
