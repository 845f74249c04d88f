#pragma once

#include <ramjet/detail/base/systems.h>
#include <ramjet/detail/policy/scratch_source.h>

namespace ramjet {
namespace cpp {

/// Runs an algorithm on the calling thread.
RAMJET_DETAIL_CONSTANT ramjet::detail::host_policy<execution_policy> par;

}  // namespace cpp

/// Runs an algorithm on the calling thread, which may be one thread of a kernel.
RAMJET_DETAIL_CONSTANT detail::host_policy<cpp::execution_policy> seq;

}  // namespace ramjet
