// A stable bottom-up merge sort, which moves its items to and fro between the range and a spare array.
#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/memory/scratch.h>
#include <ramjet/type_traits/is_trivially_relocatable.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::serial {

/// `it[i]`, to be moved from.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE decltype(auto) take(const Iterator& it, index_t i) {
  if constexpr (std::is_lvalue_reference_v<item_t<Iterator>>) {
    return static_cast<std::remove_reference_t<item_t<Iterator>>&&>(detail::deref(it, i));
  } else {
    return detail::convert<value_t<Iterator>>(detail::deref(it, i));
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class From, class To>
RAMJET_HOST_DEVICE void move_items(From from, index_t begin, index_t end, To to, index_t position) {
  for (index_t i = begin; i < end; ++i) detail::deref(to, position++) = serial::take(from, i);
}

/// A scratch array of as many live objects as a range has, so that its items can be moved there by assignment.
template <class T, class D>
class spare_items {
 public:
  /// `T` may have no default constructor, so each object is move-constructed from an item, whose value is moved back.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Iterator>
  RAMJET_HOST_DEVICE spare_items(const policy<D>& exec, [[maybe_unused]] Iterator first, index_t n)
      : spare_items(exec, n) {
    if constexpr (!plain<T> || !std::is_trivially_destructible_v<T>) {
      for (index_t i = 0; i < n; ++i) {
        ::new (static_cast<void*>(data() + i)) T(serial::take(first, i));
        ++constructed_;
        detail::deref(first, i) = serial::take(data(), i);
      }
    }
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE ~spare_items() {
    while (constructed_ > 0) data()[--constructed_].~T();
  }

  RAMJET_HOST_DEVICE T* data() const { return memory_.data(); }

 private:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE spare_items(const policy<D>& exec, index_t n) : memory_(exec, n) {}

  scratch<T, D> memory_;
  index_t constructed_ = 0;
};

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator, class Compare>
RAMJET_HOST_DEVICE void insertion_sort(Iterator items, index_t begin, index_t end, Compare& less) {
  for (index_t i = begin + 1; i < end; ++i) {
    if (!detail::comes_before(less, items, i, items, i - 1)) continue;
    value_t<Iterator> item = serial::take(items, i);
    index_t hole = i;
    do {
      detail::deref(items, hole) = serial::take(items, hole - 1);
    } while (--hole > begin && detail::comes_before(less, __builtin_addressof(item), 0, items, hole - 1));
    detail::deref(items, hole) = static_cast<value_t<Iterator>&&>(item);
  }
}

/// Merges [at.a, end.a) and [at.b, end.b) of `from`, by moves, into `to` from `position` on.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class From, class To, class Compare>
RAMJET_HOST_DEVICE void merge_stretches(From from, merge_partition<index_t> at, merge_partition<index_t> end, To to,
                                        index_t position, Compare& less) {
  const bool interleaved = at.a < end.a && at.b < end.b && detail::comes_before(less, from, at.b, from, end.a - 1);
  while (interleaved && at.a < end.a && at.b < end.b) {
    const index_t second = detail::comes_before(less, from, at.b, from, at.a);  // 0 or 1: selects without a branch
    detail::deref(to, position++) = serial::take(from, at.a + ((at.b - at.a) & -second));
    at = {at.a + 1 - second, at.b + second};
  }
  serial::move_items(from, at.a, end.a, to, position);
  serial::move_items(from, at.b, end.b, to, position + (end.a - at.a));
}

/// Joins sorted runs of `width` items into one, which ends up in `items`. `pass(from, to, width)` merges each pair of
/// runs of `from` into `to`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator, class T, class Pass>
RAMJET_HOST_DEVICE void merge_passes(Iterator items, T* spare, index_t n, index_t width, Pass pass) {
  // After an odd number of passes, one more, whose single run has no partner, moves the items back.
  for (bool in_items = true; width < n || !in_items; width *= 2, in_items = !in_items) {
    if (in_items) {
      pass(items, spare, width);
    } else {
      pass(spare, items, width);
    }
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator, class T, class Compare>
RAMJET_HOST_DEVICE void merge_sort(Iterator items, T* spare, index_t n, Compare less) {
  index_t width = n;
  while (width > 16) width = detail::ceil_div<index_t>(width, 4);  // two passes each, so the last writes to `items`
  for (index_t begin = 0; begin < n; begin += width)
    serial::insertion_sort(items, begin, detail::min(begin + width, n), less);
  serial::merge_passes(items, spare, n, width, [&](auto from, auto to, index_t run) {
    for (index_t begin = 0; begin < n; begin += 2 * run) {
      const index_t middle = detail::min(begin + run, n), end = detail::min(middle + run, n);
      serial::merge_stretches(from, {begin, middle}, {middle, end}, to, begin, less);
    }
  });
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
