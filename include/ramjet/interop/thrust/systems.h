// Each library's name for the other's systems, so that both choose the right one without a policy.
#pragma once

#include <ramjet/detail/base/foreign.h>
#include <ramjet/execution_policy.h>
#include <thrust/iterator/detail/any_system_tag.h>
#include <thrust/iterator/iterator_traits.h>

#if defined(_OPENMP)
#include <ramjet/system/omp/execution_policy.h>
#endif
#if THRUST_HOST_SYSTEM == THRUST_HOST_SYSTEM_TBB || THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_TBB
#include <ramjet/system/tbb/execution_policy.h>
#endif

// Only declared, since their headers need OpenMP, oneTBB and CUDA.
THRUST_NAMESPACE_BEGIN
namespace system::omp::detail {
struct tag;
}
namespace system::tbb::detail {
struct tag;
}
namespace cuda_cub {
struct tag;
}
THRUST_NAMESPACE_END

namespace ramjet::detail {

namespace thrust = THRUST_NS_QUALIFIER;

template <class Policy, class Tag>
concept has_tag = std::is_same_v<Policy, Tag> || std::is_same_v<typename Policy::tag_type, Tag>;

/// Ramjet's tag for a policy or a tag of Thrust's.
template <class Theirs>
RAMJET_HOST_DEVICE constexpr auto system_from_thrust() {
  if constexpr (std::is_same_v<Theirs, thrust::any_system_tag>)
    return any_system_tag{};
  else if constexpr (has_tag<Theirs, thrust::cuda_cub::tag>)
    return cuda::tag{};
  else if constexpr (has_tag<Theirs, thrust::system::omp::detail::tag>)
    return omp::tag{};
  else if constexpr (has_tag<Theirs, thrust::system::tbb::detail::tag>)
    return tbb::tag{};
  else if constexpr (foreign_policy<Theirs>)
    return cpp::tag{};
  else
    return mixed_systems{};
}

/// Thrust's tag for one of Ramjet's. Any CPU system reaches the memory of any other.
template <class Ours>
RAMJET_HOST_DEVICE constexpr auto system_for_thrust() {
  using std::type_identity;
  if constexpr (std::is_same_v<Ours, any_system_tag>)
    return type_identity<thrust::any_system_tag>{};
  else if constexpr (std::is_same_v<Ours, mixed_systems>)
    return type_identity<void>{};
  else if constexpr (on_cuda<Ours>)
    return type_identity<thrust::cuda_cub::tag>{};
  else if constexpr (std::is_same_v<Ours, device_system_tag> && THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA)
    return type_identity<thrust::device_system_tag>{};
  else
    return type_identity<thrust::host_system_tag>{};
}

/// An iterator, not ours, to which Thrust assigns a system other than the host's. We place libcu++'s ourselves.
template <class Iterator>
concept placed_by_thrust =
    has_category<Iterator> && !tagged_with_system<Iterator> && !libcu_iterator<Iterator> &&
    !std::is_pointer_v<Iterator> && !std::is_void_v<typename thrust::iterator_system<Iterator>::type> &&
    !std::is_same_v<typename thrust::iterator_system<Iterator>::type, thrust::host_system_tag>;

/// Tells `taken_for_host` that this header is here.
template <class Category>
  requires requires { typename Category::iterator_category_with_system_and_traversal; }
struct foreign<Category> {};
template <class... Parts>
struct foreign<thrust::detail::iterator_category_with_system_and_traversal<Parts...>> {};

template <class Iterator>
using system_by_thrust = decltype(detail::system_from_thrust<typename thrust::iterator_system<Iterator>::type>());

}  // namespace ramjet::detail

/// @cond detail
template <ramjet::detail::placed_by_thrust Iterator>
struct ramjet::iterator_system<Iterator> : std::type_identity<ramjet::detail::system_by_thrust<Iterator>> {};

THRUST_NAMESPACE_BEGIN
template <::ramjet::detail::tagged_with_system Iterator>
struct iterator_system<Iterator>
    : decltype(::ramjet::detail::system_for_thrust<::ramjet::iterator_system_t<Iterator>>()) {};
THRUST_NAMESPACE_END
/// @endcond
