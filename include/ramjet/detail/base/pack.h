// A tuple that is trivially copyable whenever its members are.
#pragma once

#include <ramjet/detail/config.h>

#include <utility>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <std::size_t Index, class T>
struct packed {
  T value;
};

template <class Indices, class... Ts>
struct indexed_pack;

template <std::size_t... Indices, class... Ts>
struct indexed_pack<std::index_sequence<Indices...>, Ts...> : packed<Indices, Ts>... {
  /// Calls `f` with every member.
  template <class F>
  RAMJET_HOST_DEVICE decltype(auto) apply(F&& f) {
    return f(packed<Indices, Ts>::value...);
  }
  template <class F>
  RAMJET_HOST_DEVICE decltype(auto) apply(F&& f) const {
    return f(packed<Indices, Ts>::value...);
  }
};

template <class... Ts>
using pack = indexed_pack<std::index_sequence_for<Ts...>, Ts...>;

template <std::size_t Index, class T>
RAMJET_HOST_DEVICE T& member(packed<Index, T>& from) {
  return from.value;
}
template <std::size_t Index, class T>
RAMJET_HOST_DEVICE const T& member(const packed<Index, T>& from) {
  return from.value;
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
