// Built with -fno-exceptions. It stands in for a profiler through NVTX's own hook, and ends with a
// mistake, which must print its message and abort.
#define RAMJET_NVTX

#include <ramjet/device_new.h>
#include <ramjet/device_vector.h>
#include <ramjet/mr/new.h>
#include <ramjet/mr/pool.h>
#include <ramjet/ranges/reduce.h>
#ifdef __CUDACC__
#include <ramjet/async.h>
#endif

#include <csignal>
#include <string>
#include <utility>

namespace {

std::string trace;

nvtxDomainHandle_t create_domain(const char* name) {
  static std::string kept;
  return reinterpret_cast<nvtxDomainHandle_t>(&(kept = name));
}
int push(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* range) {
  trace += "[" + *reinterpret_cast<const std::string*>(domain) + " " + range->message.ascii;
  return 0;
}
int pop(nvtxDomainHandle_t /*domain*/) {
  trace += "]";
  return 0;
}

int attach(NvtxGetExportTableFunc_t table_for) {
  NvtxFunctionTable table = nullptr;
  unsigned size = 0;
  static_cast<const NvtxExportTableCallbacks*>(table_for(NVTX_ETID_CALLBACKS))
      ->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &table, &size);
  *table[NVTX_CBID_CORE2_DomainCreateA] = reinterpret_cast<NvtxFunctionPointer>(create_domain);
  *table[NVTX_CBID_CORE2_DomainRangePushEx] = reinterpret_cast<NvtxFunctionPointer>(push);
  *table[NVTX_CBID_CORE2_DomainRangePop] = reinterpret_cast<NvtxFunctionPointer>(pop);
  return 1;
}

/// The calls since the last one were right, and made one range.
void expect(bool right, const std::string& range) {
  const std::string seen = std::exchange(trace, "");
  if (right && seen == "[ramjet " + range + "]") return;
  std::fprintf(stderr, "%s: the result is %s, and the ranges are %s\n", range.c_str(), right ? "right" : "wrong",
               seen.c_str());
  std::exit(1);
}

}  // namespace

int main() {
  InitializeInjectionNvtx2_fnptr = attach;
  constexpr int n = 100'000;  // enough for threads
  const ramjet::device_vector<int> twos(n, 2);
  const ramjet::device_ptr<int> sum = ramjet::device_new<int>();
  ramjet::mr::unsynchronized_pool_resource<ramjet::mr::new_delete_resource> pool;
  pool.deallocate(pool.allocate(64), 64);
  trace.clear();

  expect(ramjet::count(twos.begin(), twos.end(), 2) == n, "count");  // which is built from three other algorithms
  expect(ramjet::ranges::reduce(twos) == 2 * n, "ranges::reduce");
#ifdef __CUDACC__
  ramjet::async::reduce(ramjet::cuda::par, twos.begin(), twos.end(), sum);
  int total = 0;
  cudaMemcpy(&total, sum.get(), sizeof total, cudaMemcpyDeviceToHost);
  expect(total == 2 * n, "async::reduce");
#endif
  ramjet::device_free(sum);

  std::signal(SIGABRT, [](int /*signal*/) { std::_Exit(0); });
  ramjet::fill_n(sum, -1, 0);
  return 1;
}
