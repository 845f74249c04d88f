// Once the rows are in order by the top digits of their codes, one block can sort each bucket: the rows that share
// those digits. That is one more trip through memory, however many digits are left.
#pragma once

#include <ramjet/detail/cuda/kernel/merge/merge_path.h>
#include <ramjet/detail/cuda/kernel/radix/bare_pass.h>
#include <ramjet/detail/cuda/kernel/radix/bin_sort.h>
#include <ramjet/detail/cuda/kernel/radix/histogram_pass.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

inline constexpr int word_code_bits = 32 - place_bits;

/// Finishes a sort by the words' upper halves: each group that ties in them gets an insertion sort by its
/// keys, from the thread that has its first inversion. Returns false if the upper halves are out of
/// order, or if there is too much to insert. If they are `exact`, the whole code, it only checks. It ends with a
/// barrier.
template <class Table>
static __device__ __noinline__ bool order_ties(typename Table::rows keys, int count, bool exact) {
  const auto before = [&](u32 a, u32 b) { return keys[a].before(keys[b], a < b); };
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

/// The codes of some rows that are in order by their top `sorted_bits`. Less `base` in those bits, they differ only
/// in the `width` bits that follow the top `skipped`. The base is round, so that subtracting it never borrows.
struct local_range {
  u32 base, last;  // the last row's prefix, less the base
  int sorted_bits, skipped, width;

  template <class Rows, int Count>
  __device__ local_range(const Rows& keys, int count, const layout<Count>& code, int sorted) : sorted_bits(sorted) {
    const auto prefix = code.bits(0, sorted_bits);
    const u32 lowest = prefix(keys[0]), highest = prefix(keys[count - 1]);
    base = lowest & ~low_bits(radix::bit_width(highest - lowest) - digit_bits);
    last = highest - base;
    skipped = sorted_bits - radix::bit_width(last);
    width = code.width() - skipped;
  }

  /// The base as it shows in the `bits` bits that follow the top `begin`.
  __device__ u32 offset(int begin, int bits) const {
    const int below = begin + bits - sorted_bits;  // how far the window reaches past the prefix
    return below < 0 ? base >> -below : below < bits ? base << below : 0;
  }

  /// The factor that spreads the top 32 of the `width` bits over all bins.
  __device__ u32 bin_scale() const {
    return static_cast<u32>(__fdividef(ldexpf(bin_count - 1, radix::bit_width(last)), static_cast<float>(last) + 1));
  }
};

/// The ways to sort on chip, from the quickest on. A block goes on to the next one when a way fails, and stays there.
enum local_way {
  by_bins,        // for keys that are spread evenly
  by_top_digits,  // passes over 16 bits, which nearly always leave only a few ties
  by_all_digits,
  by_votes  // the same, however the card serves atomics
};

/// Orders the words of `count` rows in shared memory by passes over their digits, from the lowest up.
template <class Table>
__device__ void sort_by_digits(const typename Table::rows& keys, int count, u32* second,
                               const layout<Table::limb_count>& code, const local_range& range, int way) {
  const int rounds = way == by_top_digits ? 1 : detail::ceil_div(range.width, word_code_bits);
  for (int round = rounds - 1; round >= 0; --round) {
    const int begin = range.skipped + round * word_code_bits,
              bits = ::min(range.width - round * word_code_bits, word_code_bits);
    const auto part = code.bits(begin, bits);
    const u32 offset = range.offset(begin, bits);
    const int digits = detail::ceil_div(bits, digit_bits);
    u32* const made = digits == 2 ? words() : second;  // so that the last pass ends in the words
#pragma unroll 4
    for (int i = thread_index(); i < count; i += block_size) {
      const u32 place = round == rounds - 1 ? static_cast<u32>(i) : words()[i] & place_mask;
      made[i] = (((part(keys[place]) - offset) & low_bits(bits)) << place_bits) + place;
    }
#pragma unroll 1
    for (int digit = 0; digit < digits; ++digit) {
      const bool is_last = digit == digits - 1;
      const auto entry_at = [from = is_last ? second : words(), shift = place_bits + digit * digit_bits](int i) {
        return entry{(from[i] >> shift) % digit_values, from[i]};
      };
      radix::sort_words<Table>(is_last ? words() : second, count, entry_at, way >= by_votes);
    }
  }
}

/// Sorts the `count` rows from `first` on, whose `keys` are in shared memory, and writes them home. If the `way` fails,
/// it moves no row, sets the next one to try, and returns false. A barrier must follow.
template <class Table>
__device__ bool sort_on_chip(const Table& table, const typename Table::rows& keys, int side, index_t first, int count,
                             const layout<Table::limb_count>& code, int sorted_bits, bool is_bare, int& way) {
  const local_range range(keys, count, code, sorted_bits);
  const auto fail = [&](int next) {
    way = next;
    return false;
  };
  u32 place_of_word = place_mask;
  if (way != by_bins) {
    radix::sort_by_digits<Table>(keys, count, table.second_words(), code, range, way);
    if (!radix::order_ties<Table>(keys, count, range.width <= word_code_bits)) return fail(way + 1);
  } else {
    // A bare key's word is all of its code. Another ends in its place, with as few bits as it can if that helps.
    const bool is_exact = is_bare || range.width <= 32 - fewest_place_bits;
    if (is_exact) place_of_word = is_bare ? 0 : most_words - 1;
    const auto top = code.bits(range.skipped, 32);
    const u32 offset = range.offset(range.skipped, 32);
    const auto word_at = [&](int i) {
      return ((top(keys[i]) - offset) & ~place_of_word) | (static_cast<u32>(i) & place_of_word);
    };
    if (!radix::sort_by_bins<Table>(count, word_at, range.bin_scale())) return fail(by_top_digits);
    if (!is_exact && !radix::order_ties<Table>(keys, count, false)) return fail(by_all_digits);
    if constexpr (Table::is_bare) {
      if (is_bare) {
        const auto bare = bare_code::fitted<Table>(keys, word_at(0), 32 - range.width - code.fields[0].low);
        u32* const out = table.bare_keys(home) + first;
        const int head = radix::items_to_line(out, count);
        if (thread_index() < head)
          __stwb(out + thread_index(), bare.template bits<typename Table::first_key>(words()[thread_index()]));
        gpu::for_share<8>(
            head, count, [](int i) { return uint2{static_cast<u32>(i), words()[i]}; },
            [&](uint2 each) { __stwb(out + each.x, bare.template bits<typename Table::first_key>(each.y)); });
        return true;
      }
    }
  }
  const int head = radix::items_to_line(table.first_keys(home) + first, count);
  table.move_rows(keys, side, first, count, home, [=](u32 i) {
    i += i + head < count ? head : head - count;  // so that warps write whole cache lines
    return route{words()[i] & place_of_word, first + i};
  });
  return true;
}

template <class Table>
static __device__ __noinline__ void copy_home(const Table& table, int side, index_t first, index_t end) {
#pragma unroll 1
  for (; first < end; first += table.capacity)
    table.copy_home(side, first, static_cast<int>(detail::min<index_t>(table.capacity, end - first)));
}

/// One block sorts a bucket that is too large for its shared memory, by passes over the remaining digits.
template <class Table>
__device__ void sort_alone(const Table& table, const layout<Table::limb_count>& code, int sorted_bits, int side,
                           index_t begin, index_t end) {
  for (int group = (code.width() - sorted_bits - 1) / group_bits; group >= 0; --group) {
    const int skipped = sorted_bits + group * group_bits;
    const auto found = radix::count_digits(table, code, skipped, side, begin, end, end);
    if (!found.unsorted) break;
#pragma unroll 1
    for (int digit = group_digits - 1; digit >= 0; --digit) {
      if (__syncthreads_or(found.rows_with[digit] == end - begin)) continue;
      const int to = side == spare ? home : spare;
      const index_t start = begin + gpu::block_exclusive_sum(found.rows_with[digit]);
      radix::move_tiles(table, code, skipped + digit * digit_bits, side, to, begin, end, start, {}, 0);
      side = to;
    }
  }
  if (side != home) radix::copy_home(table, side, begin, end);
}

/// Sorts a job's buckets from the one with row `from` up to the one with row `to`, and leaves them at home. One that is
/// too large for shared memory is first offered to `put_off(begin, end)`.
/// Other blocks may be moving the rows that the searches read, but only within their buckets.
template <class Table, class PutOff>
__device__ void sort_buckets(const Table& table, const job& rows, const layout<Table::limb_count>& code,
                             int sorted_bits, int side, index_t from, index_t to, bool is_bare, bool is_clumped,
                             PutOff put_off) {
  const auto prefix_at = [keys = table.keys_at(side), prefix = code.bits(0, sorted_bits)](index_t i) {
    return prefix(keys[i]);
  };
  const auto bucket_start = [&](index_t i) {
    if (i >= rows.end) return rows.end;
    const auto is_earlier = [&, own = prefix_at(i)](index_t k) { return prefix_at(k) != own; };
    const index_t near = detail::max<index_t>(i - (warp_size * warp_size * warp_size - 1), rows.begin);
    const index_t start = gpu::warp_bisect(near, i, is_earlier);
    return start > near ? start : gpu::warp_bisect(rows.begin, near, is_earlier);
  };
  __shared__ index_t bounds[2];
  if (warp_index() < 2) {
    const index_t bound = bucket_start(warp_index() == 0 ? from : to);
    if (lane_index() == 0) bounds[warp_index()] = bound;
  }
  __syncthreads();

  int way = is_clumped || code.width() - sorted_bits < digit_bits ? by_top_digits : by_bins;  // few bits mean many ties
  for (index_t first = bounds[0], last = bounds[1], end; first < last; first = end) {
    const int fitting =
        static_cast<int>(detail::min<index_t>(way == by_bins ? table.capacity : table.bucket_capacity, last - first));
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
      if (!put_off(first, end)) radix::sort_alone(table, code, sorted_bits, side, first, end);
    } else {
      if (!radix::sort_on_chip(table, keys, side, first, static_cast<int>(end - first), code, sorted_bits, is_bare,
                               way))
        end = first;
      __syncthreads();
    }
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
