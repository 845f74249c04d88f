#pragma once

#include <ramjet/iterator/iterator_traits.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Befriend this, and the members that `iterator_facade` calls can be private.
class iterator_core_access {
 public:
  /// Calls `it.dereference()`, for `*`.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Iterator>
  RAMJET_HOST_DEVICE static typename Iterator::reference dereference(const Iterator& it) {
    return it.dereference();
  }
  /// Calls `it.increment()`, for `++`.
  template <class Iterator>
  RAMJET_HOST_DEVICE static void increment(Iterator& it) {
    it.increment();
  }
  /// Calls `it.decrement()`, for `--`.
  template <class Iterator>
  RAMJET_HOST_DEVICE static void decrement(Iterator& it) {
    it.decrement();
  }
  /// Calls `it.advance(n)`, for `+=`.
  template <class Iterator>
  RAMJET_HOST_DEVICE static void advance(Iterator& it, typename Iterator::difference_type n) {
    it.advance(n);
  }
  /// Calls the `equal` of whichever iterator takes the other, for `==`.
  template <class A, class B>
  RAMJET_HOST_DEVICE static bool equal(const A& a, const B& b) {
    if constexpr (requires { a.equal(b); }) {
      return a.equal(b);
    } else {
      return b.equal(a);
    }
  }
#ifdef __CUDACC__
  /// Compiles only if a kernel can run the iterator's `dereference`, if it has one.
  template <class Iterator>
  __device__ static void require_device_code([[maybe_unused]] const Iterator& it) {
    if constexpr (requires { it.dereference(); }) static_cast<void>(it.dereference());
  }
#endif
  /// a - b
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE static typename A::difference_type distance_from(const A& a, const B& b) {
    if constexpr (requires { b.distance_to(a); }) {
      return b.distance_to(a);
    } else {
      return -a.distance_to(b);
    }
  }
};

/// Gives `Derived` the whole iterator interface from `dereference()`, `equal(other)` and `increment()`, and, as far as
/// `Traversal` goes, `decrement()`, `advance(n)` and `distance_to(other)`.
template <class Derived, class Value, class System, class Traversal, class Reference, class Difference = std::ptrdiff_t>
class iterator_facade {
  using traversal = decltype(detail::traversal_of(Traversal{}));
  static constexpr bool steps_back = std::is_base_of_v<bidirectional_traversal_tag, traversal>;
  static constexpr bool jumps = std::is_base_of_v<random_access_traversal_tag, traversal>;

 public:
  using value_type = std::remove_const_t<Value>;
  using reference = Reference;
  using pointer = void;
  using difference_type = Difference;
  using iterator_category =
      std::conditional_t<requires { typename Traversal::system; }, Traversal, detail::category_t<System, Traversal>>;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference operator*() const { return iterator_core_access::dereference(self()); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference operator[](difference_type n) const
    requires jumps
  {
    return *(self() + n);
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE auto operator->() const
    requires std::is_lvalue_reference_v<Reference>
  {
    return __builtin_addressof(**this);
  }

  RAMJET_HOST_DEVICE Derived& operator++() {
    iterator_core_access::increment(self());
    return self();
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Derived operator++(int) {
    Derived before(self());
    ++*this;
    return before;
  }
  RAMJET_HOST_DEVICE Derived& operator--()
    requires steps_back
  {
    iterator_core_access::decrement(self());
    return self();
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Derived operator--(int)
    requires steps_back
  {
    Derived before(self());
    --*this;
    return before;
  }
  RAMJET_HOST_DEVICE Derived& operator+=(difference_type n)
    requires jumps
  {
    iterator_core_access::advance(self(), n);
    return self();
  }
  RAMJET_HOST_DEVICE Derived& operator-=(difference_type n)
    requires jumps
  {
    return *this += -n;
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Derived operator+(difference_type n) const
    requires jumps
  {
    Derived moved(self());
    moved += n;
    return moved;
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Derived operator-(difference_type n) const
    requires jumps
  {
    return *this + -n;
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE friend Derived operator+(difference_type n, const iterator_facade& it) { return it + n; }

  template <class Other, class... Rest>
  RAMJET_HOST_DEVICE difference_type operator-(const iterator_facade<Other, Rest...>& other) const
    requires jumps
  {
    return iterator_core_access::distance_from(self(), static_cast<const Other&>(other));
  }
  template <class Other, class... Rest>
  RAMJET_HOST_DEVICE bool operator<(const iterator_facade<Other, Rest...>& other) const
    requires jumps
  {
    return *this - other < 0;
  }
  template <class Other, class... Rest>
  RAMJET_HOST_DEVICE bool operator>(const iterator_facade<Other, Rest...>& other) const
    requires jumps
  {
    return *this - other > 0;
  }
  template <class Other, class... Rest>
  RAMJET_HOST_DEVICE bool operator<=(const iterator_facade<Other, Rest...>& other) const
    requires jumps
  {
    return *this - other <= 0;
  }
  template <class Other, class... Rest>
  RAMJET_HOST_DEVICE bool operator>=(const iterator_facade<Other, Rest...>& other) const
    requires jumps
  {
    return *this - other >= 0;
  }

 private:
  RAMJET_HOST_DEVICE Derived& self() { return static_cast<Derived&>(*this); }
  RAMJET_HOST_DEVICE const Derived& self() const { return static_cast<const Derived&>(*this); }
};

template <class A, class... RestA, class B, class... RestB>
RAMJET_HOST_DEVICE bool operator==(const iterator_facade<A, RestA...>& a, const iterator_facade<B, RestB...>& b) {
  return iterator_core_access::equal(static_cast<const A&>(a), static_cast<const B&>(b));
}

}  // namespace ramjet
RAMJET_DETAIL_END
