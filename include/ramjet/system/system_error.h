#pragma once

#include <ramjet/system/error_code.h>

namespace ramjet {
namespace system {

/// What a failed CUDA call throws. `code()` holds the `cudaError_t`, and `what()` names the operation.
class system_error : public std::system_error {
 public:
  using std::system_error::system_error;
};

}  // namespace system

using system::system_error;

}  // namespace ramjet
