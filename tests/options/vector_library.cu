// Built twice, as shared libraries that hide their symbols and have a CUDA runtime each. LIBRARY names the namespace.
#include <ramjet/device_vector.h>
#include <ramjet/system/cuda/memory.h>

namespace LIBRARY {

// It is made before CUDA starts, so it may end after CUDA has shut down.
ramjet::device_vector<char> lasting;

/// The id of the block of a vector that has ended.
[[gnu::visibility("default")]] unsigned long long ended_vector() {
  lasting.resize(1000);
  return ramjet::detail::gpu::allocation(ramjet::device_vector<char>(4'000'000).data().get()).id;
}

[[gnu::visibility("default")]] void release() { ramjet::cuda::release_memory(); }

}  // namespace LIBRARY
