// What a zip iterator yields: a tuple of references that reads as a tuple of values and can be assigned and swapped.
#pragma once

#include <ramjet/detail/base/proxy.h>
#include <ramjet/tuple.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

namespace exposed {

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
  /// The conversion by which Thrust's algorithms unwrap a row's proxies.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class... Proxies>
    requires(row<Proxies...>::has_tagged_proxy && std::is_same_v<typename row<Proxies...>::raw_row_type, row>)
  RAMJET_HOST_DEVICE row(const row<Proxies...>& other) : row(other.raw_row()) {}

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE raw_row_type raw_row() const { return raw_row(indices{}); }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class... Ts>
    requires(sizeof...(Ts) == sizeof...(References) && (std::is_convertible_v<const References&, Ts> && ...))
  RAMJET_HOST_DEVICE operator tuple<Ts...>() const {
    return convert<Ts...>(indices{});
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const row& operator=(const row& other) const { return store(other, indices{}); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class... Ts>
  RAMJET_HOST_DEVICE const row& operator=(const tuple<Ts...>& other) const {
    return store(other, indices{});
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE const row& operator=(const pair<A, B>& other) const {
    return store(other, indices{});
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <tagged_proxy Proxy>
  RAMJET_HOST_DEVICE const row& operator=(const Proxy& other) const {
    const typename Proxy::value_type value = other;
    return *this = value;
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE friend void swap(row a, row b) {
    const row_values kept = a;
    a = b;
    b = kept;
  }

 private:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <std::size_t... I>
  RAMJET_HOST_DEVICE raw_row_type raw_row(std::index_sequence<I...> /*indices*/) const {
    return raw_row_type(detail::raw(get<I>(*this))...);
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class... Ts, std::size_t... I>
  RAMJET_HOST_DEVICE tuple<Ts...> convert(std::index_sequence<I...> /*indices*/) const {
    return tuple<Ts...>(row::implicitly<Ts>(get<I>(*this))...);
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE static T implicitly(std::type_identity_t<T> value) {
    return static_cast<T&&>(value);
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Other, std::size_t... I>
  RAMJET_HOST_DEVICE const row& store(const Other& other, std::index_sequence<I...> /*indices*/) const {
    static_assert(tuple_size<Other>::value == sizeof...(I), "ramjet: this tuple's length is not the zip's");
    (detail::assign(get<I>(const_cast<row&>(*this)), get<I>(other)), ...);
    return *this;
  }
};

}  // namespace exposed

template <class Iterator>
struct libcu_row {
  /// `Item` is a member of `item_t<Iterator>`, and zips may be nested.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item = item_t<Iterator>, class Theirs>
  RAMJET_HOST_DEVICE static Item from(Theirs&& theirs) {
    if constexpr (row_proxy<Item> && !row_proxy<Theirs>) {
      return members<Item>(theirs, std::make_index_sequence<tuple_size<Item>::value>{});
    } else {
      return detail::raw(static_cast<Theirs&&>(theirs));
    }
  }

 private:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Row, class Theirs, std::size_t... I>
  RAMJET_HOST_DEVICE static Row members(Theirs& theirs, std::index_sequence<I...> /*indices*/) {
    return Row(from<typename tuple_element<I, Row>::type>(get<I>(static_cast<Theirs&&>(theirs)))...);
  }
};

template <class F, class Row, class Indices = std::make_index_sequence<tuple_size<std::remove_cvref_t<Row>>::value>>
inline constexpr bool takes_members_of = false;
template <class F, class Row, std::size_t... I>
inline constexpr bool takes_members_of<F, Row, std::index_sequence<I...>> =
    requires { std::declval<F>()(get<I>(std::declval<Row>())...); };

template <class... Ts>
void as_tuple(const tuple<Ts...>* row);

/// A row, or the tuple of values that a functor may get in its place.
template <class T>
concept row_or_values = requires(std::remove_reference_t<T>* row) { detail::as_tuple(row); };

}  // namespace ramjet::detail
RAMJET_DETAIL_END

namespace cuda::std {

template <class... Ts>
struct tuple_size<::ramjet::detail::row<Ts...>> : tuple_size<tuple<Ts...>> {};
template <size_t I, class... Ts>
struct tuple_element<I, ::ramjet::detail::row<Ts...>> : tuple_element<I, tuple<Ts...>> {};

// `cuda::zip_function` asks this, which knows only libcu++'s own tuples. The name is not public, hence the versions.
#if CCCL_VERSION >= 3002000 && CCCL_VERSION < 3007000
template <class F, ::ramjet::detail::row_proxy Row>
inline constexpr bool __can_apply<F, Row, false> = ::ramjet::detail::takes_members_of<F, Row>;
#endif

}  // namespace cuda::std

namespace std {

template <class... Ts>
struct tuple_size<ramjet::detail::row<Ts...>> : integral_constant<size_t, sizeof...(Ts)> {};
template <size_t I, class... Ts>
struct tuple_element<I, ramjet::detail::row<Ts...>> : ramjet::tuple_element<I, ramjet::tuple<Ts...>> {};

// People write `std::get` by habit, and its failure would list every overload. This one is less specialised than
// libcu++'s own, so it loses where lookup finds both.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <size_t I, ramjet::detail::row_or_values Row>
RAMJET_HOST_DEVICE constexpr decltype(auto) get(Row&& row) {  // NOLINT(cert-dcl58-cpp)
  return ::cuda::std::get<I>(static_cast<Row&&>(row));
}

// The common reference of a row and a tuple of values is the tuple, which `std::random_access_iterator` needs of a zip.
template <class... Rs, class... Ts, template <class> class RowQualifiers, template <class> class TupleQualifiers>
struct basic_common_reference<ramjet::detail::row<Rs...>, ramjet::tuple<Ts...>, RowQualifiers, TupleQualifiers>
    : type_identity<ramjet::tuple<Ts...>> {};
template <class... Rs, class... Ts, template <class> class RowQualifiers, template <class> class TupleQualifiers>
struct basic_common_reference<ramjet::tuple<Ts...>, ramjet::detail::row<Rs...>, TupleQualifiers, RowQualifiers>
    : type_identity<ramjet::tuple<Ts...>> {};

}  // namespace std
