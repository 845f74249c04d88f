// Copies between the host and CUDA memory. Contiguous plain data is one transfer; anything else is evaluated on its own
// side, moved as bytes, and assigned on the other.
#pragma once

#include <ramjet/detail/primitive/temporary.h>

#ifdef RAMJET_DETAIL_HAS_CUDA
#include <ramjet/detail/cuda/resources/transfer.h>
#include <ramjet/detail/cuda/runtime/call_scope.h>
#endif

#include <deque>

namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

#ifdef RAMJET_DETAIL_HAS_CUDA

template <class D, class T>
void transfer_items(const policy<D>& device, gpu::direction way, T* to, const T* from, index_t n) {
  gpu::transfer(way, to, from, detail::checked_bytes<T>(static_cast<std::size_t>(n)), gpu::stream_of(device));
}

/// The type in which items are transferred: the input's, or the output's if the host cannot see the input's.
template <class Input, class Output>
using cargo_t = std::conditional_t<visible_values<Input>, value_t<Input>, value_t<Output>>;

/// Brings the `n` items from `first`, evaluated on the device, as bytes to `to`.
template <class D, class Input, class T>
void download_bytes(const policy<D>& device, Input first, index_t n, T* to) {
  if constexpr (is_contiguous_iterator_v<Input> && std::is_same_v<value_t<Input>, T>) {
    detail::transfer_items<D, T>(device, gpu::direction::download, to, ramjet::unwrap_contiguous_iterator(first), n);
  } else if (plain<T> && static_cast<std::size_t>(n) <= gpu::largest_value / sizeof(T)) {
    gpu::call_scope call(device);
    auto* slot = reinterpret_cast<T*>(call.result<char>());
    primitive::copy(ramjet::cuda::par_nosync.on(call.stream()), first, ramjet::next(first, n),
                    detail::constructing<value_t<Input>>(slot));
    call.wait();
    std::memcpy(static_cast<void*>(to), slot, static_cast<std::size_t>(n) * sizeof(T));
  } else {
    gpu::forbid_wait_if(gpu::is_capturing(gpu::stream_of(device)));
    const temporary<T, D> evaluated(device, first, ramjet::next(first, n));
    detail::transfer_items<D, T>(device, gpu::direction::download, to, evaluated.begin(), n);
  }
}

template <class D, class H, class Input, class Output>
Output download(const policy<D>& device, const policy<H>& host, Input first, Input last, Output out) {
  using T = cargo_t<Input, Output>;
  if constexpr (std::is_void_v<T>) detail::require_visible_values<Input>();
  const index_t n = detail::length(first, last);
  if (n == 0) return out;
  if constexpr (copies_as_bytes<T*, Output>) {
    detail::download_bytes(device, first, n, ramjet::unwrap_contiguous_iterator(out));
    return ramjet::next(out, n);
  } else {
    const scratch<T, H> arrived(host, n);
    detail::download_bytes(device, first, n, arrived.data());
    return primitive::copy(host, arrived.data(), arrived.data() + n, out);
  }
}

template <class H, class D, class Input, class Output>
Output upload(const policy<H>& host, const policy<D>& device, Input first, Input last, Output out) {
  using T = value_t<Input>;
  if constexpr (!multi_pass<Input>) {
    const std::deque<T> items(first, last);
    return detail::upload(host, device, items.begin(), items.end(), out);
  } else if constexpr (std::is_arithmetic_v<T> && std::is_arithmetic_v<value_t<Output>> &&
                       is_contiguous_iterator_v<Output> && !std::is_same_v<T, value_t<Output>>) {
    const temporary<value_t<Output>, H> converted(host, first, last);  // which saves compiling a kernel
    return detail::upload(host, device, converted.begin(), converted.end(), out);
  } else if constexpr (!is_contiguous_iterator_v<Input>) {
    const temporary<T, H> evaluated(host, first, last);
    return detail::upload(host, device, evaluated.begin(), evaluated.end(), out);
  } else {
    const index_t n = detail::length(first, last);
    if (n == 0) return out;
    const T* from = ramjet::unwrap_contiguous_iterator(first);
    if constexpr (copies_as_bytes<Input, Output>) {
      detail::transfer_items(device, gpu::direction::upload, ramjet::unwrap_contiguous_iterator(out), from, n);
    } else {
      gpu::forbid_wait_if(gpu::is_capturing(gpu::stream_of(device)));
      const scratch<T, D> arrived(device, n);
      detail::transfer_items(device, gpu::direction::upload, arrived.data(), from, n);
      primitive::copy(device, arrived.data(), arrived.data() + n, out);
      gpu::wait_for(gpu::stream_of(device));
    }
    return ramjet::next(out, n);
  }
}

#endif

/// `From` or `To`, but not both, runs on CUDA.
template <class From, class To, class Input, class Output>
Output cross([[maybe_unused]] const policy<From>& from, [[maybe_unused]] const policy<To>& to,
             [[maybe_unused]] Input first, [[maybe_unused]] Input last, [[maybe_unused]] Output out) {
#ifdef RAMJET_DETAIL_HAS_CUDA
  if constexpr (on_cuda<From>) {
    return detail::download(from, to, first, last, out);
  } else {
    return detail::upload(from, to, first, last, out);
  }
#else
  static_assert(always_false<From>, "ramjet: this copy needs the CUDA runtime's headers");
#endif
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI
