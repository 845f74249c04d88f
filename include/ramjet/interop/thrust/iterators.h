// Thrust's iterators and references as Ramjet's, and Ramjet's as Thrust's. Those that are not named here, such as
// `transform_output_iterator`, have nothing to gain: a kernel runs them as they are.
#pragma once

#include <ramjet/interop/thrust/systems.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/offset_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/type_traits/is_contiguous_iterator.h>
#include <thrust/iterator/detail/normal_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/retag.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/memory.h>

#if THRUST_VERSION >= 300000
#include <thrust/iterator/offset_iterator.h>
#endif

RAMJET_DETAIL_BEGIN
_CCCL_SUPPRESS_DEPRECATED_PUSH
namespace ramjet::detail {

template <class... Parameters>
void as_thrust_pointer(const thrust::pointer<Parameters...>*);
template <class... Parameters>
void as_thrust_reference(const thrust::reference<Parameters...>*);

template <class T>
concept thrust_pointer = std::is_class_v<T> && requires(T* object) { detail::as_thrust_pointer(object); };
template <class T>
concept thrust_reference = std::is_class_v<T> && requires(T* object) { detail::as_thrust_reference(object); };

template <thrust_reference Reference>
struct foreign<Reference> {
  using is_reference = void;
};

template <class... References>
struct foreign<thrust::detail::tuple_of_iterator_references<References...>> {
  using native_row = row<References...>;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static native_row native(const tuple<References...>& members) {
    return ::cuda::std::make_from_tuple<native_row>(const_cast<tuple<References...>&>(members));
  }
};

template <thrust_pointer Pointer>
struct foreign<Pointer> {
  RAMJET_HOST_DEVICE static auto* native(const Pointer& p) { return p.get(); }
};

/// A wrapper that only changes its base iterator's type or system, and so lowers to that base.
struct foreign_wrapper {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Iterator>
  RAMJET_HOST_DEVICE static auto native(const Iterator& it) {
    return it.base();
  }
};
template <class Base>
struct foreign<thrust::detail::normal_iterator<Base>> : foreign_wrapper {};
template <class Base, class Tag>
struct foreign<thrust::detail::tagged_iterator<Base, Tag>> : foreign_wrapper {};

// Only the host lowers an iterator.

#if THRUST_VERSION < 300200  // later it is libcu++'s
template <class Base>
struct foreign<thrust::reverse_iterator<Base>> {
  static auto native(const thrust::reverse_iterator<Base>& it) { return ramjet::reverse_iterator<Base>(it.base()); }
};
#endif

template <class Iterators>
struct foreign<thrust::zip_iterator<Iterators>> {
  static auto native(const thrust::zip_iterator<Iterators>& it) {
    return ramjet::zip_iterator<Iterators>(it.get_iterator_tuple());
  }
};

template <class F, class Base, class Reference, class Value>
struct foreign<thrust::transform_iterator<F, Base, Reference, Value>> {
  template <class T>
  using given = std::conditional_t<std::is_same_v<T, thrust::use_default>, use_default, T>;

  static auto native(const thrust::transform_iterator<F, Base, Reference, Value>& it) {
    return ramjet::transform_iterator<F, Base, given<Reference>, given<Value>>(it.base(), it.functor());
  }
};

template <class Elements, class Indices>
struct foreign<thrust::permutation_iterator<Elements, Indices>> {
  struct zeros : constant_iterator<int> {
    RAMJET_HOST_DEVICE zeros(const Indices& /*indices*/) : constant_iterator<int>(0) {}
  };

  static auto native(const thrust::permutation_iterator<Elements, Indices>& it) {
    // The element iterator is private. A converting constructor copies it into a `constant_iterator`, to be read.
    const thrust::permutation_iterator<constant_iterator<Elements>, zeros> elements(it);
    return ramjet::permutation_iterator<Elements, Indices>(*elements, it.base());
  }
};

#if THRUST_VERSION >= 300000
template <class Base, class Offset>
struct foreign<thrust::offset_iterator<Base, Offset>> {
  static auto native(const thrust::offset_iterator<Base, Offset>& it) {
    return ramjet::offset_iterator<Base, Offset>(it.base(), it.offset());
  }
};
#endif

template <known_foreign Iterator>
inline constexpr visibility value_visibility<Iterator> =
    value_visibility<decltype(detail::native(std::declval<Iterator>()))>;

template <class Iterator>
concept contiguous_in_thrust =
    thrust_pointer<Iterator> || (!wraps_address<Iterator> && thrust::proclaim_contiguous_iterator<Iterator>::value);

}  // namespace ramjet::detail
_CCCL_SUPPRESS_DEPRECATED_POP
RAMJET_DETAIL_END

/// @cond detail
template <ramjet::detail::contiguous_in_thrust Iterator>
struct ramjet::proclaim_contiguous_iterator<Iterator> : std::true_type {};

THRUST_NAMESPACE_BEGIN
template <::ramjet::detail::wraps_address Iterator>
struct proclaim_contiguous_iterator<Iterator> : ::cuda::std::true_type {};

// Thrust's algorithms give a functor a row of plain references.
template <class... References>
struct detail::raw_reference<::ramjet::detail::row<References...>>
    : ::ramjet::detail::raw_type<::ramjet::detail::row<References...>> {};
template <class... References>
struct detail::raw_reference<const ::ramjet::detail::row<References...>>
    : ::ramjet::detail::raw_type<::ramjet::detail::row<References...>> {};
THRUST_NAMESPACE_END
/// @endcond
