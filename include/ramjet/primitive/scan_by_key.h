// A scan that restarts at each run of equal keys. In parallel it is a plain scan over values that carry flags.
#pragma once

#include <ramjet/backend/serial/by_key.h>
#include <ramjet/core/byte_copies.h>
#include <ramjet/iterator/detail/neighbour_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>
#include <ramjet/primitive/scan.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The sum of a stretch's last run. An item looks at the next key, not the one before, which in a scan that writes
/// over its keys might be gone already.
template <class T>
struct run_sum {
  static constexpr unsigned char restarted = 1, ends = 2;  // the run began within the stretch; it ends with it

  T value;
  std::conditional_t<alignof(T) >= 4, unsigned, unsigned char> flags;

  /// For a `converted_seed`, which has no flags set.
  template <any_number Wide>
  RAMJET_HOST_DEVICE explicit operator run_sum<Wide>() const {
    return {static_cast<Wide>(value), 0};
  }
};

template <class T>
inline constexpr bool is_its_bytes<run_sum<T>> = is_its_bytes<T>;

template <class Op>
struct add_within_runs {
  using rebuilt_self = add_within_runs;
  Op op;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return add_within_runs<decltype(lower.function(op))>{lower.function(op)};
  }

  RAMJET_DETAIL_COPIES
  template <class T>
  RAMJET_HOST_DEVICE run_sum<T> operator()(run_sum<T> a, run_sum<T> b) {
    if ((a.flags & a.ends) || (b.flags & b.restarted)) {
      b.flags |= b.restarted;
      return b;
    }
    return {detail::convert<T>(detail::invoke(op, a.value, b.value)),
            static_cast<decltype(a.flags)>(a.flags | b.flags)};
  }
};

/// In an exclusive scan a run's last item is never seen, so it is replaced by the next run's seed.
template <class Seed, class Values>
struct flag_value {
  using only_reads = void;
  using T = accumulator_t<Seed, Values>;
  Seed seed;

  RAMJET_HOST_DEVICE static constexpr sight result_sight(sight arguments) {
    return seed_is_value<Seed> ? sight::visible : arguments;
  }

  RAMJET_DETAIL_COPIES
  template <class Item>
  RAMJET_HOST_DEVICE run_sum<T> operator()(Item&& item, bool last_of_run) const {
    if constexpr (has_seed<Seed>) {
      if (last_of_run) return {detail::seed_value<T>(seed), run_sum<T>::restarted};
    }
    return {detail::convert<T>(item), last_of_run ? run_sum<T>::ends : static_cast<unsigned char>(0)};
  }
};

struct without_flags {
  RAMJET_DETAIL_COPIES
  template <class T>
  RAMJET_HOST_DEVICE T operator()(const run_sum<T>& sum) const {
    return sum.value;
  }
};

namespace primitive::inline RAMJET_DETAIL_ABI {

/// `scan` within each run. `out` may be `keys` or `values`.
RAMJET_DETAIL_COPIES
template <class D, class Kind, class Keys, class Values, class Output, class Seed, class Equal, class Op>
RAMJET_HOST_DEVICE Output scan_by_key(const policy<D>& exec, Kind kind, Keys keys, Keys last, Values values, Output out,
                                      Seed seed, Equal equal, Op op) {
  RAMJET_DETAIL_CHECK(in_place_or_apart(out, keys, last, values));
  RAMJET_DETAIL_CHECK(as_long(exec, keys, last, values, out));
  using wide = widening_to<Op, Values, Seed, Output>;
  auto items = wide::items(values);
  auto init = wide::seed(seed);
  using Init = decltype(init);
  RAMJET_DETAIL_CHECK(init<Init, Values>(exec));
  if constexpr (backend_of<D, Keys, Values, Output> == backend::serial) {
    return serial::scan_by_key(kind, keys, last, items, out, init, equal, op);
  } else {
    const index_t n = detail::length(keys, last);
    const auto flagged = detail::map(flag_value<Init, decltype(items)>{init}, items, detail::run_tails(keys, n, equal));
    const auto start = [&] {
      if constexpr (seed_is_value<Init>) {
        return run_sum<Init>{init, 0};
      } else if constexpr (is_converted_seed<Init>) {
        return converted_seed<run_sum<Seed>>{{seed, 0}};
      } else {
        return seed;
      }
    }();
    primitive::scan(exec, kind, flagged, flagged + n, ramjet::make_transform_output_iterator(out, without_flags{}),
                    start, add_within_runs<Op>{op});
    return ramjet::next(out, n);
  }
}

}  // namespace primitive::inline RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
