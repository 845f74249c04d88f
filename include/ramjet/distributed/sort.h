// Each rank sorts its items, finds where the equal shares begin among them, sends each share to its rank, and merges
// the runs that it gets.
#pragma once

#include <ramjet/detail/distributed/borders.h>
#include <ramjet/detail/distributed/column.h>
#include <ramjet/merge.h>
#include <ramjet/sort.h>

namespace ramjet {
namespace detail::net::inline RAMJET_DETAIL_ABI {

template <class D, class Compare, class K, class... V>
void sort_here(const policy<D>& exec, Compare comp, index_t n, K* keys, V*... values) {
  if constexpr (sizeof...(V) == 0) {
    ramjet::stable_sort(exec, keys, keys + n, comp);
  } else {
    ramjet::stable_sort_by_key(exec, keys, keys + n, values..., comp);
  }
}

/// Merges neighbouring runs in passes, each between the columns' vectors and their scratch memory.
template <class D, class Compare, class Keys, class... Values>
void merge_runs(const policy<D>& exec, std::vector<part>& runs, Compare less, Keys& keys, Values&... values) {
  while (runs.size() > 1) {
    if (runs.size() % 2 != 0) runs.push_back({keys.size(), 0});
    for (std::size_t i = 0; i < runs.size(); i += 2) {
      const index_t a = runs[i].begin, b = runs[i + 1].begin, end = b + runs[i + 1].count;
      auto* const from = keys.data();
      if constexpr (sizeof...(Values) == 0) {
        ramjet::merge(exec, from + a, from + b, from + b, from + end, keys.spare() + a, less);
      } else {
        ramjet::merge_by_key(exec, from + a, from + b, from + b, from + end, (values.data() + a)...,
                             (values.data() + b)..., keys.spare() + a, (values.spare() + a)..., less);
      }
      runs[i / 2] = {a, end - a};
    }
    runs.resize(runs.size() / 2);
    keys.flip();
    (values.flip(), ...);
  }
}

/// Whether a radix sort of `n` keys beats the passes that would merge their `runs`. On a CPU, a pass costs as much as
/// sorting one byte of the keys. A GPU also pays for each merge's launch.
inline bool sorting_is_quicker(bool on_gpu, std::size_t key_bytes, index_t n, index_t runs) {
  return on_gpu ? runs > 32 || (runs > 8 && n < runs << 19) : runs > index_t{1} << key_bytes;
}

template <class Team, class Compare, class Keys, class... Values>
void sort_columns(Team& team, Compare comp, Keys keys, Values... values) {
  using K = typename Keys::value_type;
  const index_t n = keys.size();
  const auto less = detail::sort_order<K>(comp);
  const shares even = net::share_out(team.gather(n));
  const border end{even.total, n};

  std::vector<window> windows;
  team.together([&] {
    if (((values.size() != n) || ...)) detail::fail<std::invalid_argument>("there must be as many values as keys");
    for (int rank = 0; rank <= team.size; ++rank) windows.emplace_back(even.begin(rank), end);
    net::sort_here(team.exec, comp, n, keys.data(), values.data()...);
  });
  net::find_borders(team, keys.data(), end, windows, less);

  route way;
  team.together([&] {
    for (std::size_t i = 1; i < windows.size(); ++i) {
      way.out.push_back({windows[i - 1].low.local, windows[i].low.local - windows[i - 1].low.local});
      if (way.out.back().count < 0) net::fail_order();
    }
    way.in.resize(way.out.size());
    keys.make_room(even.size(team.rank));
    (values.make_room(even.size(team.rank)), ...);
    team.prepare();
  });
  team.announce(way);
  net::move_items(team, way, keys, values...);

  team.together([&] {
    std::erase_if(way.in, [](const part& run) { return run.count == 0; });
    const bool sorts = ranks_keys<std::remove_const_t<decltype(less)>> &&
                       net::sorting_is_quicker(Team::on_gpu, sizeof(K), keys.size(), std::ssize(way.in));
    if (!sorts) net::merge_runs(team.exec, way.in, less, keys, values...);
    keys.settle();
    (values.settle(), ...);
    if (sorts) net::sort_here(team.exec, comp, keys.size(), keys.data(), values.data()...);
  });
}

template <class D, class Engine, class Compare, class Keys, class... Values>
void sort(const char* name, const policy<D>& exec, const communicator<Engine>& comm, Compare comp, Keys& keys,
          Values&... values) {
  if constexpr (net::can_move<Engine, D, Keys, Values...>()) {
    if (comm.size() == 1 && ((values.size() == keys.size()) && ...)) {
      return net::sort_here(exec, comp, static_cast<index_t>(keys.size()), ramjet::raw_pointer_cast(keys.data()),
                            ramjet::raw_pointer_cast(values.data())...);
    }
    net::teamwork team(name, exec, comm);
    net::sort_columns(team, comp, column(team, keys), column(team, values)...);
  }
}

}  // namespace detail::net::inline RAMJET_DETAIL_ABI

namespace distributed::inline RAMJET_DETAIL_ABI {

/// Sorts the items of all ranks stably, and resizes `items` to this rank's share. Shares are equal, to within an item.
template <class D, class Engine, class Vector, class Compare = less<typename Vector::value_type>>
void sort(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Vector& items, Compare comp = {}) {
  detail::net::sort("distributed::sort", exec, comm, comp, items);
}

/// `sort` of `keys`, which moves each value along with its key.
template <class D, class Engine, class Keys, class Values, class Compare = less<typename Keys::value_type>>
void sort_by_key(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Keys& keys, Values& values,
                 Compare comp = {}) {
  detail::net::sort("distributed::sort_by_key", exec, comm, comp, keys, values);
}

}  // namespace distributed::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
