// The part of race.cuh that is for a GPU.
#pragma once

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

#ifdef TUNED
// Thrust as an expert sets it up: scratch memory is cached and optional waits are dropped.
struct scratch_cache {
  using value_type = char;
  std::multimap<std::size_t, char*> idle;
  char* allocate(std::size_t bytes) {
    char* block = nullptr;
    if (auto hit = idle.find(bytes); hit != idle.end()) {
      block = hit->second;
      idle.erase(hit);
    } else {
      check(cudaMalloc(&block, bytes));
    }
    return block;
  }
  void deallocate(char* block, std::size_t bytes) { idle.emplace(bytes, block); }
};
inline scratch_cache cache;
inline auto policy() { return lib::cuda::par_nosync(cache); }
#else
inline auto policy() { return lib::device; }
#endif

namespace machine {

__device__ u64 salt = 0;  // changes every generated input

inline void set_salt(u64 value) { check(cudaMemcpyToSymbol(salt, &value, sizeof value)); }
__host__ __device__ inline u64 salted(u64 x) {
#ifdef __CUDA_ARCH__
  x += salt;
#endif
  return x;
}

inline void* allocate(std::size_t bytes) {
  void* block = nullptr;
  check(cudaMalloc(&block, bytes));
  return block;
}
inline void release(void* block) { cudaFree(block); }
inline void set_bytes(void* block, u8 value, std::size_t bytes) { check(cudaMemset(block, value, bytes)); }
inline void read(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost));
}
inline void wait() { check(cudaDeviceSynchronize()); }

template <class T, class F>
__global__ void generate_kernel(T* out, i64 n, F make) {
  for (i64 i = blockIdx.x * i64{256} + threadIdx.x; i < n; i += gridDim.x * i64{256}) out[i] = static_cast<T>(make(i));
}

template <class T, class F>
void generate(T* out, i64 n, F make) {
  generate_kernel<<<2048, 256>>>(out, n, make);
}

template <class F>
__global__ void sum_kernel(i64 n, F term, unsigned long long* total) {
  u64 local = 0;
  for (i64 i = blockIdx.x * i64{256} + threadIdx.x; i < n; i += gridDim.x * i64{256}) local += term(i);
  atomicAdd(total, local);
}

template <class F>
u64 sum(i64 n, F term) {
  u64 result = 0;
  auto* total = static_cast<unsigned long long*>(allocate(sizeof result));
  set_bytes(total, 0, sizeof result);
  sum_kernel<<<512, 256>>>(n, term, total);
  read(&result, total, sizeof result);
  release(total);
  return result;
}

// The microseconds of each timed run.
template <class Reset, class Run>
std::vector<double> time_runs(i64 n, Reset& reset, Run& run) {
  // The driver clears freed memory in the background, which would take bandwidth from the next case.
  if (n > (1 << 24)) std::this_thread::sleep_for(std::chrono::milliseconds(30));
  const int warmups = 2, repeats = n > (1 << 24) ? 5 : 41;
  std::vector<double> times;
  for (int i = 0; i < warmups + repeats; ++i) {
    reset();
    wait();
    const auto start = std::chrono::steady_clock::now();
    run();
    auto stop = std::chrono::steady_clock::now();
    const bool busy = cudaStreamQuery(nullptr) != cudaSuccess;  // a call that has waited is not made to wait twice
    wait();
    if (busy) stop = std::chrono::steady_clock::now();
    if (i >= warmups) times.push_back(std::chrono::duration<double, std::micro>(stop - start).count());
  }
  return times;
}

inline bool checks_twice(i64) { return true; }

}  // namespace machine
