// What `tie` returns: a tuple or pair of references. Assigning to a copy of it would write through to the input.
#pragma once

#include <ramjet/detail/base/proxy.h>

#include <utility>

namespace ramjet::detail {

template <class T>
struct untied : std::type_identity<T> {};
template <template <class...> class Tuple, class... Members>
  requires(std::is_reference_v<Members> || ...) && (!row_proxy<Tuple<Members...>>) &&
          requires { std::tuple_size<Tuple<Members...>>::value; }
struct untied<Tuple<Members...>> : std::type_identity<Tuple<std::remove_cvref_t<Members>...>> {};

/// `T`, with values in place of references if it is a tuple of references.
template <class T>
using untied_t = typename untied<T>::type;

template <class T>
concept tied = !std::is_same_v<untied_t<T>, T>;

}  // namespace ramjet::detail
