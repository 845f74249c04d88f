#pragma once

#include <ramjet/detail/mr/pool_resource.h>
#include <ramjet/host_vector.h>

namespace ramjet::mr {

/// An `unsynchronized_pool_resource` whose own records live in `Bookkeeper`, a resource that the host can read.
/// Constructed from `(options = default)` over the global resources, or `(&upstream, &bookkeeper, options = default)`.
template <class Upstream, class Bookkeeper>
using disjoint_unsynchronized_pool_resource = detail::pool_resource<Upstream, Bookkeeper, detail::no_mutex>;

}  // namespace ramjet::mr
