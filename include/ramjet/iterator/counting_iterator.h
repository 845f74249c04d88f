#pragma once

#include <ramjet/detail/iterator/real_count.h>
#include <ramjet/iterator/iterator_adaptor.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class T>
using count_t = std::conditional_t<real_number<T>, real_count<T>, T>;

}  // namespace detail

/// Yields x, x + 1, x + 2 and so on without touching memory. Of reals it counts the steps exactly, and rounds each item
/// once.
template <class Incrementable, class System = use_default, class Traversal = use_default,
          class Difference = use_default>
class counting_iterator
    : public iterator_adaptor<counting_iterator<Incrementable, System, Traversal, Difference>,
                              detail::count_t<Incrementable>, Incrementable, detail::given_or<System, any_system_tag>,
                              detail::given_or<Traversal, random_access_traversal_tag>, Incrementable,
                              detail::given_or<Difference, std::ptrdiff_t>> {
  using adaptor = typename counting_iterator::iterator_adaptor;

 public:
  using typename adaptor::difference_type;
  /// What is counted.
  using base_type = Incrementable;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE counting_iterator() : counting_iterator(Incrementable{}) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit counting_iterator(Incrementable x) : adaptor(start_at(x)) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class OtherSystem>
  RAMJET_HOST_DEVICE counting_iterator(
      const counting_iterator<Incrementable, OtherSystem, Traversal, Difference>& other)
      : adaptor(other.base_reference()) {}

  /// The present item.
  RAMJET_HOST_DEVICE std::conditional_t<detail::real_number<Incrementable>, Incrementable, const Incrementable&> base()
      const {
    if constexpr (detail::real_number<Incrementable>) {
      return this->base_reference().value();
    } else {
      return this->base_reference();
    }
  }

 private:
  template <class, class, class, class>
  friend class counting_iterator;
  friend class iterator_core_access;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static detail::count_t<Incrementable> start_at(const Incrementable& x) {
    if constexpr (detail::real_number<Incrementable>) {
      return {x};
    } else {
      return x;
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Incrementable dereference() const { return this->base(); }
  template <class... Other>
  RAMJET_HOST_DEVICE bool equal(const counting_iterator<Other...>& other) const {
    if constexpr (detail::real_number<Incrementable>) {
      return distance_to(other) == 0;
    } else {
      return this->base() == other.base();
    }
  }
  template <class... Other>
  RAMJET_HOST_DEVICE difference_type distance_to(const counting_iterator<Other...>& other) const {
    if constexpr (std::is_same_v<decltype(other.base_reference()), const detail::real_count<Incrementable>&>) {
      return static_cast<difference_type>(other.base_reference() - this->base_reference());
    } else if constexpr (std::is_integral_v<Incrementable> && sizeof(Incrementable) < sizeof(difference_type)) {
      return static_cast<difference_type>(other.base()) - static_cast<difference_type>(this->base());
    } else {
      return static_cast<difference_type>(other.base() - this->base());
    }
  }
};

/// Makes a `counting_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Incrementable>
RAMJET_HOST_DEVICE counting_iterator<Incrementable> make_counting_iterator(Incrementable x) {
  return counting_iterator<Incrementable>(x);
}

namespace detail {
using index_iterator = counting_iterator<index_t>;
}

}  // namespace ramjet
RAMJET_DETAIL_END
