#pragma once

#include <ramjet/detail/config.h>

#include <iterator>
#include <type_traits>

namespace ramjet {

using std::false_type;
using std::true_type;

/// Specialise as true for an iterator whose items lie next to each other in memory.
template <class Iterator>
struct proclaim_contiguous_iterator : std::false_type {};

namespace detail {

/// A wrapper of ours around a plain pointer. It names itself, so a class derived from it does not inherit the claim.
template <class Iterator>
concept wraps_address = std::is_same_v<typename Iterator::contiguous_self, Iterator>;

}  // namespace detail

/// Whether the items of `Iterator` lie next to each other in memory, on any system.
template <class Iterator>
struct is_contiguous_iterator
    : std::bool_constant<detail::wraps_address<Iterator> || proclaim_contiguous_iterator<Iterator>::value ||
                         std::contiguous_iterator<Iterator>> {};

/// The value of `is_contiguous_iterator`.
template <class Iterator>
inline constexpr bool is_contiguous_iterator_v = is_contiguous_iterator<Iterator>::value;

}  // namespace ramjet

/// Declares, at global scope, that an iterator is contiguous.
#define RAMJET_PROCLAIM_CONTIGUOUS_ITERATOR(...) \
  template <>                                    \
  struct ramjet::proclaim_contiguous_iterator<__VA_ARGS__> : ::std::true_type {};
