// Thrust's policies as Ramjet's: the system, the stream, whether to wait, and the source of scratch memory.
#pragma once

#include <ramjet/detail/policy/user_scratch.h>
#include <ramjet/interop/thrust/systems.h>
#include <thrust/memory.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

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

/// The temporary memory that a Thrust policy was given.
template <class D>
struct thrust_scratch {
  using value_type = char;
  D* exec;

  RAMJET_HOST_DEVICE char* allocate(std::size_t bytes) const {
    const auto wanted = static_cast<std::ptrdiff_t>(bytes);
    const auto [block, size] = thrust::get_temporary_buffer<char>(*exec, wanted);
    if (size >= wanted) return block.get();
    if (block) thrust::return_temporary_buffer(*exec, block, size);
    return nullptr;
  }
  RAMJET_HOST_DEVICE void deallocate(char* block, std::size_t bytes) const {
    thrust::return_temporary_buffer(*exec, thrust::pointer<char, D>(block), static_cast<std::ptrdiff_t>(bytes));
  }
};

template <foreign_policy Policy>
struct foreign<Policy> {
  template <class D>
  RAMJET_HOST_DEVICE static auto native(const thrust_policy<D>& theirs) {
    D& exec = const_cast<D&>(static_cast<const D&>(theirs));
    if constexpr (thrust_probe::has_default_memory<D>) {
      return with_default_memory(exec);
    } else {
      return with_default_memory(exec)(thrust_scratch<D>{__builtin_addressof(exec)});
    }
  }

 private:
  template <class D>
  RAMJET_HOST_DEVICE static auto with_default_memory([[maybe_unused]] D& exec) {
    using system = decltype(detail::system_from_thrust<D>());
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

}  // namespace detail

// Thrust dispatches by unqualified calls, which find these too if an iterator is ours. They must never match better
// than Thrust's own functions: hence the policy's root class, which only this header can name, and constant arguments.
#define RAMJET_DETAIL_TAKES_THRUST_POLICY(name, Argument)                                     \
  RAMJET_DETAIL_EXEC_CHECK_DISABLE                                                            \
  template <class D, class... A>                                                              \
  RAMJET_HOST_DEVICE auto name(const detail::thrust_policy<D>& exec, Argument... arguments) { \
    return name(detail::native(exec), arguments...);                                          \
  }

/// @cond detail
inline namespace RAMJET_DETAIL_ABI {

// The engine must not be constant.
RAMJET_DETAIL_TAKES_THRUST_POLICY(shuffle, A&&)
RAMJET_DETAIL_TAKES_THRUST_POLICY(shuffle_copy, A&&)

#define RAMJET_DETAIL_TAKES(name) RAMJET_DETAIL_TAKES_THRUST_POLICY(name, const A&)
// clang-format off
RAMJET_DETAIL_TAKES(adjacent_difference) RAMJET_DETAIL_TAKES(all_of) RAMJET_DETAIL_TAKES(any_of)
RAMJET_DETAIL_TAKES(argsort) RAMJET_DETAIL_TAKES(batched_copy) RAMJET_DETAIL_TAKES(binary_search)
RAMJET_DETAIL_TAKES(copy) RAMJET_DETAIL_TAKES(copy_if)
RAMJET_DETAIL_TAKES(copy_n) RAMJET_DETAIL_TAKES(count) RAMJET_DETAIL_TAKES(count_if) RAMJET_DETAIL_TAKES(equal)
RAMJET_DETAIL_TAKES(equal_range) RAMJET_DETAIL_TAKES(exclusive_scan) RAMJET_DETAIL_TAKES(exclusive_scan_by_key)
RAMJET_DETAIL_TAKES(expand) RAMJET_DETAIL_TAKES(fill) RAMJET_DETAIL_TAKES(fill_n) RAMJET_DETAIL_TAKES(find)
RAMJET_DETAIL_TAKES(find_if) RAMJET_DETAIL_TAKES(find_if_not) RAMJET_DETAIL_TAKES(for_each)
RAMJET_DETAIL_TAKES(for_each_in_segments) RAMJET_DETAIL_TAKES(for_each_n) RAMJET_DETAIL_TAKES(gather)
RAMJET_DETAIL_TAKES(gather_if) RAMJET_DETAIL_TAKES(generate) RAMJET_DETAIL_TAKES(generate_n)
RAMJET_DETAIL_TAKES(get_iterator_value) RAMJET_DETAIL_TAKES(histogram) RAMJET_DETAIL_TAKES(inclusive_scan)
RAMJET_DETAIL_TAKES(inclusive_scan_by_key) RAMJET_DETAIL_TAKES(inner_product) RAMJET_DETAIL_TAKES(is_partitioned)
RAMJET_DETAIL_TAKES(is_sorted) RAMJET_DETAIL_TAKES(is_sorted_until) RAMJET_DETAIL_TAKES(lower_bound)
RAMJET_DETAIL_TAKES(max_element) RAMJET_DETAIL_TAKES(merge) RAMJET_DETAIL_TAKES(merge_by_key)
RAMJET_DETAIL_TAKES(min_element) RAMJET_DETAIL_TAKES(minmax_element) RAMJET_DETAIL_TAKES(mismatch)
RAMJET_DETAIL_TAKES(none_of) RAMJET_DETAIL_TAKES(nth_element) RAMJET_DETAIL_TAKES(partial_sort)
RAMJET_DETAIL_TAKES(partition) RAMJET_DETAIL_TAKES(partition_copy) RAMJET_DETAIL_TAKES(partition_point)
RAMJET_DETAIL_TAKES(reduce) RAMJET_DETAIL_TAKES(reduce_by_key) RAMJET_DETAIL_TAKES(remove)
RAMJET_DETAIL_TAKES(remove_copy) RAMJET_DETAIL_TAKES(remove_copy_if) RAMJET_DETAIL_TAKES(remove_if)
RAMJET_DETAIL_TAKES(replace) RAMJET_DETAIL_TAKES(replace_copy) RAMJET_DETAIL_TAKES(replace_copy_if)
RAMJET_DETAIL_TAKES(replace_if) RAMJET_DETAIL_TAKES(reverse) RAMJET_DETAIL_TAKES(reverse_copy)
RAMJET_DETAIL_TAKES(run_length_encode) RAMJET_DETAIL_TAKES(scatter) RAMJET_DETAIL_TAKES(scatter_if)
RAMJET_DETAIL_TAKES(segmented_exclusive_scan) RAMJET_DETAIL_TAKES(segmented_inclusive_scan)
RAMJET_DETAIL_TAKES(segmented_reduce) RAMJET_DETAIL_TAKES(segmented_sort) RAMJET_DETAIL_TAKES(segmented_sort_by_key)
RAMJET_DETAIL_TAKES(sequence) RAMJET_DETAIL_TAKES(set_difference) RAMJET_DETAIL_TAKES(set_difference_by_key)
RAMJET_DETAIL_TAKES(set_intersection) RAMJET_DETAIL_TAKES(set_intersection_by_key)
RAMJET_DETAIL_TAKES(set_symmetric_difference) RAMJET_DETAIL_TAKES(set_symmetric_difference_by_key)
RAMJET_DETAIL_TAKES(set_union) RAMJET_DETAIL_TAKES(set_union_by_key) RAMJET_DETAIL_TAKES(sort)
RAMJET_DETAIL_TAKES(sort_by_key) RAMJET_DETAIL_TAKES(stable_partition) RAMJET_DETAIL_TAKES(stable_partition_copy)
RAMJET_DETAIL_TAKES(stable_sort) RAMJET_DETAIL_TAKES(stable_sort_by_key) RAMJET_DETAIL_TAKES(swap_ranges)
RAMJET_DETAIL_TAKES(tabulate) RAMJET_DETAIL_TAKES(top_k) RAMJET_DETAIL_TAKES(top_k_by_key)
RAMJET_DETAIL_TAKES(transform) RAMJET_DETAIL_TAKES(transform_exclusive_scan) RAMJET_DETAIL_TAKES(transform_if)
RAMJET_DETAIL_TAKES(transform_inclusive_scan) RAMJET_DETAIL_TAKES(transform_reduce)
RAMJET_DETAIL_TAKES(uninitialized_copy) RAMJET_DETAIL_TAKES(uninitialized_copy_n)
RAMJET_DETAIL_TAKES(uninitialized_fill) RAMJET_DETAIL_TAKES(uninitialized_fill_n) RAMJET_DETAIL_TAKES(unique)
RAMJET_DETAIL_TAKES(unique_by_key) RAMJET_DETAIL_TAKES(unique_by_key_copy) RAMJET_DETAIL_TAKES(unique_copy)
RAMJET_DETAIL_TAKES(unique_count) RAMJET_DETAIL_TAKES(upper_bound)
// clang-format on
#undef RAMJET_DETAIL_TAKES
#undef RAMJET_DETAIL_TAKES_THRUST_POLICY

}  // namespace RAMJET_DETAIL_ABI
/// @endcond
}  // namespace ramjet
RAMJET_DETAIL_END
