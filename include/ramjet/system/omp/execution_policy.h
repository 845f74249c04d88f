#pragma once

#include <ramjet/detail/policy/omp_team.h>
#include <ramjet/system/cpp/execution_policy.h>

namespace ramjet::omp {

/// Runs an algorithm on OpenMP's threads. Compile with -fopenmp.
RAMJET_DETAIL_CONSTANT ramjet::detail::host_policy<execution_policy> par;

}  // namespace ramjet::omp
