#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/cuda/runtime/call_scope.h>
#include <ramjet/distance.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

namespace ramjet::detail::gpu {

/// A copy of contiguous plain data within the device. It needs no kernel, so a host compiler can build it too.
template <class D, class Input, class Output>
Output copy_bytes(const policy<D>& exec, Input first, Input last, Output out) {
  const index_t n = detail::length(first, last);
  if (n == 0) return out;
  call_scope call(exec);
  void* const to = ramjet::unwrap_contiguous_iterator(out);
  const void* const from = ramjet::unwrap_contiguous_iterator(first);
  const std::size_t bytes = detail::checked_bytes<value_t<Input>>(static_cast<std::size_t>(n));
  // A range may be copied onto itself, which CUDA leaves undefined.
  if (to != from) check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, call.stream()), "cudaMemcpyAsync");
  call.finish();
  return ramjet::next(out, n);
}

}  // namespace ramjet::detail::gpu
