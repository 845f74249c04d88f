#pragma once

#include <ramjet/detail/base/proxy.h>
#include <ramjet/iterator/iterator_adaptor.h>

#include <iosfwd>

RAMJET_DETAIL_BEGIN
namespace ramjet {

template <class Element, class Tag, class Reference = use_default, class Derived = use_default>
class pointer;

namespace detail {

template <class T>
concept tagged_pointer = requires { typename T::pointer_tag; };

template <class Element, class Tag, class Reference, class Self>
using pointer_adaptor =
    iterator_adaptor<Self, Element*, std::remove_cv_t<Element>, Tag, random_access_traversal_tag,
                     std::conditional_t<std::is_void_v<Element>, void, given_or<Reference, reference<Element, Self>>>,
                     std::ptrdiff_t>;

template <class Pointer, class Tag>
concept pointer_into = tagged_pointer<Pointer> && std::is_convertible_v<typename Pointer::pointer_tag, Tag>;

/// A Thrust proxy reference without the interop header. Where ADL finds both `raw_reference_cast`s, Thrust's must win.
template <class T>
concept unknown_proxy = !tagged_proxy<T> && requires(T& item) { typename decltype(&item)::raw_pointer; };

template <class Pointer, class Element>
struct rebound_pointer;

}  // namespace detail

/// A pointer that knows its system, `Tag`. Dereferencing it gives a `Reference`, by default a proxy that works from
/// the host too. A class that derives from it passes itself as `Derived`.
template <class Element, class Tag, class Reference, class Derived>
class pointer : public detail::pointer_adaptor<Element, Tag, Reference,
                                               detail::given_or<Derived, pointer<Element, Tag, Reference, Derived>>> {
  using self = detail::given_or<Derived, pointer>;
  using adaptor = typename pointer::iterator_adaptor;

 public:
  using element_type = Element;
  /// The matching plain pointer.
  using raw_pointer = Element*;
  using pointer_tag = Tag;
  using contiguous_self = self;
  template <class Other>
  using rebind = typename detail::rebound_pointer<self, Other>::type;

  RAMJET_HOST_DEVICE pointer() : adaptor(nullptr) {}
  RAMJET_HOST_DEVICE pointer(std::nullptr_t) : adaptor(nullptr) {}
  /// A plain pointer belongs to the host system, so it converts implicitly to a pointer that is tagged with that.
  template <class Other>
    requires std::is_convertible_v<Other*, Element*>
  RAMJET_HOST_DEVICE explicit(!std::is_same_v<self, pointer> || !std::is_convertible_v<host_system_tag, Tag>)
      pointer(Other* address)
      : adaptor(address) {}

  /// Converts as plain pointers do: implicitly towards `const` and `void`, and only explicitly from `void`.
  template <detail::pointer_into<Tag> Other>
    requires requires(typename Other::raw_pointer address) { static_cast<Element*>(address); }
  RAMJET_HOST_DEVICE explicit(!std::is_convertible_v<typename Other::raw_pointer, Element*>) pointer(const Other& other)
      : adaptor(static_cast<Element*>(other.get())) {}

  /// The address, as a plain pointer.
  RAMJET_HOST_DEVICE Element* get() const { return this->base(); }
  RAMJET_HOST_DEVICE Element* operator->() const { return get(); }
  RAMJET_HOST_DEVICE explicit operator bool() const { return get() != nullptr; }

  /// A pointer to what `target` refers to.
  template <class Target>
  RAMJET_HOST_DEVICE static self pointer_to(Target&& target) {
    return self(__builtin_addressof(detail::raw(target)));
  }

  RAMJET_HOST_DEVICE friend bool operator==(const pointer& p, std::nullptr_t) { return !p; }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, const pointer& p) {
    return stream << static_cast<const void*>(p.get());
  }

 private:
  friend class iterator_core_access;

  RAMJET_HOST_DEVICE typename adaptor::reference dereference() const {
    if constexpr (std::is_reference_v<typename adaptor::reference>) {
      return *get();
    } else {
      return typename adaptor::reference(static_cast<const self&>(*this));
    }
  }
};

template <class Element, class Tag>
class tagged_reference;

namespace detail {

// Rebinds a pointer class with one parameter, such as `device_ptr`, or `pointer` itself, keeping its kind of reference.
template <template <class> class Pointer, class Old, class Element>
struct rebound_pointer<Pointer<Old>, Element> : std::type_identity<Pointer<Element>> {};

template <class Old, class Tag, class Reference, class Element>
struct rebound_pointer<pointer<Old, Tag, Reference>, Element>
    : std::type_identity<
          pointer<Element, Tag,
                  std::conditional_t<std::is_same_v<Reference, use_default>, use_default,
                                     std::conditional_t<std::is_class_v<Reference>, tagged_reference<Element, Tag>,
                                                        std::add_lvalue_reference_t<Element>>>>> {};

}  // namespace detail

/// The plain pointer inside a tagged one; a plain pointer is returned as it is.
template <class Pointer>
RAMJET_HOST_DEVICE auto raw_pointer_cast(Pointer p, detail::yields_to_thrust auto...) {
  if constexpr (std::is_pointer_v<Pointer>) {
    return p;
  } else {
    static_assert(
        requires { p.get(); },
        "ramjet: raw_pointer_cast takes a pointer. For an iterator, pass &*it; for a vector, v.data().");
    return p.get();
  }
}

/// The plain reference behind a proxy such as `device_reference`; a plain reference is returned as it is.
template <class T>
  requires(!detail::unknown_proxy<T>)
RAMJET_HOST_DEVICE decltype(auto) raw_reference_cast(T&& item, detail::yields_to_thrust auto...) {
  return detail::raw(static_cast<T&&>(item));
}

}  // namespace ramjet
RAMJET_DETAIL_END
