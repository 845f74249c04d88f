// Lookups and joins on the CPU. They work tile by tile, so the threads share this code, with `Workers` of their own.
#pragma once

#include <ramjet/detail/common/join/match_table.h>
#include <ramjet/detail/serial/sort.h>

#include <optional>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

template <class D>
struct one_worker {
  const policy<D>& exec;

  /// Calls `f(i)` for each i below `count`, in a job on so many items.
  void for_each(index_t /*items*/, index_t count, auto f) const {
    for (index_t i = 0; i < count; ++i) f(i);
  }
  void sort(auto first, auto last, auto values, auto less) const { serial::sort(exec, first, last, values, less); }
};

/// A sorted set, and its table if that pays.
template <class Set, class D>
class set_index {
  static constexpr int tile = join_matches<typename Set::row_type>::tile_rows;
  static constexpr int batch = 16;  // about as many cache misses as a core can wait for at once

 public:
  template <class Workers, class Keys>
  set_index(const policy<D>& exec, const Workers& workers, Keys keys, index_t size, index_t items, lookup_method method)
      : set{keys, size, match_format(size)},
        sorted_(exec, size),
        rows_(exec, Set::has_rows ? size : 0),
        long_runs_(exec, size / set.format.long_run + 1),
        table_(match_table::planned(set, items, method)) {
    set.sorted = sorted_.data();
    set.rows = rows_.data();
    set.format.long_runs = long_runs_.data();
    for_each_tile(workers, size, [&](index_t begin, index_t end) {
      for (index_t row = begin; row < end; ++row) set.copy_row(row);
    });
    workers.sort(set.sorted, set.sorted + size, set.values(), Set::order());
    if constexpr (Set::by_hash) order_collisions(workers);
    if constexpr (hashed_key<typename Set::key_type>) {
      if (table_.homes > 0) build_table(exec, workers);
    }
  }

  /// Calls `f(begin, end)` for each tile of `n` items.
  template <class Workers, class F>
  static void for_each_tile(const Workers& workers, index_t n, F f) {
    workers.for_each(n, detail::ceil_div<index_t>(n, tile),
                     [&](index_t i) { f(i * tile, detail::min(i * tile + tile, n)); });
  }

  /// Calls `use(i, match)` for the items [begin, end).
  template <class Items, class Use>
  void look_up(const Items& items, index_t begin, index_t end, Use use) const {
    if constexpr (hashed_key<typename Set::key_type>) {
      for (; table_.homes > 0 && begin < end; begin += batch) {
        const auto count = static_cast<int>(detail::min<index_t>(end - begin, batch));
        const auto found = [&](int k, std::uint64_t match) { use(begin + k, match); };
        for (unsigned left = table_.look_up<batch, 1>(set, items, begin, count, found); left != 0; left &= left - 1)
          found(std::countr_zero(left), set.search(items, begin + std::countr_zero(left)));
      }
    }
    if constexpr (hashed_key<typename Set::key_type>) {
      for (; begin + batch <= end && set.size > 0; begin += batch) search_batch(items, begin, use);
    }
    for (; begin < end; ++begin) use(begin, set.search(items, begin));
  }

  Set set;

 private:
  /// Binary searches in step, so that their cache misses overlap.
  template <class Items, class Use>
  void search_batch(const Items& items, index_t first, Use& use) const {
    const auto item = [&](int k) { return detail::item_as<value_t<Items>>(items, first + k); };
    const auto less = Set::order();
    typename Set::sort_key sought[batch];
    index_t low[batch] = {};
    for (int k = 0; k < batch; ++k) sought[k] = Set::sort_key_of(detail::nearest_key<typename Set::key_type>(item(k)));
    for (index_t left = set.size; left > 1; left -= left / 2) {
      for (int k = 0; k < batch; ++k) low[k] += left / 2 * index_t{less(set.sorted[low[k] + left / 2], sought[k])};
    }
    for (int k = 0; k < batch; ++k)
      use(first + k, set.match_from(low[k] + index_t{less(set.sorted[low[k]], sought[k])}, item(k)));
  }

  template <class Workers>
  void order_collisions(const Workers& workers) {
    std::atomic<bool> found = false;
    for_each_tile(workers, set.size, [&](index_t begin, index_t end) {
      for (index_t i = begin; i < end && !found; ++i) {
        if (set.collides_at(i)) found = true;
      }
    });
    set.collides = found;
    if (set.collides) workers.sort(set.rows, set.rows + set.size, no_values{}, by_hash_and_key<Set>{set});
  }

  template <class Workers>
  void build_table(const policy<D>& exec, const Workers& workers) {
    table_.buckets = buckets_.emplace(exec, table_.size()).data();
    table_.fit(set, true);
    if constexpr (match_table::has_distance<Set>) {
      std::atomic<index_t> crowding = 0;
      for_each_tile(workers, set.size, [&](index_t begin, index_t end) {
        index_t sum = 0;
        for (index_t i = begin; i < end; i += match_table::crowd_step) sum += table_.crowding(set, i);
        if (sum > 0) crowding += sum;
      });
      table_.fit(set, crowding <= match_table::most_crowding(set.size));
    }
    for_each_tile(workers, table_.size(), [&](index_t begin, index_t end) {
      std::memset(table_.buckets + begin, 0, static_cast<std::size_t>(end - begin) * sizeof(match_table::bucket));
    });
    std::atomic<bool> full = false;
    for_each_tile(workers, set.size, [&](index_t begin, index_t end) {
      for (index_t i = begin; i < end && !full; ++i) {
        // An atomic operation waits for its cache line alone.
        if (i + batch < set.size)
          __builtin_prefetch(table_.buckets + table_.home_of(set, set.sorted[i + batch]).bucket);
        if (set.starts_run(i) && !table_.insert(table_.home_of(set, set.sorted[i]), set.match_at(i))) full = true;
      }
    });
    if (full) table_.homes = 0;
  }

  scratch<typename Set::sort_key, D> sorted_;
  scratch<typename Set::row_type, D> rows_;
  scratch<index_t, D> long_runs_;
  match_table table_;
  std::optional<scratch<match_table::bucket, D>> buckets_;
};

template <wanted What, class Row, class D, class Workers, class Items, class Keys, class Output>
void look_up(const policy<D>& exec, const Workers& workers, Items items, index_t n, Keys keys, index_t size, Output out,
             lookup_method method) {
  if (n == 0) return;
  const set_index<set_for<What, Row, Items, Keys>, D> index(exec, workers, keys, size, n, method);
  index.for_each_tile(workers, n, [&](index_t begin, index_t end) {
    Output own = out;
    index.look_up(items, begin, end, [&](index_t i, std::uint64_t match) {
      detail::assign(detail::deref(own, i), index.set.answer(match));
    });
  });
}

template <class Row, class Outputs>
void write_pairs(const join_matches<Row>& found, pair_share share, Outputs out) {
  index_t row = share.tile * found.tile_rows;
  for (index_t start = share.origin; share.first < share.last; ++row) {
    const std::uint64_t match = found.matches.get(row);
    const index_t end = start + found.pairs_of(match);
    for (; share.first < detail::min(end, share.last); ++share.first) {
      detail::assign(detail::deref(out.left, share.first), row);
      detail::assign(detail::deref(out.right, share.first), found.right_row(match, share.first - start));
    }
    start = end;
  }
}

template <class Row, class D, class Workers, class Left, class Right, class Target>
void join(const policy<D>& exec, const Workers& workers, Left left, index_t n, Right right, index_t size,
          index_t fewest, Target& target, lookup_method method) {
  const set_index<set_for<wanted::all, Row, Left, Right>, D> index(exec, workers, right, n > 0 ? size : 0, n, method);
  const bool wide = index.set.format.is_wide();
  const index_t tiles = join_matches<Row>::tiles_for(n);
  const scratch<unsigned, D> matches(exec, wide ? 2 * n : n);
  const scratch<index_t, D> tile_ends(exec, tiles);
  const join_matches<Row> found{index.set.format, {matches.data(), wide}, index.set.rows, tile_ends.data(), fewest};
  index.for_each_tile(workers, n, [&](index_t begin, index_t end) {
    index_t pairs = 0;
    index.look_up(left, begin, end, [&pairs, found](index_t i, std::uint64_t match) {
      found.matches.set(i, match);
      pairs += found.pairs_of(match);
    });
    found.tile_ends[begin / found.tile_rows] = pairs;
  });

  index_t total = 0;
  bool hot = false;
  for (index_t tile = 0; tile < tiles; ++tile) {
    hot = hot || found.tile_ends[tile] > found.share_pairs;
    found.tile_ends[tile] = total = add_pairs{}(total, found.tile_ends[tile]);
  }
  const auto write = [&](const auto& out) {
    const index_t limit = detail::min(total, out.capacity),
                  extra = hot ? detail::ceil_div(limit, found.share_pairs) : 0;
    workers.for_each(limit, limit > 0 ? tiles : 0,
                     [&](index_t tile) { serial::write_pairs(found, found.own_share(tile, limit), out); });
    workers.for_each(limit, extra,
                     [&](index_t number) { serial::write_pairs(found, found.extra_share(number, tiles, limit), out); });
  };
  if constexpr (grows<Target>) {
    write(target.make_room(total));
  } else {
    detail::assign(detail::deref(target.count), total);
    write(target.outputs);
  }
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
