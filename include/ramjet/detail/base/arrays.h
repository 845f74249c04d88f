// Finds the arrays inside a fancy iterator.
#pragma once

#include <ramjet/detail/base/foreign.h>
#include <ramjet/detail/base/rebuild.h>
#include <ramjet/iterator/iterator_traits.h>
#include <ramjet/type_traits/is_contiguous_iterator.h>

namespace ramjet {

template <class Iterator>
class reverse_iterator;

namespace detail {

template <class Iterator>
inline constexpr bool goes_backwards = false;
template <class Base>
inline constexpr bool goes_backwards<ramjet::reverse_iterator<Base>> = true;
template <class Base>
inline constexpr bool goes_backwards<std::reverse_iterator<Base>> = true;

/// A visitor with the interface of a backend's lowering, so that `rebuilder` walks it through an iterator's parts.
template <class Visit>
struct array_finder {
  Visit* visit;
  int step;

  template <class Iterator>
  Iterator iterator(const Iterator& it) const {
    if constexpr (is_contiguous_iterator_v<Iterator>) {
      (*visit)(it, step);
    } else if constexpr (goes_backwards<Iterator>) {
      array_finder{visit, -step}.iterator(it.base());
    } else if constexpr (rebuilder::knows<Iterator>) {
      constexpr bool jumps = requires { it.offset(); };
      rebuilder::rebuild(it, array_finder{visit, jumps ? 0 : step});
    } else if constexpr (known_foreign<Iterator>) {
      iterator(detail::native(it));
    }
    return it;
  }

  template <class F>
  F function(const F& f) const {
    if constexpr (rebuilder::knows<F>) rebuilder::rebuild(f, array_finder{visit, 0});
    return f;
  }

  template <class F, class... Sources>
  void map(const F& /*f*/, const Sources&... sources) const {
    (iterator(sources), ...);
  }
};

/// Calls `visit(contiguous iterator, step)` for each array that `it` reads or writes. The step is 1 or -1, or 0 if the
/// array is indexed indirectly, as by a permutation.
template <class Iterator, class Visit>
void for_each_array(const Iterator& it, Visit visit) {
  array_finder<Visit>{&visit, 1}.iterator(it);
}

}  // namespace detail
}  // namespace ramjet
