#pragma once

#include <ramjet/detail/base/convert.h>
#include <ramjet/detail/base/pack.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Compares two rows by the first column in which they differ, each column with a comparison of its own.
template <class... Compares>
struct by_columns {
  using rebuilt_self = by_columns;
  using visible_result = void;
  mutable pack<Compares...> columns;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return by_columns<decltype(lower.function(column<I>()))...>{{{lower.function(column<I>())}...}};
    }(std::index_sequence_for<Compares...>{});
  }

  template <std::size_t I>
  RAMJET_HOST_DEVICE auto& column() const {
    return by_columns::member<I>(columns);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <std::size_t I = 0, class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A&& a, B&& b) const {
    auto&& x = get<I>(a);
    auto&& y = get<I>(b);
    if (detail::holds_for(column<I>(), x, y)) return true;
    if constexpr (I + 1 < sizeof...(Compares)) {
      return !detail::holds_for(column<I>(), y, x) && this->template operator()<I + 1>(a, b);
    } else {
      return false;
    }
  }

 private:
  template <std::size_t I, class Compare>
  RAMJET_HOST_DEVICE static Compare& member(packed<I, Compare>& each) {
    return each.value;
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
