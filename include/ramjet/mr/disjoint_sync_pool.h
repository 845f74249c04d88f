#pragma once

#include <ramjet/mr/disjoint_pool.h>

namespace ramjet::mr {

/// A `disjoint_unsynchronized_pool_resource` that threads may share.
template <class Upstream, class Bookkeeper>
using disjoint_synchronized_pool_resource = detail::pool_resource<Upstream, Bookkeeper, std::mutex>;

}  // namespace ramjet::mr
