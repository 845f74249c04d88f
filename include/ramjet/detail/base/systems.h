// The ladder of policy bases, and the tag that names each system.
#pragma once

#include <ramjet/detail/base/result.h>
#include <ramjet/detail/config.h>

#include <type_traits>

namespace ramjet {
namespace detail {

namespace exposed {

struct execution_policy_marker {};

template <class Derived>
struct execution_policy_base : execution_policy_marker {};

/// How an algorithm takes its policy: by reference to the root, so that a derived policy is never copied or sliced.
template <class Derived>
using policy = execution_policy_base<Derived>;

template <class Derived>
RAMJET_HOST_DEVICE constexpr policy<Derived>& strip_const(const policy<Derived>& exec) {
  return const_cast<policy<Derived>&>(exec);
}

template <class Derived>
RAMJET_HOST_DEVICE constexpr Derived& derived_cast(policy<Derived>& exec) {
  return static_cast<Derived&>(exec);
}

template <class Derived>
RAMJET_HOST_DEVICE constexpr const Derived& derived_cast(const policy<Derived>& exec) {
  return static_cast<const Derived&>(exec);
}

}  // namespace exposed

/// The policy as a user's overload expects it.
template <class Derived>
RAMJET_HOST_DEVICE constexpr Derived& unwrapped(const policy<Derived>& exec) {
  return detail::derived_cast(detail::strip_const(exec));
}

template <class T>
concept any_policy = std::is_base_of_v<execution_policy_marker, std::remove_cvref_t<T>>;

}  // namespace detail

/// The base of every policy. Derive from it to write a backend from nothing; what you do not override runs serially.
template <class Derived>
struct execution_policy : detail::execution_policy_base<Derived> {};

/// The system of iterators that refer to no memory, and so work anywhere.
struct any_system_tag : execution_policy<any_system_tag> {
  template <detail::any_policy System>
  RAMJET_HOST_DEVICE operator System() const {
    return System();
  }
};

namespace detail {

namespace exposed {

/// Any policy of a system converts to that system's tag.
template <class Tag, template <class> class Base>
struct system_tag : Base<Tag> {
  system_tag() = default;
  template <class Derived>
  RAMJET_HOST_DEVICE constexpr system_tag(const Base<Derived>& /*policy*/) {}
};

}  // namespace exposed

}  // namespace detail

namespace cpp {
struct tag;
/// The base of policies that run on the calling thread.
template <class Derived>
struct execution_policy : ramjet::execution_policy<Derived> {
  using tag_type = tag;
};
/// The serial host system.
struct tag : ramjet::detail::system_tag<tag, cpp::execution_policy> {
  using system_tag::system_tag;
};
}  // namespace cpp

namespace omp {
struct tag;
/// The base of policies that run on OpenMP's threads.
template <class Derived>
struct execution_policy : cpp::execution_policy<Derived> {
  using tag_type = tag;
};
/// The OpenMP system.
struct tag : ramjet::detail::system_tag<tag, omp::execution_policy> {
  using system_tag::system_tag;
};
}  // namespace omp

namespace tbb {
struct tag;
/// The base of policies that run on oneTBB's threads.
template <class Derived>
struct execution_policy : cpp::execution_policy<Derived> {
  using tag_type = tag;
};
/// The oneTBB system.
struct tag : ramjet::detail::system_tag<tag, tbb::execution_policy> {
  using system_tag::system_tag;
};
}  // namespace tbb

namespace cuda {
struct tag;
/// The base of policies that run on the GPU. To choose a stream, define `get_stream(const Derived&)` beside yours.
template <class Derived>
struct execution_policy : ramjet::execution_policy<Derived> {
  using tag_type = tag;
};
/// The CUDA system.
struct tag : ramjet::detail::system_tag<tag, cuda::execution_policy> {
  using system_tag::system_tag;
};
}  // namespace cuda

// The longer spellings that Thrust also offers.
namespace system {
namespace cpp = ramjet::cpp;
namespace omp = ramjet::omp;
namespace tbb = ramjet::tbb;
namespace cuda = ramjet::cuda;
}  // namespace system
namespace cuda_cub = cuda;

namespace detail {

#if RAMJET_HOST_SYSTEM == RAMJET_HOST_SYSTEM_OMP
namespace host_system = omp;
#elif RAMJET_HOST_SYSTEM == RAMJET_HOST_SYSTEM_TBB
namespace host_system = tbb;
#else
namespace host_system = cpp;
#endif

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
namespace device_system = cuda;
#elif RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_OMP
namespace device_system = omp;
#elif RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_TBB
namespace device_system = tbb;
#else
namespace device_system = cpp;
#endif

template <class Derived>
concept on_cuda = std::is_same_v<typename Derived::tag_type, cuda::tag>;

template <class Derived>
concept on_threads =
    std::is_same_v<typename Derived::tag_type, omp::tag> || std::is_same_v<typename Derived::tag_type, tbb::tag>;

/// The system of iterators that have none in common.
struct mixed_systems {};

template <class A, class B>
RAMJET_HOST_DEVICE constexpr auto shared_system() {
  using std::type_identity;
  if constexpr (std::is_same_v<B, any_system_tag> || std::is_same_v<A, B>)
    return type_identity<A>{};
  else if constexpr (std::is_same_v<A, any_system_tag>)
    return type_identity<B>{};
  else if constexpr (std::is_convertible_v<B, A>)
    return type_identity<A>{};
  else if constexpr (std::is_convertible_v<A, B>)
    return type_identity<B>{};
  else if constexpr (on_cuda<A> && on_cuda<B>)
    return type_identity<cuda::tag>{};
  else if constexpr (std::is_convertible_v<A, cpp::tag> && std::is_convertible_v<B, cpp::tag>)
    return type_identity<cpp::tag>{};
  else
    return type_identity<mixed_systems>{};
}

template <class... Systems>
struct common_system : std::type_identity<any_system_tag> {};
template <class First, class... Rest>
struct common_system<First, Rest...> : decltype(detail::shared_system<First, typename common_system<Rest...>::type>()) {
};

/// The most basic of the systems, which can reach the memory of them all; `mixed_systems` if there is none.
template <class... Systems>
using common_system_t = typename common_system<Systems...>::type;

}  // namespace detail

/// The system that RAMJET_HOST_SYSTEM names; plain pointers and standard iterators belong to it.
using host_system_tag = detail::host_system::tag;

/// The system that RAMJET_DEVICE_SYSTEM names.
using device_system_tag = detail::device_system::tag;

}  // namespace ramjet
