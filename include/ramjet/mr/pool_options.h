#pragma once

#include <ramjet/detail/config.h>

#include <bit>

namespace ramjet::mr {

/// How a pool cuts and keeps memory. Start from the pool's `get_default_options()`.
struct pool_options {
  /// The fewest blocks in a chunk, which is one allocation from upstream, cut into blocks of one size.
  std::size_t min_blocks_per_chunk;
  /// The least size of a chunk.
  std::size_t min_bytes_per_chunk;
  /// The most blocks in a chunk.
  std::size_t max_blocks_per_chunk;
  /// The greatest size of a chunk.
  std::size_t max_bytes_per_chunk;

  /// Blocks come in each power of two from this size.
  std::size_t smallest_block_size;
  /// They go up to this size.
  std::size_t largest_block_size;

  /// Of every block. A request that is larger or more aligned than a block is oversized, and goes upstream by itself.
  /// With 0, every request is.
  std::size_t alignment;

  /// Whether freed oversized memory is kept for reuse.
  bool cache_oversized;

  /// Kept memory is not used for a request whose size it exceeds by this factor or more.
  std::size_t cached_size_cutoff_factor;
  /// The same for its alignment.
  std::size_t cached_alignment_cutoff_factor;

  /// Whether blocks of every size can meet all the bounds.
  bool validate() const {
    const auto in_order = [](std::size_t low, std::size_t high) { return low <= high && high > 0; };
    return (alignment == 0 || std::has_single_bit(alignment)) && std::has_single_bit(smallest_block_size) &&
           std::has_single_bit(largest_block_size) && in_order(alignment, smallest_block_size) &&
           in_order(smallest_block_size, largest_block_size) && in_order(min_bytes_per_chunk, max_bytes_per_chunk) &&
           in_order(min_blocks_per_chunk, max_blocks_per_chunk) &&
           min_blocks_per_chunk <= max_bytes_per_chunk / largest_block_size &&
           detail::ceil_div(min_bytes_per_chunk, smallest_block_size) <= max_blocks_per_chunk;
  }
};

}  // namespace ramjet::mr
