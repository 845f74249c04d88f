#pragma once

#include <ramjet/detail/common/segment_path.h>
#include <ramjet/detail/common/segment_sizes.h>
#include <ramjet/detail/serial/rank.h>
#include <ramjet/detail/serial/reduce.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// A sample pays only for more items than `longest_unsampled`, and a sort for more than one in `sorted_share` of them.
/// Of fewer items, up to `most_inserted` are kept in order.
inline constexpr index_t longest_unsampled = 1024, sorted_share = 16, most_inserted = 32;

template <class Key>
concept cheap_to_copy = copied_as_bytes<Key> && sizeof(Key) <= 32 && std::is_copy_assignable_v<Key>;

/// Takes the results of the segment at `begin`, whose places start at `first_place`.
template <class Output>
struct segment_output {
  Output out;
  index_t first_place, begin;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t rank, index_t position) const { out(first_place + rank, begin, position); }
};

/// Inserts each key into a sorted list of the best `k`. It starts at the better end, or a sorted range could make
/// every key go through the whole list.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Keys, class Compare, class Output>
RAMJET_HOST_DEVICE void top_k_by_insertion(Keys keys, index_t n, index_t k, Compare less, Output out) {
  using key = value_t<Keys>;
  const auto falls = [&](index_t i, index_t j) { return detail::comes_before(less, keys, j, keys, i); };
  const bool backwards = n > 8 && falls(0, n / 4) && falls(n / 4, n / 2) && falls(n / 2, n - 1);
  uninitialized<key> best[most_inserted];
  index_t positions[most_inserted];
  for (index_t seen = 0; seen < n; ++seen) {
    const index_t position = backwards ? n - 1 - seen : seen;
    key next = detail::deref(keys, position);
    const auto passes = [&](key& other) {
      return backwards ? !detail::holds_for(less, other, next) : detail::holds_for(less, next, other);
    };
    if (seen >= k && !passes(best[k - 1].value)) continue;
    index_t place = detail::min(seen, k - 1);
    for (; place > 0 && passes(best[place - 1].value); --place) {
      best[place] = best[place - 1];
      positions[place] = positions[place - 1];
    }
    best[place].set(next);
    positions[place] = position;
  }
  for (index_t rank = 0; rank < k; ++rank) out(rank, positions[rank]);
}

/// The steps with which one thread selects from a segment.
struct selection_steps {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static auto extrema(const auto&... arguments) { return serial::extrema(arguments...); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static void rank(const auto&... arguments) { serial::rank(arguments...); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static void copy(const auto&... arguments) { serial::copy(arguments...); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static void sort(const auto&... arguments) { serial::sort(arguments...); }
};

/// Sorts a copy of fewer than 2^32 keys.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Steps, class D, class Keys, class Compare, class Output>
RAMJET_HOST_DEVICE void top_k_by_sort(const policy<D>& exec, Keys keys, index_t n, index_t k, Compare less,
                                      Output out) {
  const scratch<value_t<Keys>, D> sorted(exec, n);
  const scratch<std::uint32_t, D> positions(exec, n);
  Steps::copy(exec, keys, ramjet::next(keys, n), sorted.data());
  Steps::copy(exec, index_iterator(0), index_iterator(n), positions.data());
  Steps::sort(exec, sorted.data(), sorted.data() + n, positions.data(), less);
  Steps::copy(exec, positions.data(), positions.data() + k, out);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Steps, class D, class Keys, class Offsets, class Compare, class Output>
RAMJET_HOST_DEVICE void top_k_of_segment(const policy<D>& exec, const Keys& all, const Offsets& offsets,
                                         index_t segment, index_t k, const Compare& less, const Output& output) {
  const index_t begin = detail::offset_at(offsets, segment), n = detail::offset_at(offsets, segment + 1) - begin;
  const index_t found = detail::min(k, n);
  const Keys keys = ramjet::next(all, begin);
  const segment_output<Output> out{output, segment * k, begin};
  const auto ranked = ramjet::make_tabulate_output_iterator(out);
  for (index_t rank = found; rank < k; ++rank) out(rank, Output::spare);
  if (found == 0) return;
  if (found == 1)
    return out(0, Steps::extrema(exec, seek<goal::smallest>{}, keys, ramjet::next(keys, n), less).smallest - keys);
  if constexpr (cheap_to_copy<value_t<Keys>>) {
    if (n <= longest_unsampled && found <= most_inserted) return serial::top_k_by_insertion(keys, n, found, less, out);
    if (n <= longest_unsampled || (found > n / sorted_share && n <= UINT32_MAX))
      return serial::top_k_by_sort<Steps>(exec, keys, n, found, less, ranked);
  }
  Steps::rank(exec, keys, n, window{0, found}, index_iterator(0), ranked, less);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Offsets, class Compare, class Output>
RAMJET_HOST_DEVICE void segmented_top_k(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments,
                                        segment_sizes /*sizes*/, index_t k, Compare less, Output out) {
  for (index_t s = 0; s < segments; ++s)
    serial::top_k_of_segment<selection_steps>(exec, keys, offsets, s, k, less, out);
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
