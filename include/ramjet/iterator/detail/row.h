// What a zip iterator yields: a tuple of references that reads as a tuple of values and can be assigned and swapped.
#pragma once

#include <ramjet/core/proxy.h>
#include <ramjet/tuple.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class... References>
class row : public tuple<References...> {
  using members = tuple<References...>;
  using indices = std::index_sequence_for<References...>;

 public:
  using row_values = tuple<typename raw_value_of<References>::type...>;
  using raw_row_type = row<typename raw_type<References>::type...>;
  static constexpr bool has_tagged_proxy = (holds_tagged_proxy<References> || ...);

  using members::members;
  row(const row&) = default;

  RAMJET_HOST_DEVICE raw_row_type raw_row() const { return raw_row(indices{}); }

  template <class... Ts>
    requires(sizeof...(Ts) == sizeof...(References) && (std::is_convertible_v<const References&, Ts> && ...))
  RAMJET_HOST_DEVICE operator tuple<Ts...>() const {
    return convert<Ts...>(indices{});
  }

  RAMJET_HOST_DEVICE const row& operator=(const row& other) const { return store(other, indices{}); }
  template <class... Ts>
  RAMJET_HOST_DEVICE const row& operator=(const tuple<Ts...>& other) const {
    return store(other, indices{});
  }
  template <class A, class B>
  RAMJET_HOST_DEVICE const row& operator=(const pair<A, B>& other) const {
    return store(other, indices{});
  }
  template <tagged_proxy Proxy>
  RAMJET_HOST_DEVICE const row& operator=(const Proxy& other) const {
    const typename Proxy::value_type value = other;
    return *this = value;
  }

  RAMJET_HOST_DEVICE friend void swap(row a, row b) {
    const row_values kept = a;
    a = b;
    b = kept;
  }

 private:
  template <std::size_t... I>
  RAMJET_HOST_DEVICE raw_row_type raw_row(std::index_sequence<I...> /*indices*/) const {
    return raw_row_type(detail::raw(get<I>(*this))...);
  }
  template <class... Ts, std::size_t... I>
  RAMJET_HOST_DEVICE tuple<Ts...> convert(std::index_sequence<I...> /*indices*/) const {
    return tuple<Ts...>(row::implicitly<Ts>(get<I>(*this))...);
  }
  template <class T>
  RAMJET_HOST_DEVICE static T implicitly(std::type_identity_t<T> value) {
    return static_cast<T&&>(value);
  }
  template <class Other, std::size_t... I>
  RAMJET_HOST_DEVICE const row& store(const Other& other, std::index_sequence<I...> /*indices*/) const {
    static_assert(tuple_size<Other>::value == sizeof...(I), "ramjet: this tuple's length is not the zip's");
    (detail::assign(get<I>(const_cast<row&>(*this)), get<I>(other)), ...);
    return *this;
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END

template <class... Ts>
struct std::tuple_size<ramjet::detail::row<Ts...>> : std::integral_constant<std::size_t, sizeof...(Ts)> {};
template <class... Ts>
struct cuda::std::tuple_size<ramjet::detail::row<Ts...>> : ::std::integral_constant<::std::size_t, sizeof...(Ts)> {};

template <std::size_t I, class... Ts>
struct std::tuple_element<I, ramjet::detail::row<Ts...>> : ramjet::tuple_element<I, ramjet::tuple<Ts...>> {};
template <std::size_t I, class... Ts>
struct cuda::std::tuple_element<I, ramjet::detail::row<Ts...>> : ramjet::tuple_element<I, ramjet::tuple<Ts...>> {};

// A row and a tuple of values meet in the tuple, which is what makes a zip a `std::random_access_iterator`.
template <class... Rs, class... Ts, template <class> class RowQualifiers, template <class> class TupleQualifiers>
struct std::basic_common_reference<ramjet::detail::row<Rs...>, ramjet::tuple<Ts...>, RowQualifiers, TupleQualifiers>
    : std::type_identity<ramjet::tuple<Ts...>> {};
template <class... Rs, class... Ts, template <class> class RowQualifiers, template <class> class TupleQualifiers>
struct std::basic_common_reference<ramjet::tuple<Ts...>, ramjet::detail::row<Rs...>, TupleQualifiers, RowQualifiers>
    : std::type_identity<ramjet::tuple<Ts...>> {};
