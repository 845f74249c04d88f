// Each rank reduces its own groups first, so only one row for each of its keys travels. A distributed sort then brings
// equal keys together, in rank order.
#pragma once

#include <ramjet/detail/container/refilled_vector.h>
#include <ramjet/distributed/runs.h>
#include <ramjet/distributed/sort.h>
#include <ramjet/group.h>

namespace ramjet::distributed::inline RAMJET_DETAIL_ABI {

/// Groups the keys of all ranks as `ramjet::group_reduce` does, and resizes `keys_out` and `values_out` to this rank's
/// part of the result. Each key is on one rank, and keys ascend from rank to rank.
template <class D, class Engine, class Keys, class Values, class KeysOut, class ValuesOut,
          class Op = detail::default_plus<Values>>
void group_reduce(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Keys first, Keys last,
                  Values values, KeysOut& keys_out, ValuesOut& values_out, Op op = {}) {
  namespace net = detail::net;
  if constexpr (net::can_move<Engine, D, KeysOut, ValuesOut>()) {
    using K = typename KeysOut::value_type;
    using T = typename ValuesOut::value_type;
    static_assert(std::is_same_v<K, detail::value_t<Keys>>,
                  "ramjet: the vector for the keys must have the keys' own type");
    net::teamwork team("distributed::group_reduce", exec, comm);
    std::optional<typename decltype(team)::template array<K>> keys;
    std::optional<typename decltype(team)::template array<T>> totals;
    const auto make_room = [&](detail::index_t rows) {
      keys.emplace(team.exec, rows), totals.emplace(team.exec, rows);
    };
    const auto keep = [&](const pair<K*, T*>& ends) {
      const detail::index_t rows = ends.first - keys->data();
      team.copy(keys->data(), rows, detail::refilled_vector(keys_out).resize(rows));
      team.copy(totals->data(), rows, detail::refilled_vector(values_out).resize(rows));
      keys.reset(), totals.reset();
    };

    team.together([&] {
      make_room(detail::length(first, last));
      keep(ramjet::group_reduce(team.exec, first, last, values, keys->data(), totals->data(), op));
    });
    if (comm.size() == 1) return;
    net::sort_columns(team, less<K>{}, net::column(team, keys_out), net::column(team, values_out));
    const auto rows = static_cast<detail::index_t>(keys_out.size());
    team.together([&] { make_room(rows); });
    const K* const sorted = ramjet::raw_pointer_cast(keys_out.data());
    const auto ends =
        distributed::reduce_by_key(exec, comm, sorted, sorted + rows, ramjet::raw_pointer_cast(values_out.data()),
                                   keys->data(), totals->data(), detail::grouping::same_group<K>{}, op);
    team.together([&] { keep(ends); });
  }
}

}  // namespace ramjet::distributed::inline RAMJET_DETAIL_ABI
