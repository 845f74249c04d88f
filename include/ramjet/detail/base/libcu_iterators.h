// What the iterators of <cuda/iterator> are made of. CCCL has them from 3.1 on. Their own member types name no system,
// and often claim less than random access, so our traits go by their parts. Only declarations are needed here.
#pragma once

#include <ramjet/detail/config.h>

#include <type_traits>

#if __has_include(<cuda/__fwd/iterator.h>)
#define RAMJET_DETAIL_HAS_LIBCU_ITERATORS
#include <cuda/__fwd/iterator.h>
#include <cuda/std/__fwd/iterator.h>
#elif __has_include(<cuda/iterator>)
#define RAMJET_DETAIL_HAS_LIBCU_ITERATORS
#include <cuda/__iterator/counting_iterator.h>
#include <cuda/std/__iterator/reverse_iterator.h>

// clang-format off
#ifdef _CCCL_BEGIN_NAMESPACE_CUDA
_CCCL_BEGIN_NAMESPACE_CUDA
#else
_LIBCUDACXX_BEGIN_NAMESPACE_CUDA
#endif
template <class, class> class constant_iterator;
class discard_iterator;
template <class, class> class permutation_iterator;
template <class, class> class shuffle_iterator;
template <class, class> class strided_iterator;
template <class, class> class tabulate_output_iterator;
template <class, class, class> class transform_input_output_iterator;
template <class, class> class transform_iterator;
template <class, class> class transform_output_iterator;
template <class> class zip_function;
template <class...> class zip_iterator;
template <class, class...> class zip_transform_iterator;
#ifdef _CCCL_END_NAMESPACE_CUDA
_CCCL_END_NAMESPACE_CUDA
#else
_LIBCUDACXX_END_NAMESPACE_CUDA
#endif
// clang-format on
#endif

namespace ramjet::detail {

/// Where an iterator's items come from.
enum class libcu_items {
  computed,   ///< they have the iterator's own value type
  of_part,    ///< they are items of its first part
  zipped,     ///< a tuple of its parts' items
  converted,  ///< they are only written, and become items of its first part
  dropped,    ///< they are only written, and not stored
};

template <libcu_items Items, class... Parts>
struct libcu_shape {
  static constexpr libcu_items items = Items;
  using shape = libcu_shape;
};

/// The `libcu_shape` of an iterator; its parts are the iterators that it holds.
template <class Iterator>
struct libcu_shape_of {};

template <class Iterator>
concept libcu_iterator = requires { typename libcu_shape_of<Iterator>::shape; };

template <class Iterator>
using libcu_shape_t = typename libcu_shape_of<Iterator>::shape;

#ifdef RAMJET_DETAIL_HAS_LIBCU_ITERATORS
template <class... Parameters>
struct libcu_shape_of<::cuda::counting_iterator<Parameters...>> : libcu_shape<libcu_items::computed> {};
template <class T, class Index>
struct libcu_shape_of<::cuda::constant_iterator<T, Index>> : libcu_shape<libcu_items::computed> {};
template <class Index, class Bijection>
struct libcu_shape_of<::cuda::shuffle_iterator<Index, Bijection>> : libcu_shape<libcu_items::computed> {};
template <class F, class Base>
struct libcu_shape_of<::cuda::transform_iterator<F, Base>> : libcu_shape<libcu_items::computed, Base> {};
template <class F, class... Parts>
struct libcu_shape_of<::cuda::zip_transform_iterator<F, Parts...>> : libcu_shape<libcu_items::computed, Parts...> {};
template <class Read, class Write, class Base>
struct libcu_shape_of<::cuda::transform_input_output_iterator<Read, Write, Base>>
    : libcu_shape<libcu_items::computed, Base> {};

template <class Elements, class Indices>
struct libcu_shape_of<::cuda::permutation_iterator<Elements, Indices>>
    : libcu_shape<libcu_items::of_part, Elements, Indices> {};
template <class Base, class Stride>
struct libcu_shape_of<::cuda::strided_iterator<Base, Stride>> : libcu_shape<libcu_items::of_part, Base> {};
template <class Base>
struct libcu_shape_of<::cuda::std::reverse_iterator<Base>> : libcu_shape<libcu_items::of_part, Base> {};

template <class... Parts>
struct libcu_shape_of<::cuda::zip_iterator<Parts...>> : libcu_shape<libcu_items::zipped, Parts...> {};

template <class F, class Base>
struct libcu_shape_of<::cuda::transform_output_iterator<F, Base>> : libcu_shape<libcu_items::converted, Base> {};
template <class F, class Index>
struct libcu_shape_of<::cuda::tabulate_output_iterator<F, Index>> : libcu_shape<libcu_items::dropped> {};
template <>
struct libcu_shape_of<::cuda::discard_iterator> : libcu_shape<libcu_items::dropped> {};
#endif

/// Whether `*it` is the tuple that a `cuda::zip_iterator` yields.
template <class Iterator, class Shape = typename std::conditional_t<libcu_iterator<Iterator>, libcu_shape_of<Iterator>,
                                                                    libcu_shape<libcu_items::computed>>::shape>
inline constexpr bool yields_libcu_tuples = Shape::items == libcu_items::zipped;
template <class Iterator, class Base, class... Others>
inline constexpr bool yields_libcu_tuples<Iterator, libcu_shape<libcu_items::of_part, Base, Others...>> =
    yields_libcu_tuples<Base>;

}  // namespace ramjet::detail
