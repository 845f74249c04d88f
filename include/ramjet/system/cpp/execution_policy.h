#pragma once

#include <ramjet/core/scratch_source.h>
#include <ramjet/core/systems.h>

namespace ramjet {
namespace cpp {

/// Runs an algorithm on the calling thread.
RAMJET_DETAIL_CONSTANT ramjet::detail::host_policy<execution_policy> par;

}  // namespace cpp

/// Runs an algorithm on the calling thread, which may be one thread of a kernel.
RAMJET_DETAIL_CONSTANT detail::host_policy<cpp::execution_policy> seq;

}  // namespace ramjet
