// The serial selection by sampling, whose one pass over all items the threads share.
#pragma once

#include <ramjet/detail/serial/rank.h>
#include <ramjet/detail/threads/pieces.h>

namespace ramjet::detail::threads {

template <class D, class Keys, class Source, class Output, class Compare>
Output rank(const policy<D>& exec, Keys keys, index_t n, window wanted, Source source, Output out, Compare less) {
  const serial::by_rank<Keys, Compare> ahead{keys, less};
  return serial::rank_with(exec, n, wanted, ahead, source, out, [&](const serial::sieve& between) {
    std::atomic<index_t> below = 0, kept = 0;
    const pieces cut(n, team_of<D>::count(), 8192);
    threads::for_each_piece(exec, cut, [&](index_t /*piece*/, index_t begin, index_t end) {
      below += between.sift(ahead, begin, end, [&](int count) { return kept.fetch_add(count); });
    });
    return serial::sifted{below, kept};
  });
}

}  // namespace ramjet::detail::threads
