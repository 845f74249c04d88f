#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/nvcc/visibility.h>
#include <ramjet/iterator/iterator_facade.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// `Given`, or `Trait<Base>` if none was; the trait is not asked otherwise, as `Base` may be no iterator.
template <class Given, template <class> class Trait, class Base>
struct given_or_trait : std::type_identity<Given> {};
template <template <class> class Trait, class Base>
struct given_or_trait<use_default, Trait, Base> : Trait<Base> {};

template <class Derived, class Base, class Value, class System, class Traversal, class Reference, class Difference>
using adaptor_facade =
    iterator_facade<Derived, typename given_or_trait<Value, iterator_value, Base>::type,
                    typename given_or_trait<System, iterator_system, Base>::type,
                    typename given_or_trait<Traversal, iterator_traversal, Base>::type,
                    typename given_or_trait<std::conditional_t<std::is_same_v<Value, use_default>, Reference,
                                                               given_or<Reference, std::add_lvalue_reference_t<Value>>>,
                                            iterator_reference, Base>::type,
                    typename given_or_trait<Difference, iterator_difference, Base>::type>;

}  // namespace detail

/// An iterator that behaves as `Base` does, except in the members of `iterator_facade` that `Derived` defines.
template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default, class Difference = use_default>
class iterator_adaptor : public detail::adaptor_facade<Derived, Base, Value, System, Traversal, Reference, Difference> {
  using facade = detail::adaptor_facade<Derived, Base, Value, System, Traversal, Reference, Difference>;

 public:
  /// The iterator that is adapted.
  using base_type = Base;
  using reference = typename facade::reference;
  using difference_type = typename facade::difference_type;
  static constexpr detail::visibility value_visibility =
      std::is_same_v<Value, use_default> ? detail::value_visibility<Base> : detail::visibility::visible;

  iterator_adaptor() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit iterator_adaptor(const Base& base) : base_(base) {}

  /// The adapted iterator.
  RAMJET_HOST_DEVICE const Base& base() const { return base_; }

 protected:
  /// The adapted iterator itself, for a derived class to move.
  RAMJET_HOST_DEVICE const Base& base_reference() const { return base_; }
  RAMJET_HOST_DEVICE Base& base_reference() { return base_; }

 private:
  friend class iterator_core_access;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference dereference() const { return *base_; }
  RAMJET_HOST_DEVICE void increment() { ++base_; }
  RAMJET_HOST_DEVICE void decrement() { --base_; }
  RAMJET_HOST_DEVICE void advance(difference_type n) {
    if constexpr (std::is_arithmetic_v<Base>) {
      base_ = static_cast<Base>(base_ + static_cast<std::common_type_t<Base, difference_type>>(n));
    } else if constexpr (requires { base_ += n; }) {
      base_ += n;
    } else {
      base_ = static_cast<Base>(base_ + n);
    }
  }
  template <class... Other>
  RAMJET_HOST_DEVICE bool equal(const iterator_adaptor<Other...>& other) const {
    return base_ == other.base();
  }
  template <class... Other>
  RAMJET_HOST_DEVICE difference_type distance_to(const iterator_adaptor<Other...>& other) const {
    return static_cast<difference_type>(other.base() - base_);
  }

  Base base_;
};

}  // namespace ramjet
RAMJET_DETAIL_END
