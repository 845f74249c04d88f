// Thrust's policies as Ramjet's: the system, the stream, whether to wait, and the source of scratch memory.
#pragma once

#include <ramjet/detail/policy/user_scratch.h>
#include <ramjet/interop/thrust/systems.h>
#include <thrust/memory.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class D>
using thrust_policy = thrust::detail::execution_policy_base<D>;

// Each of these beats Thrust's default, and loses to an overload for an allocator or for a user's policy.
namespace thrust_probe {

template <class T, class D, class... A>
no_override get_temporary_buffer(thrust::execution_policy<D>&, A...);
template <class D, class... A>
no_override malloc(D&, A...);

template <class D>
concept has_default_memory = requires(D& exec, std::ptrdiff_t n, std::size_t bytes) {
  { get_temporary_buffer<char>(exec, n) } -> std::same_as<no_override>;
  { malloc(exec, bytes) } -> std::same_as<no_override>;
};

}  // namespace thrust_probe

/// The temporary memory that a Thrust policy was given, for a `scratch_source`.
struct thrust_scratch {
  template <class D>
  RAMJET_HOST_DEVICE static char* allocate(D& exec, std::size_t bytes, CUstream_st* /*stream*/) {
    const auto wanted = static_cast<std::ptrdiff_t>(bytes);
    const auto [block, size] = thrust::get_temporary_buffer<char>(exec, wanted);
    if (size >= wanted) return block.get();
    if (block) thrust::return_temporary_buffer(exec, block, size);
    return nullptr;
  }
  template <class D>
  RAMJET_HOST_DEVICE static void deallocate(D& exec, void* block, std::size_t bytes, CUstream_st* /*stream*/) {
    thrust::return_temporary_buffer(exec, thrust::pointer<char, D>(static_cast<char*>(block)),
                                    static_cast<std::ptrdiff_t>(bytes));
  }
};

template <class D>
RAMJET_HOST_DEVICE decltype(detail::system_from_thrust<D>()) system_of(const thrust_policy<D>& exec);

template <foreign_policy Policy>
struct foreign<Policy> {
  using system = decltype(detail::system_of(std::declval<Policy>()));

  /// The result refers to `theirs` if that has temporary memory of its own.
  template <class D>
  RAMJET_HOST_DEVICE static auto native(const thrust_policy<D>& theirs) {
    D& exec = const_cast<D&>(static_cast<const D&>(theirs));
    if constexpr (thrust_probe::has_default_memory<D>) {
      return with_default_memory(exec);
    } else {
      return with_default_memory(exec).with(scratch_source::from<thrust_scratch>(exec));
    }
  }

 private:
  template <class D>
  RAMJET_HOST_DEVICE static auto with_default_memory([[maybe_unused]] D& exec) {
    if constexpr (on_cuda<system>) {
      return cuda::par_t(get_stream(exec), must_perform_optional_stream_synchronization(exec));
    } else if constexpr (std::is_same_v<system, omp::tag>) {
      return host_policy<omp::execution_policy>{};
    } else if constexpr (std::is_same_v<system, tbb::tag>) {
      return host_policy<tbb::execution_policy>{};
    } else {
      return host_policy<cpp::execution_policy>{};
    }
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
