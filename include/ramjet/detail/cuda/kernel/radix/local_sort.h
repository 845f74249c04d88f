// Once the rows are in order by the top digits of their codes, one block can sort each bucket: the rows that share
// those digits. That is one more trip through memory, however many digits are left.
#pragma once

#include <ramjet/detail/cuda/kernel/merge/merge_path.h>
#include <ramjet/detail/cuda/kernel/radix/histogram_pass.h>
#include <ramjet/detail/cuda/kernel/radix/pass.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

inline constexpr int word_code_bits = 32 - place_bits;

/// Finishes a sort by the words' upper halves: each group that ties in them gets an insertion sort by
/// `before(place, place)`, from the thread that has its first inversion. Returns false if the upper halves are out of
/// order, or if there is too much to insert. If they are `exact`, the whole code, it only checks. It ends with a
/// barrier.
template <class Before>
__device__ bool order_ties(int count, bool exact, Before before) {
  constexpr int longest_tie = tuning::radix_longest_tie;
  struct halves {  // each on its own, since a thread reads the upper halves of groups that others are sorting
    std::uint16_t place, code;
  };
  auto* const at = reinterpret_cast<halves*>(words());
  const auto position = [](u64 rows) {
    return (__ffsll(static_cast<long long>(rows)) - 1) * block_size + thread_index() + 1;
  };

  bool good = true;
  u64 tied = 0, row = 1;  // a bit for each of the thread's words that ties with the one before
  gpu::for_share<4>(
      1, count, [](int i) { return uint2{words()[i - 1], words()[i]}; },
      [&](uint2 two) {
        const bool tie = (two.x ^ two.y) <= place_mask;
        good &= two.x < two.y || (tie && !exact);
        if (tie) tied |= row;
        row *= 2;
      });
  if (exact) return __syncthreads_and(good);

  u64 inverted = 0;  // those that belong before that one
  for (; tied != 0; tied &= tied - 1) {
    const int i = position(tied);
    if (before(at[i].place, at[i - 1].place)) inverted |= tied & -tied;
  }
  good &= __popcll(inverted) <= 5 + count / (4 * block_size);

  u64 owned = 0;  // those that are the first inversion in their groups
  for (; good && inverted != 0; inverted &= inverted - 1) {
    const int i = position(inverted);
    int k = i - 1;
#pragma unroll 1
    while (k > 0 && i - k <= longest_tie && at[k - 1].code == at[i].code && !before(at[k].place, at[k - 1].place)) --k;
    good = i - k <= longest_tie;
    if (k == 0 || at[k - 1].code != at[i].code) owned |= inverted & -inverted;
  }
  if (!__syncthreads_and(good)) return false;

  for (; owned != 0; owned &= owned - 1) {
    const int first = position(owned);
    const std::uint16_t code = at[first].code;
#pragma unroll 1
    for (int i = first; good && i < count && at[i].code == code; ++i) {
      const std::uint16_t place = at[i].place;
      int k = i;
#pragma unroll 1
      for (; k > 0 && at[k - 1].code == code && before(place, at[k - 1].place); --k) at[k].place = at[k - 1].place;
      at[k].place = place;
      good = i - first < longest_tie;
    }
  }
  return __syncthreads_and(good);
}

/// Orders the words of `count` rows in shared memory, which are in order by the top `sorted_bits` of their codes.
template <class Table>
__device__ void sort_on_chip(const typename Table::rows& keys, int count, u32* second,
                             const layout<Table::limb_count>& code, int sorted_bits) {
  // Less `base`, the codes differ only in their last `width` bits. It is round, so that subtracting it never borrows.
  const auto prefix = code.bits(0, sorted_bits);
  const u32 lowest = prefix(keys[0]), highest = prefix(keys[count - 1]);
  const u32 base = lowest & ~low_bits(radix::bit_width(highest - lowest) - digit_bits);
  const int skipped = sorted_bits - radix::bit_width(highest - base), width = code.width() - skipped;

  // The top 16 bits nearly always leave only a few ties. If not, sort by all bits, from the lowest up.
  for (int attempt = 0;; ++attempt) {
    const int rounds = attempt == 0 ? 1 : detail::ceil_div(width, word_code_bits);
    for (int round = rounds - 1; round >= 0; --round) {
      const int begin = skipped + round * word_code_bits, bits = ::min(width - round * word_code_bits, word_code_bits);
      const auto part = code.bits(begin, bits);
      const int below = begin + bits - sorted_bits;  // how far the window reaches past the prefix
      const u32 offset = below < 0 ? base >> -below : below < bits ? base << below : 0;
      const auto by_low_digit = [&](int i) {
        const u32 place = round == rounds - 1 || i >= count ? static_cast<u32>(i) : words()[i] & place_mask;
        const u32 value = (part(keys[place]) - offset) & low_bits(bits);
        return entry{value % digit_values, (value << place_bits) + place};
      };
      const auto by_high_digit = [second](int i) { return entry{second[i] >> (place_bits + digit_bits), second[i]}; };
      const bool by_vote = attempt > 1, twice = bits > digit_bits;
      radix::sort_words<Table>(twice ? second : words(), count, by_low_digit, by_vote);
      if (twice) radix::sort_words<Table>(words(), count, by_high_digit, by_vote);
    }
    if (radix::order_ties(count, width <= word_code_bits, [&](u32 a, u32 b) { return keys[a].before(keys[b], a < b); }))
      return;
  }
}

/// One block sorts a bucket that is too large for its shared memory, by passes over the remaining digits.
template <class Table>
__device__ void sort_alone(const Table& table, const layout<Table::limb_count>& code, int sorted_bits, int side,
                           index_t begin, index_t end) {
  const auto tile_at = [&](index_t first) {
    return static_cast<int>(detail::min<index_t>(table.capacity, end - first));
  };
  for (int group = (code.width() - sorted_bits - 1) / group_bits; group >= 0; --group) {
    const int skipped = sorted_bits + group * group_bits;
    const auto found = radix::count_digits(table, code, skipped, side, begin, end, end);
    if (!found.unsorted) break;
#pragma unroll 1
    for (int digit = group_digits - 1; digit >= 0; --digit) {
      if (__syncthreads_or(found.rows_with[digit] == end - begin)) continue;
      const int to = side == spare ? home : spare;
      index_t start = begin + gpu::block_exclusive_sum(found.rows_with[digit]);
#pragma unroll 1
      for (index_t first = begin; first < end; first += table.capacity)
        start += radix::move_tile(table, code, skipped + digit * digit_bits, side, to, first, tile_at(first), start,
                                  digit_look_back{}, 0);
      side = to;
    }
  }
#pragma unroll 1
  for (index_t first = begin; side != home && first < end; first += table.capacity)
    table.copy_home(side, first, tile_at(first));
}

/// Sorts the buckets from the one with row `from` up to the one with row `to`, and leaves them in the user's arrays.
/// Other blocks may be moving the rows that the searches read, but only within their buckets.
template <class Table>
__device__ void sort_buckets(const Table& table, index_t n, const layout<Table::limb_count>& code, int sorted_bits,
                             int side, index_t from, index_t to) {
  const auto prefix_at = [keys = table.keys_at(side), prefix = code.bits(0, sorted_bits)](index_t i) {
    return prefix(keys[i]);
  };
  const auto bucket_start = [&](index_t i) {
    if (i >= n) return n;
    const auto is_earlier = [&, own = prefix_at(i)](index_t k) { return prefix_at(k) != own; };
    const index_t near = detail::max<index_t>(i - (warp_size * warp_size * warp_size - 1), 0);
    const index_t start = gpu::warp_bisect(near, i, is_earlier);
    return start > near ? start : gpu::warp_bisect(0, near, is_earlier);
  };
  __shared__ index_t bounds[2];
  if (warp_index() < 2) {
    const index_t bound = bucket_start(warp_index() == 0 ? from : to);
    if (lane_index() == 0) bounds[warp_index()] = bound;
  }
  __syncthreads();

  for (index_t first = bounds[0], last = bounds[1], end; first < last; first = end) {
    const int fitting = static_cast<int>(detail::min<index_t>(table.bucket_capacity, last - first));
    end = first + fitting;
    u32 beyond = 0;  // the prefix of the first row that does not fit
    const auto keys = table.load_keys(side, first, fitting, [&] {
      if (end < last) beyond = prefix_at(end);
    });
    if (end < last) {
      const auto prefix = code.bits(0, sorted_bits);
      end = first + gpu::warp_bisect(0, fitting, [&](index_t i) { return prefix(keys[i]) != beyond; });
    }
    if (end == first) {
      end = gpu::warp_bisect(first, last, [&](index_t i) { return prefix_at(i) == beyond; });
      __syncthreads();
      radix::sort_alone(table, code, sorted_bits, side, first, end);
    } else {
      const int count = static_cast<int>(end - first);
      radix::sort_on_chip<Table>(keys, count, table.second_words(), code, sorted_bits);
      table.move_rows(keys, side, first, count, home,
                      [first](u32 i) { return route{words()[i] & place_mask, first + i}; });
      __syncthreads();
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
