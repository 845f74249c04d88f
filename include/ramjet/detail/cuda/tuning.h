// The budgets and thresholds of the CUDA backend. The first part follows the architecture; the figures in the second
// were measured on Hopper (132 multiprocessors, 228 KiB of shared memory in each, 50 MiB of L2 cache) and serve all
// cards.
#pragma once

#include <ramjet/detail/config.h>

namespace ramjet::detail::gpu {

inline constexpr int warp_size = 32;
/// Most kernels have blocks of this shape. The radix sort relies on a thread for each value of an 8-bit digit.
inline constexpr int block_warps = 8, block_size = block_warps * warp_size;

/// The largest value that a kernel can hand to the host or to another block: two 1 KiB items and their positions.
inline constexpr std::size_t largest_value = 2304;

// By architecture
//
//   card            shared memory   threads   a tile of six   global to shared memory
//   sm_75                  64 KiB     1,024          14 KiB   through registers
//   sm_80                 164 KiB     2,048          25 KiB   cp.async
//   sm_86, sm_89          100 KiB     1,536          15 KiB   cp.async
//   sm_90, sm_100         228 KiB     2,048          36 KiB   TMA
//   sm_120                100 KiB     1,536          15 KiB   TMA

/// Whether the code being compiled can use the Tensor Memory Accelerator. False in host code.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
constexpr bool has_tma = true;
#else
constexpr bool has_tma = false;
#endif

/// Whether a thread can copy from global to shared memory past its registers. False in host code.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
constexpr bool has_cp_async = true;
#else
constexpr bool has_cp_async = false;
#endif

/// What one multiprocessor of a card has.
struct multiprocessor {
  int shared_bytes, threads;

  /// The largest tile, in whole KiB, of which `blocks` fit at once, or as many as there are threads for.
  constexpr std::size_t tile_budget(int blocks) const {
    constexpr int overhead = 1536;  // CUDA's 1 KiB for each block, and the kernel's static variables
    return static_cast<std::size_t>(shared_bytes / detail::min(blocks, threads / block_size) - overhead) >> 10 << 10;
  }

  /// Memory takes long runs best, so the radix sort's tiles are as large as they can be. Two blocks overlap each
  /// other's waits, where that leaves each enough.
  constexpr int radix_blocks() const { return shared_bytes >= 96 << 10 ? 2 : 1; }

  /// A grouping's hash table leaves a seventh of shared memory to the L1 cache, in which loads in flight hold lines.
  constexpr int group_table_bytes() const { return (shared_bytes * 6 / 7 - 1536) >> 10 << 10; }
};

namespace tuning {

// Shared memory

/// What a launch may take without asking.
inline constexpr int default_shared_bytes = 48 << 10;
/// Of that, what a tile may take beside the kernel's static variables, and what those have for the warps' totals.
inline constexpr int tile_bytes = 44 << 10, warp_totals_bytes = 2 << 10;
/// Above this size a tile has too few items for 256 threads, so one warp scans it, in runs of up to `wide_run_bytes`.
inline constexpr int wide_item_bytes = 64, wide_run_bytes = 1100;
/// In an ordered reduction a lane takes two cache lines of its run at a time: memory serves single ones 5% more slowly.
/// Of wide items it takes up to `wide_piece_bytes`, so that few lines are read in two parts.
inline constexpr int piece_bytes = 256, wide_piece_bytes = 640;
/// The segmented sort has few static variables.
inline constexpr int segment_tile_bytes = 45 << 10;
/// What a search leaves of shared memory serves as L1 cache, in which each scattered load in flight holds a line.
inline constexpr int search_tile_bytes = 32 << 10, search_shared_percent = 50;
/// A histogram's copies of its counters leave the L1 cache to a functor that reads memory. Only items of 1 or 2 bytes
/// arrive so fast that they need more.
inline constexpr std::size_t histogram_copies_bytes = 9 << 10;
/// A warp's tile in a segmented sum, for values in registers and for wider ones. Eight fit in static shared memory.
inline constexpr std::size_t segment_sum_bytes = 2048, wide_segment_sum_bytes = 4608;
/// The radix sort's static variables, for keys of `limbs` 32-bit words, and CUDA's 1 KiB for each block.
constexpr int radix_static_bytes(int limbs) { return 10880 + 160 * limbs + 1024; }

// Blocks that should share a multiprocessor

/// Six tiles that wait for their look-back keep enough loads in flight to fill the bus.
inline constexpr int scan_blocks = 6;
/// More items for each thread pay for the extra work of a reduction by key, and for the search that starts a merge.
inline constexpr int by_key_blocks = 5, merge_blocks = 5;
inline constexpr int search_blocks = 4;
/// The most items for a thread of the segmented sort, and the blocks that then have registers enough.
inline constexpr int segment_thread_items = 23;
constexpr int segment_sort_blocks(int item_bytes, int items) {
  return item_bytes > 32 ? 1 : item_bytes * items > 128 ? 3 : 4;
}
/// Segmented sums and `rank` wait for their own loads, so they cap their registers while the values are small.
constexpr int segment_sum_blocks(std::size_t value_bytes) { return value_bytes <= 16 ? 4 : 1; }
constexpr int rank_blocks(std::size_t key_bytes) { return key_bytes <= 8 ? 3 : 1; }
/// More blocks of a histogram would read no faster, and have more counters to add up.
inline constexpr int histogram_blocks = 4;

// Loads

/// So many bytes in flight for each thread fill the memory bus.
inline constexpr int thread_load_bytes = 64;
/// How many blocks ahead a block fetches into the L2 cache: enough to hide a load's delay, and far from filling it.
inline constexpr int prefetch_blocks = 128;
/// The needles that a thread follows at once, so that their loads overlap.
inline constexpr int needles_in_flight = 4;
/// The first steps of many merge-path searches probe only items this far apart, which they then find in the cache.
inline constexpr index_t merge_path_pitch = 2048;
/// The part of the L2 cache in which a search keeps its tree of samples.
inline constexpr int search_tree_bytes = 16 << 20;

// Short inputs are cut into smaller tiles, so that at least so many blocks keep the card busy

inline constexpr int scan_spread = 256, merge_spread = 256, reduce_spread = 512, elementwise_spread = 512;
/// A costly functor makes a thread's full load of items a long job. With so many, the multiprocessors still end
/// together.
inline constexpr int full_elementwise_spread = 2048;
/// An ordered reduction has up to so many blocks for each that runs at once, which evens out items that differ in cost.
/// Their threads still get `ordered_run_items` each.
inline constexpr int ordered_waves = 4, ordered_run_items = 128;
/// Up to this many items, one block is done before several could have talked to each other.
inline constexpr int one_block_items = 4096;
/// A block of a histogram has counters to clear and add up, so it takes no fewer items than this.
inline constexpr int histogram_block_items = 4096;
/// The same for items of 1 or 2 bytes, of which a warp loads more at once.
inline constexpr int tiny_histogram_block_items = 8192;
/// A thread of a merge has a bit for each of its items in a word, and enough items to pay for its search.
inline constexpr int merge_thread_items = 31, merge_fewest_items = 5;
/// A set operation compares each pair both ways. If the comparison reads memory, smaller tiles leave enough L1 cache
/// for the second time, which makes it twice as quick on strings.
inline constexpr int slow_set_items = 15;
/// Doubling a merge sort's tiles costs one more pass, about 5 microseconds. So it wants only a tile for each
/// multiprocessor, and a thread has at least `sort_items` in the sort of a tile and `pass_items` in a pass.
inline constexpr int sort_spread = 128, pass_items = 3;
constexpr int sort_items(std::size_t item_bytes) { return detail::clamp(36 / static_cast<int>(item_bytes), 2, 9); }
/// The same for a comparison that reads memory, where a thread's chain of comparisons outlasts a pass.
inline constexpr int slow_sort_items = 3, slow_pass_items = 1;
/// A merge sort whose length is on the device has no more blocks in a launch, which then costs little if it is idle.
inline constexpr int counted_sort_blocks = 2048;
/// A block of the radix sort has 256 counters to scan and publish, so it takes no fewer rows than this.
inline constexpr int radix_fewest_rows = 2048;
/// Up to so many bytes of keys, one block for each multiprocessor is quicker than two, whose look-back is longer.
inline constexpr int radix_lone_block_bytes = 50 << 10;
/// A search wants so many tiles, and more with a tree, since tiles of scattered needles take unequal times.
inline constexpr int search_spread = 200, tree_search_spread = 2048;
/// `rank` launches a block for each 4,096 items, and enough to rank the last candidates at once.
inline constexpr int rank_block_items = 4096, rank_fewest_blocks = 256;

// Where one method gives way to another

/// In a launch of more blocks, those that poll their predecessors sleep, or they would crowd out the writes.
inline constexpr int busy_polling_blocks = 1024;
/// The look-back is slow for items that fit in no registers, so an array of them above this size is scanned in two
/// passes.
inline constexpr index_t two_pass_scan_bytes = 48 << 20;
/// The extrema compare larger items where they lie. Memory serves a part of each of smaller ones no sooner than all of
/// them.
inline constexpr int compared_in_place_bytes = 128;
/// Up to this many blocks search for their own merge-path partitions, which saves two launches.
inline constexpr int self_partitioning_blocks = 1024;
/// A thread sorts up to this many items by swaps, and more by merges.
inline constexpr int swapped_items = 16;
/// Up to this many items are sorted by comparing each with all, which the whole card can share; beyond them a merge
/// sort has at least two tiles. The second limit is for a comparison that reads memory.
inline constexpr int ranked_items = 4864, slow_ranked_items = 2048;
/// `rank` narrows its candidates down to this many, and then compares each with all.
inline constexpr int ranked_candidates = 4096;
/// Keys up to this size, and values up to this size in each array, move in every pass of the radix sort.
inline constexpr std::size_t radix_item_bytes = 32;
/// A merge sort moves keys up to this size in every pass, and sorts the positions of wider ones. With values it gives
/// way sooner, since TMA cannot load rows of two arrays.
inline constexpr std::size_t moved_key_bytes = 160, moved_key_bytes_with_values = 64;
/// What the radix sort's other steps cost, in passes: the copy that follows an odd number of them, and the local sort
/// of keys that are spread evenly or unevenly.
inline constexpr float radix_copy_cost = 0.6F;
inline constexpr float local_sort_cost = 1.5F, uneven_sort_cost = 3.1F;
/// Keys count as uneven if so large a share of them has one value of a digit, as reals do.
inline constexpr float radix_uneven_share = 0.05F;
/// From this many rows on, the radix sort takes a larger sample, and a pass takes far longer than its start.
inline constexpr index_t radix_long_rows = 1 << 22;
/// A bucket with more than one row in `radix_jobs` would keep its block busy long after the others, so it is shared
/// out, with a block for each `radix_worker_rows` at most. Each such job takes 19 KiB of scratch memory.
inline constexpr int radix_jobs = 256, radix_worker_rows = 1 << 16;
/// Skewed 64-bit keys get passes over their top half only, if that leaves less than this share of them to be told apart
/// by jobs. Each level of jobs starts with a wait, which a short sort cannot make up for.
RAMJET_HOST_DEVICE constexpr float radix_share_for_jobs(index_t n) {
  return n < 1 << 19 ? -1 : n < 1 << 23 ? 0.02F : n < 1 << 26 ? 0.3F : 2;
}
/// Few different keys get passes over just enough digits. In a long sort, this share of them may end in another's
/// bucket.
inline constexpr float radix_merged_share = 0.1F;
/// From this many numbers on it pays to count them, if they take few values.
inline constexpr index_t radix_counted_keys_rows = 1 << 18;
/// A block adds its hash table of few keys to the common one after at most so many rows.
inline constexpr int radix_hashed_rows = 1 << 20;
/// So many bare keys pay for the five more launches that their own kernel takes.
inline constexpr index_t radix_bare_rows = 1 << 23;
/// A pass over bare keys fetches the tile so far ahead into the L2 cache. Four times as far is 5% slower on an H100.
inline constexpr int radix_prefetch_tiles = 32;
/// A warp writes a run of up to so many bare keys alone. Longer ones would leave other warps idle.
inline constexpr int radix_short_run = 256;
/// Each round of the local sort's merges moves a row by about 14 places. For fuller bins, passes by digits are quicker.
inline constexpr int radix_window_rounds = 10, radix_largest_bin = 64;
/// The local sort orders up to this many rows that tie in 16 bits by insertion, and otherwise sorts by all bits.
inline constexpr int radix_longest_tie = 12;
/// The most rows in one piece of a histogram pass, and the most tiles in one of the local sort: enough to pay for the
/// piece's atomics or searches, and few enough for the blocks to end together.
inline constexpr int radix_counted_rows = 1 << 17, local_sort_tiles = 5;
/// One block sorts up to this many items and segments sooner than several find their shares.
inline constexpr int one_block_segment_steps = 6 * block_size;
/// Segments of numbers get a bucket sort from this mean length on.
inline constexpr int bucket_sort_length = 300;
/// One that fails takes time too, so a block tries again only after 1, 8, 64 and so on merged tiles.
RAMJET_HOST_DEVICE constexpr bool retries_bucket_sort(int merged) {
  return (merged & (merged - 1)) == 0 && (merged & ~01111111111) == 0;
}
/// It gives way to merges if a bucket, or a thread's run of buckets, has more items than this.
inline constexpr int fullest_bucket = 32, bucket_run_items = 160;
/// So many passes sort a bucket of one item more. With an item to a bucket on average, few have more.
inline constexpr int bubble_passes = 5;
/// Segmented sums transpose and shuffle values up to this size. Wider ones move between lanes as little as they can.
inline constexpr std::size_t segment_register_bytes = 64;
/// A segment gets warps of its own, without a search, if that leaves each no more than so many tiles.
inline constexpr int direct_reduce_tiles = 4;
/// A larger sample leaves `rank` fewer candidates, and takes longer to rank. This is the logarithm of its size.
RAMJET_HOST_DEVICE constexpr int rank_sample_bits(index_t n) { return n > 1 << 22 ? 12 : 10; }
/// A sort without room for a copy takes the first of these numbers of slabs for which its memory is enough.
/// A warp has a lane for each.
inline constexpr int sort_slabs[] = {3, 4, 5, 6, 9, 10, 12, 16, 20, 32};
/// The moves between slabs have so many blocks for each that runs at once, so that the multiprocessors end together.
inline constexpr int slab_move_waves = 4;
/// Up to this many items are sorted sooner than one of them is selected.
inline constexpr int sorted_for_selection = 8192;
/// Selecting the front of a `partial_sort` takes as long as a radix sort of this many numbers.
inline constexpr int selection_cost = 1 << 20;
/// `top_k` of more than one item in this many sorts them all.
inline constexpr int top_k_sorts_beyond = 2;
/// Fewer needles have too little to share in a tile, or do not pay for a tree of samples. A user's comparison, which
/// may be costly, needs the larger number for tiles too: they have fewer threads.
inline constexpr int tiled_needles = 1 << 18, tree_needles = 1 << 20;
/// Nor have needles that are further apart than this many items, on average.
inline constexpr int tiled_needle_gap = 16;
/// A tile's needles count as close together if they lie within one of so many parts of the haystack.
inline constexpr int haystack_parts = 64;
/// Once small items outgrow the L2 cache this far, a shuffle by whole rows beats one that fetches each item.
inline constexpr index_t shuffle_by_rows_bytes = 96 << 20;
/// CUB's histogram keeps all the counters once for each block, which for more bins takes too much memory.
inline constexpr int cub_histogram_bins = 1 << 16;
/// A smaller transfer does not pay for starting the staging threads.
inline constexpr std::size_t staged_transfer_bytes = std::size_t{8} << 20;

// Segments of one length, and the top k of each segment

/// A warp sums a segment alone, in up to so many rounds of loads. More than one need enough segments to fill the card.
constexpr int equal_sum_rounds(index_t segments) { return segments < 8192 ? 1 : 8; }
/// Wider keys are compared where they lie.
inline constexpr std::size_t top_k_key_bytes = 16;
/// The list of candidates has so many entries for each lane of a warp, and at least so many for a block.
constexpr int top_k_lane_candidates(std::size_t entry_bytes) { return entry_bytes <= 16 ? 8 : 4; }
inline constexpr int top_k_block_candidates = 1024;
constexpr int top_k_blocks(std::size_t entry_bytes) { return entry_bytes <= 16 ? 4 : 1; }
/// A warp takes segments of up to so many items. If they are few, blocks are done with them sooner.
constexpr int top_k_warp_items(index_t segments) { return segments < 4096 ? 512 : 4096; }
/// A warp takes several segments only if that leaves so many warps.
inline constexpr int top_k_spread_warps = 32768;
/// The lanes that share a short segment: enough for 16 items, 2 candidates or 8 results each.
RAMJET_HOST_DEVICE constexpr int top_k_lanes(int length, int k) {
  return detail::min(detail::max(detail::max(length / 16, k / 8), (detail::min(2 * k, length) + 1) / 2), warp_size);
}
/// A sample of one item in g lets about g k candidates pass. They should be no more than one and a half for each
/// thread, and each group of the sample should have eight items.
RAMJET_HOST_DEVICE constexpr int top_k_sample_gap(int threads, int k, int length, int groups) {
  return detail::clamp(detail::min(3 * threads / 2 / k, length / 8 / groups), 1, 16);
}
/// A block takes no shorter piece of a segment than this.
inline constexpr int top_k_piece = 4096;
/// A segment is split if it has two pieces, and takes one block longer than a second launch and its sorts would.
RAMJET_HOST_DEVICE constexpr index_t top_k_shortest_split(index_t piece, int k) {
  return detail::max(2 * piece, detail::clamp<index_t>(128 * index_t{k}, 1 << 16, 1 << 20));
}
/// The most blocks for long segments. Several waves even out the work, but each block has scratch memory for k
/// positions, and for its candidates if they spill from shared memory.
constexpr index_t top_k_grid(index_t segments, int k, bool spills) {
  if (!spills) return detail::clamp((1 << 19) / k, 1024, 4096);
  return detail::min<index_t>(detail::max<index_t>(segments, (1 << 21) / k), detail::min(512, (1 << 30) / k));
}
/// Beyond this the candidates cannot be counted in an `int`.
inline constexpr int top_k_largest = 1 << 26;
/// A sort of all segments is quicker for a k that is large, or a large part of the mean length.
RAMJET_HOST_DEVICE constexpr bool segmented_top_k_sorts(index_t items, index_t segments, index_t k) {
  const index_t mean = items / segments;
  return k > 32768 || (k > 2048 && (k > mean / 16 || items < 1 << 25)) || (k > 100 && k > mean / 8);
}

// Joins

/// A larger table of a set's keys does not stay in the L2 cache, so building it costs more than sorting them.
inline constexpr index_t cached_table_bytes = 24 << 20;
/// Hashing into it pays with so many lookups for each key, and with more if they are the same few again and again.
inline constexpr int table_lookups = 2, repeated_table_lookups = 16;
/// So many lookups pay for the launch that finds out whether a smaller table can do without hashes.
inline constexpr index_t interpolated_lookups = 1 << 22;
/// Items count as being in order if near ones lie within one of so many parts of the set.
inline constexpr int near_item_parts = 256;
/// The lookups of a thread whose loads overlap. More would take the registers of other warps.
RAMJET_HOST_DEVICE constexpr int lookups_in_flight(std::size_t key_bytes) { return key_bytes <= 8 ? 4 : 2; }
/// Lookups wait for their loads, so they cap their registers while the keys are small.
constexpr int lookup_blocks(std::size_t key_bytes) { return key_bytes <= 16 ? 4 : 1; }
/// The most blocks that copy a set or build its table, and that share the pairs of hot keys: several for each that
/// runs.
inline constexpr int set_blocks = 1 << 14, hot_key_blocks = 4096;

// Grouping

/// Fewer items are sorted before the sample and the tables would be done. Tables whose totals have locks take longer.
constexpr int group_fewest_items(bool locks) { return locks ? 1 << 21 : 1 << 19; }
/// Wider rows take too many registers.
inline constexpr int group_row_bytes = 64;
/// One block has a multiprocessor's table to itself, and enough items to pay for clearing and listing it. Two blocks
/// that partition overlap each other's waits.
inline constexpr int group_table_threads = 1024, group_block_items = 8192, group_partition_threads = 512;
/// In a table that is half full, more than 99 keys in 100 find a free slot among so many.
inline constexpr int group_probed_slots = 8;
/// Tables alone serve while at most one item in so many reaches the list. The plan leaves half of that as a margin.
inline constexpr int group_spill_divisor = 8;
/// Partitions pay if a key has at least so many items, on average.
inline constexpr int group_rows_per_key = 8;
/// More partitions would have runs of less than a cache line in each tile. The second is the room for their starts.
inline constexpr int group_partitions = 1024, group_starts_bytes = 4 * group_partitions + 16;
/// Above this length each block gets at least two partitions, so that the blocks end together.
inline constexpr index_t group_one_round_items = 1 << 24;
/// The partitions are given up once a warp has listed so many rows more than this part of its share of the list.
inline constexpr float group_early_share = 0.8F, group_early_margin = 512;
/// A table counts as sparse if it has so many slots for each key.
inline constexpr int group_sparse_slots = 32;
/// A block takes up to so many items, if that keeps the list short enough for one block to sort it.
inline constexpr int group_longest_short_share = 1 << 15;
/// A block looks for hot keys among so many items. More than `group_lone_waiters` lanes that find their totals locked
/// first combine the values of equal keys.
inline constexpr int group_hot_samples = 1024, group_lone_waiters = 10;

// Gathers and scatters

/// A thread of a direct scatter has so many items. With more, too many half-written lines would be in the L2 cache.
constexpr int scatter_items(std::size_t item_bytes) { return item_bytes > 8 ? 2 : 4; }
/// So many items pay for a sample of their indices.
inline constexpr index_t windowed_fewest_items = 1 << 25;
/// The sample is of so many stretches of indices, each about as long as the L2 cache has lines.
inline constexpr int access_stretches = 8, access_stretch_bits = 18;
/// Windows pay if the indices span far more than the L2 cache, but no more than 256 windows that fit in it, nor more
/// than so many bytes for each item of a round. Neighbouring indices must be further apart than a step.
inline constexpr index_t windowed_fewest_bytes = 96 << 20, windowed_most_bytes = index_t{4} << 30;
inline constexpr int windowed_bytes_each = 20, windowed_step_bytes = 1 << 20;
/// Only the direct way gains from indices that repeat or are not in use, and a gather's windows save less the wider its
/// elements.
RAMJET_HOST_DEVICE constexpr int windowed_used_percent(bool scatters, int element_bytes) {
  return scatters ? 33 : 35 + 5 * element_bytes;
}
/// Scratch memory takes at most this part of the card. More would save little: a further round reads the array again.
inline constexpr std::size_t windowed_memory_divisor = 32;
/// Two or three windows are in use at once, and each half of the L2 cache keeps its own copy of them.
inline constexpr int window_bytes = 8 << 20;
/// A warp takes so many tiles' segments at once, with so many loads in flight for each lane, in so many blocks for each
/// multiprocessor. More in flight would reach into more windows.
RAMJET_HOST_DEVICE constexpr int window_segments(std::size_t element_bytes) { return element_bytes <= 4 ? 4 : 8; }
RAMJET_HOST_DEVICE constexpr int window_loads(std::size_t element_bytes) { return element_bytes <= 4 ? 9 : 5; }
inline constexpr int window_blocks = 4;
/// The larger a tile, the longer its segment for each window. So many blocks have registers enough for their tiles.
inline constexpr int access_tile_bytes = 32 << 10, access_blocks = 3;

// Warp and block collectives

/// A thread's items in each tile of a reduction, a search or a scan.
inline constexpr int collective_items = 4;
/// A sort's tile takes this much shared memory, with up to this many items for each thread.
inline constexpr int collective_sort_bytes = 16 << 10, collective_sort_items = 16;

// Strings

/// A block finishes a run of up to so many strings with one code. Each is compared with all, which for more costs as
/// much as another round of the radix sort.
inline constexpr int string_run_rows = 256;
/// The blocks that finish runs wait for scattered loads, and their tiles take unequal times.
inline constexpr int string_finish_blocks = 4, string_finish_waves = 8;
/// The rounds before a comparison sort takes what is left. A call that does not wait also pays for those with nothing
/// to do, some microseconds each, so it has more the longer the range is.
inline constexpr int awaited_string_rounds = 24;
constexpr int string_rounds(index_t n) {
  int rounds = 1;
  for (index_t rows = 1024; rows < n; rows *= 4) ++rounds;
  return rounds;
}

// Memory that is kept between calls

/// The size and number of a CUDA context's cached tile states. A launch that needs more takes scratch memory.
inline constexpr std::size_t cached_tile_state_bytes = std::size_t{2} << 20;
inline constexpr int cached_tile_states = 16;
/// Each staging thread has two pinned buffers of this size.
inline constexpr std::size_t staging_buffer_bytes = std::size_t{2} << 20;
/// A blocking call waits for the free of so much scratch memory, which leaves it to the program's own allocations.
inline constexpr std::size_t awaited_free_bytes = std::size_t{32} << 20;
/// The blocks of ended vectors take at most this part of the card, which the program's own allocations may miss.
inline constexpr std::size_t vector_cache_percent = 2;
/// A cached block serves a vector that leaves at most 1/8 of its own size unused.
inline constexpr std::size_t vector_slack_divisor = 8;

}  // namespace tuning
}  // namespace ramjet::detail::gpu
