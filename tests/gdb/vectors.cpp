// The program that test_printers.py looks at.
#include <cuda_runtime_api.h>
#include <ramjet/buffer.h>
#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>
#include <ramjet/pinned_vector.h>
#include <ramjet/universal_vector.h>

#include <numeric>

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
using far_reference = ramjet::device_reference<int>;
#else
// Stands in for the CUDA runtime, with one number in device memory at an address that gdb cannot read.
using far_reference = ramjet::reference<int, ramjet::pointer<int, ramjet::cuda::tag>>;

cudaError_t cudaMemcpy(void* dst, const void* src, std::size_t count, cudaMemcpyKind /*kind*/) {
  if (reinterpret_cast<std::size_t>(src) != 64 || count != sizeof(int)) return cudaErrorInvalidValue;
  *static_cast<int*>(dst) = 20;
  return cudaSuccess;
}
#endif

struct point {
  float x, y;
};

void stop_here([[maybe_unused]] const ramjet::device_vector<int>& numbers) {}

int main() {
  std::vector<int> counted(1000);
  std::iota(counted.begin(), counted.end(), 0);

  ramjet::host_vector<point> host{{1, 2}, {3, 4}};
  host.reserve(5);
  ramjet::device_vector<int> device{10, 20, 30};
  const ramjet::device_vector<int> empty, many = counted;
  const ramjet::universal_vector<int> universal{4, 5};
  const ramjet::pinned_vector<int> pinned{6, 7};
  ramjet::buffer<int> buffer(2);
  buffer.data()[0] = 8;
  buffer.data()[1] = 9;
  [[maybe_unused]] const auto second = device[1];
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto at = [](std::size_t address) {
    return far_reference(far_reference::pointer(reinterpret_cast<int*>(address)));
  };
  [[maybe_unused]] const far_reference far = at(RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
                                                    ? reinterpret_cast<std::size_t>((&second).get())
                                                    : 64),
                                       wild = at(128);
  stop_here(device);
}
