// A radix sort for the host, from the lowest byte up. It skips the bytes that all keys share.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/iterator/keyed_rows.h>
#include <ramjet/detail/serial/merge_sort.h>

#include <array>

namespace ramjet::detail::serial {

/// Every pass moves every row, so the rows have to be cheap to move.
template <class Compare, class Row>
concept radix_sortable = ranks_keys<Compare> && plain<Row> && sizeof(Row) <= 32;

template <class Order, class Rows>
typename Order::bits rank_at(const Rows& rows, index_t i) {
  if constexpr (std::is_same_v<value_t<Rows>, typename Order::key>) {
    return Order::rank(detail::deref(rows, i));
  } else {
    return Order::rank(get<0>(detail::deref(rows, i)));
  }
}

/// `for_each_piece(f)` calls `f(piece, begin, end)` for each of `pieces` stretches of the `n` rows, perhaps at once.
template <class Order, class D, class Rows, class T, class ForEachPiece>
void radix_sort(const policy<D>& exec, Rows rows, T* spare, index_t n, index_t pieces, ForEachPiece for_each_piece) {
  constexpr std::size_t bytes = sizeof(typename Order::bits);
  using histogram = std::array<index_t, 256>;
  const scratch<std::array<histogram, bytes>, D> memory(exec, pieces);
  auto* const counts = memory.data();  // by piece, byte and digit
  const auto digit_at = [](const auto& from, index_t i, std::size_t byte) {
    return static_cast<std::uint8_t>(serial::rank_at<Order>(from, i) >> 8 * byte);
  };

  for_each_piece([=](index_t piece, index_t begin, index_t end) {
    std::array<histogram, bytes> own{};
    for (index_t i = begin; i < end; ++i) {
      const auto rank = serial::rank_at<Order>(rows, i);
      [&]<std::size_t... Byte>(std::index_sequence<Byte...>) {
        (++own[Byte][static_cast<std::uint8_t>(rank >> 8 * Byte)], ...);
      }(std::make_index_sequence<bytes>{});
    }
    counts[piece] = own;
  });

  int passes = 0;
  const auto pass = [&](auto from, auto to, std::size_t byte) {
    index_t alike = 0;
    for (index_t piece = 0; piece < pieces; ++piece) alike += counts[piece][byte][digit_at(from, 0, byte)];
    if (alike == n) return;
    if (passes++ > 0 && pieces > 1) {  // the rows have moved between pieces since they were counted
      for_each_piece([=](index_t piece, index_t begin, index_t end) {
        histogram own{};
        for (index_t i = begin; i < end; ++i) ++own[digit_at(from, i, byte)];
        counts[piece][byte] = own;
      });
    }
    index_t before = 0;
    for (std::size_t digit = 0; digit < 256; ++digit) {
      for (index_t piece = 0; piece < pieces; ++piece) before += std::exchange(counts[piece][byte][digit], before);
    }
    for_each_piece([=](index_t piece, index_t begin, index_t end) {
      histogram next = counts[piece][byte];
      for (index_t i = begin; i < end; ++i) detail::deref(to, next[digit_at(from, i, byte)]++) = serial::take(from, i);
    });
  };
  for (std::size_t byte = 0; byte < bytes; ++byte) passes % 2 == 0 ? pass(rows, spare, byte) : pass(spare, rows, byte);

  if (passes % 2 == 0) return;
  for_each_piece(
      [&](index_t /*piece*/, index_t begin, index_t end) { serial::move_items(spare, begin, end, rows, begin); });
}

}  // namespace ramjet::detail::serial
