// The machine's limits: an empty launch, a device-to-device copy, and transfers of pinned memory.
#include "race.cuh"

__global__ void empty_kernel() {}

void cases(i64 n) {
  array<u32> in(n, uniform{}), out(n);
  race("limit/launch", n, 0, nothing, [] { empty_kernel<<<1, 32>>>(); }, [] { return 0; });
  race(
      "limit/memcpy", n, 8, nothing, [&] { check(cudaMemcpyAsync(out.raw, in.raw, 4 * n, cudaMemcpyDeviceToDevice)); },
      [&] { return out.checksum(); });
  u32* pinned = nullptr;
  check(cudaMallocHost(&pinned, 4 * n));
  race(
      "limit/download", n, 4, nothing, [&] { check(cudaMemcpy(pinned, in.raw, 4 * n, cudaMemcpyDefault)); },
      [&] { return pinned[n - 1]; });
  race(
      "limit/upload", n, 4, nothing, [&] { check(cudaMemcpy(out.raw, pinned, 4 * n, cudaMemcpyDefault)); },
      [&] { return out.checksum(); });
  check(cudaFreeHost(pinned));
}
