// Reductions, searches for an item and extrema, by a warp or a block.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/cuda/collective/operators.h>
#include <ramjet/detail/functional/sum_types.h>

namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI {

/// The total of `n` items, at least one, in any order.
template <class Group, class Item, class Add>
__device__ auto reduce_striped(index_t n, Item item, Add add) {
  decltype(item(0)) total{};
  if (Group::index() < n) total = item(Group::index());
  collective::for_each_index<Group, index_t>(Group::size, n, [&](index_t i) { total = add(total, item(i)); });
  return Group::reduce(total, static_cast<int>(detail::min<index_t>(n, Group::size)), add);
}

/// The same in order. Each thread takes a few consecutive items of each tile.
template <class Group, class Item, class Add>
__device__ auto reduce_blocked(index_t n, Item item, Add add) {
  using T = decltype(item(0));
  constexpr int items = sizeof(T) <= 32 ? gpu::tuning::collective_items : 1, tile = items * Group::size;
  T total;
#pragma unroll 1
  for (index_t first = 0; first < n; first += tile) {
    const int count = static_cast<int>(detail::min<index_t>(n - first, tile)), begin = Group::index() * items;
    T mine{};
    if (begin < count) mine = item(first + begin);
#pragma unroll
    for (int k = 1; k < items; ++k) {
      if (begin + k < count) mine = add(mine, item(first + (begin + k)));
    }
    if (first > 0) Group::sync();
    mine = Group::reduce(mine, detail::ceil_div(count, items), add);
    total = first == 0 ? mine : add(total, mine);
  }
  return total;
}

/// `init` and the items, combined as values of type `T`.
template <class Group, class Input, class T, class Op>
__device__ T reduce(Input first, index_t n, const T& init, Op op) {
  Group::enter();
  if (n <= 0) return init;
  const auto item = [&](index_t i) { return collective::carry<T>(detail::deref(first, i)); };
  const auto add = collective::for_carried<T>(op);
  carried<T> total;
  if constexpr (commutes<Op, T>) {
    total = collective::reduce_striped<Group>(n, item, add);
  } else {
    total = collective::reduce_blocked<Group>(n, item, add);
  }
  total = add(collective::carry<T>(init), total);
  return collective::value_of(total);
}

/// The sum of numbers. It stops the kernel if a `T` cannot hold that.
template <class Group, class Input, class T>
__device__ T sum(Input first, index_t n, T init) {
  using wide = sum_under<checked_sum<T>, value_t<Input>>;
  constexpr ::cuda::std::plus<> add;
  if constexpr (integer_number<wide> && sizeof(wide) == 16 && sizeof(value_t<Input>) <= 4) {
    if (n <= INT32_MAX)  // so 64 bits hold the items' sum
      return narrowed<T>(static_cast<wide>(init) + collective::reduce<Group>(first, n, std::int64_t{0}, add)).checked();
  }
  return narrowed<T>(collective::reduce<Group>(first, n, static_cast<wide>(init), add)).checked();
}

/// How many of the flags are true.
template <class Group, class Flags>
__device__ index_t count(Flags flags, index_t n) {
  if (n <= INT32_MAX) return collective::reduce<Group>(flags, n, 0, ::cuda::std::plus<>{});
  return collective::reduce<Group>(flags, n, index_t{0}, ::cuda::std::plus<>{});
}

/// The position of the first true flag, or `n`.
template <class Group, class Flags>
__device__ index_t find_first(Flags flags, index_t n) {
  constexpr int items = gpu::tuning::collective_items, tile = items * Group::size;
  Group::enter();
#pragma unroll 1
  for (index_t first = 0; first < n; first += tile) {
    const int count = static_cast<int>(detail::min<index_t>(n - first, tile));
    int hit = tile;
#pragma unroll
    for (int k = items - 1; k >= 0; --k) {
      const int i = k * Group::size + Group::index();
      if (i < count && detail::deref(flags, first + i)) hit = i;
    }
    if (Group::any(hit < tile)) return first + Group::reduce(hit, Group::size, ::cuda::minimum<>{});
  }
  return n;
}

template <class T, class Position>
struct candidate {
  carried<T> item;
  Position position;
};

/// The position of the first of the smallest items, or of the `Largest`.
template <class Group, bool Largest, class Position, class Input, class Order>
__device__ Position best_position(Input first, Position n, Order less) {
  using T = value_t<Input>;
  using entry = candidate<T, Position>;
  const auto beats = [&](entry& a, entry& b) {
    T &x = collective::value_of(a.item), &y = collective::value_of(b.item);
    return Largest ? less(y, x) : less(x, y);
  };
  const auto at = [&](Position i) { return entry{collective::carry<T>(detail::deref(first, i)), i}; };
  entry best = at(detail::min<Position>(Group::index(), n - 1));
  collective::for_each_index<Group, Position>(Group::size, n, [&](Position i) {
    if (entry next = at(i); beats(next, best)) best = next;
  });
  const auto better = [&](entry a, entry b) { return (a.position < b.position ? beats(b, a) : !beats(a, b)) ? b : a; };
  return Group::reduce(best, Group::size, better).position;
}

/// `best_position` for numbers of up to 32 bits: the least of words that have an item's rank above its position.
template <class Group, bool Largest, class Order, class Input>
__device__ int best_by_rank(Input first, int n) {
  const auto entry = [&](int i) {
    const std::uint32_t rank = Order::rank(detail::convert<value_t<Input>>(detail::deref(first, i)));
    return std::uint64_t{Largest ? ~rank : rank} << 32 | static_cast<std::uint32_t>(i);
  };
  std::uint64_t best = UINT64_MAX;
  collective::for_each_index<Group, int>(0, n, [&](int i) { best = detail::min(best, entry(i)); });
  return static_cast<int>(Group::reduce(best, Group::size, ::cuda::minimum<>{}) & UINT32_MAX);
}

/// `best_position` under `sort`'s order, or 0 if there are no items.
template <class Group, bool Largest, class Input, class Compare>
__device__ index_t extremum(Input first, index_t n, Compare comp) {
  Group::enter();
  if (n <= 0) return 0;
  const auto less = detail::sort_order<value_t<Input>>(comp);
  using order = std::remove_const_t<decltype(less)>;
  if (n <= INT32_MAX / 2) {
    if constexpr (ranks_keys<order> && sizeof(value_t<Input>) <= 4) {
      return collective::best_by_rank<Group, Largest, order>(first, static_cast<int>(n));
    } else {
      return collective::best_position<Group, Largest>(first, static_cast<int>(n), less);
    }
  }
  return collective::best_position<Group, Largest>(first, n, less);
}

}  // namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI
