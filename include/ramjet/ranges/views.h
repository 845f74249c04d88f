// Views own nothing, and compute an item when an algorithm reads it. `range | adaptor(x)` is `adaptor(range, x)`.
#pragma once

#include <ramjet/detail/ranges/chunk_iterator.h>
#include <ramjet/detail/ranges/pipeline.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>

namespace ramjet {
namespace detail {

namespace exposed {

/// What stands after a `|`: a function of one range. Two of them joined by `|` make another.
template <class F>
struct adaptor {
  F apply;

  template <range R>
  auto operator()(R&& items) const {
    return apply(static_cast<R&&>(items));
  }
  template <range R>
  friend auto operator|(R&& items, const adaptor& self) {
    return self.apply(static_cast<R&&>(items));
  }
};

template <class F>
adaptor(F) -> adaptor<F>;

template <class F, class G>
auto operator|(const adaptor<F>& first, const adaptor<G>& second) {
  return adaptor{[first, second]<class R>(R&& items) { return second(first(static_cast<R&&>(items))); }};
}

}  // namespace exposed

/// The `n` items from `first`, or with `Endless` all that follow it.
template <bool Endless, class Iterator>
auto view_from(const Iterator& first, [[maybe_unused]] index_t n) {
  if constexpr (Endless) {
    return ranges::subrange(first, std::unreachable_sentinel);
  } else {
    return detail::counted_range(first, n);
  }
}

/// Unlike `projected`, this can be read from the host too, since `f` gets a copy of an item that is on the device.
template <class Iterator, class F>
auto transformed(const Iterator& it, const F& f) {
  using function = decltype(detail::invocable(f));
  if constexpr (points_into<F, item_t<Iterator>> && std::is_lvalue_reference_v<item_t<Iterator>>) {
    return member_iterator<Iterator, F>(it, f);
  } else if constexpr (detail::result_visibility<function>(value_visibility<Iterator>) != visibility::visible) {
    return ramjet::make_transform_iterator(it, detail::invocable(f));
  } else {
    using result = reference_t<transform_iterator<function, Iterator>>;
    if constexpr (row_proxy<item_t<Iterator>> && (std::is_reference_v<result> || tied<result>)) {
      return detail::projected(it, f);  // these references must not be into a copy of the zip's row
    } else {
      using value = std::conditional_t<tied<result>, untied_t<result>, use_default>;
      return transform_iterator<function, Iterator, use_default, value>(it, detail::invocable(f));
    }
  }
}

struct times {
  index_t factor;
  RAMJET_HOST_DEVICE index_t operator()(index_t i) const { return i * factor; }
};

inline index_t view_count(index_t n) {
  if (n < 0) detail::fail<std::invalid_argument>("a view cannot have a negative count");
  return n;
}

}  // namespace detail

namespace ranges::views {

/// first, first + 1 and so on, without end.
template <class T>
auto iota(T first) {
  return subrange(counting_iterator<T>(first), std::unreachable_sentinel);
}

/// first, first + 1 and so on up to but not including `last`, all of the type of `first`.
template <class T, class Bound>
auto iota(T first, Bound last) {
  const auto end = static_cast<T>(last);
  if (end < first || static_cast<Bound>(end) != last || (end > T{}) != (last > Bound{}))
    detail::fail<std::invalid_argument>(
        "the bound of views::iota is below its start, or too large for the start's type");
  return subrange(counting_iterator<T>(first), counting_iterator<T>(end));
}
template <detail::real_number T, class Bound>
auto iota(T first, Bound last) {
  using count = detail::real_count<T>;
  using number = std::conditional_t<detail::real_number<Bound>, Bound, typename count::wide>;
  const auto bound = static_cast<typename count::wide>(detail::real_count<number>::widened(static_cast<number>(last)));
  const auto gap = bound - count::widened(first);
  if (!(gap >= 0 && gap < 0x1p62))
    detail::fail<std::invalid_argument>("the bound of views::iota is below its start, or too far above it");
  // A part of a step is one more item, unless it is only rounding, as from 0.1 to 4.1.
  count end{first, static_cast<detail::index_t>(gap)};
  if (count::widened(end.value()) < count::widened(static_cast<T>(bound))) ++end;
  return detail::counted_range(counting_iterator<T>(first), end.steps);
}

/// `value`, without end.
template <class T>
auto repeat(const T& value) {
  return subrange(constant_iterator<detail::stored_t<T>>(value), std::unreachable_sentinel);
}

/// `value`, `n` times.
template <class T>
auto repeat(const T& value, std::ptrdiff_t n) {
  return detail::counted_range(views::repeat(value).first, detail::view_count(n));
}

/// `f(item)` for each item.
template <detail::range R, class F>
auto transform(R&& items, F f) {
  detail::require_borrowed<R>();
  if constexpr (detail::ends_on_device<R>) {
    return detail::ending_at(views::transform(detail::at_capacity(items), f), items.end());
  } else {
    const auto fitted = detail::as_transform<detail::iterator_t<R>>(f);
    if constexpr (detail::filtered<R>) {
      return detail::pipeline_of(items, fitted);
    } else if constexpr (detail::endless<R>) {
      return subrange(detail::transformed(items.begin(), fitted), std::unreachable_sentinel);
    } else {
      const auto [first, last] = detail::ends_of(items);
      return subrange(detail::transformed(first, fitted), detail::transformed(last, fitted));
    }
  }
}

template <class F>
auto transform(F f) {
  return detail::adaptor{[f]<class R>(R&& items) { return views::transform(static_cast<R&&>(items), f); }};
}

/// The items for which `pred` is true. Only `filter` and `transform` can follow it.
template <detail::range R, class Predicate>
auto filter(R&& items, Predicate pred) {
  detail::require_borrowed<R>();
  if constexpr (detail::ends_on_device<R>) {
    return detail::ending_at(views::filter(detail::at_capacity(items), pred), items.end());
  } else {
    return detail::with_filter(detail::pipeline_of(items), detail::as_predicate<detail::iterator_t<R>>(pred));
  }
}

template <class Predicate>
auto filter(Predicate pred) {
  return detail::adaptor{[pred]<class R>(R&& items) { return views::filter(static_cast<R&&>(items), pred); }};
}

/// A tuple of references for each position, as far as the shortest range goes.
template <detail::range First, detail::range... Rest>
auto zip(First&& first, Rest&&... rest) {
  detail::require_borrowed<First, Rest...>();
  detail::index_t n = detail::size_of(first);
  ((n = detail::min(n, detail::size_of(rest))), ...);
  constexpr bool endless = (detail::endless<First> && ... && detail::endless<Rest>);
  return detail::view_from<endless>(ramjet::make_zip_iterator(detail::begin_of(first), detail::begin_of(rest)...), n);
}

/// The first `n` items, or all if there are fewer.
template <detail::range R>
auto take(R&& items, std::ptrdiff_t n) {
  detail::require_borrowed<R>();
  return detail::counted_range(detail::begin_of(items), detail::min(detail::view_count(n), detail::size_of(items)));
}

inline auto take(std::ptrdiff_t n) {
  return detail::adaptor{[n]<class R>(R&& items) { return views::take(static_cast<R&&>(items), n); }};
}

/// What `take` leaves.
template <detail::range R>
auto drop(R&& items, std::ptrdiff_t n) {
  detail::require_borrowed<R>();
  const auto dropped = views::take(items, n);
  if constexpr (detail::endless<R>) {
    return subrange(dropped.last, std::unreachable_sentinel);
  } else {
    return subrange(dropped.last, detail::ends_of(items).last);
  }
}

inline auto drop(std::ptrdiff_t n) {
  return detail::adaptor{[n]<class R>(R&& items) { return views::drop(static_cast<R&&>(items), n); }};
}

/// The items at 0, step, 2 * step and so on.
template <detail::range R>
auto stride(R&& items, std::ptrdiff_t step) {
  detail::require_borrowed<R>();
  static_assert(detail::random_access<detail::iterator_t<R>>, "ramjet: views::stride needs random access");
  if (step < 1) detail::fail<std::invalid_argument>("the step of views::stride must be positive");
  const detail::index_t n = detail::size_of(items);
  const auto positions = detail::map(detail::times{step}, detail::index_iterator(0));
  return detail::view_from<detail::endless<R>>(ramjet::make_permutation_iterator(detail::begin_of(items), positions),
                                               n == 0 ? 0 : (n - 1) / step + 1);
}

inline auto stride(std::ptrdiff_t step) {
  return detail::adaptor{[step]<class R>(R&& items) { return views::stride(static_cast<R&&>(items), step); }};
}

/// A `subrange` for each `length` items; the last may be shorter. The segmented algorithms take it as their segments.
template <detail::range R>
auto chunk(R&& items, std::ptrdiff_t length) {
  detail::require_borrowed<R>();
  static_assert(detail::random_access<detail::iterator_t<R>>, "ramjet: views::chunk needs random access");
  if (length < 1) detail::fail<std::invalid_argument>("the length of views::chunk must be positive");
  const auto [first, last] = detail::ends_of(items);
  const detail::index_t n = detail::length(first, last), each = detail::clamp<detail::index_t>(n, 1, length);
  return detail::counted_range(detail::chunk_iterator(first, equal_offsets_iterator(each, n)),
                               detail::ceil_div(n, each));
}

inline auto chunk(std::ptrdiff_t length) {
  return detail::adaptor{[length]<class R>(R&& items) { return views::chunk(static_cast<R&&>(items), length); }};
}

/// The items from the last to the first.
inline constexpr detail::adaptor reverse{[]<class R>(R&& items) {
  detail::require_borrowed<R>();
  const auto [first, last] = detail::ends_of(items);
  return subrange(ramjet::make_reverse_iterator(last), ramjet::make_reverse_iterator(first));
}};

/// (position, item) for each item.
inline constexpr detail::adaptor enumerate{
    []<class R>(R&& items) { return views::zip(views::iota(std::ptrdiff_t{0}), static_cast<R&&>(items)); }};

/// (item, next item) for each item but the last.
inline constexpr detail::adaptor pairwise{
    []<class R>(R&& items) { return views::zip(static_cast<R&&>(items), views::drop(items, 1)); }};

}  // namespace ranges::views

namespace views = ranges::views;

}  // namespace ramjet
