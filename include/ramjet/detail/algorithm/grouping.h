// The jobs that `primitive::group` runs: how each algorithm of group.h gets its result by a sort of all items, and how
// from the partial totals that tables leave.
#pragma once

#include <ramjet/detail/algorithm/sorted_copy.h>
#include <ramjet/detail/common/columnwise.h>
#include <ramjet/detail/primitive/group.h>
#include <ramjet/detail/primitive/run_length.h>
#include <ramjet/detail/primitive/select.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::inline RAMJET_DETAIL_ABI::grouping {

template <class Key>
using order = decltype(detail::sort_order<Key>(less<Key>{}));

/// Whether two neighbours among sorted keys belong to one group.
template <class Order>
struct not_rising {
  using wraps_functors = not_rising;
  using visible_result = void;
  using only_reads = void;
  mutable Order less;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A&& earlier, B&& later) const {
    return !detail::holds_for(less, earlier, later);
  }
};

template <class Key>
using same_group = not_rising<order<Key>>;

/// `n` keys, and their values as `Value`s, stably sorted in scratch memory.
template <class Key, class Value, class D>
class sorted_rows {
  using nowhere = discard_iterator<>;

 public:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Keys, class Values>
  RAMJET_HOST_DEVICE sorted_rows(const policy<D>& exec, Keys keys, index_t n, Values values)
      : keys_(exec, n, {}, 0), values_(exec, n, {}, 0), n_(n) {
    if (n > 0) detail::sort_into(detail::for_early_steps(exec), keys, values, n, keys_, values_, order<Key>{});
  }

  RAMJET_HOST_DEVICE Key* begin() const { return keys_.begin(); }
  RAMJET_HOST_DEVICE Key* end() const { return begin() + n_; }
  RAMJET_HOST_DEVICE auto values() const { return values_.begin(); }

 private:
  sorting_space<Key, nowhere, D> keys_;
  std::conditional_t<has_values<Value>, sorting_space<Value, nowhere, D>, no_space> values_;
  index_t n_;
};

template <class D, class Key, class T>
void sort_list(const policy<D>& exec, const partial_totals<Key, T>& list) {
  primitive::sort(detail::for_early_steps(exec), list.keys, list.keys + list.size, list.totals, order<Key>{});
}

/// With `no_values` it counts the items, and needs no room for values.
template <class Keys, class Values, class KeysOut, class ValuesOut, class Aggregate>
struct reduce_job {
  using K = value_t<Keys>;
  using T = typename Aggregate::total;
  using result = pair<KeysOut, ValuesOut>;

  Keys keys;
  index_t n;
  Values values;
  KeysOut keys_out;
  ValuesOut values_out;
  Aggregate what;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class D>
  RAMJET_HOST_DEVICE result_t<D, result> by_sorting(const policy<D>& exec) const {
    const sorted_rows<K, value_or_none_t<Values>, D> sorted(exec, keys, n, values);
    if constexpr (!has_values<Values>) {
      return primitive::run_length_encode(exec, sorted.begin(), sorted.end(), keys_out, values_out, same_group<K>{});
    } else if constexpr (std::is_same_v<value_t<Values>, T>) {
      return reduce(exec, sorted.begin(), sorted.end(), sorted.values());
    } else {
      return reduce(exec, sorted.begin(), sorted.end(), detail::map(converted<T>{}, sorted.values()));
    }
  }

  template <class D>
  result_t<D, result> from_totals(const policy<D>& exec, const partial_totals<K, T>& list,
                                  const auto& /*for_items*/) const {
    grouping::sort_list(exec, list);
    return reduce(exec, list.keys, list.keys + list.size, list.totals);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class D, class Totals>
  RAMJET_HOST_DEVICE result_t<D, result> reduce(const policy<D>& exec, K* first, K* last, Totals totals) const {
    return primitive::reduce_by_key(exec, first, last, totals, keys_out, values_out, same_group<K>{}, what.op);
  }
};

template <class Keys, class Output>
struct distinct_job {
  using K = value_t<Keys>;
  using result = Output;

  Keys keys;
  index_t n;
  Output out;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class D>
  RAMJET_HOST_DEVICE result_t<D, result> by_sorting(const policy<D>& exec) const {
    const sorted_rows<K, no_values, D> sorted(exec, keys, n, no_values{});
    return primitive::unique(exec, sorted.begin(), sorted.end(), out, same_group<K>{});
  }

  template <class D>
  result_t<D, result> from_totals(const policy<D>& exec, const partial_totals<K, no_values>& list,
                                  const auto& /*for_items*/) const {
    grouping::sort_list(exec, list);
    return primitive::unique(exec, list.keys, list.keys + list.size, out, same_group<K>{});
  }
};

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI::grouping
RAMJET_DETAIL_END
