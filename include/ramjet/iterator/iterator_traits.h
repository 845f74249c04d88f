#pragma once

#include <ramjet/detail/base/any_assign.h>
#include <ramjet/detail/base/libcu_iterators.h>
#include <ramjet/iterator/iterator_categories.h>

#ifdef RAMJET_DETAIL_HAS_LIBCU_ITERATORS
#include <cuda/std/__fwd/tuple.h>
#endif

namespace ramjet {

/// In place of a template argument: work it out from the others.
struct use_default {};

using std::iterator_traits;

namespace detail {

template <class Given, class Default>
using given_or = std::conditional_t<std::is_same_v<Given, use_default>, Default, Given>;

template <class Iterator>
concept has_category =
    libcu_iterator<Iterator> || requires { typename std::iterator_traits<Iterator>::iterator_category; };

/// A type that only has `[]` and `+` will do as an iterator in a kernel.
template <class Iterator>
struct traits_of {
  using reference = decltype(std::declval<Iterator&>()[0]);
  using value_type = std::remove_cvref_t<reference>;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
};
template <has_category Iterator>
struct traits_of<Iterator> : std::iterator_traits<Iterator> {};

/// An output that claims to be no more than that, and yet can jump. Its member types are often `void`.
template <class Iterator>
concept indexed_output =
    has_category<Iterator> && !libcu_iterator<Iterator> &&
    std::is_base_of_v<std::output_iterator_tag, typename std::iterator_traits<Iterator>::iterator_category> &&
    requires(Iterator& it, std::ptrdiff_t n) {
      it[n];
      { it + n } -> std::convertible_to<Iterator>;
    };
template <indexed_output Iterator>
struct traits_of<Iterator> {
  using reference = decltype(std::declval<Iterator&>()[0]);
  using value_type =
      std::conditional_t<std::is_void_v<typename std::iterator_traits<Iterator>::value_type>,
                         std::remove_cvref_t<reference>, typename std::iterator_traits<Iterator>::value_type>;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
};

template <class Iterator>
using value_t = std::remove_cv_t<typename traits_of<Iterator>::value_type>;
template <class Iterator>
using reference_t = typename traits_of<Iterator>::reference;
template <class Iterator>
using difference_t = typename traits_of<Iterator>::difference_type;

template <class Iterator>
concept tagged_with_system =
    !libcu_iterator<Iterator> && requires { typename std::iterator_traits<Iterator>::iterator_category::system; };

}  // namespace detail

/// The type of an iterator's items, without `const`.
template <class Iterator>
using iterator_value_t = detail::value_t<Iterator>;
/// `iterator_value_t` as a class.
template <class Iterator>
struct iterator_value : std::type_identity<iterator_value_t<Iterator>> {};

/// What an iterator's `*` returns.
template <class Iterator>
using iterator_reference_t = detail::reference_t<Iterator>;
/// `iterator_reference_t` as a class.
template <class Iterator>
struct iterator_reference : std::type_identity<iterator_reference_t<Iterator>> {};

/// An iterator's pointer type.
template <class Iterator>
using iterator_pointer_t = typename iterator_traits<Iterator>::pointer;
/// `iterator_pointer_t` as a class.
template <class Iterator>
struct iterator_pointer : std::type_identity<iterator_pointer_t<Iterator>> {};

/// The type of the distance between two iterators.
template <class Iterator>
using iterator_difference_t = detail::difference_t<Iterator>;
/// `iterator_difference_t` as a class.
template <class Iterator>
struct iterator_difference : std::type_identity<iterator_difference_t<Iterator>> {};

/// How `Iterator` can move, as a traversal tag.
template <class Iterator>
struct iterator_traversal {
  using type = decltype(detail::traversal_of(typename detail::traits_of<Iterator>::iterator_category{}));
};
/// Short for `iterator_traversal<Iterator>::type`.
template <class Iterator>
using iterator_traversal_t = typename iterator_traversal<Iterator>::type;

/// The system whose memory `Iterator` refers to.
template <class Iterator>
struct iterator_system : std::type_identity<host_system_tag> {};
template <detail::tagged_with_system Iterator>
struct iterator_system<Iterator> : std::type_identity<typename iterator_traits<Iterator>::iterator_category::system> {};
/// Short for `iterator_system<Iterator>::type`.
template <class Iterator>
using iterator_system_t = typename iterator_system<Iterator>::type;

namespace detail {

template <class Iterator>
concept random_access = std::is_base_of_v<random_access_traversal_tag, iterator_traversal_t<Iterator>>;

template <class Iterator>
concept multi_pass = std::is_base_of_v<forward_traversal_tag, iterator_traversal_t<Iterator>>;

template <class... Iterators>
using system_of = common_system_t<iterator_system_t<Iterators>...>;

template <class... Tags>
struct weakest : std::type_identity<random_access_traversal_tag> {};
template <class First, class... Rest>
struct weakest<First, Rest...>
    : std::conditional_t<(std::is_base_of_v<First, Rest> && ...), std::type_identity<First>, weakest<Rest...>> {};

template <class... Iterators>
using traversal_t = typename weakest<iterator_traversal_t<Iterators>...>::type;

#ifdef RAMJET_DETAIL_HAS_LIBCU_ITERATORS
/// A functor that passes on a `device_reference` makes that its iterator's value type.
template <class T>
struct without_proxy : std::type_identity<T> {};
template <class T>
  requires tagged_with_system<typename T::pointer> && std::is_convertible_v<T, typename T::value_type>
struct without_proxy<T> : std::type_identity<typename T::value_type> {};

template <class Iterator, class Shape = libcu_shape_t<Iterator>>
struct libcu_traits;
template <class Iterator, libcu_items Items, class... Parts>
struct libcu_traits<Iterator, libcu_shape<Items, Parts...>> {
  template <class First = void, class...>
  static auto value() {
    if constexpr (Items == libcu_items::computed) {
      return without_proxy<std::remove_cvref_t<typename Iterator::value_type>>{};
    } else if constexpr (Items == libcu_items::zipped) {
      return std::type_identity<::cuda::std::tuple<value_t<Parts>...>>{};
    } else if constexpr (Items == libcu_items::dropped) {
      return std::type_identity<any_assign>{};
    } else {
      return std::type_identity<value_t<First>>{};
    }
  }

  using system = system_of<Parts...>;
  using value_type = typename decltype(value<Parts...>())::type;
  using reference = decltype(*std::declval<Iterator&>());
  using difference_type = std::conditional_t<(sizeof(typename Iterator::difference_type) > sizeof(std::ptrdiff_t)),
                                             std::ptrdiff_t, typename Iterator::difference_type>;
  using iterator_category = category_t<system, traversal_t<Parts...>>;
};

template <has_category Iterator>
  requires libcu_iterator<Iterator>
struct traits_of<Iterator> : libcu_traits<Iterator> {};
#endif

}  // namespace detail

/// @cond detail
#ifdef RAMJET_DETAIL_HAS_LIBCU_ITERATORS
template <detail::libcu_iterator Iterator>
struct iterator_system<Iterator> : std::type_identity<typename detail::libcu_traits<Iterator>::system> {};
#endif
// Its category drops the system.
template <class Base>
  requires(!detail::tagged_with_system<std::reverse_iterator<Base>>)
struct iterator_system<std::reverse_iterator<Base>> : iterator_system<Base> {};
/// @endcond

}  // namespace ramjet
