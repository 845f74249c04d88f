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

/// As many objects as a range has, to be assigned to.
template <class T, class D>
class spare_items {
 public:
  /// An object that needs constructing borrows an item's value, since it may have no default constructor.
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

/// Moves the two stretches of `from` between `at` and `end`, merged, to `to` from `position` on.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class From, class To, class Compare>
RAMJET_HOST_DEVICE void merge_stretches(From from, merge_partition<index_t> at, merge_partition<index_t> end, To to,
                                        index_t position, Compare& less) {
  const bool interleaved = at.a < end.a && at.b < end.b && detail::comes_before(less, from, at.b, from, end.a - 1);
  while (interleaved && at.a < end.a && at.b < end.b) {
    const index_t second = detail::comes_before(less, from, at.b, from, at.a);  // as a number: a branch would miss
    detail::deref(to, position++) = serial::take(from, at.a + ((at.b - at.a) & -second));
    at = {at.a + 1 - second, at.b + second};
  }
  serial::move_items(from, at.a, end.a, to, position);
  serial::move_items(from, at.b, end.b, to, position + (end.a - at.a));
}

/// Joins sorted runs of `width` items into one. `merge(from, begin, middle, end, to)` joins two.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator, class T, class Merge>
RAMJET_HOST_DEVICE void merge_runs(Iterator items, T* spare, index_t n, index_t width, Merge merge) {
  // A pass whose width covers everything just moves the items home.
  for (bool home = true; width < n || !home; width *= 2, home = !home) {
    for (index_t begin = 0; begin < n; begin += 2 * width) {
      const index_t middle = detail::min(begin + width, n), end = detail::min(middle + width, n);
      if (home) {
        merge(items, begin, middle, end, spare);
      } else {
        merge(spare, begin, middle, end, items);
      }
    }
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator, class T, class Compare>
RAMJET_HOST_DEVICE void merge_sort(Iterator items, T* spare, index_t n, Compare less) {
  index_t width = n;
  while (width > 16) width = detail::ceil_div<index_t>(width, 4);  // an even number of passes ends at home
  for (index_t begin = 0; begin < n; begin += width)
    serial::insertion_sort(items, begin, detail::min(begin + width, n), less);
  serial::merge_runs(items, spare, n, width, [&](auto from, index_t begin, index_t middle, index_t end, auto to) {
    serial::merge_stretches(from, {begin, middle}, {middle, end}, to, begin, less);
  });
}

}  // namespace ramjet::detail::serial
RAMJET_DETAIL_END
