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

/// Room for `n` items as `T`s, to be sorted, whose first `k` go to `out`. If `k` is `n` and `out` is a contiguous array
/// of `T`, that is the room.
template <class T, class Output, class D>
class sorting_space {
  static_assert(!tied<T>, "ramjet: sorting these references would change the input. Return make_tuple, not tie.");

 public:
  /// Whether the items can be assigned to raw memory, and moved as bytes.
  static constexpr bool is_plain = plain<T> && std::is_copy_assignable_v<T> && travels_as_bytes<T*>;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE sorting_space(const policy<D>& exec, index_t n, Output out, index_t k)
      : exec_(exec), out_(out), k_(k), direct_(suits && k == n), spare_(exec, direct_ ? 0 : n) {}

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Early, class Input>
  RAMJET_HOST_DEVICE void fill(const Early& early, Input first, index_t n) {
    if constexpr (suits) {
      if (direct_) primitive::copy(early, first, ramjet::next(first, n), begin());
    }
    if (direct_) return;
    primitive::copy(early, first, ramjet::next(first, n), spare_.template output<value_t<Input>>());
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

/// The `sorting_space` for `no_values`.
struct no_space {
  static constexpr bool is_plain = true;
  no_space() = default;
  RAMJET_HOST_DEVICE no_space(const auto& /*exec*/, index_t /*n*/, discard_iterator<> /*out*/, index_t /*k*/) {}
  RAMJET_HOST_DEVICE void fill(const auto& /*early*/, no_values /*first*/, index_t /*n*/) {}
  RAMJET_HOST_DEVICE no_values begin() const { return {}; }
};

/// Whether the backend sorts from a source, and needs no copy of it first. CUB sorts only in place here.
#ifdef __CUDACC__
template <class D>
concept sorts_from_source = on_cuda<D> && (!gpu::on_cub<D> || is_deferred<D>);
#else
template <class D>
concept sorts_from_source = false;
#endif

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Values, class KeySpace, class ValueSpace, class Compare>
RAMJET_HOST_DEVICE void sort_into(const policy<D>& exec, Keys keys, Values values, index_t n, KeySpace& for_keys,
                                  ValueSpace& for_values, Compare less) {
  constexpr bool from_source = sorts_from_source<D> && KeySpace::is_plain && ValueSpace::is_plain;
  if constexpr (from_source) {
    RAMJET_DETAIL_LAUNCH(exec, gpu::sorted_copy(exec, keys, values, n, for_keys.begin(), for_values.begin(), less));
  }
  if constexpr (!from_source || may_be_in_kernel<D>) {
    for_keys.fill(detail::for_early_steps(exec), keys, n);
    for_values.fill(detail::for_early_steps(exec), values, n);
    primitive::sort(exec, for_keys.begin(), for_keys.begin() + n, for_values.begin(), less);
  }
}

/// Writes the first `k` of `n` keys and of their values, as `Value`s, in the order of a stable sort.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Value, class D, class Keys, class Values, class KeysOut, class ValuesOut, class Compare>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> sorted_copy(const policy<D>& exec, Keys keys, Values values, index_t n,
                                                        index_t k, KeysOut keys_out, ValuesOut values_out,
                                                        Compare less) {
  sorting_space<value_t<Keys>, KeysOut, D> for_keys(exec, n, keys_out, k);
  if constexpr (has_values<Values>) {
    sorting_space<Value, ValuesOut, D> for_values(exec, n, values_out, k);
    detail::sort_into(exec, keys, values, n, for_keys, for_values, less);
    return {for_keys.deliver(), for_values.deliver()};
  } else {
    no_space for_values;
    detail::sort_into(exec, keys, values, n, for_keys, for_values, less);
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
