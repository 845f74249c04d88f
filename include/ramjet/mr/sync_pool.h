#pragma once

#include <ramjet/mr/pool.h>

namespace ramjet::mr {

/// An `unsynchronized_pool_resource` that threads may share.
template <class Upstream>
using synchronized_pool_resource = detail::pool_resource<Upstream, new_delete_resource, std::mutex>;

}  // namespace ramjet::mr
