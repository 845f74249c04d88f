#pragma once

#include <ramjet/detail/base/pointer.h>
#include <ramjet/two_system_copy.h>

#include <iosfwd>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Stands for an element in another system's memory. On the host, each read or write of CUDA memory is one transfer.
template <class Element, class Pointer, class Derived>
class reference {
  using self = detail::given_or<Derived, reference>;

 public:
  using pointer = Pointer;
  using wrapped_reference_hint = void;  ///< tells CUB and Thrust to unwrap this proxy before they call a functor
  // Argument-dependent lookup on a pointer to void instantiates its proxy, which must then be well-formed.
  using value_type = std::conditional_t<std::is_void_v<Element>, std::byte, std::remove_cv_t<Element>>;

  reference(const reference&) = default;
  RAMJET_HOST_DEVICE explicit reference(const Pointer& target) : target_(target) {}
  template <class OtherElement, std::convertible_to<Pointer> OtherPointer, class OtherDerived>
  RAMJET_HOST_DEVICE reference(const reference<OtherElement, OtherPointer, OtherDerived>& other) : target_(&other) {}

  RAMJET_HOST_DEVICE Pointer operator&() const { return target_; }
  RAMJET_HOST_DEVICE operator value_type() const {
    return ramjet::get_iterator_value(iterator_system_t<Pointer>{}, target_);
  }

  // These assign to the element, so they are const, as `std::indirectly_writable` asks of a proxy.
  RAMJET_HOST_DEVICE self operator=(const value_type& value) const { return assign_from(__builtin_addressof(value)); }
  RAMJET_HOST_DEVICE self operator=(const reference& other) const { return assign_from(&other); }
  template <class OtherElement, class OtherPointer, class OtherDerived>
  RAMJET_HOST_DEVICE self operator=(const reference<OtherElement, OtherPointer, OtherDerived>& other) const {
    return assign_from(&other);
  }

  RAMJET_HOST_DEVICE self operator++() const {
    return update([](value_type& x) { ++x; });
  }
  RAMJET_HOST_DEVICE self operator--() const {
    return update([](value_type& x) { --x; });
  }
  RAMJET_HOST_DEVICE value_type operator++(int) const {
    value_type before = *this;
    ++*this;
    return before;
  }
  RAMJET_HOST_DEVICE value_type operator--(int) const {
    value_type before = *this;
    --*this;
    return before;
  }
  RAMJET_HOST_DEVICE self operator+=(const value_type& y) const {
    return update([&](value_type& x) { x += y; });
  }
  RAMJET_HOST_DEVICE self operator-=(const value_type& y) const {
    return update([&](value_type& x) { x -= y; });
  }
  RAMJET_HOST_DEVICE self operator*=(const value_type& y) const {
    return update([&](value_type& x) { x *= y; });
  }
  RAMJET_HOST_DEVICE self operator/=(const value_type& y) const {
    return update([&](value_type& x) { x /= y; });
  }
  RAMJET_HOST_DEVICE self operator%=(const value_type& y) const {
    return update([&](value_type& x) { x %= y; });
  }
  RAMJET_HOST_DEVICE self operator<<=(const value_type& y) const {
    return update([&](value_type& x) { x <<= y; });
  }
  RAMJET_HOST_DEVICE self operator>>=(const value_type& y) const {
    return update([&](value_type& x) { x >>= y; });
  }
  RAMJET_HOST_DEVICE self operator&=(const value_type& y) const {
    return update([&](value_type& x) { x &= y; });
  }
  RAMJET_HOST_DEVICE self operator|=(const value_type& y) const {
    return update([&](value_type& x) { x |= y; });
  }
  RAMJET_HOST_DEVICE self operator^=(const value_type& y) const {
    return update([&](value_type& x) { x ^= y; });
  }

  /// Exchanges the two elements.
  RAMJET_HOST_DEVICE void swap(const reference& other) const {
    const value_type kept = *this;
    *this = other;
    other = kept;
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, const reference& r) {
    const value_type value = r;
    return stream << value;
  }

 private:
  template <class Source>
  RAMJET_HOST_DEVICE self assign_from(Source source) const {
    static_assert(!std::is_const_v<Element>, "ramjet: this element is read-only");
    ramjet::two_system_copy_n(iterator_system_t<Source>{}, iterator_system_t<Pointer>{}, source, 1, target_);
    return self(target_);
  }
  template <class Change>
  RAMJET_HOST_DEVICE self update(Change change) const {
    value_type value = *this;
    change(value);
    return *this = value;
  }

  Pointer target_;
};

/// The proxy that a `pointer<Element, Tag, tagged_reference<Element, Tag>>` yields.
template <class Element, class Tag>
class tagged_reference
    : public reference<Element, pointer<Element, Tag, tagged_reference<Element, Tag>>, tagged_reference<Element, Tag>> {
  using base = typename tagged_reference::reference;

 public:
  using base::base;
  using base::operator=;
};

/// Exchanges the elements that two proxies stand for.
template <template <class...> class Proxy, class... Parameters>
  requires detail::tagged_proxy<Proxy<Parameters...>>
RAMJET_HOST_DEVICE void swap(Proxy<Parameters...> a, Proxy<Parameters...> b) {
  a.swap(b);
}

}  // namespace ramjet
RAMJET_DETAIL_END
