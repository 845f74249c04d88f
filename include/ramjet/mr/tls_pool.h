#pragma once

#include <ramjet/mr/pool.h>

namespace ramjet::mr {

/// The calling thread's own pool. A thread's first call must pass `upstream`; later ones ignore it.
template <class Upstream, class Unused = void>
unsynchronized_pool_resource<Upstream>& tls_pool(Upstream* upstream = nullptr) {
  thread_local unsynchronized_pool_resource<Upstream> pool(upstream);
  return pool;
}

}  // namespace ramjet::mr
