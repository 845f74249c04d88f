// A scan that restarts at each run of equal keys. On a GPU it is a plain scan over values that carry flags.
#pragma once

#include <ramjet/detail/base/byte_copies.h>
#include <ramjet/detail/iterator/neighbour_iterator.h>
#include <ramjet/detail/primitive/scan.h>
#include <ramjet/detail/serial/by_key.h>
#include <ramjet/detail/threads/scan_by_key.h>
#include <ramjet/iterator/transform_output_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The state of a segmented scan: the sum of the last run in a subrange. Flags mark the tails of runs, not their heads:
/// a head flag reads the previous key, which a scan that writes over its keys may have replaced already.
template <class T>
struct run_sum {
  static constexpr unsigned char restarted = 1, ends = 2;  // the run began inside the subrange; it ends with it

  T value;
  std::conditional_t<alignof(T) >= 4, unsigned, unsigned char> flags;

  /// For a `converted_init`, which has no flags set.
  template <any_number Wide>
  RAMJET_HOST_DEVICE explicit operator run_sum<Wide>() const {
    return {static_cast<Wide>(value), 0};
  }
};

template <class T>
inline constexpr bool is_its_bytes<run_sum<T>> = is_its_bytes<T>;

template <class Op>
struct add_within_runs {
  using wraps_functors = add_within_runs;
  Op op;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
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

/// Pairs a value with its flag. No output of an exclusive scan includes a run's last item, so that item is replaced by
/// the next run's `init`.
template <class Init, class Values>
struct flag_value {
  using only_reads = void;
  using T = accumulator_t<Init, Values>;
  Init init;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility arguments) {
    return init_is_value<Init> ? visibility::visible : arguments;
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE run_sum<T> operator()(Item&& item, bool last_of_run) const {
    if constexpr (has_init<Init>) {
      if (last_of_run) return {detail::init_value<T>(init), run_sum<T>::restarted};
    }
    return {detail::convert<T>(item), last_of_run ? run_sum<T>::ends : static_cast<unsigned char>(0)};
  }
};

struct without_flags {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE T operator()(const run_sum<T>& sum) const {
    return sum.value;
  }
};

namespace primitive::inline RAMJET_DETAIL_ABI {

/// `scan` within each run. `out` may be `keys` or `values`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Kind, class Keys, class Values, class Output, class Init, class Equal, class Op>
RAMJET_HOST_DEVICE Output scan_by_key(const policy<D>& exec, Kind kind, Keys keys, Keys last, Values values, Output out,
                                      Init init, Equal equal, Op op) {
  RAMJET_DETAIL_CHECK(in_place_or_apart(out, keys, last, values));
  RAMJET_DETAIL_CHECK(as_long(exec, keys, last, values, out));
  using wide = widening_to<Op, Values, Init, Output>;
  auto items = wide::items(values);
  auto wide_init = wide::init(init);
  using Sum = decltype(wide_init);
  RAMJET_DETAIL_CHECK(init<Sum, Values>(exec));
  constexpr backend chosen = backend_of<D, Keys, Values, Output>;
  if constexpr (chosen == backend::serial || (chosen == backend::threads && device_pass)) {
    return serial::scan_by_key(kind, keys, last, items, out, wide_init, equal, op);
  } else if constexpr (chosen == backend::threads) {
    return threads::scan_by_key(exec, kind, keys, last, items, out, wide_init, equal, op);
  } else {
    const index_t n = detail::length(keys, last);
#ifdef __CUDACC__
    if constexpr (on_cuda<D> && gpu::on_cub<D> && !is_deferred<D>) {
      if (!device_pass && gpu::try_scan_by_key(exec, kind, keys, n, items, out, wide_init, equal, op))
        return ramjet::next(out, n);
    }
#endif
    const auto flagged =
        detail::map(flag_value<Sum, decltype(items)>{wide_init}, items, detail::run_tails(keys, n, equal));
    const auto start = [&] {
      if constexpr (init_is_value<Sum>) {
        return run_sum<Sum>{wide_init, 0};
      } else if constexpr (is_converted_init<Sum>) {
        return converted_init<run_sum<Init>>{{init, 0}};
      } else {
        return init;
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
