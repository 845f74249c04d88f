// Totals of ranges that may be empty, under an operator that has no identity and may run only on the device.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/distributed/teamwork.h>
#include <ramjet/detail/ranges/functors.h>
#include <ramjet/reduce.h>
#include <ramjet/two_system_copy.h>

#include <optional>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::net {

template <class T, class Input>
auto items_as(Input first) {
  if constexpr (visible_values<Input> && std::is_same_v<value_t<Input>, T>) {
    return first;
  } else {
    return detail::map(converted<T>{}, first);
  }
}

template <class Op, class T>
concept adds_numbers =
    (std::is_arithmetic_v<T> || integer_number<T>) && one_of_standard<Op, T, std::plus, ::cuda::std::plus>;

/// An operator that the host can apply to the ranks' totals, and that cannot throw.
template <class Op, class T>
concept simple_operator =
    adds_numbers<Op, T> || (std::is_arithmetic_v<T> && one_of_standard<Op, T, ::cuda::minimum, ::cuda::maximum>);

/// The type in which `Input` adds up under `Rule`, or without one `T`. Ranks send totals, so the host has to know it.
/// If the host cannot see the items' type, it assumes `T`, and the device pass checks the guess.
template <class Rule, class Input, class T>
struct total_type {
  using type = sum_under<Rule, std::conditional_t<visible_values<Input>, value_t<Input>, T>>;
  static_assert(value_visibility<Input> == visibility::blind || std::is_same_v<type, sum_under<Rule, value_t<Input>>>,
                "ramjet: ranks send this sum, so the host must see what the __device__ lambda returns. State its "
                "return type, as in [] __device__ (int i) -> double { ... }.");
};
template <class Input, class T>
struct total_type<void, Input, T> : std::type_identity<T> {};

/// The type in which a local `reduce` from a `T` adds up.
template <class D, class T, class Op, class Input>
using total_t =
    typename std::conditional_t<widens<Op, Input, T>, total_type<checked_sum<T>, Input, T>,
                                std::conditional_t<on_cuda<D>, widened<T, Op, Input>, std::type_identity<T>>>::type;

/// The same for sums that go to an output.
template <class Op, class Input, class Init, class Output>
using output_total_t =
    typename total_type<typename output_rule<Op, Input, Init, Output>::type, Input, accumulator_t<Init, Input>>::type;

inline namespace RAMJET_DETAIL_ABI {

/// Combines `total`, if there is one, with the `n` items from `first`.
template <class D, class T, class Input, class Op>
void add_items(const policy<D>& exec, std::optional<T>& total, Input first, index_t n, Op op) {
  if (n == 0) return;
  static_assert(multi_pass<Input>, "ramjet: distributed calls read their input twice. Copy it to a vector first.");
  const Input last = ramjet::next(first, n);
  if (!total) {
    if constexpr (adds_numbers<Op, T>) {
      total.emplace(static_cast<T>(-T{}));  // +0.0 would change a sum of negative zeros
    } else {
      total.emplace(ramjet::get_iterator_value(exec, net::items_as<T>(first)));
      ++first;
    }
  }
  total.emplace(primitive::reduce(exec, first, last, *total, op));
}

/// Combines `total`, if there is one, with the totals that ranks have reported.
template <class Team, class T, class Report, class Op>
void add_reports(Team& team, std::optional<T>& total, std::span<Report> reports, Op op) {
  if constexpr (Team::on_gpu && !simple_operator<Op, T>) {
    std::vector<uninitialized<T>> present;
    for (const Report& each : reports) {
      if (each.value) present.push_back(uninitialized<T>::of(*each.value));
    }
    if (present.empty()) return;
    const index_t n = std::ssize(present), taken = total ? 0 : 1;
    if (!total) total.emplace(present[0].value);
    const typename Team::template array<T> rest(team.exec, n - taken);
    team.copy(&present[0].value + taken, n - taken, rest.data());
    net::add_items(team.exec, total, rest.data(), n - taken, op);
  } else {
    for (Report& each : reports) {
      if (each.value) total.emplace(total ? detail::convert<T>(op(*total, *each.value)) : *each.value);
    }
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail::net
RAMJET_DETAIL_END
