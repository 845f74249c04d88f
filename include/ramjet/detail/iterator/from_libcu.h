// The iterators of <cuda/iterator> as ours, so that they reach the same kernels. One that is not named here, such as
// `shuffle_iterator`, has nothing to gain: a kernel runs it as it is.
#pragma once

#include <ramjet/detail/base/foreign.h>
#include <ramjet/detail/base/libcu_iterators.h>

#ifdef RAMJET_DETAIL_HAS_LIBCU_ITERATORS
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/iterator/strided_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>
#include <ramjet/iterator/transform_input_output_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/zip_function.h>

#if __has_include(<cuda/std/__ranges/compressed_movable_box.h>)
#include <cuda/std/__ranges/compressed_movable_box.h>
#define RAMJET_DETAIL_HAS_LIBCU_BOX
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class... Parameters>
  requires std::integral<value_t<::cuda::counting_iterator<Parameters...>>>
struct foreign<::cuda::counting_iterator<Parameters...>> {
  static auto native(const auto& it) { return counting_iterator<decltype(*it)>(*it); }
};

template <class T, class Index>
struct foreign<::cuda::constant_iterator<T, Index>> {
  static auto native(const auto& it) { return constant_iterator<T>(*it, it.index()); }
};

template <>
struct foreign<::cuda::discard_iterator> {
  static auto native(const auto& it) { return discard_iterator<>(it.index()); }
};

template <class Base>
struct foreign<::cuda::std::reverse_iterator<Base>> {
  static auto native(const auto& it) { return reverse_iterator<Base>(it.base()); }
};

template <class Base, class Stride>
struct foreign<::cuda::strided_iterator<Base, Stride>> {
  static auto native(const auto& it) {
    if constexpr (requires { Stride::value; }) {
      return ramjet::make_strided_iterator<Stride::value>(it.base());
    } else {
      return ramjet::make_strided_iterator(it.base(), static_cast<std::ptrdiff_t>(it.stride()));
    }
  }
};

// The rest have no documented way to their parts. Where a version of CCCL lacks the way that is taken here, the
// constraint fails, and the iterator runs as it is.

template <class Elements, class Indices>
  requires requires(const ::cuda::permutation_iterator<Elements, Indices>& it) { it.__index(); }
struct foreign<::cuda::permutation_iterator<Elements, Indices>> {
  static auto native(const auto& it) { return permutation_iterator<Elements, Indices>(it.base(), it.__index()); }
};

template <class... Parts>
  requires requires(const ::cuda::zip_iterator<Parts...>& it) { it.__iterators(); }
struct foreign<::cuda::zip_iterator<Parts...>> {
  static auto native(const auto& it) { return zip_iterator<tuple<Parts...>>(it.__iterators()); }
};

template <class F>
  requires std::is_class_v<F> && requires(const ::cuda::zip_function<F>& f) { f.__fun(); }
struct foreign<::cuda::zip_function<F>> {
  static auto native(const auto& f) { return zip_function<F>(f.__fun()); }
};

#ifdef RAMJET_DETAIL_HAS_LIBCU_BOX
/// The iterators with functors have one private member, a box of a position and the functors.
template <class Iterator, class Position, class... Functors>
concept is_boxed = (std::is_class_v<Functors> && ...) &&
                   sizeof(Iterator) == sizeof(::cuda::std::__compressed_movable_box<Position, Functors...>);

template <class... Members, class Iterator>
const auto& box_of(const Iterator& it) {
  const void* const start = __builtin_addressof(it);
  return *static_cast<const ::cuda::std::__compressed_movable_box<Members...>*>(start);
}

// Their functors get the item itself, not a constant copy, so these become maps.

template <class F, class Base>
  requires is_boxed<::cuda::transform_iterator<F, Base>, Base, F>
struct foreign<::cuda::transform_iterator<F, Base>> {
  static auto native(const auto& it) { return detail::map(detail::box_of<Base, F>(it).template __get<1>(), it.base()); }
};

template <class F, class... Parts>
  requires is_boxed<::cuda::zip_transform_iterator<F, Parts...>, tuple<Parts...>, F>
struct foreign<::cuda::zip_transform_iterator<F, Parts...>> {
  static auto native(const auto& it) {
    const auto& box = detail::box_of<tuple<Parts...>, F>(it);
    return ::cuda::std::make_from_tuple<map_iterator<F, Parts...>>(
        ::cuda::std::tuple_cat(tuple<F>(box.template __get<1>()), box.template __get<0>()));
  }
};

template <class F, class Base>
  requires is_boxed<::cuda::transform_output_iterator<F, Base>, Base, F>
struct foreign<::cuda::transform_output_iterator<F, Base>> {
  static auto native(const auto& it) {
    return transform_output_iterator<F, Base>(it.base(), detail::box_of<Base, F>(it).template __get<1>());
  }
};

template <class Read, class Write, class Base>
  requires is_boxed<::cuda::transform_input_output_iterator<Read, Write, Base>, Base, Read, Write>
struct foreign<::cuda::transform_input_output_iterator<Read, Write, Base>> {
  static auto native(const auto& it) {
    const auto& box = detail::box_of<Base, Read, Write>(it);
    return transform_input_output_iterator<Read, Write, Base>(it.base(), box.template __get<1>(),
                                                              box.template __get<2>());
  }
};

template <class F, class Index>
  requires is_boxed<::cuda::tabulate_output_iterator<F, Index>, Index, F>
struct foreign<::cuda::tabulate_output_iterator<F, Index>> {
  static auto native(const auto& it) {
    return tabulate_output_iterator<F, use_default, Index>(detail::box_of<Index, F>(it).template __get<1>()) +
           it.index();
  }
};
#endif

}  // namespace ramjet::detail
RAMJET_DETAIL_END
#endif
