// Scans over all ranks. Each rank sends its own total, and then scans from the total of the ranks before it.
#pragma once

#include <ramjet/detail/distributed/totals.h>
#include <ramjet/scan.h>

namespace ramjet {
namespace detail::net::inline RAMJET_DETAIL_ABI {

template <class D, class Engine, class Kind, class Input, class Output, class Init, class Op>
Output scan(const policy<D>& exec, const communicator<Engine>& comm, Kind kind, Input first, Input last, Output out,
            Init init, Op op) {
  using T = output_total_t<Op, Input, Init, Output>;
  if constexpr (net::can_send<Engine, D, T>()) {
    const named_call named(std::is_same_v<Kind, inclusive> ? "distributed::inclusive_scan"
                                                           : "distributed::exclusive_scan");
    if (comm.size() == 1) return primitive::scan(exec, kind, first, last, out, init, op);
    net::teamwork team("", exec, comm);
    std::optional<T> mine, before;
    team.attempt([&] {
      const index_t n = detail::length(first, last);
      if constexpr (has_init<Init>) {
        if (team.rank == 0) mine.emplace(static_cast<T>(init));
      }
      if (team.rank + 1 < team.size) net::add_items(team.exec, mine, net::items_as<T>(first), n, op);
    });
    const auto earlier = team.gather(mine).first(static_cast<std::size_t>(team.rank));
    team.together([&] {
      net::add_reports(team, before, earlier, op);
      out = before ? primitive::scan(team.exec, kind, first, last, out, *before, op)
                   : primitive::scan(team.exec, kind, first, last, out, init, op);
    });
  }
  return out;
}

}  // namespace detail::net::inline RAMJET_DETAIL_ABI

namespace distributed::inline RAMJET_DETAIL_ABI {

/// Writes, for each of this rank's items, that item combined with all before it here and on earlier ranks. `op` must be
/// associative but need not commute. The input is read twice. `out` may be `first`. Returns the output's end.
template <class D, class Engine, class Input, class Output, class Op = detail::default_sum<Input>>
Output inclusive_scan(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Input first, Input last,
                      Output out, Op op = {}) {
  detail::require_visible_values<Input>();
  return detail::net::scan(exec, comm, detail::inclusive{}, first, last, out, detail::without_init{}, op);
}

/// `inclusive_scan` with rank 0's `init` before the first item of all.
template <class D, class Engine, class Input, class Output, class T, class Op>
Output inclusive_scan(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Input first, Input last,
                      Output out, T init, Op op) {
  using sum = detail::inclusive_init_t<D, T, Op, Input, Output>;
  return detail::net::scan(exec, comm, detail::inclusive{}, first, last, out, static_cast<sum>(init), op);
}

/// Writes, for each of this rank's items, rank 0's `init` combined with all the items before it.
template <class D, class Engine, class Input, class Output, class T = detail::value_t<Input>,
          class Op = detail::default_sum<Input, T>>
Output exclusive_scan(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Input first, Input last,
                      Output out, T init = {}, Op op = {}) {
  return detail::net::scan(exec, comm, detail::exclusive{}, first, last, out, init, op);
}

}  // namespace distributed::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
