// A copy under a CUDA policy, one of whose sides is pageable host memory. The usual kernel works on a mirror of that
// memory in the device's, so conversions and functors run where the policy says.
#pragma once

#include <ramjet/detail/base/arrays.h>
#include <ramjet/detail/cuda/kernel/elementwise.h>
#include <ramjet/detail/cuda/resources/transfer.h>

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <vector>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Probes an address without a fault: this futex call only reads the word there, and fails with EFAULT if it cannot.
inline bool host_can_read(const void* address) {
  const std::uintptr_t word = reinterpret_cast<std::uintptr_t>(address) / 4 * 4;
  return ::syscall(SYS_futex, word, FUTEX_CMP_REQUEUE_PRIVATE, 0L, 0L, word, 0L) >= 0 || errno != EFAULT;
}

/// The arrays of a copy of `n` items that a kernel cannot reach.
class host_arrays {
 public:
  template <class Input, class Output>
  host_arrays(cudaStream_t stream, const Input& first, index_t n, const Output& out)
      : where_(stream), stream_(stream), n_(static_cast<std::size_t>(n)) {
    if (n == 0) return;
    add(first, false, true);
    add(out, true, !(is_contiguous_iterator_v<Output> && std::is_arithmetic_v<value_t<Output>>));
  }

  bool empty() const { return arrays_.empty(); }
  std::size_t bytes() const { return bytes_; }

  void upload(char* mirror) {
    mirror_ = mirror;
    for (const span& each : arrays_) {
      if (each.needed) gpu::transfer(direction::upload, mirror_ + each.offset, each.low, each.bytes, stream_);
    }
  }
  void download() const {
    for (const span& each : arrays_) {
      if (each.written) gpu::transfer(direction::download, each.low, mirror_ + each.offset, each.bytes, stream_);
    }
  }

  /// The address in the mirror of `base`, the start of an iterator whose direction is `step`; or `base` if it has none.
  template <class T>
  T* mirrored(T* base, int step) const {
    const auto address = reinterpret_cast<std::uintptr_t>(base);
    for (const span& each : arrays_) {
      if (address == reinterpret_cast<std::uintptr_t>(each.low + each.start) && (step < 0) == (each.start > 0) &&
          each.bytes == n_ * sizeof(T))
        return reinterpret_cast<T*>(mirror_ + each.offset + each.start);
    }
    return base;
  }

 private:
  static constexpr const char* unknown_extent =
      "the GPU cannot reach the host memory behind this permutation or offset. Use two_system_copy.";

  struct span {
    char* low;
    std::size_t start;  // the iterator's offset from `low`: 0, or `bytes` if it goes backwards
    std::size_t bytes;
    std::size_t offset;  // in the mirror
    bool written, needed;
  };

  /// The old items are `needed` unless the copy overwrites all their bytes.
  template <class Iterator>
  void add(const Iterator& it, bool written, bool needed) {
    detail::for_each_array(it, [&]<class Array>(const Array& array, int step) {
      if constexpr (!on_cuda<iterator_system_t<Array>>) {
        auto* const base = ramjet::unwrap_contiguous_iterator(array);
        using T = std::remove_pointer_t<decltype(base)>;
        char* const low = reinterpret_cast<char*>(const_cast<std::remove_cv_t<T>*>(step < 0 ? base - n_ : base));
        // A step of 0 is a permutation's base. A raw one may lie before the start of a device array, so it is let be.
        if ((step == 0 && std::is_pointer_v<Array>) || !is_out_of_reach(low)) return;
        if (step == 0) detail::fail<std::invalid_argument>(unknown_extent);
        note({low, step < 0 ? n_ * sizeof(T) : 0, detail::checked_bytes<T>(n_), 0, written && !std::is_const_v<T>,
              needed});
      }
    });
  }

  /// CUDA also calls pageable what a kernel took from its heap, and what a graph allocates while it is being captured.
  static bool is_out_of_reach(const void* address) {
    return gpu::is_pageable(address) && !gpu::reaches_pageable_memory() && gpu::host_can_read(address);
  }

  void note(span array) {
    for (span& each : arrays_) {
      if (each.low != array.low || each.start != array.start || each.bytes != array.bytes) continue;
      each.written |= array.written;
      each.needed |= array.needed;
      return;
    }
    array.offset = std::exchange(bytes_, bytes_ + detail::round_up<std::size_t>(array.bytes, 256));
    arrays_.push_back(array);
  }

  in_context_of where_;
  cudaStream_t stream_;
  std::size_t n_, bytes_ = 0;
  std::vector<span> arrays_;
  char* mirror_ = nullptr;
};

/// `lowering`, with host addresses replaced by the mirror's. The types are the same, so no further kernel is compiled.
struct mirroring {
  const host_arrays* arrays;
  int step;

  template <class F>
  static auto function(const F& f) {
    return lowering::function(f);
  }

  template <class Iterator>
  auto iterator(const Iterator& it) const {
    if constexpr (is_contiguous_iterator_v<Iterator>) {
      return arrays->mirrored(lowering::iterator(it), step);
    } else if constexpr (goes_backwards<Iterator>) {
      return ramjet::make_reverse_iterator(mirroring{arrays, -step}.iterator(it.base()));
    } else if constexpr (rebuilder::knows<Iterator>) {
      return rebuilder::rebuild(it, *this);
    } else if constexpr (known_foreign<Iterator>) {
      return iterator(detail::native(it));
    } else {
      return lowering::iterator(it);
    }
  }

  template <class F, class... Sources>
  auto map(const F& lowered, const Sources&... sources) const {
    return detail::map(lowered, iterator(sources)...);
  }
};

/// Copies in order on the policy's stream, and waits. False, with nothing done, if a kernel can reach both sides.
template <class D, class Input, class Output>
bool copy_by_mirror(const policy<D>& exec, const Input& first, index_t n, const Output& out) {
  host_arrays arrays(gpu::stream_of(exec), first, n, out);
  if (arrays.empty()) return false;

  RAMJET_DETAIL_CHECK(current.out_of_reach = {});
  const ramjet::cuda::par_t waiting = gpu::stock_copy(exec, true);
  call_scope call(waiting);
  const scratch<char, ramjet::cuda::par_t> mirror(waiting, static_cast<index_t>(arrays.bytes()));
  arrays.upload(mirror.data());
  const mirroring lower{&arrays, 1};
  gpu::enqueue_elementwise(call, lower.iterator(first), n, lower.iterator(out));
  arrays.download();
  call.finish();
  return true;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
