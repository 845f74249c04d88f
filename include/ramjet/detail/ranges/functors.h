// The functors from which projections and fused pipelines are composed. `use_default` stands for one that is absent.
#pragma once

#include <ramjet/detail/base/convert.h>
#include <ramjet/detail/ranges/member.h>
#include <ramjet/functional.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class T>
concept omitted = std::is_same_v<std::remove_cvref_t<T>, use_default>;

template <class Item>
inline constexpr visibility item_visibility =
    std::is_same_v<std::remove_cvref_t<Item>, hidden_value> ? visibility::blind : visibility::visible;

/// What `F` returns for an `Item`, as far as this pass of the compiler can see.
template <class F, class Item>
using mapped_t = typename result_of<detail::result_visibility<F>(item_visibility<Item>), F, Item>::type;

/// `f` in a form that a kernel can call, and that the sorts recognise.
template <class F>
auto invocable([[maybe_unused]] const F& f) {
  if constexpr (std::is_member_pointer_v<F>) {
    return member_call{f};
  } else if constexpr (std::is_same_v<F, std::ranges::less>) {
    return less<>{};
  } else if constexpr (std::is_same_v<F, std::ranges::greater>) {
    return greater<>{};
  } else if constexpr (std::is_same_v<F, std::ranges::equal_to>) {
    return equal_to<>{};
  } else if constexpr (std::is_same_v<F, std::identity>) {
    return identity<>{};
  } else {
    return f;
  }
}

/// `f`, or `otherwise` if the caller gave none.
template <class F, class Default>
auto given_or_else([[maybe_unused]] const F& f, [[maybe_unused]] const Default& otherwise) {
  if constexpr (omitted<F>) {
    return otherwise;
  } else {
    return detail::invocable(f);
  }
}

template <class Projection>
concept no_projection = omitted<Projection> || std::is_same_v<Projection, identity<>> ||
                        std::is_same_v<Projection, std::identity> || std::is_same_v<Projection, ::cuda::std::identity>;

/// `second(first(item))`.
template <class First, class Second>
struct composed {
  using wraps_functors = composed;
  mutable First first;
  mutable Second second;

  template <class Item>
  using outcome = mapped_t<Second, mapped_t<First, Item&>&>;
  // A reference may be into the item or into what `first` made of it, so both have to last.
  template <class Item>
  using result = std::conditional_t<std::is_reference_v<Item> && std::is_reference_v<mapped_t<First, Item&>>,
                                    outcome<Item>, std::remove_cvref_t<outcome<Item>>>;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility arguments) {
    return detail::result_visibility<Second>(detail::result_visibility<First>(arguments));
  }
  template <class Item>
  RAMJET_HOST_DEVICE static constexpr bool peeks() {
    if constexpr (in_registers<First>) {
      return !std::is_reference_v<outcome<Item>> && detail::takes_copies<Second, true, mapped_t<First, Item&>>();
    } else {
      return false;
    }
  }
  template <bool ResultCopied, class Item>
  static constexpr bool takes_copies = peeks<Item>() || detail::takes_copies<First, false, Item>();

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE result<Item> operator()(Item&& item) const {
    if constexpr (peeks<Item>()) {
      auto middle = detail::peek(first, item);
      return detail::invoke(second, middle);
    } else {
      auto&& middle = detail::invoke(first, item);
      return detail::invoke(second, middle);
    }
  }
};

/// `f(project(item))`.
template <class Projection, class F>
auto compose([[maybe_unused]] const Projection& project, [[maybe_unused]] const F& f) {
  if constexpr (no_projection<Projection>) {
    return detail::invocable(f);
  } else if constexpr (omitted<F>) {
    return detail::invocable(project);
  } else {
    using both = composed<decltype(detail::invocable(project)), decltype(detail::invocable(f))>;
    return both{detail::invocable(project), detail::invocable(f)};
  }
}

/// `f(item)` if the item passes, and otherwise an empty result: false, zero or nothing.
template <class Test, class F>
struct guarded {
  using wraps_functors = guarded;
  mutable Test passes;
  mutable F f;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility arguments) {
    return detail::result_visibility<F>(arguments);
  }
  template <bool ResultCopied, class Item>
  static constexpr bool takes_copies =
      detail::takes_copies<Test, true, Item>() && detail::takes_copies<F, true, Item>();

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE mapped_t<F, Item&> operator()(Item&& item) const {
    if (detail::invoke(passes, item)) return detail::invoke(f, item);
    return mapped_t<F, Item&>();
  }
};

template <class Test, class F>
auto guard([[maybe_unused]] const Test& passes, const F& f) {
  if constexpr (omitted<Test>) {
    return f;
  } else {
    return guarded<Test, F>{passes, f};
  }
}

/// `pred` as a `bool`, or with `Wanted` false its opposite.
template <bool Wanted = true, class Predicate>
auto as_test(const Predicate& pred) {
  return test<decltype(detail::invocable(pred)), Wanted>{detail::invocable(pred)};
}

/// `compare(project(a), project(b))`.
template <class Compare, class Projection>
struct by_projection {
  using wraps_functors = by_projection;
  using visible_result = void;
  mutable Compare compare;
  mutable Projection project;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A&& a, B&& b) const {
    auto&& x = detail::peek(project, a);
    auto&& y = detail::peek(project, b);
    return detail::holds_for(compare, x, y);
  }
};

template <class Compare, class Projection>
auto compare_by(const Compare& compare, [[maybe_unused]] const Projection& project) {
  if constexpr (no_projection<Projection>) {
    return compare;
  } else {
    return by_projection<Compare, decltype(detail::invocable(project))>{compare, detail::invocable(project)};
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
