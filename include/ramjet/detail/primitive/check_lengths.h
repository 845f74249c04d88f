// The checks of RAMJET_CHECKED for ranges whose length the items decide. They work it out before the call does.
#pragma once

#include <ramjet/detail/primitive/check_items.h>

#ifdef RAMJET_CHECKED
#include <ramjet/detail/iterator/neighbour_iterator.h>
#include <ramjet/detail/primitive/reduce.h>
#include <ramjet/functional.h>
#include <ramjet/iterator/discard_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::check::inline RAMJET_DETAIL_ABI {

/// An iterator that may have memory behind it.
template <class Iterator>
concept may_run_out =
    has_category<Iterator> && random_access<Iterator> && !std::is_same_v<iterator_system_t<Iterator>, any_system_tag>;

/// Whether `most` items could leave the memory of `out`.
template <class Output>
bool may_be_short(index_t most, const Output& out) {
  for (const strand& each : check::strands_of(out)) {
    if (each.step == 0 || check::room(each) < most) return true;
  }
  return false;
}

/// The `outputs` have room for `count(exec)` items. That is asked only if they have none for `most`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Count, class... Outputs>
RAMJET_HOST_DEVICE void room_for([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] index_t most,
                                 [[maybe_unused]] Count count, [[maybe_unused]] const Outputs&... outputs) {
  if constexpr (!is_deferred<D> && (may_run_out<Outputs> || ...)) {
    if (device_pass || most <= 0 || !(check::may_be_short(most, outputs) || ...) || !check::can_wait(exec)) return;
    check::within(exec, count(exec), outputs...);
  }
}

struct as_index {
  using only_reads = void;
  using visible_result = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Number>
  RAMJET_HOST_DEVICE index_t operator()(const Number& number) const {
    return static_cast<index_t>(number);
  }
};

/// The sum of `n` flags or counts, to be worked out if it is asked for.
template <class Numbers>
struct sum_of {
  Numbers first;
  index_t n;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class D>
  RAMJET_HOST_DEVICE index_t operator()(const policy<D>& exec) const {
    const auto terms = detail::map(as_index{}, first);
    return primitive::reduce(exec, terms, terms + n, index_t{0}, plus<index_t>{});
  }
};

/// The `outputs` have room for as many items as there are true `flags` among the first `n`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Flags, class... Outputs>
RAMJET_HOST_DEVICE void room_for_flagged([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] index_t n,
                                         [[maybe_unused]] Flags flags, [[maybe_unused]] const Outputs&... outputs) {
  if constexpr (random_access<Flags>) check::room_for(exec, n, sum_of<Flags>{flags, n}, outputs...);
}

/// The ranges of `primitive::select`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Stencil, class Keep, class Output, class Rejected>
RAMJET_HOST_DEVICE void selection(const policy<D>& exec, Input first, Input last, Stencil stencil, Keep keep,
                                  const Output& out, const Rejected& rejected) {
  const index_t n = check::known_length(first, last);
  check::within(exec, n, first, stencil);
  check::room_for_flagged(exec, n, detail::map(test<Keep>{keep}, first, stencil), out);
  check::room_for_flagged(exec, n, detail::map(test<Keep, false>{keep}, first, stencil), rejected);
}

/// The `outputs` have room for an item from each run of `equal` keys.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Keys, class Equal, class... Outputs>
RAMJET_HOST_DEVICE void room_for_runs([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] Keys first,
                                      [[maybe_unused]] Keys last, [[maybe_unused]] Equal equal,
                                      [[maybe_unused]] const Outputs&... outputs) {
  if constexpr (random_access<Keys>) {
    check::as_long(exec, first, last);
    check::room_for_flagged(exec, last - first, detail::run_heads(first, equal), outputs...);
  }
}

/// The ranges of `expand`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Counts, class Values, class Output>
RAMJET_HOST_DEVICE void expansion(const policy<D>& exec, Counts counts, index_t n, const Values& values,
                                  const Output& out) {
  check::within(exec, n, counts, values);
  check::counts(exec, counts, n);
  check::room_for(exec, n > 0 ? unbounded : 0, sum_of<Counts>{counts, n}, out);
}

/// The segments lie within each of `ranges`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Offsets, class... Ranges>
RAMJET_HOST_DEVICE void segments_within([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] Offsets offsets,
                                        [[maybe_unused]] index_t segments, [[maybe_unused]] const Ranges&... ranges) {
  if constexpr (!is_deferred<D> && (may_run_out<Ranges> || ...)) {
    if (device_pass || !check::can_wait(exec)) return;
    const index_t begin = sum_of<Offsets>{offsets, 1}(exec), end = sum_of<Offsets>{offsets + segments, 1}(exec);
    if (begin == end) return;
    (check::fits(end, ranges), ...);
    const auto check_one = [&]<class Range>([[maybe_unused]] const Range& range) {
      if constexpr (may_run_out<Range>) check::within(exec, end - begin, ramjet::next(range, begin));
    };
    (check_one(ranges), ...);
  }
}

}  // namespace ramjet::detail::check::inline RAMJET_DETAIL_ABI
RAMJET_DETAIL_END
#endif
