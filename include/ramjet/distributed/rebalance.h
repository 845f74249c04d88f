#pragma once

#include <ramjet/detail/distributed/column.h>

namespace ramjet::distributed::inline RAMJET_DETAIL_ABI {

/// Moves items between ranks until all have equal shares, to within an item, and keeps the joined order.
/// Vectors of equal sizes are shared out alike.
template <class D, class Engine, class Vector>
void rebalance(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Vector& items) {
  namespace net = detail::net;
  using detail::index_t;
  if constexpr (net::can_move<Engine, D, Vector>()) {
    if (comm.size() == 1) return;
    net::teamwork team("distributed::rebalance", exec, comm);
    net::column moving(team, items);
    const auto sizes = team.gather(moving.size());
    const net::shares even = net::share_out(sizes);
    net::part old{0, moving.size()};
    bool balanced = true;
    for (index_t rank = 0; const auto& each : sizes) {
      if (rank < team.rank) old.begin += each.value;
      if (each.value != even.size(rank++)) balanced = false;
    }
    if (balanced) return;

    // The items of `other` that lie in `own`, counted from the start of `own`.
    const auto overlap = [](net::part own, net::part other) {
      const index_t begin = detail::clamp<index_t>(other.begin - own.begin, 0, own.count);
      return net::part{begin, detail::clamp<index_t>(other.begin + other.count - own.begin, 0, own.count) - begin};
    };
    net::route way;
    team.together([&] {
      const net::part share{even.begin(team.rank), even.size(team.rank)};
      for (index_t rank = 0, begin = 0; const auto& each : sizes) {
        way.out.push_back(overlap(old, {even.begin(rank), even.size(rank)}));
        way.in.push_back(overlap(share, {begin, each.value}));
        begin += each.value;
        ++rank;
      }
      moving.make_room(share.count);
      team.prepare();
    });
    net::move_items(team, way, moving);
    team.together([&] { moving.settle(); });
  }
}

}  // namespace ramjet::distributed::inline RAMJET_DETAIL_ABI
