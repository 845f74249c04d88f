// The checks of RAMJET_CHECKED that a call stays within its memory, also by way of indices.
#pragma once

#include <ramjet/detail/diagnostics/check_arguments.h>

#ifdef RAMJET_CHECKED
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/primitive/find_first.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::check::inline RAMJET_DETAIL_ABI {

/// A check that reads the items has to wait for them, which a call under capture cannot.
template <class D>
RAMJET_HOST_DEVICE bool can_wait([[maybe_unused]] const policy<D>& exec) {
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
  if constexpr (on_cuda<D>) return !gpu::is_capturing(gpu::stream_of(exec));
#endif
  return true;
}

/// The first of `n` positions at which `is_wrong(*sources...)` holds, or -1.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Test, class... Sources>
RAMJET_HOST_DEVICE index_t first_wrong([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] index_t n,
                                       [[maybe_unused]] Test is_wrong, [[maybe_unused]] Sources... sources) {
  if constexpr (!is_deferred<D> && (random_access<Sources> && ...)) {
    if (n <= 0 || !check::can_wait(exec)) return -1;
    const auto wrong = detail::map(test<Test>{is_wrong}, sources...);
    const index_t position = primitive::find_first(exec, wrong, wrong + n) - wrong;
    if (position < n) return position;
  }
  return -1;
}

/// Unless `position` is -1, fails with the name of the argument that `culprit` is or was made from.
template <class Iterator>
RAMJET_HOST_DEVICE void reject_at(index_t position, [[maybe_unused]] const Iterator& culprit,
                                  [[maybe_unused]] const char* fallback, [[maybe_unused]] const char* problem,
                                  [[maybe_unused]] const char* remedy) {
  if (position < 0) return;
#ifdef __CUDA_ARCH__
  __trap();
#else
  const std::vector<strand> strands = check::strands_of(culprit);
  check::reject((strands.empty() ? fallback : check::name_of(strands.front(), false)) + " " + problem +
                " at position " + std::to_string(position) + ". " + remedy);
#endif
}

struct is_outside {
  index_t low, high;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Index>
  RAMJET_HOST_DEVICE bool operator()(const Index& index, bool is_used) const {
    return is_used && (static_cast<index_t>(index) < low || high <= static_cast<index_t>(index));
  }
};

/// Finds the permutations inside an iterator, in the place of a backend's lowering, and tries their first `n` indices.
template <class D, class Used, bool Backwards = false>
struct index_tracer {
  const policy<D>& exec;
  index_t n;
  const Used& used;

  template <class Iterator>
  Iterator iterator(const Iterator& it) const {
    if constexpr (walks_array<Iterator>) {
      return it;
    } else if constexpr (goes_backwards<Iterator>) {
      index_tracer<D, Used, !Backwards>{exec, n, used}.iterator(it.base());
    } else if constexpr (has_fixed_offset<Iterator>) {
      iterator(it.base() + it.offset());
    } else if constexpr (rebuilder::knows<Iterator> && !requires { it.offset(); }) {
      rebuilder::rebuild(it, *this);
    } else if constexpr (known_foreign<Iterator>) {
      iterator(detail::native(it));
    }
    return it;
  }

  template <class F>
  F function(const F& f) const {
    return f;
  }

  template <class F, class... Sources>
  void map(const F& /*f*/, const Sources&... sources) const {
    (iterator(sources), ...);
  }

  template <class Elements, random_access Indices>
  void map(const element_at<Elements>& f, const Indices& indices) const {
    iterator(indices);
    const is_outside test{-check::room(f.elements, -1), check::room(f.elements)};
    if (test.low == -unbounded && test.high == unbounded) return;
    const std::conditional_t<Backwards, ramjet::reverse_iterator<Indices>, Indices> in_order(indices);
    check::reject_at(check::first_wrong(exec, n, test, in_order, used), in_order, "the map",
                     "has an index outside the memory of its array", "Check the indices and the array's length.");
  }
};

/// The memory of each of `ranges` has `n` positions, and where `used` is true their indices stay within their arrays.
/// A plain `if` keeps this out of kernels, since the device pass has to name the launches.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Used, class... Ranges>
RAMJET_HOST_DEVICE void within_where([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] index_t n,
                                     [[maybe_unused]] const Used& used, [[maybe_unused]] const Ranges&... ranges) {
  if constexpr (knows_length<D>) {
    if (device_pass || n <= 0) return;
    (check::fits(n, ranges), ...);
    (index_tracer<D, Used>{exec, n, used}.iterator(ranges), ...);
  }
}

/// The first `n` items of each of `ranges` lie within their memory.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class... Ranges>
RAMJET_HOST_DEVICE void within(const policy<D>& exec, index_t n, const Ranges&... ranges) {
  check::within_where(exec, n, constant_iterator<bool>(true), ranges...);
}

/// `within` for [first, last), and for as many items of the `others`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator, class... Others>
RAMJET_HOST_DEVICE void as_long(const policy<D>& exec, const Iterator& first, const Iterator& last,
                                const Others&... others) {
  check::within(exec, check::known_length(first, last), first, others...);
}

/// `as_long` for a call that touches only the positions where `used` is true.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Used, class Iterator, class... Others>
RAMJET_HOST_DEVICE void as_long_where(const policy<D>& exec, const Used& used, const Iterator& first,
                                      const Iterator& last, const Others&... others) {
  check::within(exec, check::known_length(first, last), used);
  check::within_where(exec, check::known_length(first, last), used, first, others...);
}

}  // namespace ramjet::detail::check::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
#endif
