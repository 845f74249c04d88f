#pragma once

#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/functional/copied_arguments.h>
#include <ramjet/tuple.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Takes a tuple, such as a zip iterator's row, and calls `Function` with its members.
template <class Function>
class zip_function {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Tuple, std::size_t... I>
  RAMJET_HOST_DEVICE static auto unpack(Function& f, Tuple&& row, std::index_sequence<I...> /*indices*/)
      -> detail::invoke_t<Function, decltype(get<I>(static_cast<Tuple&&>(row)))...> {
    return detail::invoke(f, get<I>(static_cast<Tuple&&>(row))...);
  }
  template <class Tuple>
  using indices = std::make_index_sequence<tuple_size<std::remove_cvref_t<Tuple>>::value>;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class... Members>
  RAMJET_HOST_DEVICE static auto copies_members(const tuple<Members...>*)
      -> std::bool_constant<detail::takes_copies<Function, false, const Members&...>()>;

 public:
  zip_function() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE zip_function(Function f) : f_(f) {}

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Tuple>
  RAMJET_HOST_DEVICE auto operator()(Tuple&& row) const
      -> decltype(unpack(std::declval<Function&>(), static_cast<Tuple&&>(row), indices<Tuple>{})) {
    return unpack(f_, static_cast<Tuple&&>(row), indices<Tuple>{});
  }

  /// The function that is wrapped.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Function& underlying_function() const { return f_; }

  /// @cond detail
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static constexpr detail::visibility result_visibility(detail::visibility arguments) {
    return detail::result_visibility<Function>(arguments);
  }
  template <bool ResultCopied, class Row>
  static constexpr bool takes_copies = decltype(copies_members(static_cast<std::remove_cvref_t<Row>*>(nullptr)))::value;
  /// @endcond

 private:
  friend struct detail::rebuilder;
  using rebuilt_self = zip_function;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return zip_function<decltype(lower.function(f_))>(lower.function(f_));
  }

  mutable Function f_;
};

/// Makes a `zip_function`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Function>
RAMJET_HOST_DEVICE zip_function<std::decay_t<Function>> make_zip_function(Function&& f,
                                                                          detail::yields_to_thrust auto...) {
  return zip_function<std::decay_t<Function>>(f);
}

}  // namespace ramjet
RAMJET_DETAIL_END
