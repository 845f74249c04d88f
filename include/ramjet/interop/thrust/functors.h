// Thrust's function objects as Ramjet's, which the kernels recognise, so that they get the radix sort and wide loads.
#pragma once

#include <ramjet/functional.h>
#include <ramjet/interop/thrust/systems.h>
#include <ramjet/zip_function.h>
#include <thrust/functional.h>
#include <thrust/zip_function.h>

RAMJET_DETAIL_BEGIN
_CCCL_SUPPRESS_DEPRECATED_PUSH
namespace ramjet::detail {

template <class Ours>
struct foreign_stateless {
  RAMJET_HOST_DEVICE static Ours native(const auto& /*theirs*/) { return {}; }
};

#define RAMJET_DETAIL_SAME_FUNCTOR(name) \
  template <class... T>                  \
  struct foreign<thrust::name<T...>> : foreign_stateless<ramjet::name<T...>> {};

RAMJET_DETAIL_SAME_FUNCTOR(square)
RAMJET_DETAIL_SAME_FUNCTOR(project1st)
RAMJET_DETAIL_SAME_FUNCTOR(project2nd)
#if THRUST_VERSION < 300000  // from Thrust 3 on, these are libcu++'s
RAMJET_DETAIL_SAME_FUNCTOR(less)
RAMJET_DETAIL_SAME_FUNCTOR(greater)
RAMJET_DETAIL_SAME_FUNCTOR(equal_to)
RAMJET_DETAIL_SAME_FUNCTOR(plus)
RAMJET_DETAIL_SAME_FUNCTOR(minimum)
RAMJET_DETAIL_SAME_FUNCTOR(maximum)
#endif
#undef RAMJET_DETAIL_SAME_FUNCTOR

template <class F>
struct foreign<thrust::zip_function<F>> {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static zip_function<F> native(const thrust::zip_function<F>& f) { return f.underlying_function(); }
};

namespace actors = thrust::detail::functional;

/// Whether a placeholder expression is made of standard operators, none of which changes an argument.
template <class Node>
inline constexpr bool only_computes = false;
template <unsigned Position>
inline constexpr bool only_computes<actors::argument<Position>> = true;
template <class T>
inline constexpr bool only_computes<actors::value<T>> = true;
template <template <class> class Standard>
inline constexpr bool only_computes<actors::operator_adaptor<Standard<void>>> = true;
template <class Node>
inline constexpr bool only_computes<actors::actor<Node>> = only_computes<Node>;
template <class... Nodes>
inline constexpr bool only_computes<actors::composite<Nodes...>> = (only_computes<Nodes> && ...);

template <class Node>
  requires only_computes<Node>
struct foreign<actors::actor<Node>> {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static auto native(const actors::actor<Node>& f) { return ::cuda::proclaim_copyable_arguments(f); }
};

}  // namespace ramjet::detail
_CCCL_SUPPRESS_DEPRECATED_POP
RAMJET_DETAIL_END
