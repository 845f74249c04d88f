// Sorting a range that must stay as it is.
#pragma once

#include <ramjet/detail/algorithm/early_steps.h>
#include <ramjet/detail/base/tied.h>
#include <ramjet/detail/diagnostics/mistakes.h>
#include <ramjet/detail/primitive/sort.h>
#include <ramjet/detail/primitive/temporary.h>
#include <ramjet/iterator/discard_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

/// A copy of `n` items as `T`s, to be sorted, whose first `k` go to `out`. If `k` is `n` and `out` is a contiguous
/// array of `T`, the copy is made in `out` itself.
template <class T, class Output, class D>
class sorting_space {
  static_assert(!tied<T>, "ramjet: sorting these references would change the input. Return make_tuple, not tie.");

 public:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Input>
  RAMJET_HOST_DEVICE sorting_space(const policy<D>& exec, Input first, index_t n, Output out, index_t k)
      : exec_(exec), out_(out), k_(k), direct_(suits && k == n), spare_(exec, direct_ ? 0 : n) {
    if constexpr (suits) {
      if (direct_) primitive::copy(detail::for_early_steps(exec), first, ramjet::next(first, n), begin());
    }
    if (direct_) return;
    primitive::copy(detail::for_early_steps(exec), first, ramjet::next(first, n),
                    spare_.template output<value_t<Input>>());
    spare_.hold(n);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE T* begin() const {
    if constexpr (suits) {
      if (direct_) return ramjet::unwrap_contiguous_iterator(out_);
    }
    return spare_.begin();
  }

  /// Returns the output's end.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Output deliver() const {
    if constexpr (std::is_same_v<Output, discard_iterator<>>) {
      return out_ + k_;
    } else {
      if constexpr (suits) {
        if (direct_) return ramjet::next(out_, k_);
      }
      return primitive::copy(exec_, begin(), begin() + k_, out_);
    }
  }

 private:
  static constexpr bool suits = is_contiguous_iterator_v<Output> && std::is_same_v<value_t<Output>, T>;

  const policy<D>& exec_;
  Output out_;
  index_t k_;
  bool direct_;
  temporary<T, D> spare_;
};

/// Writes the first `k` of `n` keys and of their values, as `Value`s, in the order of a stable sort.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Value, class D, class Keys, class Values, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> sorted_copy(const policy<D>& exec, Keys keys, Values values, index_t n,
                                                        index_t k, KeysOut keys_out, ValuesOut values_out,
                                                        Compare less) {
  const sorting_space<value_t<Keys>, KeysOut, D> for_keys(exec, keys, n, keys_out, k);
  if constexpr (has_values<Values>) {
    const sorting_space<Value, ValuesOut, D> for_values(exec, values, n, values_out, k);
    primitive::sort(exec, for_keys.begin(), for_keys.begin() + n, for_values.begin(), less);
    return {for_keys.deliver(), for_values.deliver()};
  } else {
    primitive::sort(exec, for_keys.begin(), for_keys.begin() + n, values, less);
    return {for_keys.deliver(), values_out};
  }
}

/// The type in which `argsort` sorts its positions, which must hold every position below `n`.
template <class Indices>
using position_t = std::conditional_t<std::is_arithmetic_v<value_t<Indices>>, value_t<Indices>, index_t>;

template <class Position>
RAMJET_HOST_DEVICE void require_positions(index_t n) {
  constexpr int digits = detail::min(std::numeric_limits<Position>::digits, 62);
  if (n > index_t{1} << digits)
    detail::fail<std::length_error>("the index type is too narrow for this many items. Use a wider one.");
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
