// Which sorts go by the codes of string_code.h: those of strings, and of tuples of strings and numbers, under `less` or
// `greater`. Tuples are sorted by one column after another, from the last to the first.
#pragma once

#include <ramjet/detail/common/string_code.h>
#include <ramjet/detail/iterator/map_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// A column that has a code of one word.
template <class T>
concept coded_column = std::is_same_v<T, string_view> || (ranked_number<T> && sizeof(T) <= 8);

template <class Key>
inline constexpr bool is_string_key = std::is_same_v<Key, string_view>;
template <coded_column... Columns>
inline constexpr bool is_string_key<tuple<Columns...>> = (is_string_key<Columns> || ...);
template <class First, class Second>
inline constexpr bool is_string_key<pair<First, Second>> = is_string_key<tuple<First, Second>>;

template <class Key, class Order>
inline constexpr bool column_descends = standard_greater<Order, Key> || std::is_same_v<Order, number_order<Key, true>>;

/// Has `descends<I>` for each column, if `Compare` orders them all in the standard ways.
template <class Key, class Compare>
struct column_directions {};

template <class Key, class Compare>
  requires(standard_less<Compare, Key> || standard_greater<Compare, Key>)
struct column_directions<Key, Compare> {
  template <std::size_t I>
  static constexpr bool descends = column_descends<Key, Compare>;
};

template <class Key, class Order>
concept standard_column_order = ranks_keys<Order> || standard_less<Order, Key> || standard_greater<Order, Key>;

template <template <class...> class Tuple, class... Columns, class... Orders>
  requires(standard_column_order<Columns, Orders> && ...)
struct column_directions<Tuple<Columns...>, by_columns<Orders...>> {
  template <std::size_t I>
  static constexpr bool descends = column_descends<column_t<I, Tuple<Columns...>>, column_t<I, tuple<Orders...>>>;
};

/// `Compare` comes from `sort_order`.
template <class Keys, class Compare>
concept sorts_strings =
    is_string_key<key_t<Keys>> && requires { column_directions<key_t<Keys>, Compare>::template descends<0>; };

template <std::size_t I, class Column>
struct column_copy {
  using only_reads = void;
  using visible_result = void;

  template <class Row>
  RAMJET_HOST_DEVICE Column operator()(const Row& row) const {
    return get<I>(row);
  }
};

/// Calls `sort_by(column, descending)` for each column of the keys, from the last to the first.
template <class Compare, class Keys, class SortBy>
void for_each_key_column(const Keys& keys, SortBy sort_by) {
  using key = value_t<Keys>;
  using directions = column_directions<key, Compare>;
  if constexpr (std::is_same_v<key, string_view>) {
    sort_by(keys, directions::template descends<0>);
  } else {
    constexpr std::size_t last = tuple_size<key>::value - 1;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (sort_by(detail::map(column_copy<last - I, column_t<last - I, key>>{}, keys),
               directions::template descends<last - I>),
       ...);
    }(std::make_index_sequence<last + 1>{});
  }
}

/// The code of a number. Equal codes mean equal keys.
template <class Number>
struct number_code {
  using only_reads = void;
  using visible_result = void;
  bool descending;

  RAMJET_HOST_DEVICE std::uint64_t operator()(const Number& number) const {
    return descending ? number_order<Number, true>::rank(number) : number_order<Number, false>::rank(number);
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
