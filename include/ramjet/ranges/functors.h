// The functors from which projections and fused pipelines are composed. `use_default` stands for one that is absent.
#pragma once

#include <ramjet/core/cell.h>
#include <ramjet/functional.h>

#include <cuda/std/optional>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class T>
concept omitted = std::is_same_v<std::remove_cvref_t<T>, use_default>;

template <class Item>
inline constexpr sight item_sight =
    std::is_same_v<std::remove_cvref_t<Item>, hidden_value> ? sight::blind : sight::visible;

/// What `F` returns for an `Item`, as far as this pass of the compiler can see.
template <class F, class Item>
using result_t = typename result_of<detail::result_sight<F>(item_sight<Item>), F, Item>::type;

/// A pointer to a member, as a functor.
template <class Pointer>
struct member_call {
  using rebuilt_self = member_call;
  Pointer pointer;

  template <class Lower>
  member_call rebuilt(Lower /*lower*/) const {
    static_assert(std::is_member_object_pointer_v<Pointer>,
                  "ramjet: a kernel cannot follow a pointer to a member function. Call the function in a lambda.");
    return *this;
  }

  RAMJET_DETAIL_COPIES
  template <class Item>
  RAMJET_HOST_DEVICE decltype(auto) operator()(Item&& item) const {
    if constexpr (std::is_member_function_pointer_v<Pointer>) {
      return (item.*pointer)();
    } else if constexpr (std::is_lvalue_reference_v<Item>) {
      return (item.*pointer);
    } else {
      return static_cast<std::remove_cvref_t<decltype(item.*pointer)>>(item.*pointer);
    }
  }
};

/// `f` in a form that a kernel can call, and that the sorts recognise.
template <class F>
auto invocable([[maybe_unused]] const F& f) {
  if constexpr (std::is_member_pointer_v<F>) {
    return member_call<F>{f};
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
  using rebuilt_self = composed;
  mutable First first;
  mutable Second second;

  template <class Item>
  using outcome = result_t<Second, result_t<First, Item&>&>;
  // A reference may be into the item or into what `first` made of it, so both have to last.
  template <class Item>
  using result = std::conditional_t<std::is_reference_v<Item> && std::is_reference_v<result_t<First, Item&>>,
                                    outcome<Item>, std::remove_cvref_t<outcome<Item>>>;

  RAMJET_HOST_DEVICE static constexpr sight result_sight(sight arguments) {
    return detail::result_sight<Second>(detail::result_sight<First>(arguments));
  }
  template <bool ResultCopied, class Item>
  static constexpr bool takes_copies = detail::takes_copies<First, false, Item>();
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return composed<decltype(lower.function(first)), decltype(lower.function(second))>{lower.function(first),
                                                                                       lower.function(second)};
  }

  RAMJET_DETAIL_COPIES
  template <class Item>
  RAMJET_HOST_DEVICE result<Item> operator()(Item&& item) const {
    auto&& middle = first(item);
    return second(middle);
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
  using rebuilt_self = guarded;
  mutable Test passes;
  mutable F f;

  RAMJET_HOST_DEVICE static constexpr sight result_sight(sight arguments) { return detail::result_sight<F>(arguments); }
  template <bool ResultCopied, class Item>
  static constexpr bool takes_copies =
      detail::takes_copies<Test, true, Item>() && detail::takes_copies<F, true, Item>();
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return guarded<decltype(lower.function(passes)), decltype(lower.function(f))>{lower.function(passes),
                                                                                  lower.function(f)};
  }

  RAMJET_DETAIL_COPIES
  template <class Item>
  RAMJET_HOST_DEVICE result_t<F, Item&> operator()(Item&& item) const {
    if (passes(item)) return f(item);
    return result_t<F, Item&>();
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

/// The item as a `T`, and that as a `Result`.
template <class T, class Result = T>
struct converted {
  using only_reads = void;

  RAMJET_HOST_DEVICE static constexpr sight result_sight(sight /*arguments*/) { return sight::visible; }
  RAMJET_DETAIL_COPIES
  template <class Item>
  RAMJET_HOST_DEVICE Result operator()(Item&& item) const {
    return Result(detail::convert<T>(item));
  }
};

/// An item, unless a filter rejected it.
template <class T>
using maybe = ::cuda::std::optional<T>;

struct into_maybe {
  using only_reads = void;

  RAMJET_DETAIL_COPIES
  template <class Item>
  RAMJET_HOST_DEVICE maybe<typename raw_value_of<Item>::type> operator()(Item&& item) const {
    return maybe<typename raw_value_of<Item>::type>(::cuda::std::in_place, item);
  }
};

struct out_of_maybe {
  using only_reads = void;

  template <class T>
  RAMJET_HOST_DEVICE const T& operator()(const maybe<T>& item) const {
    return *item;
  }
};

/// `op` on the operands that are there, so that it needs no identity.
template <class Op>
struct skipping {
  using rebuilt_self = skipping;
  mutable Op op;

  RAMJET_HOST_DEVICE static constexpr sight result_sight(sight /*arguments*/) { return sight::visible; }
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return skipping<decltype(lower.function(op))>{lower.function(op)};
  }

  RAMJET_DETAIL_COPIES
  template <class T>
  RAMJET_HOST_DEVICE maybe<T> operator()(maybe<T> a, maybe<T> b) const {
    if (!a.has_value()) return b;
    if (!b.has_value()) return a;
    return maybe<T>(detail::convert<T>(op(*a, *b)));
  }
};

/// `compare(project(a), project(b))`.
template <class Compare, class Projection>
struct by_projection {
  using rebuilt_self = by_projection;
  mutable Compare compare;
  mutable Projection project;

  RAMJET_HOST_DEVICE static constexpr sight result_sight(sight /*arguments*/) { return sight::visible; }
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return by_projection<decltype(lower.function(compare)), decltype(lower.function(project))>{lower.function(compare),
                                                                                               lower.function(project)};
  }

  RAMJET_DETAIL_COPIES
  template <class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A&& a, B&& b) const {
    auto&& x = project(a);
    auto&& y = project(b);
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
