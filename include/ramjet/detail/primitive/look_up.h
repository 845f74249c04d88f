#pragma once

#include <ramjet/detail/primitive/dispatch.h>
#include <ramjet/detail/threads/join.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/join/look_up.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The type in which a set keeps rows that go to `Output`.
template <class Output>
struct row_for : std::type_identity<std::uint64_t> {};
template <class Output>
  requires integer_number<stored_number_t<Output>> && (sizeof(stored_number_t<Output>) <= 4)
struct row_for<Output> : std::type_identity<std::uint32_t> {};

namespace primitive::inline RAMJET_DETAIL_ABI {

/// Writes for each of `n` items what is wanted of the `size` keys that equal it: a `bool` for their `presence`, or the
/// position of the `first`, and -1 if there is none. The output's type must hold every position. Keys are equal as
/// `sort` has it, and may differ from the items in type. Under a CUDA policy each length may be a `device_length`.
template <wanted What, class D, class Items, class Length, class Keys, class Size, class Output>
void look_up(const policy<D>& exec, Items items, Length n, Keys keys, Size size, Output out,
             lookup_method method = lookup_method::automatic) {
  using row = std::conditional_t<What == wanted::presence, std::uint64_t, typename row_for<Output>::type>;
  if constexpr (on_cuda<D>) {
    RAMJET_DETAIL_LAUNCH(exec, gpu::look_up<What, row>(exec, items, n, keys, size, out, method));
  } else {
    serial::look_up<What, row>(exec, threads::workers_of<D>{exec}, items, n, keys, size, out, method);
  }
}

}  // namespace primitive::inline RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
