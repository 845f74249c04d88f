// A least-significant-digit radix sort for the host, a byte at a time. It skips the bytes that all keys share.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/iterator/keyed_rows.h>
#include <ramjet/detail/serial/merge_sort.h>

#include <algorithm>
#include <array>
#include <bit>

namespace ramjet::detail::serial {

/// The ranks of a row's columns side by side, as one unsigned integer.
template <class Order, class Places = std::make_index_sequence<tuple_size<typename Order::key>::value>>
struct joined_ranks;

template <class Order, std::size_t... I>
struct joined_ranks<Order, std::index_sequence<I...>> {
  static constexpr std::size_t bytes = (sizeof(column_t<I, typename Order::key>) + ...);
  using bits = unsigned_of<std::bit_ceil(bytes)>;

  static bits rank(const typename Order::key& row) {
    bits joined = 0;
    const auto append = [&](auto column) {  // in two steps, since one column may fill all the bits
      joined = static_cast<bits>(static_cast<bits>(joined << 4 * sizeof column) << 4 * sizeof column | column);
    };
    (append(Order::template column_order<I>::rank(get<I>(row))), ...);
    return joined;
  }
};

/// What gives the keys of an order their `rank`, of type `bits`.
template <class Order>
struct ranking : Order {};
template <ranks_columns Order>
struct ranking<Order> : joined_ranks<Order> {};

/// Every pass moves every row, so the rows have to be cheap to move.
template <class Compare, class Row>
concept radix_sortable = (ranks_keys<Compare> || (ranks_columns<Compare> && ranking<Compare>::bytes <= 16)) &&
                         plain<Row> && sizeof(Row) <= 32;

template <class Order, class Rows>
typename ranking<Order>::bits rank_at(const Rows& rows, index_t i) {
  if constexpr (std::is_same_v<value_t<Rows>, typename Order::key>) {
    return ranking<Order>::rank(detail::deref(rows, i));
  } else {
    return ranking<Order>::rank(get<0>(detail::deref(rows, i)));
  }
}

/// `for_each_piece(f)` calls `f(piece, begin, end)` for each of `pieces` stretches of the `n` rows, perhaps at once.
template <class Order, class D, class Rows, class T, class ForEachPiece>
void radix_sort(const policy<D>& exec, Rows rows, T* spare, index_t n, index_t pieces, ForEachPiece for_each_piece) {
  using bits = typename ranking<Order>::bits;
  constexpr std::size_t bytes = sizeof(bits);
  using histogram = std::array<index_t, 256>;
  struct tally {
    std::array<histogram, bytes> counts;
    bits varying;  // the bits in which a key of the piece differs from the first of all
  };
  const scratch<tally, D> memory(exec, pieces);
  tally* const tallies = memory.data();
  const auto digit_at = [](const auto& from, index_t i, std::size_t byte) {
    return static_cast<std::uint8_t>(serial::rank_at<Order>(from, i) >> 8 * byte);
  };

  // A single piece keeps its rows, so one read counts all its digits. Several have to count again for each pass.
  const bits first_rank = serial::rank_at<Order>(rows, 0);
  const auto count_digits = [=]<std::size_t... Byte>(std::index_sequence<Byte...>, index_t piece, index_t begin,
                                                     index_t end) {
    std::array<histogram, sizeof...(Byte)> own{};
    bits varying = 0;
    for (index_t i = begin; i < end; ++i) {
      const bits rank = serial::rank_at<Order>(rows, i);
      varying = static_cast<bits>(varying | (rank ^ first_rank));
      (++own[Byte][static_cast<std::uint8_t>(rank >> 8 * Byte)], ...);
    }
    ((tallies[piece].counts[Byte] = own[Byte]), ...);
    tallies[piece].varying = varying;
  };
  if (pieces == 1) {
    count_digits(std::make_index_sequence<bytes>{}, 0, 0, n);
  } else {
    for_each_piece(
        [=](index_t piece, index_t begin, index_t end) { count_digits(std::index_sequence<0>{}, piece, begin, end); });
  }

  int passes = 0;
  const auto pass = [&](auto from, auto to, std::size_t byte) {
    const auto varies = [=](const tally& each) { return static_cast<std::uint8_t>(each.varying >> 8 * byte) != 0; };
    if (std::none_of(tallies, tallies + pieces, varies)) return;
    ++passes;
    if (pieces > 1 && byte > 0) {
      for_each_piece([=](index_t piece, index_t begin, index_t end) {
        histogram own{};
        for (index_t i = begin; i < end; ++i) ++own[digit_at(from, i, byte)];
        tallies[piece].counts[byte] = own;
      });
    }
    index_t before = 0;
    for (std::size_t digit = 0; digit < 256; ++digit) {
      for (index_t piece = 0; piece < pieces; ++piece)
        before += std::exchange(tallies[piece].counts[byte][digit], before);
    }
    for_each_piece([=](index_t piece, index_t begin, index_t end) {
      histogram next = tallies[piece].counts[byte];
      const auto place = [&](index_t i, std::uint8_t digit) {
        detail::deref(to, next[digit]++) = serial::take(from, i);
      };
      index_t i = begin;
      for (; i + 4 <= end; i += 4) {  // four loads ahead of their stores, which might alias them
        const std::uint8_t a = digit_at(from, i, byte), b = digit_at(from, i + 1, byte),
                           c = digit_at(from, i + 2, byte), d = digit_at(from, i + 3, byte);
        place(i, a);
        place(i + 1, b);
        place(i + 2, c);
        place(i + 3, d);
      }
      for (; i < end; ++i) place(i, digit_at(from, i, byte));
    });
  };
  for (std::size_t byte = 0; byte < bytes; ++byte) passes % 2 == 0 ? pass(rows, spare, byte) : pass(spare, rows, byte);

  if (passes % 2 == 0) return;
  for_each_piece(
      [&](index_t /*piece*/, index_t begin, index_t end) { serial::move_items(spare, begin, end, rows, begin); });
}

}  // namespace ramjet::detail::serial
