// Each rank finds its own first k items, and sends the others only those that are among the first k of all.
#pragma once

#include <ramjet/detail/distributed/borders.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

#include <array>

namespace ramjet::distributed::inline RAMJET_DETAIL_ABI {

/// Writes, on every rank, the first `k` items of a stable sort of all ranks' items, or all if there are fewer.
/// Every rank must pass the same `k`. Returns the output's end.
template <class D, class Engine, class Input, class Output, class Compare = detail::default_for<greater, Input>>
Output top_k(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Input first, Input last,
             std::int64_t k, Output out, Compare comp = {}) {
  namespace net = detail::net;
  using detail::index_t;
  using T = detail::value_t<Input>;
  if constexpr (net::can_send<Engine, D, T>()) {
    if (comm.size() == 1) return ramjet::top_k(exec, first, last, k, out, comp);
    net::teamwork team("distributed::top_k", exec, comm);
    std::optional<typename decltype(team)::template array<T>> own, best;
    net::border end{0, 0};
    team.attempt([&] {
      T* const items = own.emplace(team.exec, detail::clamp<index_t>(k, 0, detail::length(first, last))).data();
      end.local = ramjet::top_k(team.exec, first, last, k, items, comp) - items;
    });
    for (const auto& each : team.gather(std::array{k, end.local})) {
      if (each.value[0] != k) detail::fail<std::invalid_argument>("every rank must pass the same k");
      end.joined += each.value[1];
    }
    k = detail::min(k, end.joined);
    if (!own || k == 0) return out;

    net::window cut(k, end);
    net::find_borders(team, own->data(), end, {&cut, 1}, detail::sort_order<T>(comp));
    const auto counts = team.gather(cut.low.local);
    net::route way;
    T* winners = nullptr;
    team.together([&] {
      way.out.assign(counts.size(), {0, cut.low.local});
      for (const auto& each : counts) way.in.push_back({0, each.value});
      way.pack();
      winners = best.emplace(team.exec, k).data();
      team.prepare();
    });
    team.exchange(way, own->data(), winners);
    team.together([&] {
      own.reset();
      ramjet::stable_sort(team.exec, winners, winners + k, comp);
      out = detail::primitive::copy(team.exec, winners, winners + k, out);
    });
  }
  return out;
}

}  // namespace ramjet::distributed::inline RAMJET_DETAIL_ABI
