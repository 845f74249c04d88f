// Applies a permutation of positions to a range, in place, through a spare array.
#pragma once

#include <ramjet/detail/primitive/elementwise.h>
#include <ramjet/detail/primitive/positions.h>
#include <ramjet/detail/serial/merge_sort.h>
#include <ramjet/system/cuda/execution_policy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Gathers `items[order[i]]` into `spare[i]`, or with `back` moves that to `items[i]`. Fixed points are not touched.
template <class Items, class T>
struct move_in_order {
  using rebuilt_self = move_in_order;
  Items items;
  const index_t* order;
  T* spare;
  bool back;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return move_in_order<decltype(lower.iterator(items)), T>{lower.iterator(items), order, spare, back};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void operator()(index_t position) const {
    if (order[position] == position) return;
    if (back) {
      detail::deref(items, position) = static_cast<T&&>(spare[position]);
      spare[position].~T();
    } else {
      ::new (static_cast<void*>(spare + position)) T(serial::take(items, order[position]));
    }
  }
};

inline namespace RAMJET_DETAIL_ABI {

/// The positions of `n` items on the GPU, for a sort or a partition to reorder, and the spare array for moving the
/// items afterwards.
template <class Items>
class reordering {
 public:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class D>
  RAMJET_HOST_DEVICE reordering(const policy<D>& exec, Items items, index_t n)
      : exec_(detail::as_par(exec, detail::policy_waits(exec))),
        items_(items),
        n_(n),
        order_(exec_, n),
        spare_(exec_, n) {
    primitive::copy(exec_, index_iterator(0), index_iterator(n), begin());
  }

  RAMJET_HOST_DEVICE index_t* begin() const { return order_.data(); }
  RAMJET_HOST_DEVICE index_t* end() const { return begin() + n_; }

  /// Puts the items in the order that the positions now have.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void apply() const {
    for (int pass = 0; pass < 2; ++pass) {
      const auto moves =
          detail::map(move_in_order<Items, T>{items_, begin(), spare_.data(), pass == 1}, index_iterator(0));
      primitive::evaluate(exec_, moves, moves + n_);
    }
  }

 private:
  using T = value_t<Items>;

  cuda::par_t exec_;  // under an async policy too, these steps go over all `n` positions
  Items items_;
  index_t n_;
  scratch<index_t, cuda::par_t> order_;
  scratch<T, cuda::par_t> spare_;
};

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
