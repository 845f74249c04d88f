// Comparisons between vectors, of one system or of two.
#pragma once

#include <ramjet/detail/vector_base.h>
#include <ramjet/equal.h>

#include <compare>

namespace ramjet::detail {

template <class Vector>
using system_of_vector = iterator_system_t<decltype(std::declval<const Vector&>().begin())>;

/// How many leading elements are equal.
template <class A, class B>
std::size_t common_prefix(const A& a, const B& b) {
  if constexpr (on_cuda<system_of_vector<A>> && !on_cuda<system_of_vector<B>>) {
    return detail::common_prefix(vector_base<typename A::value_type, std::allocator<typename A::value_type>>(a), b);
  } else if constexpr (on_cuda<system_of_vector<B>> && !on_cuda<system_of_vector<A>>) {
    return detail::common_prefix(a, vector_base<typename B::value_type, std::allocator<typename B::value_type>>(b));
  } else {
    const auto last = a.begin() + static_cast<std::ptrdiff_t>(detail::least(a.size(), b.size()));
    return static_cast<std::size_t>(ramjet::mismatch(a.begin(), last, b.begin()).first - a.begin());
  }
}

template <class T, class A, class U, class B>
bool operator==(const vector_base<T, A>& a, const vector_base<U, B>& b) {
  return a.size() == b.size() && detail::common_prefix(a, b) == a.size();
}

template <class T, class A, class U, class B>
bool operator==(const vector_base<T, A>& a, const std::vector<U, B>& b) {
  return a.size() == b.size() && detail::common_prefix(a, b) == a.size();
}

/// Lexicographic order, from the elements' `==` and `<`.
template <class T, class A, class U, class B>
std::partial_ordering operator<=>(const vector_base<T, A>& a, const vector_base<U, B>& b) {
  const std::size_t i = detail::common_prefix(a, b);
  if (i == a.size() || i == b.size()) return a.size() <=> b.size();
  const T& x = a[i];
  const U& y = b[i];
  return x < y   ? std::partial_ordering::less
         : y < x ? std::partial_ordering::greater
                 : std::partial_ordering::unordered;
}

}  // namespace ramjet::detail
