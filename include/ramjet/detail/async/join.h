// The joins' checks and lengths, for ranges that may end at an `async::end`, and their async forms.
#pragma once

#include <ramjet/detail/async/call.h>
#include <ramjet/detail/primitive/join.h>
#include <ramjet/iterator/transform_output_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

template <class Last, class First>
concept end_of = std::is_same_v<Last, First> || is_device_end<Last>;

/// A range's length as a primitive takes it: an integer, or for an `async::end` on CUDA a `device_length`.
template <class D, class First, class Last>
auto length_to_pass([[maybe_unused]] const policy<D>& exec, const First& first, const Last& last) {
  if constexpr (!is_device_end<Last>) {
    return detail::length(first, last);
#ifdef __CUDACC__
  } else if constexpr (on_cuda<D>) {
    return detail::lowered_length(detail::length_until(first, last), gpu::stream_of(exec));
#endif
  } else {
    return detail::fetch_length(exec, detail::length_until(first, last));
  }
}

/// The items that such a length is sure to have.
template <class Length>
index_t known_items([[maybe_unused]] const Length& n) {
  if constexpr (std::is_integral_v<Length>) {
    return n;
  } else {
    return 0;
  }
}

/// Whether `Items` can be looked up among `Keys`. If not, it says why.
template <class Items, class Keys, class... Outputs>
constexpr bool can_match() {
  constexpr bool indexed = (random_access<Items> && random_access<Keys>) && (random_access<Outputs> && ...);
  static_assert(indexed, "ramjet: joins and is_in need random-access iterators");
  detail::require_visible_values<Items>();
  detail::require_visible_values<Keys>();
  if constexpr (requires { typename set_key<value_t<Items>, value_t<Keys>>::type; }) {
    using key = typename set_key<value_t<Items>, value_t<Keys>>::type;
    using rule = need::judged<need::orders<::cuda::std::less<key>, const key*>>;
    constexpr bool ordered = hashed_key<key> || rule::made == mistake::none;
    static_assert(ordered, "ramjet: these keys have no <, by which they would be matched. Define it.");
    return indexed && ordered;
  } else {
    static_assert(always_false<Items>, "ramjet: the keys of the two sides have no common type. Convert one side.");
    return false;
  }
}

/// `reserves` says that -1 must not stand for a row.
template <class Rows>
void require_rows(index_t n, bool reserves) {
  const bool loses_one = reserves && !signed_integer<stored_number_t<Rows>>;
  if (n - (loses_one ? 0 : 1) > count_limit<Rows>)
    detail::fail<std::length_error>("the index type is too narrow for this many rows. Use a wider one.");
}

template <class D, class Left, class LeftLast, class Right, class RightLast, class Target>
void join_ranges(const policy<D>& exec, join_kind kind, Left left, LeftLast left_last, Right right,
                 RightLast right_last, Target& target) {
  if constexpr (detail::can_match<Left, Right, typename Target::left_rows, typename Target::right_rows>()) {
    const auto n = detail::length_to_pass(exec, left, left_last);
    const auto size = detail::length_to_pass(exec, right, right_last);
    RAMJET_DETAIL_CHECK(within(exec, detail::known_items(n), left));
    RAMJET_DETAIL_CHECK(within(exec, detail::known_items(size), right));
    detail::require_rows<typename Target::left_rows>(detail::length_until(left, left_last).capacity, false);
    detail::require_rows<typename Target::right_rows>(detail::length_until(right, right_last).capacity,
                                                      kind == join_kind::left);
    primitive::join(exec, kind, left, n, right, size, target);
  }
}

template <class D, class Left, class LeftLast, class Right, class RightLast, class LeftRows, class RightRows,
          class Count>
void join_async(const policy<D>& exec, join_kind kind, Left left, LeftLast left_last, Right right, RightLast right_last,
                pair_outputs<LeftRows, RightRows> outputs, Count count) {
  using rules = need::judged<need::writes<LeftRows, index_t>, need::writes<RightRows, index_t>, need::output<Count>>;
  if constexpr (rules::made != mistake::none) {
    rules::divert();
  } else {
    const auto run = [&](const auto& with, auto total) {
      auto checked = ramjet::make_transform_output_iterator(total, check_count<count_limit<Count>>{});
      counted_pairs<LeftRows, RightRows, decltype(checked)> target{outputs, checked};
      detail::join_ranges(with, kind, left, left_last, right, right_last, target);
    };
    if constexpr (on_cuda<D>) {
      static_assert(need::can_launch || !on_cuda<D>, "ramjet: this call launches CUDA kernels. Compile it with nvcc.");
#ifdef __CUDACC__
      run(gpu::stock_copy(exec, false),
          detail::reachable(count, gpu::stream_of(exec), "the result must go to device or pinned memory"));
#endif
    } else {
      detail::require_address(count, "the result's address is a null pointer");
      run(exec, count);
    }
  }
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI

namespace ramjet::detail::async_forms::inline RAMJET_DETAIL_ABI {

/// Writes the first `capacity` pairs of `inner_join`, and the number of all its pairs to `*count`. It never waits.
template <class D, class Left, end_of<Left> LeftLast, class Right, end_of<Right> RightLast, class LeftRows,
          class RightRows, class Count>
void inner_join(const policy<D>& exec, Left left_first, LeftLast left_last, Right right_first, RightLast right_last,
                LeftRows left_rows, RightRows right_rows, std::int64_t capacity, Count count) {
  const named_call named("async::inner_join");
  detail::join_async(exec, join_kind::inner, left_first, left_last, right_first, right_last,
                     pair_outputs<LeftRows, RightRows>{left_rows, right_rows, detail::checked_count(capacity)}, count);
}

/// The same for `left_join`.
template <class D, class Left, end_of<Left> LeftLast, class Right, end_of<Right> RightLast, class LeftRows,
          class RightRows, class Count>
void left_join(const policy<D>& exec, Left left_first, LeftLast left_last, Right right_first, RightLast right_last,
               LeftRows left_rows, RightRows right_rows, std::int64_t capacity, Count count) {
  const named_call named("async::left_join");
  detail::join_async(exec, join_kind::left, left_first, left_last, right_first, right_last,
                     pair_outputs<LeftRows, RightRows>{left_rows, right_rows, detail::checked_count(capacity)}, count);
}

template <foreign_policy Policy, has_category Left, class... Rest>
void inner_join(const Policy& exec, Left left_first, Rest... rest) {
  async_forms::inner_join(detail::native(exec), left_first, rest...);
}
template <foreign_policy Policy, has_category Left, class... Rest>
void left_join(const Policy& exec, Left left_first, Rest... rest) {
  async_forms::left_join(detail::native(exec), left_first, rest...);
}

}  // namespace ramjet::detail::async_forms::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
