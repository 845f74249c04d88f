#pragma once

#include <ramjet/iterator/iterator_adaptor.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Yields x, x + 1, x + 2 and so on without touching memory.
template <class Incrementable, class System = use_default, class Traversal = use_default,
          class Difference = use_default>
class counting_iterator
    : public iterator_adaptor<counting_iterator<Incrementable, System, Traversal, Difference>, Incrementable,
                              Incrementable, detail::given_or<System, any_system_tag>,
                              detail::given_or<Traversal, random_access_traversal_tag>, Incrementable,
                              detail::given_or<Difference, std::ptrdiff_t>> {
  using adaptor = typename counting_iterator::iterator_adaptor;

 public:
  using typename adaptor::difference_type;

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE counting_iterator() : adaptor(Incrementable{}) {}
  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE explicit counting_iterator(Incrementable x) : adaptor(x) {}
  RAMJET_DETAIL_COPIES
  template <class OtherSystem>
  RAMJET_HOST_DEVICE counting_iterator(
      const counting_iterator<Incrementable, OtherSystem, Traversal, Difference>& other)
      : adaptor(other.base()) {}

 private:
  friend class iterator_core_access;

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE Incrementable dereference() const { return this->base(); }
  template <class... Other>
  RAMJET_HOST_DEVICE bool equal(const counting_iterator<Other...>& other) const {
    if constexpr (std::is_floating_point_v<Incrementable>) {
      return distance_to(other) == 0;
    } else {
      return this->base() == other.base();
    }
  }
  template <class... Other>
  RAMJET_HOST_DEVICE difference_type distance_to(const counting_iterator<Other...>& other) const {
    if constexpr (std::is_integral_v<Incrementable> && sizeof(Incrementable) < sizeof(difference_type)) {
      return static_cast<difference_type>(other.base()) - static_cast<difference_type>(this->base());
    } else {
      return static_cast<difference_type>(other.base() - this->base());
    }
  }
};

/// Makes a `counting_iterator`, and deduces its type.
RAMJET_DETAIL_COPIES
template <class Incrementable>
RAMJET_HOST_DEVICE counting_iterator<Incrementable> make_counting_iterator(Incrementable x) {
  return counting_iterator<Incrementable>(x);
}

namespace detail {
using index_iterator = counting_iterator<index_t>;
}

}  // namespace ramjet
RAMJET_DETAIL_END
