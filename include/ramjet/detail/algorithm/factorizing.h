// The job of `factorize`. After a sort of all items, a scan numbers the groups. After tables, each item is looked up
// among the different keys.
#pragma once

#include <ramjet/detail/algorithm/grouping.h>
#include <ramjet/detail/common/device_length.h>
#include <ramjet/detail/primitive/look_up.h>
#include <ramjet/detail/primitive/scan.h>
#include <ramjet/iterator/permutation_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::inline RAMJET_DETAIL_ABI::grouping {

template <class CodesOut>
RAMJET_HOST_DEVICE void require_codes(index_t groups) {
  if (groups - 1 > count_limit<CodesOut>)
    detail::fail<std::overflow_error>(
        "there are more keys than the type of the codes can tell apart. Use a wider one.");
}

#ifdef __CUDACC__
/// Writes an async call's number of groups, and a `copy` if a later step needs one. Too many stop the kernel.
template <class CodesOut, class Output>
struct checked_groups {
  Output out;
  index_t* copy;

  __device__ void operator()(index_t groups) const {
    grouping::require_codes<CodesOut>(groups);
    gpu::write(out, 0, groups);
    if (copy) *copy = groups;
  }
};
#endif

template <class Keys, class CodesOut, class KeysOut>
struct factorize_job {
  using K = value_t<Keys>;
  using result = KeysOut;

  Keys keys;
  index_t n;
  CodesOut codes_out;
  KeysOut keys_out;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class D>
  RAMJET_HOST_DEVICE result_t<D, result> by_sorting(const policy<D>& exec) const {
    return n <= UINT32_MAX ? sort_with<std::uint32_t>(exec) : sort_with<index_t>(exec);
  }

  template <class D, class ForItems>
  result_t<D, result> from_totals(const policy<D>& exec, const partial_totals<K, no_values>& list,
                                  const policy<ForItems>& for_items) const {
    grouping::sort_list(exec, list);
    const scratch<K, D> different(exec, list.size);
    if constexpr (is_deferred<D>) {
      const scratch<index_t, D> count(exec, 1);
      write_keys(exec, list.keys, list.keys + list.size, different.data(), count.data());
      const device_length<const index_t*> groups{count.data(), list.size, list.size};
      primitive::copy(detail::derived_cast(exec).with(groups, no_values{}), different.data(),
                      different.data() + list.size, keys_out);
      primitive::look_up<wanted::first>(for_items, keys, detail::derived_cast(for_items).n, different.data(), groups,
                                        codes_out);
      return {};
    } else {
      K* const end = primitive::unique(exec, list.keys, list.keys + list.size, different.data(), same_group<K>{});
      grouping::require_codes<CodesOut>(end - different.data());
      const KeysOut keys_end = primitive::copy(detail::for_early_steps(exec), different.data(), end, keys_out);
      primitive::look_up<wanted::first>(exec, keys, n, different.data(), end - different.data(), codes_out);
      return keys_end;
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Position, class D>
  RAMJET_HOST_DEVICE result_t<D, result> sort_with(const policy<D>& exec) const {
    const sorted_rows<K, Position, D> sorted(exec, keys, n, detail::map(converted<Position>{}, index_iterator(0)));
    const auto keys_end = write_keys(exec, sorted.begin(), sorted.end(), keys_out);
    const auto heads = detail::run_heads(sorted.begin(), same_group<K>{});
    primitive::scan(exec, inclusive{}, heads, heads + n, ramjet::make_permutation_iterator(codes_out, sorted.values()),
                    index_t{-1}, plus<index_t>{});
    return keys_end;
  }

  /// Writes the different ones of some sorted keys, if the codes can tell them apart. An async call leaves their number
  /// in its result, and in `*count` if there is one.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class D, class Output>
  RAMJET_HOST_DEVICE static result_t<D, Output> write_keys(const policy<D>& exec, K* first, K* last, Output out,
                                                           [[maybe_unused]] index_t* count = nullptr) {
#ifdef __CUDACC__
    if constexpr (is_deferred<D>) {
      const D& whole = detail::derived_cast(exec);
      const auto checked = gpu::on_result(checked_groups<CodesOut, decltype(D::result)>{whole.result, count});
      return primitive::unique(whole.with(whole.n, checked), first, last, out, same_group<K>{});
    }
#endif
    if constexpr (!is_deferred<D>) {
      if (last - first - 1 > count_limit<CodesOut>)
        grouping::require_codes<CodesOut>(primitive::unique(exec, first, last, discard_iterator<>(), same_group<K>{}) -
                                          discard_iterator<>());
      return primitive::unique(exec, first, last, out, same_group<K>{});
    }
  }
};

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI::grouping
RAMJET_DETAIL_END
