// Reductions over all ranks. Each rank sends its own total, and every rank combines those in the same order.
#pragma once

#include <ramjet/count.h>
#include <ramjet/detail/distributed/totals.h>
#include <ramjet/detail/iterator/flags.h>

namespace ramjet {
namespace detail::net::inline RAMJET_DETAIL_ABI {

template <class D, class Engine, class Input, class T, class Op>
T reduce(const char* name, const policy<D>& exec, const communicator<Engine>& comm, Input first, Input last, T init,
         Op op) {
  using sum = total_t<D, T, Op, Input>;
  if constexpr (net::can_send<Engine, D, T>()) {
    if (comm.size() == 1) return ramjet::reduce(exec, first, last, init, op);
    net::teamwork team(name, exec, comm);
    std::optional<sum> mine, total;
    team.attempt([&] {
      if (team.rank == 0) mine.emplace(static_cast<sum>(init));
      net::add_items(team.exec, mine, first, detail::length(first, last), op);
    });
    const auto reports = team.gather(mine);
    if constexpr (simple_operator<Op, sum>) {
      net::add_reports(team, total, reports, op);
    } else {
      team.together([&] { net::add_reports(team, total, reports, op); });
    }
    if constexpr (widens<Op, Input, T>) {
      if (total) return narrowed<T>(*total).checked();
    } else {
      if (total) return static_cast<T>(*total);
    }
  }
  return init;
}

}  // namespace detail::net::inline RAMJET_DETAIL_ABI

namespace distributed::inline RAMJET_DETAIL_ABI {

/// Combines rank 0's `init` and the items of all ranks, in order, and gives every rank the result. `op` must be
/// associative but need not commute.
template <class D, class Engine, class Input, class T = detail::value_t<Input>,
          class Op = detail::default_to<plus, T, Input>>
T reduce(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Input first, Input last, T init = {},
         Op op = {}) {
  return detail::net::reduce("distributed::reduce", exec, comm, first, last, init, op);
}

/// `reduce` over `f(item)`. `f` is called once per item.
template <class D, class Engine, class Input, class F, class T, class Op>
T transform_reduce(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Input first, Input last,
                   F f, T init, Op op) {
  const auto items = detail::map(f, first);
  return detail::net::reduce("distributed::transform_reduce", exec, comm, items, items.until(last), init, op);
}

/// Counts the items of all ranks for which `pred` is true, and gives every rank the count.
template <class D, class Engine, class Input, class Predicate>
std::int64_t count_if(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Input first, Input last,
                      Predicate pred) {
  const auto hits = detail::flags(first, pred);
  return detail::net::reduce("distributed::count_if", exec, comm, hits, hits.until(last), std::int64_t{0},
                             plus<std::int64_t>{});
}

}  // namespace distributed::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
