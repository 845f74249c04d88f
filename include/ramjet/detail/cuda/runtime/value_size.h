// The size of a kernel's value type, which the host needs for shared memory even where nvcc hides the type from it.
// These functions are `static` for the reason that launch.h gives.
#pragma once

#include <ramjet/detail/cuda/resources/status.h>
#include <ramjet/detail/functional/init.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Never launched: the size of its shared memory tells the host the size of a type that only the device knows.
/// That size may be rounded up to 128 bytes and has a limit, so it tells one digit in base 64, the one worth `Unit`.
template <class Iterator, std::size_t Unit>
__global__ void size_probe_kernel(Iterator /*unused*/, char* sink) {
  __shared__ volatile char bytes[128 * (1 + sizeof(value_t<Iterator>) / Unit % 64)];
  bytes[threadIdx.x] = 0;
  *sink = bytes[blockIdx.x];
}

template <class Iterator>
static std::size_t probed_bytes() {
  const auto digit = [](auto kernel) {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel)), "cudaFuncGetAttributes");
    return attributes.sharedSizeBytes / 128;
  };
  return digit(&size_probe_kernel<Iterator, 1>) + 64 * digit(&size_probe_kernel<Iterator, 64>);
}

/// The size of an iterator's value type, even where that is the result of a __device__ lambda.
template <class Iterator>
static std::size_t value_bytes() {
  if constexpr (visible_values<Iterator>) {
    return sizeof(value_t<Iterator>);
  } else {
    static const std::size_t bytes = probed_bytes<Iterator>() - probed_bytes<char*>() + 1;  // less any fixed overhead
    return bytes;
  }
}

/// The size of the partial results of a reduction or a scan.
template <class Init, class Input>
std::size_t total_bytes() {
  return init_is_value<Init> ? sizeof(Init) : gpu::value_bytes<Input>();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
