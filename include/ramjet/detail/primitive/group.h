#pragma once

#include <ramjet/detail/base/byte_copies.h>
#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/threads/group.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/group/aggregate.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI {

template <class Values>
concept tabled_values = !has_values<Values> || (random_access<Values> && is_its_bytes<value_t<Values>>);

/// Tables take keys that have a hash, in rows that a thread can hold several of.
template <class Keys, class Values, class T, class K = value_t<Keys>>
concept suits_tables = hashed_key<K> && random_access<Keys> && tabled_values<Values> && is_its_bytes<T> &&
                       (!has_values<T> || std::is_copy_assignable_v<T>) && alignof(T) <= 16 &&
                       column_bytes<K> + column_bytes<T> <= gpu::tuning::group_row_bytes;

/// Groups the keys in one of two ways. If a sample says that they repeat, hash tables reduce them to a list of partial
/// totals, and it returns `job.from_totals(policy for the list, list, policy for the items)`; a stable sort of the list
/// brings each group's first key to its front. Otherwise, or if the list overflows, it returns
/// `job.by_sorting(policy)`. An async call runs both, and one of them has no items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class Aggregate, class Job>
RAMJET_HOST_DEVICE result_t<D, typename Job::result> group(const policy<D>& exec, [[maybe_unused]] Keys first,
                                                           [[maybe_unused]] Keys last, [[maybe_unused]] Values values,
                                                           [[maybe_unused]] Aggregate what, const Job& job) {
  if constexpr (suits_tables<Keys, Values, typename Aggregate::total>) {
    RAMJET_DETAIL_DISPATCH(group_in_tables, exec, first, last, values, what, job);
  } else {
    return job.by_sorting(exec);
  }
}

}  // namespace ramjet::detail::primitive::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
