// Comparisons between vectors, of one system or of two.
#pragma once

#include <ramjet/detail/container/vector_base.h>
#include <ramjet/mismatch.h>

#include <compare>

namespace ramjet::detail {

template <class Vector>
using system_of_vector = iterator_system_t<decltype(std::declval<const Vector&>().begin())>;

/// How many leading elements are equal. If only one vector is on the GPU, it is copied to the host.
template <class A, class B>
std::size_t common_prefix(const A& a, const B& b) {
  if constexpr (on_cuda<system_of_vector<A>> && !on_cuda<system_of_vector<B>>) {
    return detail::common_prefix(vector_base<typename A::value_type, std::allocator<typename A::value_type>>(a), b);
  } else if constexpr (on_cuda<system_of_vector<B>> && !on_cuda<system_of_vector<A>>) {
    return detail::common_prefix(a, vector_base<typename B::value_type, std::allocator<typename B::value_type>>(b));
  } else {
    const auto last = a.begin() + static_cast<std::ptrdiff_t>(detail::min(a.size(), b.size()));
    return static_cast<std::size_t>(ramjet::mismatch(a.begin(), last, b.begin()).first - a.begin());
  }
}

namespace exposed {

template <class T, class A, class U, class B>
bool operator==(const vector_base<T, A>& a, const vector_base<U, B>& b) {
  return a.size() == b.size() && detail::common_prefix(a, b) == a.size();
}

template <class T, class A, class U, class B>
bool operator==(const vector_base<T, A>& a, const std::vector<U, B>& b) {
  return a.size() == b.size() && detail::common_prefix(a, b) == a.size();
}

/// Lexicographic order. The elements need `==`, and `<=>` or `<`.
template <class A, class B>
auto lexicographic_order(const A& a, const B& b) {
  const auto order = [](const typename A::value_type& x, const typename B::value_type& y) {
    if constexpr (requires { x <=> y; }) {
      return x <=> y;
    } else {
      return x < y ? std::weak_ordering::less : y < x ? std::weak_ordering::greater : std::weak_ordering::equivalent;
    }
  };
  const std::size_t i = detail::common_prefix(a, b);
  using result = decltype(order(a[i], b[i]));
  return i < a.size() && i < b.size() ? order(a[i], b[i]) : result(a.size() <=> b.size());
}

template <class T, class A, class U, class B>
auto operator<=>(const vector_base<T, A>& a, const vector_base<U, B>& b) {
  return detail::lexicographic_order(a, b);
}

template <class T, class A, class U, class B>
auto operator<=>(const vector_base<T, A>& a, const std::vector<U, B>& b) {
  return detail::lexicographic_order(a, b);
}

}  // namespace exposed

}  // namespace ramjet::detail
