// The one order of numbers and tuples of them under `less` and `greater`: the two zeros tie, and all NaNs tie above
// every number. It does not depend on flags that flush subnormals to zero or assume that there are no NaNs.
#pragma once

#include <ramjet/detail/base/numbers.h>
#include <ramjet/detail/base/std_functors.h>
#include <ramjet/detail/functional/by_first.h>
#include <ramjet/detail/functional/lexicographic.h>
#include <ramjet/tuple.h>

#include <cstring>
#include <cuda/functional>
#include <limits>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail::exposed {
class string_view;
}

namespace ramjet::detail {

/// The stored bits of a float's significand; 0 for an integer.
template <class T>
inline constexpr int fraction_bits = std::is_floating_point_v<T> ? std::numeric_limits<T>::digits - 1 : 0;
template <>
inline constexpr int fraction_bits<__half> = 10;
template <>
inline constexpr int fraction_bits<__nv_bfloat16> = 7;

/// A number that a radix sort can take: any but `long double`, whose bits differ between machines.
template <class T>
concept ranked_number = any_number<T> && (fraction_bits<T> == 0 || sizeof(T) <= 8);

template <class T>
inline constexpr bool is_number_tuple = false;
template <ranked_number First, ranked_number... Rest>
inline constexpr bool is_number_tuple<tuple<First, Rest...>> = true;
template <ranked_number First, ranked_number Second>
inline constexpr bool is_number_tuple<pair<First, Second>> = true;

/// A number, or a tuple or pair of such keys. A radix sort takes only the flat ones above.
template <class T>
inline constexpr bool made_of_numbers = any_number<T>;
template <class First, class... Rest>
inline constexpr bool made_of_numbers<tuple<First, Rest...>> = (made_of_numbers<First> && ... && made_of_numbers<Rest>);
template <class First, class Second>
inline constexpr bool made_of_numbers<pair<First, Second>> = made_of_numbers<tuple<First, Second>>;
template <class First, class Second>
inline constexpr bool made_of_numbers<std::pair<First, Second>> = made_of_numbers<tuple<First, Second>>;

template <class Compare, class Key>
concept standard_less = one_of_standard<Compare, Key, std::less, ::cuda::std::less>;
template <class Compare, class Key>
concept standard_greater = one_of_standard<Compare, Key, std::greater, ::cuda::std::greater>;

template <std::size_t Bytes>
using unsigned_of = std::conditional_t<
    Bytes <= 2, std::conditional_t<Bytes == 1, std::uint8_t, std::uint16_t>,
    std::conditional_t<Bytes == 4, std::uint32_t, std::conditional_t<Bytes == 8, std::uint64_t, __uint128_t>>>;

/// Whether `x` holds a NaN or a negative zero. Those tie with other bit patterns, so it matters which comes first.
template <class T>
RAMJET_HOST_DEVICE bool has_twins([[maybe_unused]] const T& x) {
  if constexpr (real_number<T>) {
    using bits = unsigned_of<sizeof(T)>;
    constexpr bits sign = bits{1} << (8 * sizeof(T) - 1), infinity = sign - (bits{1} << fraction_bits<T>);
    const T whole = x;  // one load, where a kernel would copy from memory byte by byte
    bits pattern;
    memcpy(&pattern, &whole, sizeof(T));
    return pattern == sign || (pattern & (sign - 1)) > infinity;
  } else if constexpr (requires { tuple_size<T>::value; }) {
    return ::cuda::std::apply([](const auto&... members) { return (detail::has_twins(members) || ...); }, x);
  } else {
    return false;
  }
}

/// The order as a comparison, and as `rank`: an order-preserving map to unsigned integers, for the radix sort.
template <class Key, bool Descending>
struct number_order {
  using only_reads = void;
  using key = Key;
  using bits = unsigned_of<sizeof(Key)>;
  static constexpr bool descending = Descending;
  static constexpr unsigned descending_columns = Descending ? ~0U : 0;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE bool operator()(const Key& a, const Key& b) const {
    return Descending ? below(b, a) : below(a, b);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static bits rank(const Key& number) {
    constexpr bits all = static_cast<bits>(-1), sign = all - all / 2;
    bits pattern;
    if constexpr (std::is_class_v<Key>) {
      const Key whole = number;  // one load, where a kernel would copy from memory byte by byte
      memcpy(&pattern, &whole, sizeof pattern);
    } else {
      pattern = __builtin_bit_cast(bits, number);
    }
    if constexpr (fraction_bits<Key> > 0) {
      constexpr auto infinity = static_cast<bits>(sign - (bits{1} << fraction_bits<Key>));
      const auto size = static_cast<bits>(pattern & ~sign);
      if constexpr (device_pass) {
        pattern = static_cast<bits>(size > infinity ? sign + infinity + 1 : pattern & sign ? sign - size : sign + size);
      } else {  // the same by a mask, since g++ would branch on the sign
        const auto negative = static_cast<bits>(-(pattern / sign));
        pattern = static_cast<bits>(size > infinity ? sign + infinity + 1 : sign + (size ^ negative) - negative);
      }
    } else if constexpr (std::is_signed_v<Key> || std::is_same_v<Key, __int128_t>) {
      pattern ^= sign;
    }
    return Descending ? static_cast<bits>(~pattern) : pattern;
  }

 private:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static bool below(const Key& a, const Key& b) {
    using ascending = number_order<Key, false>;
    if constexpr (fraction_bits<Key> == 0) {
      return a < b;
    } else if constexpr (half_float<Key>) {  // a program may have turned off their operators
      return ascending::rank(a) < ascending::rank(b);
    } else if constexpr (device_pass && std::is_same_v<Key, float>) {
      int is_below = 0;
#ifdef __CUDA_ARCH__  // in PTX, since --use_fast_math would make the comparison flush subnormals
      asm("{ .reg .pred p; setp.num.f32 p, %1, %1; setp.ltu.and.f32 p, %1, %2, p; selp.s32 %0, 1, 0, p; }"
          : "=r"(is_below)
          : "f"(a), "f"(b));
#endif
      return is_below != 0;
    } else if constexpr (device_pass || !ranked_number<Key>) {
      return a == a && !(a >= b);  // NOLINT(misc-redundant-expression)
    } else {
#if !__FINITE_MATH_ONLY__
      // Flushing subnormals can only turn an inequality into a tie, so an inequality is right in any mode.
      if (__builtin_islessgreater(a, b)) [[likely]]
        return a < b;
#endif
      return ascending::rank(a) < ascending::rank(b);
    }
  }
};

template <class Key, bool Descending, unsigned Reversed = 0>
struct tuple_order;

template <class Key, bool Descending>
using order_of = std::conditional_t<any_number<Key>, number_order<Key, Descending>, tuple_order<Key, Descending>>;

/// The lexicographic order of tuples of numbers, or of a zip's rows. `Reversed` has a bit for each column that goes the
/// other way.
template <class Key, bool Descending, unsigned Reversed>
struct tuple_order {
  using only_reads = void;
  using key = Key;
  static constexpr bool descending = Descending;
  static constexpr unsigned descending_columns = Descending ? ~Reversed : Reversed;

  template <std::size_t I>
  using column_order = order_of<typename tuple_element<I, Key>::type, (descending_columns >> I % 32 & 1) != 0>;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <std::size_t I = 0, class A, class B>
  RAMJET_HOST_DEVICE bool operator()(const A& a, const B& b) const {
    if constexpr (!requires { get<I>(a), get<I>(b); }) {  // another kind of proxy
      return (*this)(detail::convert<Key>(a), detail::convert<Key>(b));
    } else {
      using member = typename tuple_element<I, Key>::type;
      const column_order<I> less;
      const member x = get<I>(a), y = get<I>(b);
      if constexpr (I + 1 < tuple_size<Key>::value) {
        return less(x, y) || (!less(y, x) && this->template operator()<I + 1>(a, b));
      } else {
        return less(x, y);
      }
    }
  }
};

/// A kernel cannot call `std::get`.
template <class First, class Second, bool Descending>
struct tuple_order<std::pair<First, Second>, Descending> {
  using only_reads = void;
  using key = std::pair<First, Second>;
  static constexpr bool descending = Descending;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE bool operator()(const key& a, const key& b) const {
    const order_of<First, Descending> less;
    return less(a.first, b.first) || (!less(b.first, a.first) && order_of<Second, Descending>{}(a.second, b.second));
  }
};

template <class Compare>
concept ranks_keys = std::is_same_v<Compare, number_order<typename Compare::key, Compare::descending>> &&
                     ranked_number<typename Compare::key>;
template <class Compare>
concept ranks_tuples = std::is_same_v<Compare, tuple_order<typename Compare::key, Compare::descending>> &&
                       is_number_tuple<typename Compare::key>;
/// The same, with a direction for each column.
template <class Compare>
concept ranks_columns =
    ranks_tuples<Compare> ||
    (std::is_same_v<Compare, tuple_order<typename Compare::key, false, Compare::descending_columns>> &&
     is_number_tuple<typename Compare::key>);

/// A comparison that is known to be a strict weak order. Any other may contradict itself.
template <class Compare>
inline constexpr bool is_known_order = ranks_keys<Compare> || ranks_columns<Compare>;
template <class Compare>
inline constexpr bool is_known_order<by_first<Compare>> = is_known_order<Compare>;
template <class... Compares>
inline constexpr bool is_known_order<by_columns<Compares...>> = (is_known_order<Compares> && ...);

namespace gpu {
template <class F>
struct device_call;
}
template <class Compare>
inline constexpr bool is_known_order<gpu::device_call<Compare>> = is_known_order<Compare>;

/// `number` as a double. The processor's own conversion may flush a subnormal.
RAMJET_HOST_DEVICE inline double widened_exactly(const float& number) {
  const auto bits = __builtin_bit_cast(std::uint32_t, number);
  if ((bits & 0x7f800000U) != 0) return static_cast<double>(number);
  return (bits & 0x7fffffU) * (bits >> 31 ? -0x1p-149 : 0x1p-149);
}

/// The order of `Key`, for arguments of other types.
template <class Key, bool Descending>
struct converting_order {
  using only_reads = void;
  using visible_result = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
    requires(std::is_constructible_v<Key, A&> && std::is_constructible_v<Key, B&>)
  RAMJET_HOST_DEVICE bool operator()(A&& a, B&& b) const {
    return order_of<Key, Descending>{}(as_key(a), as_key(b));
  }

 private:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE static Key as_key(T& item) {
    if constexpr (std::is_same_v<Key, double> && one_of<std::remove_cv_t<T>, float, __nv_bfloat16>) {
      return detail::widened_exactly(static_cast<float>(item));
    } else {
      return detail::convert<Key>(item);
    }
  }
};

template <class Compare>
inline constexpr bool is_converting_order = false;
template <class Key, bool Descending>
inline constexpr bool is_converting_order<converting_order<Key, Descending>> = true;

/// The type in which `<` compares two numbers or two tuples of numbers, and otherwise void.
template <class A, class B>
struct common_key : std::type_identity<void> {};
template <any_number A, any_number B>
struct common_key<A, B>
    : std::conditional_t<
          std::is_same_v<A, B>, std::type_identity<A>,
          std::common_type<std::conditional_t<half_float<A>, float, A>, std::conditional_t<half_float<B>, float, B>>> {
};
template <template <class...> class Tuple, class... As, class... Bs>
  requires(made_of_numbers<Tuple<As...>> && made_of_numbers<Tuple<Bs...>> && sizeof...(As) == sizeof...(Bs))
struct common_key<Tuple<As...>, Tuple<Bs...>> : std::type_identity<Tuple<typename common_key<As, Bs>::type...>> {};

/// The type in which a function object compares an `A` with a `B`.
template <class Compare, class A, class B>
struct compared_as : std::type_identity<void> {};
template <template <class> class Op, class Operand, class A, class B>
struct compared_as<Op<Operand>, A, B>
    : std::conditional_t<std::is_void_v<Operand>, common_key<A, B>, std::type_identity<Operand>> {};

/// The keys of `Iterator`, or `hidden_value` if only the device knows their type.
template <class Iterator>
using key_t = std::conditional_t<visible_values<Iterator>, value_t<Iterator>, hidden_value>;

template <bool Descending>
struct order_on_device;

template <class A, class B = A, class... Compares>
RAMJET_HOST_DEVICE auto sort_order(const by_columns<Compares...>& less);

/// For a tuple of strings and numbers with a real among them, `Compare` for each column. The tuple's own `<` knows no
/// order of NaNs.
template <class Key, class Compare>
struct each_column {};
template <class... Columns, class Compare>
  requires(one_of<string_view, Columns...> && ((fraction_bits<Columns> > 0) || ...) &&
           made_of_numbers<tuple<std::conditional_t<std::is_same_v<Columns, string_view>, int, Columns>...>>)
struct each_column<tuple<Columns...>, Compare>
    : std::type_identity<by_columns<std::conditional_t<true, Compare, Columns>...>> {};
template <class First, class Second, class Compare>
struct each_column<pair<First, Second>, Compare> : each_column<tuple<First, Second>, Compare> {};

/// The comparison that algorithms really call for keys of types `A` and `B`: this file's order in place of a standard
/// `less` or `greater` on numbers, and otherwise `less` itself.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class A, class B = A, class Compare>
RAMJET_HOST_DEVICE auto sort_order([[maybe_unused]] const Compare& less) {
  using key = typename compared_as<Compare, A, B>::type;
  constexpr bool down = standard_greater<Compare, key>, standard = down || standard_less<Compare, key>;
  if constexpr (standard && made_of_numbers<key>) {
    constexpr bool converts = !std::is_same_v<A, key> || !std::is_same_v<B, key>;
    return std::conditional_t<converts, converting_order<key, down>, order_of<key, down>>{};
  } else if constexpr (standard && std::is_void_v<key> && one_of<hidden_value, A, B>) {
    return order_on_device<down>{};
  } else if constexpr (std::is_same_v<A, B> && (standard_less<Compare, A> || standard_greater<Compare, A>) &&
                       requires { typename each_column<A, Compare>::type; }) {
    using direction = std::conditional_t<standard_less<Compare, A>, ::cuda::std::less<>, ::cuda::std::greater<>>;
    return detail::sort_order<A>(typename each_column<A, direction>::type{});
  } else if constexpr (known_foreign<Compare>) {
    return detail::sort_order<A, B>(detail::native(less));
  } else {
    return less;
  }
}

template <std::size_t I, class Row>
struct column_of : tuple_element<I, Row> {};
template <std::size_t I, class Row>
  requires requires { std::tuple_size<Row>::value; }
struct column_of<I, Row> : std::tuple_element<I, Row> {};
template <std::size_t I>
struct column_of<I, hidden_value> : std::type_identity<hidden_value> {};
template <std::size_t I, class Row>
using column_t = typename column_of<I, Row>::type;

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class A, class B = A, class Compare>
RAMJET_HOST_DEVICE auto sort_order(const by_first<Compare>& less) {
  auto order = detail::sort_order<column_t<0, A>, column_t<0, B>>(less.compare);
  return by_first<decltype(order)>{order};
}

template <class Row, std::size_t Count>
concept has_columns = std::is_same_v<Row, hidden_value> || std::tuple_size<Row>::value == Count;

/// The order of rows whose columns have the given `orders`: a `tuple_order` if there is one for them.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class A, class B, std::size_t... I, class... Orders>
RAMJET_HOST_DEVICE auto joined_order(std::index_sequence<I...> /*columns*/, [[maybe_unused]] const Orders&... orders) {
  if constexpr (!std::is_same_v<A, B> || !is_number_tuple<A> || sizeof...(I) > 32 || !(ranks_keys<Orders> && ...)) {
    return by_columns<Orders...>{{{orders}...}};
  } else if constexpr ((Orders::descending && ...)) {
    return tuple_order<A, true>{};
  } else {
    return tuple_order<A, false, ((Orders::descending ? 1U << I : 0U) | ...)>{};
  }
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class A, class B, std::size_t... I, class Compare>
RAMJET_HOST_DEVICE auto columns_order(std::index_sequence<I...> columns, const Compare& less) {
  return detail::joined_order<A, B>(columns,
                                    detail::sort_order<column_t<I, A>, column_t<I, B>>(less.template column<I>())...);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class A, class B, class... Compares>
RAMJET_HOST_DEVICE auto sort_order(const by_columns<Compares...>& less) {
  constexpr bool fits = has_columns<A, sizeof...(Compares)> && has_columns<B, sizeof...(Compares)>;
  static_assert(fits, "ramjet: lexicographic orders tuples or zips, and needs one comparison for each column");
  if constexpr (fits) {
    return detail::columns_order<A, B>(std::index_sequence_for<Compares...>{}, less);
  } else {
    return less;
  }
}

/// `sort_order` for the items of one range, or of two.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class A, class B = A, class Compare>
RAMJET_HOST_DEVICE auto order_for(const Compare& less) {
  return detail::sort_order<key_t<A>, key_t<B>>(less);
}

/// `less<>` or `greater<>` for the results of a __device__ lambda: it chooses the order once their types are known.
template <bool Descending>
struct order_on_device {
  using only_reads = void;
  using visible_result = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A&& a, B&& b) const {
    auto less = detail::sort_order<typename raw_value_of<A>::type, typename raw_value_of<B>::type>(
        std::conditional_t<Descending, ::cuda::std::greater<>, ::cuda::std::less<>>{});
    return detail::holds_for(less, a, b);
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
