// Gives a sum of numbers its type. Backends add up in the type of the seed, or else in that of the items.
#pragma once

#include <ramjet/core/convert.h>
#include <ramjet/core/seed.h>
#include <ramjet/core/sum_types.h>
#include <ramjet/iterator/detail/map_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The item in the type that `Rule` gives its sum, which only the device may know.
template <class Rule>
struct widen {
  using only_reads = void;

  RAMJET_DETAIL_COPIES
  template <class Item, class Sum = sum_under<Rule, untied_t<typename raw_value_of<Item>::type>>>
  RAMJET_HOST_DEVICE Sum operator()(Item&& item) const {
    return detail::convert<Sum>(item);
  }
};

/// The items and the seed of a sum under `Rule`; if that is `void`, as they are.
template <class Rule, class Input, class Seed>
struct widening {
  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE static auto items(const Input& it) {
    if constexpr (!visible_values<Input>) {
      return detail::map(widen<Rule>{}, it);
    } else if constexpr (seed_is_value<Seed> || std::is_same_v<sum_under<Rule, value_t<Input>>, value_t<Input>>) {
      return it;
    } else {
      return detail::map(converted<sum_under<Rule, value_t<Input>>>{}, it);
    }
  }

  RAMJET_DETAIL_COPIES
  RAMJET_HOST_DEVICE static auto seed(const Seed& init) {
    if constexpr (!seed_is_value<Seed>) {
      return init;
    } else if constexpr (visible_values<Input>) {
      return static_cast<sum_under<Rule, value_t<Input>>>(init);
    } else {
      return converted_seed<Seed>{init};
    }
  }
};

template <class Input, class Seed>
struct widening<void, Input, Seed> {
  RAMJET_HOST_DEVICE static const Input& items(const Input& it) { return it; }
  RAMJET_HOST_DEVICE static const Seed& seed(const Seed& init) { return init; }
};

/// The rule for sums that go to `Output`, or `void` if the operator and the types leave nothing to choose.
template <class Op, class Input, class Seed, class Output>
struct output_rule : std::type_identity<void> {};
template <untyped_plus Op, may_yield_numbers Input, class Seed, class Output>
  requires any_number<Seed> || (!seed_is_value<Seed> && any_number<typename wanted_number<Output>::type>)
struct output_rule<Op, Input, Seed, Output>
    : std::type_identity<
          widest_sum<std::conditional_t<any_number<Seed>, Seed, void>, typename wanted_number<Output>::type>> {};

template <class Op, class Input, class Seed, class Output>
using widening_to = widening<typename output_rule<Op, Input, Seed, Output>::type, Input, Seed>;

/// What `inclusive_scan` takes its `init` as.
template <class D, class T, class Op, class Input, class Output>
using inclusive_seed_t = typename std::conditional_t<on_cuda<D> && !(widens<Op, Input, T> &&
                                                                     any_number<typename wanted_number<Output>::type>),
                                                     widened<T, Op, Input>, std::type_identity<T>>::type;

}  // namespace ramjet::detail
RAMJET_DETAIL_END
