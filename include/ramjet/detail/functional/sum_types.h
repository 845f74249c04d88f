// The accumulator types of sums of numbers whose operator names no type, such as `plus<>`.
#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/base/numbers.h>
#include <ramjet/detail/base/std_functors.h>
#include <ramjet/detail/functional/init.h>

#include <cuda/functional>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class Op, class Ours>
concept stands_for =
    std::is_same_v<Op, Ours> || std::is_same_v<decltype(foreign<Op>::native(std::declval<Op>())), Ours>;

/// `_1 + _2`
template <class Op>
inline constexpr bool adds_placeholders = false;

template <class Op>
concept untyped_plus = stands_for<Op, ::cuda::std::plus<>> || std::is_same_v<Op, std::plus<>> || adds_placeholders<Op>;

template <class Op>
concept untyped_multiplies = stands_for<Op, ::cuda::std::multiplies<>> || std::is_same_v<Op, std::multiplies<>>;

/// True also if the host cannot see the items' type; the device pass then chooses the accumulator.
template <class Input>
concept may_yield_numbers = !visible_values<Input> || any_number<value_t<Input>>;

/// Whether `Op` adds numbers to a `T`, and leaves the type of the sum to us.
template <class Op, class Input, class T>
concept widens = untyped_plus<Op> && any_number<T> && may_yield_numbers<Input>;

/// The default operator for totals of type `T`: for numbers the transparent one, so that the sum may widen.
template <template <class> class Operator, class T, class... Inputs>
using default_to = Operator<std::conditional_t<any_number<T> && (may_yield_numbers<Inputs> && ...), void, T>>;

/// The same where totals have the items' type.
template <class Input>
using default_plus = ::cuda::std::plus<std::conditional_t<may_yield_numbers<Input>, void, value_t<Input>>>;

/// The default operator of a scan: `+` on the operands as they are, unless the program has a `plus` of its own for
/// them.
template <class Input, class Init = without_init, class T = accumulator_t<given_or<Init, without_init>, Input>>
using default_sum =
    ::cuda::std::plus<std::conditional_t<(init_is_value<given_or<Init, without_init>> || visible_values<Input>) &&
                                             is_specialised<::cuda::std::plus<T>>,
                                         T, void>>;

/// The numeric type that an output contributes to the accumulator's. An unsigned proxy counts as signed: it may inspect
/// the sum, so a negative sum must reach it as negative.
template <class Output, class T = value_t<Output>>
struct wanted_number : std::conditional<any_number<T>, T, stored_number_t<Output>> {};
template <class Output, std::unsigned_integral T>
  requires(std::is_void_v<stored_number_t<Output>> && !std::is_same_v<T, bool>)
struct wanted_number<Output, T> : std::make_signed<T> {};

/// The rule for sums that go to an output: the widest of the item, `Init` and `Out` types. The last two may be `void`.
template <class Init, class Out>
struct widest_sum {
  template <class Item, class Terms = wider_t<Item, Init>>
  struct of : wider<Terms, Out> {};

  /// Integers for a real output add up exactly, and are rounded once, as they are written.
  template <class Item, integer_number Terms>
    requires real_number<Out>
  struct of<Item, Terms> : wider<std::conditional_t<sizeof(Terms) <= 4 || half_float<Out>, long long, __int128_t>,
                                 std::conditional_t<half_float<Out>, void, Terms>> {};

  template <class Item, class Terms>
    requires(!any_number<Terms> && any_number<Init>)
  struct of<Item, Terms> : std::type_identity<Init> {};
};

/// Whether a sum stays in `T`, unchecked: all its types are one unsigned type, which wraps by definition, or `bool`,
/// whose sum is an "or". Types of 8 or 16 bits do not count, since C++ promotes them to `int`.
template <class T, class... Others>
concept modular = integer_number<T> && !signed_integer<T> && (sizeof(T) >= sizeof(int) || std::is_same_v<T, bool>) &&
                  ((integer_number<Others> && value_bits<Others> == value_bits<T>) && ...);

/// The rule for a total that is checked against its `Result` type. Integers add up in 128 bits, so that overflow shows.
template <class Init, class Result = Init>
struct checked_sum {
  template <class Item, class Terms = wider_t<Item, Init>>
  struct of : std::type_identity<Init> {};

  template <class Item, real_number Terms>
  struct of<Item, Terms> : wider<Terms, Result> {};

  template <class Item, integer_number Terms>
  struct of<Item, Terms> : std::conditional<modular<Init, Item, Result>, Init, wider_t<__int128_t, Terms>> {};
};

/// The accumulator type for `Item`s under `Rule`, a `widest_sum` or a `checked_sum`.
template <class Rule, class Item>
using sum_under = typename Rule::template of<Item>::type;

/// `a * b` as a term for a total of type `T`. A product of integers keeps all its bits, unless it is modular.
template <class T>
struct whole_product {
  using only_reads = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE auto operator()(const A& a, const B& b) const {
    using X = typename raw_value_of<A>::type;
    using Y = typename raw_value_of<B>::type;
    using widest = std::conditional_t<any_number<X> && any_number<Y>, wider_t<wider_t<X, T>, Y>, T>;
    if constexpr (!integer_number<widest>) {
      return static_cast<widest>(static_cast<widest>(a) * static_cast<widest>(b));
    } else if constexpr (modular<T, X, Y> || !integer_number<X> || !integer_number<Y>) {
      using bits = std::conditional_t<sizeof(T) <= 4, unsigned, T>;  // small types would multiply as `int`
      return static_cast<T>(static_cast<bits>(a) * static_cast<bits>(b));
    } else if constexpr (value_bits<X> + value_bits<Y> < 64) {
      return static_cast<std::int64_t>(a) * static_cast<std::int64_t>(b);
    } else {
      return static_cast<__int128_t>(static_cast<__uint128_t>(a) * static_cast<__uint128_t>(b));
    }
  }
};

/// A total as a `T`, and whether a `T` can hold it. A real may be rounded, but not to infinity.
template <class T>
struct narrowed {
  T value;
  bool fits = true;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <any_number Wide>
  RAMJET_HOST_DEVICE explicit narrowed(const Wide& total) {
    if constexpr (std::is_same_v<T, Wide>) {
      value = total;
    } else if constexpr (integer_number<T>) {
      value = static_cast<T>(total);
      fits = static_cast<Wide>(value) == total && is_negative(value) == is_negative(total);
    } else {
      using real = wider_t<wider_t<double, T>, Wide>;
      value = static_cast<T>(static_cast<std::conditional_t<half_float<T>, real, Wide>>(total));
      fits = !__builtin_isinf(static_cast<real>(value)) || __builtin_isinf(static_cast<real>(total));
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE T checked() const {
    if (!fits)
      detail::fail<std::overflow_error>(
          "the total does not fit in the type of the result. Pass a wider init, as in 0LL or 0.0.");
    return value;
  }

 private:
  template <class Number>
  RAMJET_HOST_DEVICE static bool is_negative([[maybe_unused]] Number x) {
    if constexpr (signed_integer<Number>) return x < 0;
    return false;
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
