// Alias analysis for `assign`: whether reading a range may read the vector that it is about to overwrite.
#pragma once

#include <ramjet/detail/base/addressless.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/tuple.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

namespace ramjet::detail {

/// Tests whether an iterator may read the bytes [first, first + bytes). It is conservative: a functor, an index or a
/// user's iterator can lead anywhere, so those count as a yes.
struct read_test {
  std::uintptr_t first, bytes;
  bool backwards = false;

  template <class Iterator>
  bool operator()([[maybe_unused]] const Iterator& it) const {
    if constexpr (is_contiguous_iterator_v<Iterator>) {
      const auto address = reinterpret_cast<std::uintptr_t>(ramjet::unwrap_contiguous_iterator(it));
      return address - (backwards ? 1 : 0) - first < bytes;
    } else if constexpr (requires { typename Iterator::iterator_tuple; }) {
      return ::cuda::std::apply([this](const auto&... each) { return ((*this)(each) || ...); },
                                it.get_iterator_tuple());
    } else {
      return true;
    }
  }
  template <class Base>
  bool operator()(const ramjet::reverse_iterator<Base>& it) const {
    return read_test{first, bytes, !backwards}(it.base());
  }
  template <class Base>
  bool operator()(const std::reverse_iterator<Base>& it) const {
    return read_test{first, bytes, !backwards}(it.base());
  }
  template <class Base>
  bool operator()(const std::move_iterator<Base>& it) const {
    return (*this)(it.base());
  }
  template <class... Parameters>
  bool operator()(const counting_iterator<Parameters...>& /*it*/) const {
    return false;
  }
  template <class... Parameters>
  bool operator()(const constant_iterator<Parameters...>& /*it*/) const {
    return false;
  }
};

/// Converting an `Item` to a `T` reads nothing but the item.
template <class Item, class T>
concept converts_alone = std::is_same_v<Item, T> || addressless<Item>;

/// Whether making `T`s from the items at `it` may read any of the `n` at `items`.
template <class T, class Iterator>
bool may_read([[maybe_unused]] const Iterator& it, [[maybe_unused]] const T* items, std::size_t n) {
  if constexpr (converts_alone<value_t<Iterator>, T>) {
    return n > 0 && read_test{reinterpret_cast<std::uintptr_t>(items), n * sizeof(T)}(it);
  } else {
    return n > 0;  // such an item may be a reference, which its conversion follows
  }
}

}  // namespace ramjet::detail
