// Finds the items of some ranks in one launch, by Floyd and Rivest's sampling selection. Each round ranks a sample of
// the candidates, takes two pivots from it, and lists the positions of the candidates between them; an unlucky round is
// done again. The last few candidates are ranked as a sample is.
#pragma once

#include <ramjet/detail/common/ranking.h>
#include <ramjet/detail/cuda/block/shared_memory.h>
#include <ramjet/detail/cuda/grid/tile_state.h>
#include <ramjet/detail/cuda/grid/work_queue.h>
#include <ramjet/detail/cuda/kernel/rank/group.h>
#include <ramjet/detail/cuda/kernel/tied_ranks.h>
#include <ramjet/detail/cuda/runtime/compute.h>

#include <ctime>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

RAMJET_HOST_DEVICE inline sample sample_of(index_t n, std::uint64_t seed) {
  return {n, tuning::rank_sample_bits(n), seed};
}

/// Far more than any length needs. Only a comparison that is no strict weak order uses them up.
inline constexpr int most_rounds = 24;

/// What the blocks tell each other about a round.
struct alignas(32) round_record {
  index_t low_pivot, high_pivot;  // positions
  unsigned long long below, kept;
};

/// What becomes of the `wanted` ranks if there are only `n` > 0 items: those that exist, or else the last.
RAMJET_HOST_DEVICE inline window among(index_t n, window wanted) {
  return {detail::min(wanted.low, n - 1), detail::min(wanted.high, n)};
}

/// The items still in question: all of them, or those at the listed positions.
struct candidates {
  const index_t* list;
  index_t count;
  window wanted;  // their ranks among themselves

  __device__ index_t position(index_t i) const { return list ? list[i] : i; }
  RAMJET_HOST_DEVICE index_t few_enough() const {
    return detail::max<index_t>(tuning::ranked_candidates, 2 * wanted.size());
  }
};

/// A warp gathers the candidates that it keeps in shared memory, so that one atomic appends many to the list.
class kept_candidates {
 public:
  static constexpr int most_at_once = 16 * warp_size, buffer_length = 2 * most_at_once;
  static constexpr index_t longest_piece = 1 << 16;

  __device__ kept_candidates(const candidates& from, index_t first, index_t* list, index_t room, round_record& record,
                             std::uint16_t* buffers)
      : from_(from),
        first_(first),
        list_(list),
        room_(room),
        record_(record),
        offsets_(buffers + warp_index() * buffer_length) {}

  /// Keeps the lane's items whose `bits` are set, of the batch that is `offset` into the piece.
  template <class Shape>
  __device__ void add(unsigned bits, int offset) {
    if (!__any_sync(all_lanes, bits != 0)) return;
    standard_call<plus_operator, void> plus;
    const int up_to_mine = gpu::warp_scan(uninitialized<int>::of(__popc(bits)), warp_size, plus).value;
    for (int at = count_ + up_to_mine; bits != 0; bits &= bits - 1) {
      const int i = __ffs(static_cast<int>(bits)) - 1;
      offsets_[--at] = static_cast<std::uint16_t>(offset + i / Shape::width * Shape::pitch + i % Shape::width);
    }
    count_ += __shfl_sync(all_lanes, up_to_mine, warp_size - 1);
    if (count_ > most_at_once) flush();
  }

  __device__ void flush() {
    if (count_ == 0) return;
    unsigned long long place = 0;
    if (lane_index() == 0) place = atomicAdd(&record_.kept, static_cast<unsigned long long>(count_));
    __syncwarp();
    const auto at = static_cast<index_t>(__shfl_sync(all_lanes, place, 0));
#pragma unroll 1
    for (int i = lane_index(); i < count_ && at + i < room_; i += warp_size)
      list_[at + i] = from_.position(first_ + offsets_[i]);
    count_ = 0;
    __syncwarp();
  }

 private:
  const candidates& from_;
  index_t first_;
  index_t* list_;
  index_t room_;
  round_record& record_;
  std::uint16_t* offsets_;
  int count_ = 0;
};

/// Of the candidates [first, first + count), counts those below both pivots and keeps those between.
template <class Keys, class Compare>
__device__ void filter_candidates(const Keys& keys, Compare& less, const candidates& from, index_t first, int count,
                                  bool has_low, bool has_high, round_record& record, kept_candidates kept) {
  using T = value_t<Keys>;
  using batch = typename plan<Keys, 1, detail::min(16, lane_items(sizeof(T)))>::type;
  constexpr int held = batch::rows * batch::width;
  auto low = placed<T>::at(keys, record.low_pivot), high = placed<T>::at(keys, record.high_pivot);
  int below = 0;
  const int whole = from.list ? 0 : count - count % batch::items;
#pragma unroll 1
  for (int start = warp_index() * batch::items; start < whole; start += block_warps * batch::items) {
    const int offset = start + lane_index() * batch::width;
    auto fetched = gpu::fetch<batch, true>(keys, first + offset);
    lane_keys<batch, T> items(fetched, first + offset);
    const unsigned under_low = has_low ? items.ahead_of(low, less) : 0;
    const unsigned under_high = has_high ? items.ahead_of(high, less) : items.all;
    below += __popc(under_low);
    kept.add<batch>(under_high & ~under_low, offset);
  }

  using strided = shape<1, detail::min(held, 4), block_size>;
#pragma unroll 1
  for (int start = whole; start < count; start += strided::items) {
    const int offset = start + thread_index();
    placed<T> items[strided::rows];
#pragma unroll
    for (int row = 0; row < strided::rows; ++row)
      items[row] = placed<T>::at(keys, from.position(first + detail::min(offset + row * block_size, count - 1)));
    unsigned between = 0;
    gpu::for_range<unroll_for<strided::rows, Compare>>(0, strided::rows, [&](int row) {
      if (offset + row * block_size >= count) return;
      if (has_low && items[row].is_ahead_of(low, less)) {
        ++below;
      } else if (!has_high || items[row].is_ahead_of(high, less)) {
        between |= 1U << row;
      }
    });
    kept.add<strided>(between, offset);
  }

  kept.flush();
  below = gpu::warp_sum(below);
  if (lane_index() == 0 && below > 0) atomicAdd(&record.below, static_cast<unsigned long long>(below));
}

/// In device memory, and zero at the launch.
struct round_records {
  work_counters counters;
  round_record of[most_rounds];
};

/// The scratch memory of a launch: a record for each round, and two lists that the rounds fill in turns.
struct rounds {
  round_records* records;
  index_t* lists;
  index_t room;
  std::uint64_t seed;
};

/// A block's shared memory.
template <class Keys>
struct rank_space {
  group_memory<Keys> group;
  std::uint16_t table[block_warps * kept_candidates::buffer_length];  // the warps' buffers; later, an entry a candidate
  static_assert(sizeof table / sizeof *table >= 2 * widest_window);
};

/// Repeats rounds until few enough candidates are left.
template <class Keys, class Compare>
__device__ void narrow_down(const Keys& keys, Compare& less, candidates& left, const rounds& memory,
                            rank_space<Keys>& space) {
  work_queue steps(memory.records->counters);
#pragma unroll 1
  for (int round = 0; left.count > left.few_enough() && round < most_rounds; ++round) {
    round_record& record = memory.records->of[round];
    const sample drawn = gpu::sample_of(left.count, memory.seed + (static_cast<std::uint64_t>(round) << 16));
    const window pivots = drawn.pivots(left.wanted);
    steps.share(drawn.size() / ranked_together, [&](index_t group) {
      gpu::rank_group(
          keys, less, static_cast<int>(drawn.size()), group, space.group,
          [&](int i) { return left.position(drawn(i)); },
          [&](int rank, index_t position) {
            if (rank == pivots.low) record.low_pivot = position;
            if (rank == pivots.high) record.high_pivot = position;
          });
    });
    steps.wait();

    index_t* const list = memory.lists + (left.list == memory.lists ? memory.room : 0);
    const index_t share = detail::ceil_div<index_t>(left.count, block_count());
    const index_t piece = detail::min(left.list ? detail::round_up<index_t>(share, 4 * block_size)
                                                : detail::round_up<index_t>(share, tuning::rank_block_items),
                                      kept_candidates::longest_piece);
    steps.share(detail::ceil_div(left.count, piece), [&](index_t mine) {
      const index_t first = mine * piece;
      gpu::filter_candidates(keys, less, left, first, static_cast<int>(detail::min(piece, left.count - first)),
                             pivots.low >= 0, pivots.high < drawn.size(), record,
                             {left, first, list, memory.room, record, space.table});
    });
    steps.wait();

    const auto below = static_cast<index_t>(record.below), kept = static_cast<index_t>(record.kept);
    const window wanted{left.wanted.low - below, left.wanted.high - below};
    if (wanted.low >= 0 && wanted.high <= kept && kept <= memory.room) left = {list, kept, wanted};
  }
}

/// One block waits for the ranks of `count` candidates, and calls `put(candidate, place)` once for each `wanted` place,
/// counted from the first, with no candidate twice.
template <class Put>
__device__ void place_published_ranks(const tile_state& states, int count, window wanted, std::uint16_t* table,
                                      Put put) {
  const auto for_each_rank = [&](auto visit) {
    constexpr int together = 8;
#pragma unroll 1
    for (int first = thread_index(); first < count; first += together * block_size) {
      int indices[together];
      std::uint32_t ranks[together];
#pragma unroll
      for (int k = 0; k < together; ++k) indices[k] = first + k * block_size < count ? first + k * block_size : no_word;
      gpu::await_words(states, indices, ranks);
#pragma unroll
      for (int k = 0; k < together; ++k) {
        if (indices[k] != no_word) visit(indices[k], static_cast<int>(ranks[k]));
      }
    }
    __syncthreads();
  };

  // If the rounds ran out, there were more candidates than `count`.
  const auto places = static_cast<int>(wanted.size()),
             low = static_cast<int>(detail::min<index_t>(wanted.low, count - places));
  __syncthreads();
  for (int place = thread_index(); place < places; place += block_size) table[place] = empty_place;
  __syncthreads();
  for_each_rank([&](int i, int rank) {
    if (rank >= low && rank - low < places) table[rank - low] = static_cast<std::uint16_t>(i);
  });
  if (!gpu::has_empty_place(table, places)) {
#pragma unroll 4
    for (int place = thread_index(); place < places; place += block_size) put(table[place], place);
    return;
  }
  for_each_rank([&](int i, int rank) { table[i] = static_cast<std::uint16_t>(rank); });
  gpu::untie_ranks(table, count, [&](int i, int rank) {
    if (rank >= low && rank - low < places) put(i, rank - low);
  });
}

/// Under a known order the ranks are distinct, so each block writes its own items. Otherwise the last block does.
template <class Keys, class Length, class Source, class Output, class Compare>
__global__ void __launch_bounds__(block_size, min_blocks<tuning::rank_blocks(sizeof(value_t<Keys>))>)
    rank_kernel(Keys keys, Compare less, Length length, window wanted, rounds memory, tile_state states, Source source,
                Output out) {
  static_assert(sizeof(value_t<Keys>) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");
  const index_t n = gpu::block_length(length);
  if (!on_host<Length> && n == 0) return;
  candidates left{nullptr, n, on_host<Length> ? wanted : gpu::among(n, wanted)};
  auto& space = gpu::dynamic_object<rank_space<Keys>>();
  if (memory.records) gpu::narrow_down(keys, less, left, memory, space);

  const auto count = static_cast<int>(detail::min(left.count, left.few_enough()));
#pragma unroll 1
  for (int group = block_index(); group * ranked_together < count; group += block_count()) {
    gpu::rank_group(
        keys, less, count, group, space.group, [&](int i) { return left.position(i); },
        [&](int rank, [[maybe_unused]] index_t position) {
          if constexpr (!is_known_order<Compare>) {
            gpu::publish_word(states, group * ranked_together + thread_index(), static_cast<std::uint32_t>(rank));
          } else if (rank >= left.wanted.low && rank < left.wanted.high) {
            gpu::write(out, rank - left.wanted.low, gpu::read(source, position));
          }
        });
  }
  if constexpr (!is_known_order<Compare>) {
    if (block_index() < block_count() - 1) return;
    gpu::place_published_ranks(states, count, left.wanted, space.table,
                               [&](int i, int place) { gpu::write(out, place, gpu::read(source, left.position(i))); });
  }
}

/// A random seed for the samples, so that no fixed input is always slow. The result does not depend on it.
inline std::uint64_t fresh_seed() {
  std::timespec now{};
  static_cast<void>(std::timespec_get(&now, TIME_UTC));
  return static_cast<std::uint64_t>(now.tv_nsec) << 24;
}

/// The length of a list of candidates. A shorter input has a smaller sample, and so may need a longer list.
template <class Length>
index_t list_room(const Length& length, window wanted) {
  const index_t n = gpu::capacity_of(length);
  index_t room = gpu::sample_of(n, 0).room(wanted);
  for (index_t shorter = tuning::ranked_candidates; has_count<Length> && shorter < n; shorter *= 2)
    room = detail::max(room, gpu::sample_of(shorter, 0).room(gpu::among(shorter, wanted)));
  return room;
}

template <class D, class Keys, class Length, class Source, class Output, class Compare>
void enqueue_rank(const policy<D>& exec, const call_scope& call, const Keys& keys, Length length, window wanted,
                  const Source& source, const Output& out, const Compare& less) {
  constexpr auto kernel = &rank_kernel<Keys, Length, Source, Output, Compare>;
  const index_t n = gpu::capacity_of(length);
  constexpr std::size_t bytes = dynamic_bytes<rank_space<Keys>>;
  const candidates all{nullptr, n, wanted};
  const auto words = static_cast<std::size_t>(detail::min(n, all.few_enough()));
  const tile_state states = is_known_order<Compare> ? tile_state{} : call.new_tile_state(words * sizeof(std::uint64_t));
  if (n <= all.few_enough())
    return gpu::launch(kernel, call, detail::ceil_div<index_t>(n, ranked_together), bytes, keys, less, length, wanted,
                       {}, states, source, out);

  const index_t room = gpu::list_room(length, wanted);
  constexpr index_t record_words = sizeof(round_records) / sizeof(index_t);
  const scratch<round_records, D> space(exec, 1 + detail::ceil_div(2 * room, record_words));  // the lists follow
  call.clear(space.data(), sizeof(round_records));
  const rounds memory{space.data(), reinterpret_cast<index_t*>(space.data() + 1), room, fresh_seed()};
  const index_t blocks = detail::min(detail::max<index_t>(n / tuning::rank_block_items, tuning::rank_fewest_blocks),
                                     gpu::resident_blocks<kernel, bytes>());
  gpu::launch(kernel, call, blocks, bytes, keys, less, length, wanted, memory, states, source, out);
}

template <class D, class Keys, class Source, class Output, class Compare>
Output rank(const policy<D>& exec, Keys keys, index_t n, window wanted, Source source, Output out, Compare less) {
  call_scope call(exec);
  gpu::enqueue_rank(exec, call, gpu::lower(keys), gpu::length_for(exec, n), wanted, gpu::lower(source), gpu::lower(out),
                    gpu::on_device(less));
  call.finish();
  return ramjet::next(out, wanted.size());
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
