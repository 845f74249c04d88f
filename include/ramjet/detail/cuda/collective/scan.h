// Prefix sums and stream compaction, by a warp or a block.
#pragma once

#include <ramjet/detail/common/widening.h>
#include <ramjet/detail/cuda/collective/operators.h>
#include <ramjet/detail/cuda/thread/fetch.h>

namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI {

/// Scans tiles in which each thread has `Items` items. A tile is padded with its last item, so `op` sees only items.
template <class Group, int Items, class Kind, class T, class Input, class Output, class Init, class Op>
__device__ void scan_tiles(Input in, index_t n, Output out, const Init& init, Op& op) {
  constexpr int tile = Items * Group::size;
  const auto add = collective::for_carried<T>(op);
  carried<T> running{};  // the total of the earlier tiles
  if constexpr (has_init<Init>) running = collective::carry<T>(detail::init_value<T>(init));
#pragma unroll 1
  for (index_t first = 0; first < n; first += tile) {
    const int count = static_cast<int>(detail::min<index_t>(n - first, tile));
    const auto striped = [](int k) { return k * Group::size + Group::index(); };
    carried<T> items[Items];
#pragma unroll
    for (int k = 0; k < Items; ++k)
      items[k] = collective::carry<T>(detail::deref(in, first + detail::min(striped(k), count - 1)));
    if constexpr (Items > 1) Group::template transpose<true>(items);

    carried<T> sum = items[0], total;
#pragma unroll
    for (int k = 1; k < Items; ++k) sum = add(sum, items[k]);
    sum = Group::exclusive_scan(sum, add, total);
    const bool follows = has_init<Init> || first > 0;
    if (follows) sum = Group::index() == 0 ? running : add(running, sum);
    running = follows ? add(running, total) : total;
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      const carried<T> next = k == 0 && !follows && Group::index() == 0 ? items[k] : add(sum, items[k]);
      items[k] = std::is_same_v<Kind, inclusive> ? next : sum;
      sum = next;
    }

    if constexpr (Items > 1) Group::template transpose<false>(items);
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      if (striped(k) < count) gpu::store(detail::deref(out, first + striped(k)), collective::value_of(items[k]));
    }
    Group::sync();
  }
}

/// A warp has no shared memory in which to transpose. It loads several rows at once, and scans each on its own.
template <class Group, int Rows, class Kind, class T, class Input, class Output, class Init, class Op>
__device__ void scan_rows(Input in, index_t n, Output out, const Init& init, Op& op) {
  const auto add = collective::for_carried<T>(op);
  carried<T> running{};  // the total of the earlier rows
  if constexpr (has_init<Init>) running = collective::carry<T>(detail::init_value<T>(init));
#pragma unroll 1
  for (index_t first = 0; first < n; first += Rows * Group::size) {
    const int count = static_cast<int>(detail::min<index_t>(n - first, Rows * Group::size));
    carried<T> items[Rows];
#pragma unroll
    for (int row = 0; row < Rows; ++row)
      items[row] =
          collective::carry<T>(detail::deref(in, first + detail::min(row * Group::size + Group::index(), count - 1)));
    Group::sync();
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      if (row * Group::size >= count) break;
      const bool follows = has_init<Init> || first > 0 || row > 0;
      carried<T> sum = Group::inclusive_scan(items[row], add);
      if (follows) sum = add(running, sum);
      carried<T> result = std::is_same_v<Kind, inclusive> ? sum : Group::from_previous(sum, running);
      running = Group::from_last(sum);
      if (const int i = row * Group::size + Group::index(); i < count)
        gpu::store(detail::deref(out, first + i), collective::value_of(result));
    }
  }
  Group::sync();
}

/// `out` may be `in`.
template <class Group, class Kind, class Input, class Output, class Init, class Op>
__device__ void scan(Input in, index_t n, Output out, const Init& init, Op op) {
  using wide = widening_to<Op, Input, Init, Output>;
  const auto items = wide::items(in);
  const auto start = wide::init(init);
  using T = accumulator_t<std::remove_const_t<decltype(start)>, std::remove_const_t<decltype(items)>>;
  Group::enter();
  constexpr int most_items = sizeof(T) <= 8 ? gpu::tuning::collective_items : 1;
  if constexpr (std::is_same_v<Group, warp_group>) {
    collective::scan_rows<Group, most_items, Kind, T>(items, n, out, start, op);
  } else if (most_items > 1 && n > Group::size) {
    collective::scan_tiles<Group, most_items, Kind, T>(items, n, out, start, op);
  } else {
    collective::scan_tiles<Group, 1, Kind, T>(items, n, out, start, op);
  }
}

/// Copies the items for which `keep(item, position)` is true, in order, and returns how many they are.
/// A tile has four striped rows. One scan ranks them all, with a count for each row in 16 bits of its own.
template <class Group, class Input, class Output, class Keep>
__device__ index_t copy_if(Input in, index_t n, Output out, Keep keep) {
  using T = value_t<Input>;
  constexpr int rows = sizeof(T) <= 32 ? 4 : 1, bits = Group::size < 256 ? 8 : 16, tile = rows * Group::size;
  using counts = std::conditional_t<rows * bits <= 32, std::uint32_t, std::uint64_t>;
  const auto in_row = [](counts all, int row) { return static_cast<int>(all >> row * bits & ((1U << bits) - 1)); };
  Group::enter();
  index_t written = 0;
#pragma unroll 1
  for (index_t first = 0; first < n; first += tile) {
    const int count = static_cast<int>(detail::min<index_t>(n - first, tile));
    carried<T> items[rows];
    counts kept = 0, total;
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      if (const int i = row * Group::size + Group::index(); i < count) {
        auto&& item = detail::deref(in, first + i);
        items[row] = collective::carry<T>(item);
        if (keep(item, first + i)) kept |= counts{1} << row * bits;
      }
    }
    counts before = Group::exclusive_scan(kept, ::cuda::std::plus<>{}, total);
    if (Group::index() == 0) before = 0;
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      if (in_row(kept, row))
        gpu::store(detail::deref(out, written + in_row(before, row)), collective::value_of(items[row]));
      written += in_row(total, row);
    }
    Group::sync();
  }
  return written;
}

}  // namespace ramjet::detail::collective::inline RAMJET_DETAIL_ABI
