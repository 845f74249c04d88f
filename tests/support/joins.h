// Compares the joins and lookups with `std::multimap`.
#pragma once

#include <ramjet/join.h>

#include <map>

#include "testing.h"

namespace joins {

using ramjet::detail::join_kind;
using ramjet::detail::lookup_method;

template <class Row = int>
struct pairs {
  std::vector<Row> left, right;
};

/// `left` and `right` are anything that `std::less<>` orders as the keys should be.
template <class Row = int, class Left, class Right>
pairs<Row> expected(join_kind kind, const std::vector<Left>& left, const std::vector<Right>& right) {
  std::multimap<Right, Row, std::less<>> rows;
  for (std::size_t i = 0; i < right.size(); ++i) rows.emplace(right[i], static_cast<Row>(i));
  pairs<Row> all;
  for (std::size_t i = 0; i < left.size(); ++i) {
    const auto [first, last] = rows.equal_range(left[i]);
    if (first == last && kind == join_kind::left) all.right.push_back(static_cast<Row>(-1));
    for (auto match = first; match != last; ++match) all.right.push_back(match->second);
    all.left.resize(all.right.size(), static_cast<Row>(i));
  }
  return all;
}

/// Runs both joins by a table, by searches, and as they choose. The models are to the keys as in `expected`.
template <class Row = int, class Left, class Right, class LeftModel, class RightModel>
void check(Left left, Right right, const std::vector<LeftModel>& left_model,
           const std::vector<RightModel>& right_model) {
  ramjet::device_vector<Row> left_rows(3), right_rows;
  for (const join_kind kind : {join_kind::inner, join_kind::left}) {
    const pairs<Row> wanted = expected<Row>(kind, left_model, right_model);
    for (const lookup_method method : {lookup_method::automatic, lookup_method::table, lookup_method::search}) {
      CAPTURE(kind, method, left_model.size(), right_model.size());
      ramjet::detail::row_vectors target(left_rows, right_rows);
      ramjet::detail::primitive::join(ramjet::device, kind, left, i64{std::ssize(left_model)}, right,
                                      i64{std::ssize(right_model)}, target, method);
      CHECK_SAME(left_rows, wanted.left);
      CHECK_SAME(right_rows, wanted.right);
      right_rows.assign(right_rows.size() / 2, Row{7});
    }
  }
}

template <class Row = int, class Left, class Right>
void check(const std::vector<Left>& left, const std::vector<Right>& right) {
  ramjet::device_vector<Left> on_left = left;
  ramjet::device_vector<Right> on_right = right;
  check<Row>(on_left.begin(), on_right.begin(), left, right);
}

/// The same for the lookup of each item's first match, or of its presence.
template <ramjet::detail::wanted What, class Items, class Keys, class ItemModel, class KeyModel>
void check_lookups(Items items, Keys keys, const std::vector<ItemModel>& item_model,
                   const std::vector<KeyModel>& key_model) {
  std::map<KeyModel, int, std::less<>> first_rows;
  for (std::size_t i = 0; i < key_model.size(); ++i) first_rows.emplace(key_model[i], static_cast<int>(i));
  const auto wanted = tabulated(std::ssize(item_model), [&](i64 i) {
    const auto match = first_rows.find(item_model[static_cast<std::size_t>(i)]);
    const bool found = match != first_rows.end();
    return What == ramjet::detail::wanted::presence ? int{found} : found ? match->second : -1;
  });
  for (const lookup_method method : {lookup_method::table, lookup_method::search}) {
    CAPTURE(method, item_model.size(), key_model.size());
    ramjet::device_vector<int> found(item_model.size(), -7);
    ramjet::detail::primitive::look_up<What>(ramjet::device, items, i64{std::ssize(item_model)}, keys,
                                             i64{std::ssize(key_model)}, found.begin(), method);
    CHECK_SAME(found, wanted);
  }
}

/// The number that `scramble` turns into `hash`, for keys that are made to collide.
inline u64 unscrambled(u64 hash) {
  const auto inverse = [](u64 odd) {
    u64 x = odd;
    for (int step = 0; step < 5; ++step) x *= 2 - odd * x;
    return x;
  };
  u64 x = (hash ^ hash >> 32) * inverse(0xbf58476d1ce4e5b9);
  x = (x ^ x >> 29 ^ x >> 58) * inverse(0x9e3779b97f4a7c15);
  return x ^ x >> 32;
}

/// Strings in Arrow's layout, on the device.
struct text_column {
  explicit text_column(const std::vector<std::string>& strings) {
    std::string all;
    std::vector<int> ends{0};
    for (const std::string& each : strings) ends.push_back(static_cast<int>((all += each).size()));
    chars.assign(all.begin(), all.end());
    offsets = ends;
  }

  ramjet::device_vector<char> chars;
  ramjet::device_vector<int> offsets;
};

}  // namespace joins
