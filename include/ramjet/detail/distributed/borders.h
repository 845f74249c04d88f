// Exact splitter selection for the distributed sort: finds where target positions of the joined (global) sorted order
// fall among each rank's sorted keys, without moving the keys. Equal keys are ordered by rank and then by local
// position, so every target has one exact answer.
//
// In each round the ranks share a sample of the keys that still lie inside some window, and sum their counts of the
// keys before each sample. That gives each sample's joined position, and the nearest samples narrow each window.
#pragma once

#include <ramjet/detail/common/key_hash.h>
#include <ramjet/detail/common/search.h>
#include <ramjet/detail/distributed/teamwork.h>
#include <ramjet/detail/primitive/elementwise.h>
#include <ramjet/iterator/permutation_iterator.h>

#include <algorithm>
#include <optional>

namespace ramjet::detail::net {

/// A place in the order, as the number of keys before it on all ranks and on this one.
struct border {
  index_t joined, local;
};

/// The nearest borders known: `low` at or before the target, and `high` after it.
struct window {
  index_t target;
  border low, high;

  window(index_t position, border end) : target(position), low(position < end.joined ? border{} : end), high(end) {}
};

/// Calls `f` for the windows that have not found their targets, but only once for windows with the same bounds.
template <class F>
void for_each_open(std::span<const window> windows, F f) {
  for (index_t previous = -1; const window& each : windows) {
    if (each.low.joined == each.target || each.low.joined == previous) continue;
    previous = each.low.joined;
    f(each);
  }
}

/// Narrows the windows to the borders with these `joined` and `local` counts.
inline void narrow(std::span<window> windows, std::span<const std::uint64_t> joined, const position_range* local) {
  const auto raise = [](border& low, border to) { low = to.joined > low.joined ? to : low; };
  const auto lower = [](border& high, border to) { high = to.joined < high.joined ? to : high; };
  for (std::size_t i = 0; i < joined.size(); ++i) {
    const border found{static_cast<index_t>(joined[i]), local[i].begin};
    const auto next = std::ranges::lower_bound(windows, found.joined, {}, &window::target);
    if (next != windows.end()) raise(next->low, found);
    if (next != windows.begin()) lower(next[-1].high, found);
  }
  for (std::size_t i = 1; i < windows.size(); ++i) raise(windows[i].low, windows[i - 1].low);
  for (std::size_t i = windows.size() - 1; i > 0; --i) lower(windows[i - 1].high, windows[i].high);
}

[[noreturn]] inline void fail_order() {
  detail::raise(std::invalid_argument(detail::describe("the comparison is not one strict weak order on all ranks")));
}

inline namespace RAMJET_DETAIL_ABI {

/// Leaves each window's answer in `low.local`. The targets ascend. A local failure may be pending on entry, and on
/// return: the caller must `agree` afterwards.
template <class Team, class Keys, class Compare>
void find_borders(Team& team, Keys keys, border end, std::span<window> windows, Compare less) {
  using K = value_t<Keys>;
  // More samples save rounds; these few add about 1% to the traffic of a large sort.
  const index_t wanted =
      detail::max(32 * index_t{team.size}, detail::min<index_t>(end.joined / team.size / 1024, 8192));
  const index_t most = wanted + team.size;
  const auto words_for = [](index_t n) {
    return detail::ceil_div<std::size_t>(static_cast<std::size_t>(n) * sizeof(K), 8);
  };

  std::vector<index_t> picks;
  std::vector<std::uint64_t> words;  // the samples, and then their joined positions
  std::vector<position_range> ties;
  std::optional<typename Team::template array<K>> samples;
  std::optional<typename Team::template array<position_range>> found;
  team.together([&] {
    words.resize(detail::max(words_for(most), static_cast<std::size_t>(most)));
    ties.resize(static_cast<std::size_t>(most));
    samples.emplace(team.exec, most);
    found.emplace(team.exec, most);
  });
  if (!samples || !found) return;
  K* const shared = reinterpret_cast<K*>(words.data());

  for (int round = 0;; ++round) {
    index_t open = 0;
    net::for_each_open(windows, [&](const window& each) { open += each.high.joined - each.low.joined; });
    if (open == 0) return;
    const index_t stride = detail::ceil_div(open, wanted);

    picks.clear();
    team.attempt([&] {
      if (round == 64) net::fail_order();
      // The offset is hashed, so that ranks with similar keys do not all sample the same places.
      const auto seed = static_cast<std::uint64_t>(index_t{round} * team.size + team.rank + 1);
      index_t skip = static_cast<index_t>(detail::scramble(seed) >> 1) % stride;
      net::for_each_open(windows, [&](const window& each) {
        for (skip += each.low.local; skip < each.high.local; skip += stride) picks.push_back(skip);
        skip -= each.high.local;
      });
    });
    part mine{0, std::ssize(picks)};
    index_t count = 0;
    for (int rank = 0; const auto& each : team.gather(mine.count)) {
      if (rank++ == team.rank) mine.begin = count;
      count += each.value;
    }
    if (count > most) net::fail_order();

    // An all-gather by summation: each rank writes its samples into its own part of a zeroed array.
    std::ranges::fill(words, 0);
    team.attempt([&] {
      auto* const places = reinterpret_cast<index_t*>(found->data());
      team.copy(picks.data(), mine.count, places);
      const auto picked = ramjet::make_permutation_iterator(keys, places);
      primitive::copy(team.exec, picked, picked + mine.count, samples->data());
      team.copy(samples->data(), mine.count, shared + mine.begin);
    });
    team.all_reduce({words.data(), words_for(count)}, combined::sum);

    team.attempt([&] {
      team.copy(shared, count, samples->data());
      const auto searches =
          detail::map(detail::search_for<sought::equal_range, Keys>(keys, keys + end.local, less), samples->data());
      primitive::copy(team.exec, searches, searches + count, found->data());
      team.copy(found->data(), count, ties.data());
    });
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
      const index_t own = static_cast<index_t>(i) - mine.begin;
      if (own >= 0) ties[i].begin = own < mine.count ? picks[static_cast<std::size_t>(own)] : ties[i].end;
      words[i] = static_cast<std::uint64_t>(ties[i].begin);
    }
    const std::span joined(words.data(), static_cast<std::size_t>(count));
    team.all_reduce(joined, combined::sum);
    net::narrow(windows, joined, ties.data());
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail::net
