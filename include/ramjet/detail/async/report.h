// How an async call turns its primitive's result into its own: by an output that wraps the user's.
#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/common/counts.h>
#include <ramjet/detail/cuda/kernel/elementwise.h>
#include <ramjet/detail/cuda/kernel/partition.h>
#include <ramjet/detail/functional/sum_types.h>
#include <ramjet/iterator/transform_output_iterator.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class T>
struct convert_total {
  template <class Wide>
  RAMJET_HOST_DEVICE T operator()(const Wide& total) const {
    return static_cast<T>(total);
  }
};

/// A kernel cannot throw, so a total that a `T` cannot hold stops the kernel.
template <class T>
struct convert_total<narrowed<T>> {
  template <class Wide>
  RAMJET_HOST_DEVICE T operator()(const Wide& total) const {
    return narrowed<T>(total).checked();
  }
};

/// Writes a search's position as a `bool`: whether `position < n` equals `Wanted`.
template <bool Wanted, class Output, class Length>
struct whether_found {
  Output out;
  Length n;

  __device__ void operator()(index_t position) const { gpu::write(out, 0, (position < gpu::read_length(n)) == Wanted); }
};

/// A count that `out` cannot hold stops the kernel.
template <async_form Form, class Output, class Length>
auto report_to(const Output& out, [[maybe_unused]] const Length& n) {
  if constexpr (std::is_same_v<Output, no_output> || Form == async_form::value) {
    return out;
  } else if constexpr (Form == async_form::found || Form == async_form::not_found) {
    constexpr bool wanted = Form == async_form::found;
    return gpu::on_result(whether_found<wanted, Output, Length>{out, n});
  } else if constexpr (Form == async_form::both_counts) {
    auto counts = gpu::report_to<async_form::count>(out, n);
    return gpu::on_result(both_counts<decltype(counts), Length>{counts, n});
  } else if constexpr (count_limit<Output> < INT64_MAX) {
    return ramjet::make_transform_output_iterator(out, check_count<count_limit<Output>>{});
  } else {
    return out;
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
