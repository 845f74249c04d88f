// The ways in which an async call turns its primitive's result into its own. Each wraps the user's output.
#pragma once

#include <ramjet/detail/common/counts.h>
#include <ramjet/detail/cuda/kernel/partition.h>
#include <ramjet/iterator/transform_output_iterator.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

struct as_is {
  template <class Output, class Length>
  static Output output(const Output& out, const Length& /*n*/) {
    return out;
  }
};

/// A count or a position. One that the output cannot hold stops the kernel.
struct as_count {
  template <class Output, class Length>
  static auto output(const Output& out, const Length& /*n*/) {
    if constexpr (count_limit<Output> < INT64_MAX) {
      return ramjet::make_transform_output_iterator(out, check_count<count_limit<Output>>{});
    } else {
      return out;
    }
  }
};

/// The same, for a search that has forms for many values too.
struct of_one_value : as_count {};

/// An output for the position of a hit, which writes whether its being in the range is as `Wanted`.
template <bool Wanted, class Output, class Length>
struct verdict {
  Output out;
  Length n;

  __device__ const verdict& operator[](std::ptrdiff_t /*index*/) const { return *this; }
  __device__ void operator=(index_t position) const { gpu::write(out, 0, (position < gpu::read_length(n)) == Wanted); }
};

template <bool Wanted>
struct whether_found {
  template <class Output, class Length>
  static verdict<Wanted, Output, Length> output(const Output& out, const Length& n) {
    return {out, n};
  }
};

using if_found = whether_found<true>;
using unless_found = whether_found<false>;

struct with_rejected {
  template <class Output, class Length>
  static auto output(const Output& out, const Length& n) {
    return both_counts<decltype(as_count::output(out, n)), Length>{as_count::output(out, n), n};
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
