// Each rank fetches the right rows that its left keys may match, and joins locally. So no pair ever travels, and the
// pairs of a hot key are spread as its left rows are.
#pragma once

#include <ramjet/binary_search.h>
#include <ramjet/detail/distributed/teamwork.h>
#include <ramjet/detail/primitive/sort.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/join.h>

#include <array>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail::net::inline RAMJET_DETAIL_ABI {

/// Scratch memory that is taken in a later step than it is declared.
template <class Team, class T>
class parcel {
 public:
  T* make(Team& team, index_t n) { return memory_.emplace(team.exec, size = n).data(); }
  template <class Input>
  void fill(Team& team, Input first, index_t n) {
    primitive::copy(team.exec, first, first + n, make(team, n));
  }
  T* data() const { return memory_->data(); }

  index_t size = 0;

 private:
  std::optional<typename Team::template array<T>> memory_;
};

template <class Key>
struct to_nearest_key {
  using only_reads = void;
  using visible_result = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE Key operator()(const Item& item) const {
    return detail::nearest_key<Key>(detail::convert<typename raw_value_of<Item>::type>(item));
  }
};

/// The rank that collects the rows of a key. It goes by the hash's low bits, since tables go by the high ones.
template <class Key>
struct to_owner {
  using only_reads = void;
  std::uint32_t ranks;

  RAMJET_HOST_DEVICE std::uint32_t operator()(const Key& key) const {
    return static_cast<std::uint32_t>(detail::hash_key(key)) % ranks;
  }
};

/// The same for the first row that has its key. The others go to no rank.
template <class Key>
struct to_owner_once {
  using only_reads = void;
  to_owner<Key> owner;

  RAMJET_HOST_DEVICE std::uint32_t operator()(const Key& key, index_t first_row, index_t row) const {
    return row == first_row ? owner(key) : owner.ranks;
  }
};

struct add_offset {
  using only_reads = void;
  index_t offset;

  RAMJET_HOST_DEVICE index_t operator()(index_t row) const { return offset + row; }
};

/// Keys and their numbers among all ranks' rows.
template <class Team, class Key>
struct keyed_parcel {
  parcel<Team, Key> keys;
  parcel<Team, index_t> rows;
};

/// Sets `way.out` to the parts of `n` sorted items that begin at the lower bounds of `starts`, a value for each rank
/// and one for the end.
template <class Team, class T>
void cut_at(Team& team, route& way, const T* sorted, index_t n, const std::vector<T>& starts) {
  const index_t count = std::ssize(starts);
  parcel<Team, T> sought;
  parcel<Team, index_t> found;
  std::vector<index_t> borders(starts.size());
  team.copy(starts.data(), count, sought.make(team, count));
  ramjet::lower_bound(team.exec, sorted, sorted + n, sought.data(), sought.data() + count, found.make(team, count));
  team.copy(found.data(), count, borders.data());
  way.out.clear();
  for (std::size_t i = 1; i < borders.size(); ++i) way.out.push_back({borders[i - 1], borders[i] - borders[i - 1]});
  way.in.resize(way.out.size());
}

/// Orders `n` keys by their `owners`, and sets `way.out`. The rows count from `offset`.
template <class Team, class Keys, class Owners, class Key>
void address(Team& team, route& way, Keys keys, Owners owners, index_t n, index_t offset, keyed_parcel<Team, Key>& to) {
  parcel<Team, std::uint32_t> ranks;
  ranks.fill(team, owners, n);
  to.rows.fill(team, index_iterator(offset), n);
  primitive::sort(team.exec, ranks.data(), ranks.data() + n, to.rows.data(), number_order<std::uint32_t, false>{});
  std::vector<std::uint32_t> each;
  for (int rank = 0; rank <= team.size; ++rank) each.push_back(static_cast<std::uint32_t>(rank));
  net::cut_at(team, way, ranks.data(), n, each);
  to.keys.fill(team, ramjet::make_permutation_iterator(keys, detail::map(add_offset{-offset}, to.rows.data())),
               way.out.back().begin + way.out.back().count);
}

/// Sends the parts `way.out` of `from`, and fills `way.in` and `to`.
template <class Team, class T>
void send(Team& team, route& way, const parcel<Team, T>& from, parcel<Team, T>& to) {
  team.announce(way);
  team.together([&] {
    to.make(team, way.in.back().begin + way.in.back().count);
    team.prepare();
  });
  team.exchange(way, from.data(), to.data());
}

template <class Team, class Key>
void send(Team& team, route& way, const keyed_parcel<Team, Key>& from, keyed_parcel<Team, Key>& to) {
  net::send(team, way, from.keys, to.keys);
  net::send(team, way, from.rows, to.rows);
}

/// The target of a join whose pairs stay in scratch memory.
template <class Team>
struct scratch_pairs {
  using right_rows = index_t*;

  Team& team;
  parcel<Team, index_t> left{}, right{};

  pair_outputs<index_t*, index_t*> make_room(index_t n) { return {left.make(team, n), right.make(team, n), n}; }
};

/// Fetches the right rows whose keys are among this rank's left keys. Each key has an owner, which collects its right
/// rows, and is asked for them once by each rank that wants them. Rows of one key arrive in order.
template <class Team, class Left, class Right, class Key>
void fetch_matches(Team& team, Left left, index_t n, Right right, index_t size, index_t offset,
                   keyed_parcel<Team, Key>& fetched) {
  const to_owner<Key> owner{static_cast<std::uint32_t>(team.size)};
  route way;
  keyed_parcel<Team, Key> replies;
  {
    keyed_parcel<Team, Key> owned;
    parcel<Team, Key> asked;
    {
      keyed_parcel<Team, Key> own;
      team.together([&] { net::address(team, way, right, detail::map(owner, right), size, offset, own); });
      net::send(team, way, own, owned);
      team.together([&] {
        parcel<Team, index_t> first_rows;
        primitive::look_up<wanted::first>(team.exec, left, n, left, n, first_rows.make(team, n));
        const auto owners = detail::map(to_owner_once<Key>{owner}, left, first_rows.data(), index_iterator(0));
        net::address(team, way, left, owners, n, 0, own);
      });
      net::send(team, way, own.keys, asked);
    }
    team.together([&] {
      scratch_pairs<Team> pairs{team};
      primitive::join(team.exec, join_kind::inner, asked.data(), asked.size, owned.keys.data(), owned.keys.size, pairs);
      std::vector<index_t> starts;
      for (const part& each : way.in) starts.push_back(each.begin);
      starts.push_back(asked.size);
      net::cut_at(team, way, pairs.left.data(), pairs.left.size, starts);
      replies.keys.fill(team, ramjet::make_permutation_iterator(owned.keys.data(), pairs.right.data()),
                        pairs.right.size);
      replies.rows.fill(team, ramjet::make_permutation_iterator(owned.rows.data(), pairs.right.data()),
                        pairs.right.size);
    });
  }
  net::send(team, way, replies, fetched);
}

template <class Team, class Right, class Key>
void fetch_all(Team& team, Right right, index_t size, parcel<Team, Key>& fetched) {
  route way;
  parcel<Team, Key> own;
  team.together([&] {
    way.out.assign(static_cast<std::size_t>(team.size), {0, size});
    way.in.resize(way.out.size());
    own.fill(team, right, size);
  });
  net::send(team, way, own, fetched);
}

template <class Team, class Left, class Right, class LeftRows, class RightRows>
void join(Team& team, Left left, Left left_last, Right right, Right right_last, LeftRows& left_rows,
          RightRows& right_rows) {
  using Key = typename set_key<value_t<Left>, value_t<Right>>::type;
  std::array<index_t, 2> own{}, before{}, all{};  // left and right rows
  team.attempt([&] { own = {detail::length(left, left_last), detail::length(right, right_last)}; });
  for (int rank = 0; const auto& each : team.gather(own)) {
    if (rank++ == team.rank) before = all;
    all = {all[0] + each.value[0], all[1] + each.value[1]};
  }
  detail::require_rows<typename LeftRows::value_type*>(all[0], false);
  detail::require_rows<typename RightRows::value_type*>(all[1], false);

  // Asking for matches moves each right row about twice, and each left key once.
  const bool takes_all = !hashed_key<Key> || all[1] <= (all[0] + 2 * all[1]) / team.size;
  const auto right_keys = detail::map(to_nearest_key<Key>{}, right);
  keyed_parcel<Team, Key> fetched;
  if (takes_all) {
    net::fetch_all(team, right_keys, own[1], fetched.keys);
  } else if constexpr (hashed_key<Key>) {
    net::fetch_matches(team, detail::map(to_nearest_key<Key>{}, left), own[0], right_keys, own[1], before[1], fetched);
  }
  team.together([&] {
    ramjet::inner_join(team.exec, left, left_last, fetched.keys.data(), fetched.keys.data() + fetched.keys.size,
                       left_rows, right_rows);
    const auto renumber = [&](auto* rows, auto numbers) {
      primitive::copy(team.exec, numbers, numbers + static_cast<index_t>(left_rows.size()), rows);
    };
    auto* const lefts = ramjet::raw_pointer_cast(left_rows.data());
    auto* const rights = ramjet::raw_pointer_cast(right_rows.data());
    if (before[0] > 0) renumber(lefts, detail::map(add_offset{before[0]}, lefts));
    if (!takes_all) renumber(rights, ramjet::make_permutation_iterator(fetched.rows.data(), rights));
  });
}

}  // namespace detail::net::inline RAMJET_DETAIL_ABI

namespace distributed::inline RAMJET_DETAIL_ABI {

/// `ramjet::inner_join` of all ranks' keys, of which each rank gets the pairs of its own left keys. Rows are numbered
/// through all ranks, in rank order.
template <class D, class Engine, class Left, class Right, class LeftRows, class RightRows>
void inner_join(const detail::policy<D>& exec, const detail::communicator<Engine>& comm, Left left_first,
                Left left_last, Right right_first, Right right_last, LeftRows& left_rows, RightRows& right_rows) {
  if constexpr (detail::can_match<Left, Right>()) {
    using Key = typename detail::set_key<detail::value_t<Left>, detail::value_t<Right>>::type;
    static_assert(detail::sorted_by_value<Key>,
                  "ramjet: keys travel between ranks as bytes, so they cannot be strings or own memory");
    if constexpr (detail::sorted_by_value<Key> && detail::net::can_send<Engine, D, Key>()) {
      if (comm.size() == 1)
        return ramjet::inner_join(exec, left_first, left_last, right_first, right_last, left_rows, right_rows);
      detail::net::teamwork team("distributed::inner_join", exec, comm);
      detail::net::join(team, left_first, left_last, right_first, right_last, left_rows, right_rows);
    }
  }
}

}  // namespace distributed::inline RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
