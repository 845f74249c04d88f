#pragma once

#include <ramjet/detail/primitive/look_up.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/join/join.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

enum class join_kind { inner, left };

/// The target of a join whose outputs have a fixed size. The number of all pairs goes to `*count`.
template <class LeftRows, class RightRows, class Count>
struct counted_pairs {
  using left_rows = LeftRows;
  using right_rows = RightRows;

  pair_outputs<LeftRows, RightRows> outputs;
  Count count;
};

namespace primitive::inline RAMJET_DETAIL_ABI {

/// Writes the positions of each left and right key that are equal as `look_up` has it, ascending by left position and
/// then by right. A left join pairs a left key that has no match with -1. The outputs' types must hold every position.
/// `target` is `counted_pairs`, or one that `grows`, for which the call waits. No key is read once pairs are written.
template <class D, class Left, class Length, class Right, class Size, class Target>
void join(const policy<D>& exec, join_kind kind, Left left, Length n, Right right, Size size, Target& target,
          lookup_method method = lookup_method::automatic) {
  using row = typename row_for<typename Target::right_rows>::type;
  const index_t fewest = kind == join_kind::left ? 1 : 0;
  if constexpr (on_cuda<D>) {
    RAMJET_DETAIL_LAUNCH(exec, gpu::join<row>(exec, left, n, right, size, fewest, target, method));
  } else {
    serial::join<row>(exec, threads::workers_of<D>{exec}, left, n, right, size, fewest, target, method);
  }
}

}  // namespace primitive::inline RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
