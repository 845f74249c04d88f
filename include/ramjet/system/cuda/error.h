#pragma once

#include <cuda_runtime_api.h>
#include <ramjet/detail/base/systems.h>
#include <ramjet/system/system_error.h>

#include <string>

namespace ramjet {
namespace detail {

struct cuda_error_category final : std::error_category {
  const char* name() const noexcept override { return "cuda"; }
  [[gnu::cold]] std::string message(int code) const override {
    const auto status = static_cast<cudaError_t>(code);
    return std::string(cudaGetErrorName(status)).append(": ").append(cudaGetErrorString(status));
  }
};

}  // namespace detail

/// The category of error codes that hold a `cudaError_t`.
inline const error_category& cuda_category() {
  static const auto* const category = new detail::cuda_error_category;  // outlives every static object that may throw
  return *category;
}

namespace system {
using ramjet::cuda_category;
}

}  // namespace ramjet
