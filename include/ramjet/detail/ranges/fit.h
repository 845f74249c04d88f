// Fits a user's functor of one item to the items of a range: a row is spread over its parameters, and a functor that
// cannot take the items is one short error.
#pragma once

#include <ramjet/detail/diagnostics/mistakes.h>
#include <ramjet/detail/ranges/functors.h>
#include <ramjet/zip_function.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class F, class Item>
concept takes_whole = callable<F, Item> || callable<F, Item&> || callable<F, typename raw_value_of<Item>::type&>;

template <class Item>
concept spreadable = requires { sizeof(::cuda::std::tuple_size<std::remove_cvref_t<Item>>); };

template <class F, class Item>
concept takes_members = spreadable<Item> && callable<zip_function<F>, Item&>;

/// Calls `f` with a row, or else with its members. The host cannot tell which a __device__ lambda takes, and a kernel's
/// name must not depend on that.
template <class F>
struct row_or_members {
  using wraps_functors = row_or_members;
  mutable F f;

  template <class Item>
  using chosen = std::conditional_t<callable<F, Item&>, F, zip_function<F>>;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility arguments) {
    return detail::result_visibility<F>(arguments);
  }
  template <bool ResultCopied, class Item>
  static constexpr bool takes_copies = detail::takes_copies<chosen<Item>, ResultCopied, Item>();

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE invoke_t<chosen<Item>, Item&> operator()(Item&& item) const {
    if constexpr (callable<F, Item&>) {
      return detail::invoke(f, item);
    } else {
      return zip_function<F>(f)(item);
    }
  }
};

/// Replaces a functor that has been reported, so that no other error follows.
template <class Result>
struct stand_in {
  template <class Item>  // a functor of a row more likely gives a number than another row
  RAMJET_HOST_DEVICE given_or<Result, std::conditional_t<spreadable<Item>, int, Item>> operator()(
      const Item& /*item*/) const {
    __builtin_unreachable();
  }
};

template <class Result, class F, class... Parameters>
Result stated_result(Result (F::*)(Parameters...) const);
use_default stated_result(...);

template <class F>
struct likely_result : std::type_identity<use_default> {};
template <has_one_signature F>
struct likely_result<F> : std::remove_cvref<decltype(detail::stated_result(&F::operator()))> {};

/// What is wrong with `F` in the `Role` of a `functor`, a `projection` or a `predicate`, for items of `Iterator`.
template <mistake Role, class F, class Iterator, class Item = item_t<Iterator>>
struct misfit : std::bool_constant<!takes_whole<F, Item> && !takes_members<F, Item>> {};
template <class F, class Iterator, class Item>
struct misfit<mistake::predicate, F, Iterator, Item>
    : std::bool_constant<!need::yields_bool<row_or_members<F>, Item&> &&
                         !need::yields_bool<F, typename raw_value_of<Item>::type&>> {};

template <mistake Role, class F, class Iterator>
struct fits : need::rule<!misfit<Role, F, Iterator>::value, Role, F, Iterator> {};

/// Gives `f` in a form that takes one item of `Iterator`.
template <mistake Role, class Iterator>
struct fitting {
  template <class F>
  auto operator()(const F& f) const {
    using function = decltype(detail::invocable(f));
    using item = item_t<Iterator>;
    if constexpr (no_projection<F> || std::is_member_pointer_v<F>) {
      return f;
    } else if constexpr (need::judged<fits<Role, function, Iterator>>::made != mistake::none) {
      verdict<Role, F>::divert();
      return stand_in<std::conditional_t<Role == mistake::predicate, bool, typename likely_result<function>::type>>{};
    } else if constexpr (!spreadable<item> || !(visible_values<Iterator> || row_proxy<item>)) {
      return f;
    } else if constexpr (is_device_lambda<F>) {
      return row_or_members<F>{f};
    } else if constexpr (takes_whole<function, item>) {
      return f;
    } else {
      return zip_function<function>(detail::invocable(f));
    }
  }
};

template <class Iterator>
inline constexpr fitting<mistake::functor, Iterator> as_functor{};
template <class Iterator>
inline constexpr fitting<mistake::projection, Iterator> as_projection{};
template <class Iterator>
inline constexpr fitting<mistake::predicate, Iterator> as_predicate{};

template <class F, class Item>
concept returns_nothing = callable<F, Item> && std::is_void_v<mapped_t<F, Item>>;

/// `as_functor`, for a functor whose results are the items of a view.
template <class Iterator, class F>
auto as_transform(const F& f) {
  const auto fitted = as_functor<Iterator>(f);
  if constexpr (returns_nothing<std::remove_const_t<decltype(fitted)>, item_t<Iterator>&>) {
    verdict<mistake::no_item, F>::divert();
    return stand_in<use_default>{};
  } else {
    return fitted;
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
