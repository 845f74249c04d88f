#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/tabulate.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// The operators are function objects so that a kernel can check that they are device code.
template <class T, class Plus = ::cuda::std::plus<>, class Times = ::cuda::std::multiplies<>>
struct progression {
  using rebuilt_self = progression;
  using only_reads = void;
  T init, step;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return progression<T, decltype(lower.function(Plus{})), decltype(lower.function(Times{}))>{init, step};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE T operator()(index_t i) const {
    using factor = std::conditional_t<std::is_arithmetic_v<T>, T, std::size_t>;
    const Plus add{};
    const Times multiply{};
    return static_cast<T>(detail::invoke(add, init, detail::invoke(multiply, step, static_cast<factor>(i))));
  }
};

}  // namespace detail

RAMJET_DETAIL_ALGORITHM(sequence, 2, no_result)

inline namespace RAMJET_DETAIL_ABI {

/// Assigns `init + step * i` to the item at each position `i` of [first, last).
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class T>
RAMJET_HOST_DEVICE void sequence(const detail::policy<D>& exec, Output first, Output last, T init, T step) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(sequence, exec, first, last, init, step));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::tabulate(exec, first, last, detail::progression<T>{init, step});
  }
}

/// `sequence` in steps of one.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output, class T>
RAMJET_HOST_DEVICE void sequence(const detail::policy<D>& exec, Output first, Output last, T init) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(sequence, exec, first, last, init));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::sequence(exec, first, last, init, T(1));
  }
}

/// Assigns 0, 1, 2 and so on.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Output>
RAMJET_HOST_DEVICE void sequence(const detail::policy<D>& exec, Output first, Output last) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(sequence, exec, first, last));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::sequence(exec, first, last, detail::value_t<Output>(0));
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
