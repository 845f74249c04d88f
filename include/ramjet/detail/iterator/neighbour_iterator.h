#pragma once

#include <ramjet/detail/iterator/map_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Yields `f(item, neighbour)`, where the neighbour is `Step` (1 or -1) away, and `f(item)` for the one item that has
/// none. `F` is ours and only reads.
template <int Step, class F, class Source>
class neighbour_iterator
    : public iterator_facade<neighbour_iterator<Step, F, Source>, typename map_traits<F, Source>::reference,
                             iterator_system_t<Source>, random_access_traversal_tag,
                             typename map_traits<F, Source>::reference, index_t> {
 public:
  using reference = typename map_traits<F, Source>::reference;
  static constexpr visibility value_visibility = map_traits<F, Source>::value_visibility;
  static constexpr int step = Step;

  neighbour_iterator() = default;
  /// `edge` is the position, counted from `source`, of the item without a neighbour.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE neighbour_iterator(const F& f, const Source& source, index_t edge)
      : f_(f), source_(source), edge_(edge) {}

  RAMJET_HOST_DEVICE F& function() const { return f_.get(); }
  RAMJET_HOST_DEVICE const Source& source() const { return source_; }
  RAMJET_HOST_DEVICE index_t edge() const { return edge_; }

 private:
  friend class ramjet::iterator_core_access;
  friend struct rebuilder;
  using rebuilt_self = neighbour_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    auto f = lower.function(function());
    auto source = lower.iterator(source_);
    return neighbour_iterator<Step, decltype(f), decltype(source)>(f, source, edge_);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference dereference() const {
    if (edge_ == 0) return function()(detail::deref(source_, 0));
    return function()(detail::deref(source_, 0), detail::deref(source_, Step));
  }
  RAMJET_HOST_DEVICE bool equal(const neighbour_iterator& other) const { return edge_ == other.edge_; }
  RAMJET_HOST_DEVICE index_t distance_to(const neighbour_iterator& other) const { return edge_ - other.edge_; }
  RAMJET_HOST_DEVICE void increment() { advance(1); }
  RAMJET_HOST_DEVICE void decrement() { advance(-1); }
  RAMJET_HOST_DEVICE void advance(index_t n) {
    ramjet::advance(source_, n);
    edge_ -= n;
  }

  functor_box<F> f_;
  Source source_;
  index_t edge_ = 0;
};

/// `f(item, previous item)` over the range that starts at `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class F, class Source>
RAMJET_HOST_DEVICE neighbour_iterator<-1, F, Source> with_previous(F f, Source first) {
  return {f, first, 0};
}

/// `f(item, next item)` over the `n` items from `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class F, class Source>
RAMJET_HOST_DEVICE neighbour_iterator<1, F, Source> with_next(F f, Source first, index_t n) {
  return {f, first, n - 1};
}

/// True at the first (`Step` -1) or last (`Step` 1) item of each run of equal items.
template <int Step, class Equal>
struct run_boundary {
  using rebuilt_self = run_boundary;
  using visible_result = void;
  Equal equal;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return run_boundary<Step, decltype(lower.function(equal))>{lower.function(equal)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE bool operator()(Item&& /*item*/) {
    return true;
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Neighbour>
  RAMJET_HOST_DEVICE bool operator()(Item&& item, Neighbour&& neighbour) {
    if constexpr (Step < 0) {
      return !detail::invoke(equal, neighbour, item);
    } else {
      return !detail::invoke(equal, item, neighbour);
    }
  }
};

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Keys, class Equal>
RAMJET_HOST_DEVICE auto run_heads(Keys keys, Equal equal) {
  return detail::with_previous(run_boundary<-1, Equal>{equal}, keys);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Keys, class Equal>
RAMJET_HOST_DEVICE auto run_tails(Keys keys, index_t n, Equal equal) {
  return detail::with_next(run_boundary<1, Equal>{equal}, keys, n);
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
