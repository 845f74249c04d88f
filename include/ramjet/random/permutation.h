// A pseudorandom permutation of any length, of which each entry can be computed alone. Not for users.
#pragma once

#include <ramjet/core/config.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Lays the positions out in a grid, and by turns rotates each row and each column by a keyed amount: a Feistel
/// network. A position that lands beyond the end goes round again (Black and Rogaway, 2002), which is rare unless the
/// length is tiny.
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
    rows_ = detail::greatest(static_cast<std::uint32_t>(n_ >> column_bits_) + 1, 7U);
  }

  RAMJET_HOST_DEVICE index_t operator()(index_t position) const {
    const std::uint32_t last_column = (1U << column_bits_) - 1;
    auto at = static_cast<std::uint64_t>(position);
    do {
      auto row = static_cast<std::uint32_t>(at >> column_bits_), column = static_cast<std::uint32_t>(at) & last_column;
      std::uint64_t key = key_;
      for (int round = 0; round < rounds_; ++round) {
        column = (column + hash(row, key += key_step_)) & last_column;
        const auto back = static_cast<std::uint32_t>(std::uint64_t{hash(column, key += key_step_)} * rows_ >> 32);
        row += row < back ? rows_ - back : -back;
      }
      at = std::uint64_t{row} << column_bits_ | column;
    } while (at >= n_);
    return static_cast<index_t>(at);
  }

 private:
  static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15U;

  /// Three draws fill it even from an engine of 24 bits, whatever its range.
  template <class Engine>
  RAMJET_HOST_DEVICE static std::uint64_t draw_key(Engine& engine) {
    std::uint64_t key = 0;
    for (int draw = 0; draw < 3; ++draw) key = ((key ^ key >> 32) + engine()) * golden;
    return key;
  }

  RAMJET_HOST_DEVICE static std::uint32_t hash(std::uint32_t x, std::uint64_t key) {
    key = (key ^ x) * golden;
    return static_cast<std::uint32_t>((key ^ key >> 32) * golden >> 32);
  }

  std::uint64_t n_, key_, key_step_;
  int rounds_, column_bits_ = 3;
  std::uint32_t rows_ = 0;
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
