// The first k items of each segment. A short segment gets a part of a warp, and a longer one a block. A very long one
// is cut into pieces for several blocks, and one more block selects from their results. The host leaves out each launch
// that it knows to have no work.
#pragma once

#include <ramjet/detail/common/segment_sizes.h>
#include <ramjet/detail/cuda/kernel/segmented/shortlist.h>

#include <cuda/std/bit>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Keys, class Offsets, class Compare, class Output>
struct top_k_job {
  using entry = candidate<value_t<Keys>>;
  static constexpr int lane_capacity = tuning::top_k_lane_candidates(sizeof(entry));

  Keys keys;
  Offsets offsets;
  index_t segments, places;  // of the output, for each segment
  int k, longest_for_warp;   // `k` is less than `places` if no segment can fill those
  Compare less;
  Output out;

  /// A team writes a segment's results. `position(rank)` counts from `begin`.
  template <class Team, class Position>
  __device__ void write(const Team& team, index_t segment, index_t begin, index_t length, Position position) const {
#pragma unroll 1
    for (index_t rank = team.member; rank < places; rank += team.size)
      out(segment * places + rank, begin, rank < length ? position(static_cast<int>(rank)) : Output::spare);
  }
};

/// A warp takes up to 32 neighbouring segments, and divides into teams that suit the longest.
template <class Job>
__global__ void __launch_bounds__(block_size) short_top_k_kernel(Job job, int warp_segments) {
  __shared__ int counters[block_warps][warp_size];
  auto* const entries = reinterpret_cast<Job::entry*>(dynamic_shared()) + warp_index() * warp_size * Job::lane_capacity;
  const index_t first = (index_t{block_index()} * block_warps + warp_index()) * warp_segments;
  index_t own_begin = 0;
  int own_length = -1;  // of a segment that is not for this warp
  if (const index_t mine = first + lane_index(); lane_index() < warp_segments && mine < job.segments) {
    own_begin = detail::offset_at(job.offsets, mine);
    const index_t length = detail::offset_at(job.offsets, mine + 1) - own_begin;
    if (length <= job.longest_for_warp) own_length = static_cast<int>(length);
  }
  int longest = own_length;
  for (int distance = 1; distance < warp_size; distance *= 2)
    longest = detail::max(longest, __shfl_xor_sync(all_lanes, longest, distance));
  if (longest < 0) return;

  const int k = detail::min(job.k, longest);
  const int lanes = detail::max(tuning::top_k_lanes(longest, job.k), warp_size / warp_segments);
  const warp_team team(gpu::power_of_two_from(lanes));
  const int own_team = lane_index() / team.size;
  shortlist list(team, entries + own_team, team.size * Job::lane_capacity, counters[warp_index()][own_team], job.keys,
                 job.less);
#pragma unroll 1
  for (int done = 0; done < warp_segments; done += team.pitch) {
    const index_t begin = __shfl_sync(all_lanes, own_begin, done + own_team);
    const int length = __shfl_sync(all_lanes, own_length, done + own_team);
    const int reach = team.pitch == 1 ? length : longest;
    if (reach > 0) list.select(begin, detail::max(length, 0), reach, k);
    if (length >= 0) job.write(team, first + done + own_team, begin, length, [&](int rank) { return list[rank]; });
  }
}

/// A segment whose first piece a block has taken, and how many pieces it has. The next blocks have the others.
struct split_segment {
  index_t segment;
  int pieces;
};

/// The memory of the launches for long segments. Each array has a part for each block.
template <class Entry>
struct long_top_k_memory {
  split_segment* splits;
  index_t* winners;  // k positions
  Entry* spill;      // the candidates, if they do not fit in shared memory
  int capacity;

  __device__ Entry* entries() const {
    return spill ? spill + index_t{block_index()} * capacity : reinterpret_cast<Entry*>(dynamic_shared());
  }
};

/// The steps of the segments' path that each block takes. Shorter pieces would leave too many winners to one block.
RAMJET_HOST_DEVICE inline index_t top_k_stretch(index_t steps, index_t segments, int k, index_t blocks) {
  // About the root of k times the mean length. The host and the device must agree on it, which rules out `sqrtf`.
  const auto bits = [](index_t n) { return ::cuda::std::bit_width(static_cast<std::uint64_t>(n)); };
  const index_t balanced = index_t{1} << (bits(steps / segments) + bits(k) - 1) / 2;
  return detail::max(detail::max(detail::ceil_div(steps, blocks), balanced),
                     detail::max<index_t>(tuning::top_k_piece, 2 * index_t{k}));
}

/// A block takes the segments that end in its stretch, unless they are long enough to split. Such a segment has a
/// piece for each whole stretch, and they go to the blocks whose stretches start in it.
template <class Job>
__global__ void __launch_bounds__(block_size, min_blocks<tuning::top_k_blocks(sizeof(typename Job::entry))>)
    long_top_k_kernel(Job job, long_top_k_memory<typename Job::entry> memory, index_t most_blocks) {
  __shared__ int counter;
  const segment_path path(job.offsets, job.segments);
  const index_t each = gpu::top_k_stretch(path.steps, job.segments, job.k, most_blocks);
  if (each > INT32_MAX / 4) __trap();  // a piece's positions are ints, which serves any range that fits in memory
  if (memory.splits && thread_index() == 0) memory.splits[block_index()].pieces = 0;
  if (block_index() * each >= path.steps) return;
  const path_part part = gpu::stretch_of(path, block_index() * each, each);
  const block_team team;
  shortlist list(team, memory.entries(), memory.capacity, counter, job.keys, job.less);

  const auto length_of = [&](index_t segment) { return path.offset(segment + 1) - path.offset(segment); };
  const index_t last = detail::max(part.end.segment, part.begin.segment + 1);
  bool any_long = false;
#pragma unroll 4
  for (index_t segment = part.begin.segment + thread_index(); segment < last; segment += block_size)
    any_long |= length_of(segment) > job.longest_for_warp;
  if (!team.any(any_long)) return;
#pragma unroll 1
  for (index_t first = part.begin.segment; first < last; first += warp_size) {
    const bool is_long = first + lane_index() < last && length_of(first + lane_index()) > job.longest_for_warp;
#pragma unroll 1
    for (unsigned left = __ballot_sync(all_lanes, is_long); left != 0; left &= left - 1) {
      const index_t segment = first + __ffs(static_cast<int>(left)) - 1;
      index_t begin = path.offset(segment), length = length_of(segment);
      const bool splits = length >= tuning::top_k_shortest_split(each, job.k);
      if (splits) {
        const index_t pieces = length / each, piece = block_index() - detail::ceil_div(path.first_step(segment), each);
        if (piece < 0 || piece >= pieces) continue;
        if (piece == 0 && thread_index() == 0) memory.splits[block_index()] = {segment, static_cast<int>(pieces)};
        begin += piece * (length / pieces);
        length = length / pieces + (piece == pieces - 1 ? length % pieces : 0);
      } else if (segment >= part.end.segment) {
        continue;
      }
      list.select(begin, static_cast<int>(length), static_cast<int>(length), job.k);
      if (splits) {
        index_t* const winners = memory.winners + index_t{block_index()} * job.k;
        for (int rank = thread_index(); rank < job.k; rank += block_size) winners[rank] = begin + list[rank];
      } else {
        job.write(team, segment, begin, length, [&](int rank) { return list[rank]; });
      }
    }
  }
}

/// The winners that tie are listed in the order of their positions, so the selection from them is stable too.
template <class Job, class Winners>
__global__ void __launch_bounds__(block_size)
    join_top_k_kernel(Job job, long_top_k_memory<typename Job::entry> memory, Winners keys) {
  __shared__ int counter;
  const split_segment split = memory.splits[block_index()];
  if (split.pieces == 0) return;
  const block_team team;
  shortlist list(team, memory.entries(), memory.capacity, counter, keys, job.less);
  const index_t first = index_t{block_index()} * job.k, begin = detail::offset_at(job.offsets, split.segment);
  list.select(first, split.pieces * job.k, split.pieces * job.k, job.k);
  job.write(team, split.segment, begin, job.k, [&](int rank) { return memory.winners[first + list[rank]] - begin; });
}

template <class Keys>
struct key_at {
  using only_reads = void;
  using visible_result = void;
  Keys keys;

  __device__ value_t<Keys> operator()(index_t position) const { return gpu::copy_of(keys, position).value; }
};

template <class D, class Job>
void enqueue_long_top_k(const policy<D>& exec, const call_scope& call, const Job& job, const segment_sizes& sizes) {
  using entry = Job::entry;
  const int capacity = gpu::power_of_two_from(detail::max(2 * job.k, tuning::top_k_block_candidates));
  const bool spills = static_cast<std::size_t>(capacity) * sizeof(entry) > tuning::tile_bytes;
  const std::size_t bytes = spills ? 0 : static_cast<std::size_t>(capacity) * sizeof(entry);
  const index_t most_blocks = tuning::top_k_grid(job.segments, job.k, spills);
  index_t blocks = most_blocks;
  bool splits = true;
  if (sizes.known()) {
    const index_t steps = sizes.items() + job.segments;
    const index_t each = gpu::top_k_stretch(steps, job.segments, job.k, most_blocks);
    blocks = detail::ceil_div(steps, each);
    splits = sizes.longest >= tuning::top_k_shortest_split(each, job.k);
  }
  const scratch<split_segment, D> split(exec, splits ? blocks : 0);
  const scratch<index_t, D> winners(exec, splits ? blocks * job.k : 0);
  const scratch<entry, D> spill(exec, spills ? blocks * capacity : 0);
  const long_top_k_memory<entry> memory{split.data(), winners.data(), spill.data(), capacity};
  gpu::launch(&long_top_k_kernel<Job>, call, blocks, bytes, job, memory, most_blocks);
  if (!splits) return;
  auto keys = detail::map(key_at<decltype(job.keys)>{job.keys}, winners.data());
  gpu::launch(&join_top_k_kernel<Job, decltype(keys)>, call, blocks, bytes, job, memory, keys);
}

template <class D, class Keys, class Offsets, class Compare, class Output>
void enqueue_segmented_top_k(const policy<D>& exec, const call_scope& call, Keys keys, Offsets offsets,
                             index_t segments, const segment_sizes& sizes, index_t places, Compare less, Output out) {
  using job_type = top_k_job<Keys, Offsets, Compare, Output>;
  const index_t k = sizes.known() ? detail::clamp<index_t>(sizes.longest, 1, places) : places;
  if (k > tuning::top_k_largest)
    detail::fail<std::length_error>("k is too large for offsets that the host cannot read. Use a policy that waits.");
  constexpr int warp_capacity = warp_size * job_type::lane_capacity;
  const int longest_for_warp = 2 * k > warp_capacity ? warp_capacity : tuning::top_k_warp_items(segments);
  const job_type job{keys, offsets, segments, places, static_cast<int>(k), longest_for_warp, less, out};

  const bool any_long = !sizes.known() || sizes.longest > longest_for_warp;
  if (any_long) gpu::enqueue_long_top_k(exec, call, job, sizes);
  if (any_long && sizes.known() && sizes.items() == sizes.longest * segments) return;
  const int warp_segments = gpu::power_of_two_from(
      static_cast<int>(detail::clamp<index_t>(segments / tuning::top_k_spread_warps, 1, warp_size)));
  gpu::launch(&short_top_k_kernel<job_type>, call, detail::ceil_div<index_t>(segments, block_warps * warp_segments),
              block_warps * warp_capacity * sizeof(typename job_type::entry), job, warp_segments);
}

/// A number's rank, in a word or more. Ranks of reals take most of a pass's instructions, so these have a cheaper form
/// than the radix sort's: they count from the lowest infinity, which takes the NaNs of both signs past the highest.
template <class Order>
struct rank_in {
  using only_reads = void;
  using visible_result = void;
  using rank = unsigned_of<detail::max<std::size_t>(sizeof(typename Order::key), 4)>;

  __device__ rank operator()(const Order::key& number) const {
    using key = Order::key;
    if constexpr (fraction_bits<key> == 0) {
      return Order::rank(number);
    } else {
      constexpr int unused = 8 * (sizeof(rank) - sizeof(key)), top = 8 * sizeof(rank) - 1;
      constexpr rank sign = rank{1} << top, infinity = sign - (rank{1} << (fraction_bits<key> + unused));
      const key whole = number;
      typename Order::bits pattern;
      memcpy(&pattern, &whole, sizeof pattern);
      const rank bits = rank{pattern} << unused, negative = static_cast<std::make_signed_t<rank>>(bits) >> top;
      const rank ascending = detail::min<rank>(((bits & ~sign) ^ negative) - negative + infinity, 2 * infinity + 1);
      return Order::descending ? ~ascending : ascending;
    }
  }
};

template <class D, class Keys, class Offsets, class Compare, class Output>
void segmented_top_k(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments, segment_sizes sizes,
                     index_t k, Compare less, Output out) {
  call_scope call(exec);
  const auto enqueue = [&](auto compared, auto order) {
    gpu::enqueue_segmented_top_k(exec, call, compared, gpu::lower(offsets), segments, sizes, k, order,
                                 gpu::on_device(out));
  };
  if constexpr (ranks_keys<Compare>) {
    enqueue(detail::map(rank_in<Compare>{}, gpu::lower(keys)), by_rank{});
  } else {
    enqueue(gpu::lower(keys), gpu::on_device(less));
  }
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
