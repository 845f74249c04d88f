// Runs of equal keys that may cross the borders between ranks. A run belongs to the rank on which it starts.
#pragma once

#include <ramjet/detail/distributed/totals.h>
#include <ramjet/detail/primitive/find_first.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/unique.h>

namespace ramjet {
namespace detail::net::inline RAMJET_DETAIL_ABI {

/// The length of the first run of `n` keys, given the `earlier` and the `later` key of each pair of neighbours.
template <class D, class Keys, class Equal>
index_t run_length(const policy<D>& exec, Keys earlier, Keys later, index_t n, Equal equal) {
  const auto changes = detail::map(test<Equal, false>{equal}, earlier, later);
  return primitive::find_first(exec, changes, changes + (n - 1)) - changes + 1;
}

/// How many of this rank's keys continue a run of an earlier rank. The caller has yet to agree.
template <class Team, class Keys, class Equal>
index_t continued(Team& team, Keys first, Keys last, Equal equal) {
  static_assert(random_access<Keys>, "ramjet: this distributed call needs random-access iterators");
  detail::require_visible_values<Keys>();
  using K = value_t<Keys>;
  std::optional<K> key;
  team.attempt([&] {
    if (detail::length(first, last) > 0) key.emplace(ramjet::get_iterator_value(team.exec, last - 1));
  });
  const K* previous = nullptr;
  for (const auto& earlier : team.gather(key).first(static_cast<std::size_t>(team.rank))) {
    if (earlier.value) previous = std::addressof(*earlier.value);
  }

  index_t count = 0;
  team.attempt([&] {
    if (!previous || first == last) return;
    const typename Team::template array<K> border(team.exec, 2);  // `equal` may run only on the device
    const K both[] = {*previous, ramjet::get_iterator_value(team.exec, first)};
    team.copy(both, 2, border.data());
    if (net::run_length(team.exec, border.data(), border.data() + 1, 2, equal) == 2)
      count = net::run_length(team.exec, first, first + 1, last - first, equal);
  });
  return count;
}

/// A rank's total for an earlier rank's run.
template <class T>
struct run_piece : std::optional<T> {
  bool ends_run = false;
};

}  // namespace detail::net::inline RAMJET_DETAIL_ABI

namespace distributed::inline RAMJET_DETAIL_ABI {

/// For each run of `equal` keys that starts on this rank, writes its first key and its values from all ranks combined
/// with `op`. Returns the ends of both outputs.
template <class D, class Engine, class Keys, class Values, class KeysOut, class ValuesOut,
          class Equal = detail::default_for<equal_to, Keys>, class Op = detail::default_plus<Values>>
pair<KeysOut, ValuesOut> reduce_by_key(const detail::policy<D>& exec, const detail::communicator<Engine>& comm,
                                       Keys first, Keys last, Values values, KeysOut keys_out, ValuesOut values_out,
                                       Equal equal = {}, Op op = {}) {
  namespace net = detail::net;
  using T = net::output_total_t<Op, Values, detail::without_init, ValuesOut>;
  detail::require_visible_values<Values>();
  pair<KeysOut, ValuesOut> end{keys_out, values_out};
  if constexpr (net::can_send<Engine, D, detail::value_t<Keys>, T>()) {
    if (comm.size() == 1) return ramjet::reduce_by_key(exec, first, last, values, keys_out, values_out, equal, op);
    net::teamwork team("distributed::reduce_by_key", exec, comm);
    const detail::index_t n = last - first, head = net::continued(team, first, last, equal);
    net::run_piece<T> piece;
    piece.ends_run = head < n;
    team.attempt([&] { net::add_items(team.exec, piece, values, head, op); });
    const auto later = team.gather(piece).subspan(static_cast<std::size_t>(team.rank) + 1);
    std::size_t reach = 0;
    while (reach < later.size() && !later[reach++].value.ends_run) {
    }

    // The last run is added up apart from the others, since an output may not be readable.
    team.together([&] {
      if (head == n) return;
      const auto backwards = ramjet::make_reverse_iterator(last);
      const detail::index_t tail = n - net::run_length(team.exec, backwards + 1, backwards, n - head, equal);
      std::optional<T> total;
      net::add_items(team.exec, total, ramjet::next(values, tail), n - tail, op);
      net::add_reports(team, total, later.first(reach), op);
      end = ramjet::reduce_by_key(team.exec, first + head, first + tail, ramjet::next(values, head), keys_out,
                                  values_out, equal, op);
      end.first = detail::primitive::copy(team.exec, first + tail, first + tail + 1, end.first);
      if (total) end.second = ramjet::two_system_copy_n(cpp::tag{}, team.exec, std::addressof(*total), 1, end.second);
    });
  }
  return end;
}

/// Moves the first item of each run of `equal` items that starts on this rank to the front, and returns their end.
/// `equal` must be an equivalence.
template <class D, class Engine, class Iterator, class Equal = detail::default_for<equal_to, Iterator>>
Iterator unique(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Iterator first, Iterator last,
                Equal equal = {}) {
  if constexpr (detail::net::can_send<Engine, D, detail::value_t<Iterator>>()) {
    if (comm.size() == 1) return ramjet::unique(exec, first, last, equal);
    detail::net::teamwork team("distributed::unique", exec, comm);
    const detail::index_t head = detail::net::continued(team, first, last, equal);
    team.together([&] { last = detail::primitive::unique(team.exec, first + head, last, first, equal); });
  }
  return last;
}

}  // namespace distributed::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
