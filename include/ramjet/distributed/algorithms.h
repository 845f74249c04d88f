// Every distributed algorithm. mpi.h and nccl.h include this.
#pragma once

#include <ramjet/detail/base/foreign.h>
#include <ramjet/distributed/group.h>
#include <ramjet/distributed/join.h>
#include <ramjet/distributed/rebalance.h>
#include <ramjet/distributed/reduce.h>
#include <ramjet/distributed/runs.h>
#include <ramjet/distributed/scan.h>
#include <ramjet/distributed/sort.h>
#include <ramjet/distributed/top_k.h>

// Lets an algorithm take one of Thrust's policies.
#define RAMJET_DETAIL_TAKES_FOREIGN_POLICY(name)                  \
  template <detail::foreign_policy Policy, class... Arguments>    \
  auto name(const Policy& exec, Arguments&&... arguments) {       \
    return distributed::name(detail::native(exec), arguments...); \
  }

namespace ramjet::distributed::inline RAMJET_DETAIL_ABI {

/// @cond
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(reduce)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(transform_reduce)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(count_if)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(inclusive_scan)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(exclusive_scan)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(sort)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(sort_by_key)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(reduce_by_key)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(unique)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(group_reduce)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(top_k)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(inner_join)
RAMJET_DETAIL_TAKES_FOREIGN_POLICY(rebalance)
/// @endcond

}  // namespace ramjet::distributed::inline RAMJET_DETAIL_ABI

#undef RAMJET_DETAIL_TAKES_FOREIGN_POLICY
