// With RAMJET_NVTX, each call that the user makes is a range in a profiler, in the domain "ramjet".
#pragma once

#include <nvtx3/nvToolsExt.h>

namespace ramjet::detail::nvtx {

inline nvtxDomainHandle_t domain() {
  static auto* const handle = nvtxDomainCreateA("ramjet");
  return handle;
}

inline void push(const char* name) {
  nvtxEventAttributes_t range{};
  range.version = NVTX_VERSION;
  range.size = sizeof range;
  range.messageType = NVTX_MESSAGE_TYPE_ASCII;
  range.message.ascii = name;
  nvtxDomainRangePushEx(domain(), &range);
}

inline void pop() { nvtxDomainRangePop(domain()); }

}  // namespace ramjet::detail::nvtx
