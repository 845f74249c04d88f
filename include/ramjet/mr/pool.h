#pragma once

#include <ramjet/detail/mr/pool_resource.h>
#include <ramjet/host_vector.h>

namespace ramjet::mr {

/// Cuts chunks from `Upstream` into blocks, and keeps freed blocks for reuse. For one thread at a time.
/// Constructed from `(options = default)` over the global `Upstream`, or from `(&upstream, options = default)`.
template <class Upstream>
using unsynchronized_pool_resource = detail::pool_resource<Upstream, new_delete_resource, detail::no_mutex>;

}  // namespace ramjet::mr
