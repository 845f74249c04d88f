#pragma once

#include <ramjet/detail/algorithm/declare.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// Our own policies are values, and are copied so that they may be temporaries. A user's is never copied.
template <class D>
using held_policy = std::conditional_t<stock<D>, D, D&>;

}  // namespace detail

/// A policy for `copy` and `copy_n` that reads on one system and writes on another.
template <class From, class To>
struct cross_system : execution_policy<cross_system<From, To>> {
  using stock_policy = cross_system;

  detail::held_policy<From> sys1;  ///< where the input is
  detail::held_policy<To> sys2;    ///< where the output is

  RAMJET_HOST_DEVICE cross_system(const detail::policy<From>& from, const detail::policy<To>& to)
      : sys1(detail::unwrapped(from)), sys2(detail::unwrapped(to)) {}

  /// The policy for the way back.
  RAMJET_HOST_DEVICE cross_system<To, From> rotate() const { return {sys2, sys1}; }
};

/// The policy that serves both `a` and `b`: a `cross_system` if only one of them runs on the GPU, and otherwise the one
/// whose system is the more basic.
template <class A, class B>
RAMJET_HOST_DEVICE decltype(auto) select_system(const detail::policy<A>& a, const detail::policy<B>& b) {
  using common = detail::common_system_t<A, B>;
  constexpr bool either_is_any = std::is_same_v<A, any_system_tag> || std::is_same_v<B, any_system_tag>;
  if constexpr (std::is_same_v<common, any_system_tag>) {
    return device_system_tag{};
  } else if constexpr (detail::on_cuda<A> != detail::on_cuda<B> && !either_is_any) {
    return cross_system<A, B>(a, b);
  } else if constexpr (std::is_same_v<common, B> && !std::is_same_v<common, A> &&
                       !(detail::on_cuda<A> && std::is_same_v<B, cuda::tag>)) {
    return static_cast<detail::held_policy<B>>(detail::unwrapped(b));
  } else if constexpr (std::is_same_v<A, cuda::tag> && detail::on_cuda<B>) {  // only `b` may have a stream
    return static_cast<detail::held_policy<B>>(detail::unwrapped(b));
  } else {
    return static_cast<detail::held_policy<A>>(detail::unwrapped(a));
  }
}

/// The policy that a call on one system's iterators runs with.
template <class A>
RAMJET_HOST_DEVICE decltype(auto) select_system(const detail::policy<A>& a) {
  return ramjet::select_system(a, a);
}

template <class A, class B, class C, class... Rest>
RAMJET_HOST_DEVICE decltype(auto) select_system(const detail::policy<A>& a, const detail::policy<B>& b,
                                                const detail::policy<C>& c, const Rest&... rest) {
  if constexpr (std::is_same_v<A, any_system_tag>) {
    return ramjet::select_system(b, c, rest...);
  } else {
    return ramjet::select_system(ramjet::select_system(a, b), c, rest...);
  }
}

}  // namespace ramjet
RAMJET_DETAIL_END
