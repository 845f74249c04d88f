// What all of CUB's device-wide algorithms need: scratch memory, and iterators and operators in the forms that they
// take.
#pragma once

#include <ramjet/detail/cuda/runtime/launch.h>
#include <ramjet/detail/cuda/warp/fold.h>
#include <ramjet/iterator/tabulate_output_iterator.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub {

/// Calls `algorithm(scratch, bytes)` twice, as CUB wants: first for the size of its scratch memory, and then to run.
template <class Algorithm>
void run(const call_scope& call, const char* name, Algorithm algorithm) {
  std::size_t bytes = 0;
  gpu::check(algorithm(nullptr, bytes), name);
  const scratch<char, ramjet::cuda::par_t> memory(call.exec(), static_cast<index_t>(bytes) + 1);
  RAMJET_DETAIL_CHECK(launch(call.stream()));
  gpu::check(algorithm(memory.data(), bytes), name);
}

/// A type that CUB can hold in registers and shared memory.
template <class T>
concept simple = std::is_trivially_copyable_v<T> && std::is_trivially_default_constructible_v<T> &&
                 std::is_copy_assignable_v<T> && sizeof(T) <= 32;

/// A type whose equal values are indistinguishable, and whose sums do not depend on grouping.
template <class T>
concept exact = std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8;

template <class Input>
concept yields_exact = visible_values<Input> && exact<value_t<Input>>;

/// A pointer through which CUB can read and write `simple` items.
template <class Iterator>
concept simple_array =
    std::is_pointer_v<Iterator> && std::is_same_v<Iterator, value_t<Iterator>*> && simple<value_t<Iterator>>;

/// A built-in commutative operator on numbers. CUB reorders a reduction's operands and calls a scan's operator on
/// padding, and neither can change this operator's results.
template <class Op, class T>
concept indifferent = std::is_arithmetic_v<T> && requires { typename Op::operation; } && commutes<Op, T>;

template <class Equal, class Keys>
concept compares_exactly = yields_exact<Keys> && applies_one_of<Equal, equal_to_operator> &&
                           one_of<typename Equal::operand, void, value_t<Keys>>;

/// `Op` with operands and a result of one type, in which CUB then adds up.
template <class T, class Op>
struct typed {
  Op op;
  __device__ T operator()(const T& a, const T& b) const { return static_cast<T>(op(a, b)); }
};

template <class T, class Op>
auto as_operator([[maybe_unused]] const Op& op) {
  if constexpr (adds_words<Op, T>) {
    return ::cuda::std::plus<>{};
  } else {
    return typed<T, Op>{op};
  }
}

/// The items as values of type `T`. CUB loads from a plain pointer in wider words.
template <class T, class Input>
auto as_input(const Input& in) {
  if constexpr (std::is_same_v<Input, T*> || std::is_same_v<Input, const T*>) {
    return static_cast<const T*>(in);
  } else {
    return detail::map(converted<T>{}, in);
  }
}

template <class T, class Output>
struct write_as {
  Output out;
  __device__ void operator()(index_t i, T value) const { gpu::write(out, i, value); }
};

/// An output for values of type `T`. Our outputs may have only `operator[]`, and CUB needs a full iterator.
template <class T, class Output>
auto as_output(const Output& out) {
  if constexpr (std::is_same_v<Output, T*>) {
    return out;
  } else {
    return ramjet::make_tabulate_output_iterator(write_as<T, Output>{out});
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::by_cub
