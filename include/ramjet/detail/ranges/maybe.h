// An item, unless a filter rejected it.
#pragma once

#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/base/tied.h>
#include <ramjet/detail/base/uninitialized.h>

#include <cuda/std/optional>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// An `optional` whose flag is a whole word, which a kernel handles with half the instructions.
template <class T>
struct plain_maybe {
  using value_type = T;
  union {
    T item;
  };
  int present = 0;

  RAMJET_HOST_DEVICE plain_maybe() { memset(static_cast<void*>(&item), 0, sizeof(T)); }
  RAMJET_HOST_DEVICE plain_maybe(::cuda::std::in_place_t /*tag*/, const T& value) : item(value), present(1) {}

  RAMJET_HOST_DEVICE explicit operator bool() const { return present != 0; }
  RAMJET_HOST_DEVICE T& operator*() { return item; }
  RAMJET_HOST_DEVICE const T& operator*() const { return item; }
};

template <class T>
using maybe = std::conditional_t<std::is_trivially_copyable_v<T>, plain_maybe<T>, ::cuda::std::optional<T>>;

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class T, class Item>
RAMJET_HOST_DEVICE maybe<T> just(Item&& item) {
  return maybe<T>(::cuda::std::in_place, detail::convert<T>(static_cast<Item&&>(item)));
}

struct into_maybe {
  using only_reads = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class T = untied_t<typename raw_value_of<Item>::type>>
  RAMJET_HOST_DEVICE maybe<T> operator()(Item&& item) const {
    return detail::just<T>(item);
  }
};

struct out_of_maybe {
  template <bool ResultCopied, class>
  static constexpr bool takes_copies = ResultCopied;

  template <class Maybe>
  RAMJET_HOST_DEVICE const typename Maybe::value_type& operator()(const Maybe& item) const {
    return *item;
  }
};

/// `op` on the operands that are there, so that it needs no identity.
template <class Op>
struct skipping {
  using wraps_functors = skipping;
  using visible_result = void;
  mutable Op op;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Maybe>
  RAMJET_HOST_DEVICE Maybe operator()(Maybe a, Maybe b) const {
    using T = typename Maybe::value_type;
    if (!b) return a;
    return detail::just<T>(a ? detail::convert<T>(detail::invoke(op, *a, *b)) : *b);
  }
};

/// The same for an `op` that commutes, which lets a kernel keep a total for each lane.
template <class Op>
struct skipping_in_any_order : skipping<Op> {
  using rebuilt_self = skipping_in_any_order;
  using in_any_order = skipping<Op>;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return skipping_in_any_order<decltype(lower.function(this->op))>{{lower.function(this->op)}};
  }
};

template <bool Commutes, class Op>
auto skip_absent(const Op& op) {
  return std::conditional_t<Commutes, skipping_in_any_order<Op>, skipping<Op>>{skipping<Op>{op}};
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
