// The passes of a long sort of bare keys: 32-bit numbers with no values. Equal ones cannot be told apart, so a tile
// needs no word for each row's place. The keys wait in registers, and go straight to their places in shared memory.
// That takes all of a thread's registers, and so a kernel of its own.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/pass.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

/// Turns a bare key's bits into a word that starts with its code, and back. It cannot take twins.
struct bare_code {
  static constexpr u32 sign = 1U << 31;
  u32 flipped, origin;
  int shift;

  /// Gives key 0 of `keys` the word `its_word`. The bits of all words lie `shift` above those of their ranks.
  template <class Table>
  __device__ static bare_code fitted(const typename Table::rows& keys, u32 its_word, int shift) {
    const u32 flipped =
        (std::signed_integral<typename Table::first_key> ? sign : 0) ^ (Table::first_descends ? ~0U : 0);
    return {flipped, keys[0].limb[0] - (its_word >> shift), shift};
  }

  template <class Key>
  __device__ u32 word(u32 bits) const {
    if constexpr (std::is_floating_point_v<Key>) bits = bits & sign ? -bits : bits ^ sign;
    return ((bits ^ flipped) - origin) << shift;
  }
  template <class Key>
  __device__ u32 bits(u32 word) const {
    const u32 rank = ((word >> shift) + origin) ^ flipped;
    return !std::is_floating_point_v<Key> ? rank : rank & sign ? rank ^ sign : -rank;
  }
};

/// The bits of a word that are its digit number `digit`, from the top.
__device__ inline u32 digit_mask(int digit) { return (digit_values - 1U) << (32 - digit_bits * (digit + 1)); }

/// A pass as the sort's kernel has planned it. It starts as zeros, which stand for none. Between two passes the arrays
/// hold words.
struct bare_pass {
  index_t n;
  const u32* from;
  u32* to;
  const unsigned long long* rows_with;  // each value of the digit
  bare_code code;
  int digit;
  u32 sorted_mask;  // the bits of the words by which the keys are in order already
  bool is_last;
  unsigned drawn;  // tickets for the tiles

  __device__ bool is_first() const { return sorted_mask == 0; }
  /// What makes `__byte_perm` take the digit.
  __device__ u32 selector() const { return 0x4443 - static_cast<u32>(digit); }
};

/// Plans pass number `number`, which goes by the given digit from `side` to side `to`.
template <class Table>
__device__ void plan_bare_pass(const Table& table, const layout<1>& code, index_t n, int digit, int side, int to,
                               const unsigned long long* rows_with, bare_pass* passes, int number) {
  const auto keys = table.keys_at(source);
  const auto bare =
      bare_code::fitted<Table>(keys, code.bits(0, 32)(keys[0]), 32 - code.fields[0].low - code.fields[0].width);
  passes[number] = {n, table.bare_keys(side), table.bare_keys(to), rows_with, bare, digit, 0, true, 0};
  if (number == 0) return;
  bare_pass& before = passes[number - 1];
  passes[number].sorted_mask = before.sorted_mask | radix::digit_mask(before.digit);
  before.is_last = false;
}

/// Takes a batch's words to their places, which the warp's `counters` give. Atomics on one counter are serialised, so a
/// digit that many lanes have, which is `common` from batch to batch, is counted by votes. Its lanes add to idle
/// counters, which spares a branch.
__device__ inline void place_batch(const u32 (&batch)[batch_rows], u32 selector, int* counters, u32& common,
                                   int probe) {
  constexpr int crowd = 8;
  __shared__ int idle[warp_size];
  const auto digit_at = [&](int row) { return __byte_perm(batch[row], 0, selector); };
  const auto common_in = [&](int row) { return __popc(__ballot_sync(all_lanes, digit_at(row) == common)); };
  if (common_in(0) < crowd) common = __shfl_sync(all_lanes, digit_at(0), probe);
  int places[batch_rows];
  if (common_in(0) < crowd) {
#pragma unroll
    for (int row = 0; row < batch_rows; ++row) places[row] = atomicAdd(counters + digit_at(row), 1);
  } else if (common_in(batch_rows - 1) == 0) {  // runs of one digit after another, as in sorted stretches
    __syncwarp();
#pragma unroll
    for (int row = 0; row < batch_rows; ++row) places[row] = radix::place_by_match(digit_at(row), counters);
  } else {
    __syncwarp();
    int next = counters[common];
#pragma unroll
    for (int row = 0; row < batch_rows; ++row) {
      const bool is_common = digit_at(row) == common;
      const int voted = radix::place_by_vote(is_common, next),
                counted = atomicAdd(is_common ? idle + lane_index() : counters + digit_at(row), 1);
      places[row] = is_common ? voted : counted;
    }
    __syncwarp();
    counters[common] = next;
    __syncwarp();
  }
#pragma unroll
  for (int row = 0; row < batch_rows; ++row) words()[places[row]] = batch[row];
}

/// Sorts the words of a whole tile by their digits, as `sort_words` does without votes. A barrier must follow.
template <class Key>
__device__ bin sort_whole_tile(const u32* keys, const bare_pass& pass, u64* descriptor, u64 status) {
  constexpr int batches = most_words / block_batch, rows = batches * batch_rows;
  u32 held[batches][batch_rows];
  const auto held_at = [&](int row) -> u32& { return held[row / batch_rows][row % batch_rows]; };
  keys += warp_index() * rows * warp_size + lane_index();
#pragma unroll
  for (int row = 0; row < rows; ++row)  // past the L1 cache, since each is read once
    asm volatile("ld.global.cg.b32 %0, [%1];"
                 : "=r"(held_at(row))
                 : "l"(__cvta_generic_to_global(keys) + 4 * row * warp_size));

  auto& counters = radix::digit_counters<Key>();
  int* const mine = counters[warp_index()];
  radix::clear_counters(counters);
  if (pass.is_first()) {
    const bare_code code = pass.code;
#pragma unroll
    for (int row = 0; row < rows; ++row) held_at(row) = code.word<Key>(held_at(row));
  }
  u32 selector = pass.selector();
#pragma unroll
  for (int row = 0; row < rows; ++row) atomicAdd(mine + __byte_perm(held_at(row), 0, selector), 1);
  const bin own = radix::start_bins(counters, descriptor, status);

  selector = pass.selector();  // read anew, or the compiler would keep every digit in a register too
  u32 common = 0;
#pragma unroll
  for (int batch = 0; batch < batches; ++batch) radix::place_batch(held[batch], selector, mine, common, 4 * batch);
  return own;
}

/// Whether the calling thread's share of a whole tile's words ascends in the bits of `mask`.
__device__ inline bool ascend_in(u32 mask) {
  bool ascend = true;
#pragma unroll 4
  for (int i = 4 * thread_index(); i < most_words; i += 4 * block_size) {
    const uint4 four = *reinterpret_cast<const uint4*>(words() + i);
    const u32 a = four.x & mask, b = four.y & mask, c = four.z & mask, d = four.w & mask;
    const u32 next = __shfl_down_sync(all_lanes, a, 1);
    ascend &= a <= b && b <= c && c <= d &&
              d <= (lane_index() < warp_size - 1 ? next : words()[::min(i + 4, most_words - 1)] & mask);
  }
  return ascend;
}

/// The words [begin, end) of a sorted tile, which have one digit. Word `i` goes to `target[i]`.
struct alignas(16) run {
  u32* target;
  int begin, end;
};

/// Shared memory holds the words, and then a run for each value of the digit.
__device__ inline run* runs() { return reinterpret_cast<run*>(words() + most_words); }
inline constexpr int bare_pass_bytes = 4 * most_words + digit_values * sizeof(run);

/// A warp writes each run, and each of its stores stays within a cache line, so only a run's ends are partial sectors.
template <class Convert>
__device__ void write_by_runs(Convert convert) {
  constexpr int together = 3;
#pragma unroll 2
  for (int digit = warp_index(); digit < digit_values; digit += block_warps) {
    const run own = runs()[digit];
    const auto into_line = static_cast<int>(reinterpret_cast<std::size_t>(own.target + own.begin) / 4 % warp_size);
    const int length = own.end - own.begin, first = lane_index() - into_line;
    const auto is_in = [&](int k) { return static_cast<u32>(first + k * warp_size) < static_cast<u32>(length); };
    const u32* const from = words() + own.begin + first;
    u32* const to = own.target + own.begin + first;
    u32 held[together];
#pragma unroll
    for (int k = 0; k < together; ++k) {
      if (is_in(k)) held[k] = from[k * warp_size];
    }
#pragma unroll
    for (int k = 0; k < together; ++k) {
      if (is_in(k)) __stwb(to + k * warp_size, convert(held[k]));
    }
#pragma unroll 1
    for (int i = together * warp_size; first + i < length; i += warp_size) __stwb(to + i, convert(from[i]));
  }
}

/// The threads share the words evenly, which suits a tile with long runs.
template <class Convert>
__device__ void write_by_words(int count, u32 selector, Convert convert) {
  struct parcel {
    u32 *target, word;
  };
  const auto parcel_at = [&](int i) {
    return parcel{runs()[__byte_perm(words()[i], 0, selector)].target + i, words()[i]};
  };
  gpu::for_share<8>(0, count, parcel_at, [&](const parcel& each) { __stwb(each.target, convert(each.word)); });
}

/// Pass number `number` of a sort. Only the first tile may be short, so that its slower way holds up no others.
template <class Key>
__global__ void __launch_bounds__(block_size, 2) bare_pass_kernel(bare_pass* planned, u64* descriptors, int number) {
  __shared__ bare_pass pass;
  __shared__ unsigned ticket;
  if (planned->n == 0) return;
  if (thread_index() == 0) {
    pass = *planned;
    ticket = ::atomicAdd(&planned->drawn, 1);
  }
  const index_t start = gpu::block_exclusive_sum(static_cast<index_t>(planned->rows_with[thread_index()]));
  const digit_look_back earlier{descriptors + thread_index(), number};
  bool again = false;  // whether the tile came out unstable
#pragma unroll 1
  for (index_t tile = 0;;) {
    if (!again) tile = ticket;
    const index_t end = (pass.n - 1) % most_words + 1 + tile * most_words;
    if (end > pass.n) return;
    const int count = static_cast<int>(detail::min<index_t>(end, most_words));
    const u32* const keys = pass.from + (end - count);
    if (const index_t ahead = end + index_t{tuning::radix_prefetch_tiles} * most_words; ahead <= pass.n)
      gpu::prefetch(pass.from, ahead - most_words, ahead);

    const auto entry_at = [&](int i) {
      const u32 key = keys[::min(i, count - 1)], word = pass.is_first() ? pass.code.word<Key>(key) : key;
      return entry{__byte_perm(word, 0, pass.selector()), word};
    };
    const bool by_vote = again || count < most_words;
    u64* const descriptor = again ? nullptr : earlier.descriptor(tile);
    const bin own = by_vote ? radix::sort_words<Key>(words(), count, entry_at, true, descriptor, earlier.status(false))
                            : radix::sort_whole_tile<Key>(keys, pass, descriptor, earlier.status(false));
    if (!again)
      runs()[thread_index()] = {pass.to + start + earlier.look_back(tile, own.length) - own.start, own.start,
                                own.start + own.length};
    const bool has_long_runs = __syncthreads_or(own.length > tuning::radix_short_run);

    // Equal keys need no order, so it is enough that the order by the earlier digits stands.
    const bool stable =
        by_vote || pass.is_first() || radix::ascend_in(pass.sorted_mask | radix::digit_mask(pass.digit));
    const auto write = [&](auto convert) {
      has_long_runs ? radix::write_by_words(count, pass.selector(), convert) : radix::write_by_runs(convert);
    };
    if (pass.is_last) {
      write([code = pass.code](u32 word) { return code.bits<Key>(word); });
    } else {
      write([](u32 word) { return word; });
    }
    if (thread_index() == 0 && !again) ticket = ::atomicAdd(&planned->drawn, 1);
    again = !__syncthreads_and(stable);
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
