#pragma once

#include <ramjet/detail/policy/tbb_team.h>
#include <ramjet/system/cpp/execution_policy.h>

namespace ramjet::tbb {

/// Runs an algorithm on oneTBB's threads. Link with -ltbb.
RAMJET_DETAIL_CONSTANT ramjet::detail::host_policy<execution_policy> par;

}  // namespace ramjet::tbb
