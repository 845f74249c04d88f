// The two vectors that a join fills. Either both get their new size, or neither changes.
#pragma once

#include <ramjet/detail/container/refilled_vector.h>
#include <ramjet/detail/primitive/join.h>

namespace ramjet::detail {

template <class Vector>
concept row_vector = resizable_vector<Vector> && integer_number<typename Vector::value_type>;

template <class LeftRows, class RightRows>
class row_vectors {
 public:
  using left_rows = typename LeftRows::value_type*;
  using right_rows = typename RightRows::value_type*;

  row_vectors(LeftRows& left, RightRows& right) : left_(left), right_(right) {
    if (static_cast<const void*>(&left) == &right)
      detail::fail<std::invalid_argument>("the left and the right rows need a vector each");
  }

  pair_outputs<left_rows, right_rows> room() const {
    return {left_.data(), right_.data(), detail::min(left_.room(), right_.room())};
  }

  pair_outputs<left_rows, right_rows> make_room(index_t pairs) {
    detail::checked_bytes<wider_t<value_t<left_rows>, value_t<right_rows>>>(static_cast<std::size_t>(pairs));
    left_.reserve(pairs);
    right_.reserve(pairs);
    return {left_.resize(pairs), right_.resize(pairs), pairs};
  }

 private:
  refilled_vector<LeftRows> left_;
  refilled_vector<RightRows> right_;
};

}  // namespace ramjet::detail
