// What a lookup finds for one item, packed into a word, and how the pairs that follow from that are shared out.
#pragma once

#include <ramjet/detail/common/merge_path.h>

#include <atomic>
#include <bit>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// What a caller wants to know of the keys that equal an item.
enum class wanted { presence, first, all };

/// How a lookup goes. Only tests choose.
enum class lookup_method { automatic, table, search };

/// A match is `count << place_bits | place`, and 0 if there is none. With a count of 1 the place is the key's row, so
/// that a set without duplicates needs no second read. With more it is the position of the run in the sorted set.
/// A count of `long_run` or more is kept apart, at `place / long_run`, which no other run so long has.
struct match_format {
  int place_bits;
  index_t long_run;
  index_t* long_runs = nullptr;

  explicit match_format(index_t keys)
      : place_bits(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(detail::max<index_t>(keys, 2) - 1)))),
        long_run((index_t{1} << (is_wide() ? 8 : 32 - place_bits)) - 1) {}

  /// Whether a match needs more than 32 bits.
  RAMJET_HOST_DEVICE bool is_wide() const { return place_bits > 28; }

  RAMJET_HOST_DEVICE std::uint64_t pack(index_t count, index_t at) const {
    if (count >= long_run) {  // each thread that finds the run writes the same
#ifdef __CUDA_ARCH__
      long_runs[at / long_run] = count;
#else
      std::atomic_ref(long_runs[at / long_run]).store(count, std::memory_order_relaxed);
#endif
    }
    return static_cast<std::uint64_t>(detail::min(count, long_run) << place_bits | at);
  }

  // A `Match` has 64 bits, or 32 if the format allows, which is quicker on a GPU.

  template <class Match>
  RAMJET_HOST_DEVICE bool is_run(Match match) const {
    return match >> place_bits > 1;
  }
  template <class Match>
  RAMJET_HOST_DEVICE index_t place(Match match) const {
    return static_cast<index_t>(match & ((Match{1} << place_bits) - 1));
  }
  template <class Match>
  RAMJET_HOST_DEVICE index_t count(Match match) const {
    if (const Match packed = match >> place_bits; packed < static_cast<Match>(long_run))
      return static_cast<index_t>(packed);
#ifdef __CUDA_ARCH__
    return long_runs[place(match) / long_run];
#else
    return std::atomic_ref(long_runs[place(match) / long_run]).load(std::memory_order_relaxed);
#endif
  }
};

/// The match of each left row, in 4 bytes if the format allows. Each is written once and read once, so on a GPU they
/// pass the caches by, which the table needs.
struct match_array {
  void* words;
  bool wide;

  template <class Match>
  RAMJET_HOST_DEVICE void set(index_t i, Match match) const {
    sizeof(Match) > 4 && wide ? store<unsigned long long>(i, match) : store<unsigned>(i, match);
  }
  RAMJET_HOST_DEVICE std::uint64_t get(index_t i) const {
    return wide ? load<unsigned long long>(i) : load<unsigned>(i);
  }
  RAMJET_HOST_DEVICE unsigned get_narrow(index_t i) const { return load<unsigned>(i); }

 private:
  template <class Word>
  RAMJET_HOST_DEVICE void store(index_t i, std::uint64_t match) const {
#ifdef __CUDA_ARCH__
    __stcs(static_cast<Word*>(words) + i, static_cast<Word>(match));
#else
    static_cast<Word*>(words)[i] = static_cast<Word>(match);
#endif
  }
  template <class Word>
  RAMJET_HOST_DEVICE Word load(index_t i) const {
#ifdef __CUDA_ARCH__
    return __ldcs(static_cast<const Word*>(words) + i);
#else
    return static_cast<const Word*>(words)[i];
#endif
  }
};

/// Adds counts of pairs. A sum that no memory could hold stays at `most`.
struct add_pairs {
  static constexpr index_t most = INT64_MAX / 2;

  RAMJET_HOST_DEVICE index_t operator()(index_t a, index_t b) const { return detail::min(a + b, most); }
};

/// The pairs [first, last) of the result, which all come from one tile of left rows, whose pairs start at `origin`.
struct pair_share {
  index_t tile, origin, first, last;
};

/// A join after its lookups. A tile's own task writes its first `share_pairs`. The rest, as a hot key leaves them, go
/// to extra tasks: number k takes those among the k-th `share_pairs` of the result. They can only belong to the tile
/// that holds the first of those.
template <class Row>
struct join_matches {
  static constexpr int tile_rows = 2048;
  static constexpr index_t share_pairs = 8 * tile_rows;

  match_format format;
  match_array matches;
  const Row* rows;     // of the right side, in the order of its keys
  index_t* tile_ends;  // the number of pairs up to the end of each tile
  index_t fewest;      // pairs for a left row: 1 in a left join

  RAMJET_HOST_DEVICE static index_t tiles_for(index_t items) { return detail::ceil_div<index_t>(items, tile_rows); }

  template <class Match>
  RAMJET_HOST_DEVICE index_t pairs_of(Match match) const {
    return detail::max(format.count(match), fewest);
  }

  /// The right row of a match's pair number `rank`.
  template <class Match>
  RAMJET_HOST_DEVICE index_t right_row(Match match, index_t rank) const {
    if (format.is_run(match)) return static_cast<index_t>(rows[format.place(match) + rank]);
    return match == 0 ? -1 : format.place(match);
  }

  /// Only the pairs before `limit` are written.
  RAMJET_HOST_DEVICE pair_share own_share(index_t tile, index_t limit) const {
    const index_t origin = tile > 0 ? tile_ends[tile - 1] : 0;
    return {tile, origin, origin, detail::min(detail::min(tile_ends[tile], origin + share_pairs), limit)};
  }
  RAMJET_HOST_DEVICE pair_share extra_share(index_t number, index_t tiles, index_t limit) const {
    const index_t first = number * share_pairs;
    const index_t tile = detail::bisect<index_t>(0, tiles, [&](index_t i) { return tile_ends[i] <= first; });
    const index_t origin = tile > 0 ? tile_ends[tile - 1] : 0;
    return {tile, origin, detail::max(first, origin + share_pairs),
            detail::min(detail::min(tile_ends[tile], first + share_pairs), limit)};
  }
};

/// Where a join's pairs go, of which only the first `capacity` are written.
template <class LeftRows, class RightRows>
struct pair_outputs {
  LeftRows left;
  RightRows right;
  index_t capacity;
};

/// A target that is given its size, and then answers with its `pair_outputs`. It may also have `room`, the outputs as
/// they are, which stay in use if they are large enough. Any other target has `outputs` and a `count`.
template <class Target>
concept grows = requires(Target& target) { target.make_room(index_t{}); };

}  // namespace ramjet::detail
RAMJET_DETAIL_END
