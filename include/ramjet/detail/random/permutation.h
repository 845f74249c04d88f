// A pseudorandom permutation of any length, of which each entry can be computed alone. Not for users.
#pragma once

#include <ramjet/detail/config.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// A Feistel network on (row, column): the positions form a grid, and each round rotates every row and then every
/// column by a keyed amount. The grid is larger than `n`, so the network is applied again until the result is below
/// `n`: cycle walking (Black and Rogaway, 2002). A second step is rare unless `n` is tiny.
class random_permutation {
 public:
  using only_reads = void;

  template <class Engine>
  RAMJET_HOST_DEVICE random_permutation(index_t n, Engine& engine)
      : n_(static_cast<std::uint64_t>(n)),
        key_(draw_key(engine)),
        key_step_(draw_key(engine) | 0x100000001U),
        rounds_(n < 1 << 16 ? 12 : 4) {  // a small grid mixes slowly
    while (column_bits_ < 31 && n_ >> 2 * column_bits_ > 0) ++column_bits_;
    rows_ = detail::max(static_cast<std::uint32_t>(n_ >> column_bits_) + 1, 7U);
  }

  RAMJET_HOST_DEVICE index_t operator()(index_t position) const {
    do position = through_grid(position);
    while (static_cast<std::uint64_t>(position) >= n_);
    return position;
  }

  /// One application of the network. It permutes the whole grid, so the result may be `n` or more.
  RAMJET_HOST_DEVICE index_t through_grid(index_t position) const {
    auto row = static_cast<std::uint32_t>(position >> column_bits_);
    auto column = static_cast<std::uint32_t>(position) & (columns() - 1);
    for (int round = 0; round < rounds_; ++round) {
      column = (column + row_turn(round, row)) & (columns() - 1);
      const std::uint32_t back = column_turn(round, column);
      row += row < back ? rows_ - back : -back;
    }
    return index_t{row} << column_bits_ | column;
  }

  RAMJET_HOST_DEVICE std::uint64_t size() const { return n_; }
  RAMJET_HOST_DEVICE int rounds() const { return rounds_; }
  RAMJET_HOST_DEVICE std::uint32_t rows() const { return rows_; }
  RAMJET_HOST_DEVICE std::uint32_t columns() const { return 1U << column_bits_; }

  /// The round functions: how far a round rotates a row forwards, and then a column backwards.
  RAMJET_HOST_DEVICE std::uint32_t row_turn(int round, std::uint32_t row) const {
    return hash(row, 2 * round + 1) & (columns() - 1);
  }
  RAMJET_HOST_DEVICE std::uint32_t column_turn(int round, std::uint32_t column) const {
    return static_cast<std::uint32_t>(std::uint64_t{hash(column, 2 * round + 2)} * rows_ >> 32);
  }

 private:
  static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15U;

  /// Three draws fill the 64-bit key even from a 24-bit engine, whatever its range.
  template <class Engine>
  RAMJET_HOST_DEVICE static std::uint64_t draw_key(Engine& engine) {
    std::uint64_t key = 0;
    for (int draw = 0; draw < 3; ++draw) key = ((key ^ key >> 32) + engine()) * golden;
    return key;
  }

  RAMJET_HOST_DEVICE std::uint32_t hash(std::uint32_t x, int turn) const {
    const std::uint64_t key = ((key_ + static_cast<std::uint64_t>(turn) * key_step_) ^ x) * golden;
    return static_cast<std::uint32_t>((key ^ key >> 32) * golden >> 32);
  }

  std::uint64_t n_, key_, key_step_;
  int rounds_, column_bits_ = 3;
  std::uint32_t rows_ = 0;
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
