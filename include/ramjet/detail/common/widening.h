// Gives a sum of numbers its type. Backends add up in the type of `init`, or else in that of the items.
#pragma once

#include <ramjet/detail/base/convert.h>
#include <ramjet/detail/functional/init.h>
#include <ramjet/detail/functional/sum_types.h>
#include <ramjet/detail/iterator/map_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The item in the type that `Rule` gives its sum, which only the device may know.
template <class Rule>
struct widen {
  using only_reads = void;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Sum = sum_under<Rule, untied_t<typename raw_value_of<Item>::type>>>
  RAMJET_HOST_DEVICE Sum operator()(Item&& item) const {
    return detail::convert<Sum>(item);
  }
};

/// The items and `init` of a sum under `Rule`; if that is `void`, as they are.
template <class Rule, class Input, class Init>
struct widening {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static auto items(const Input& it) {
    if constexpr (!visible_values<Input>) {
      return detail::map(widen<Rule>{}, it);
    } else if constexpr (init_is_value<Init> || std::is_same_v<sum_under<Rule, value_t<Input>>, value_t<Input>>) {
      return it;
    } else {
      return detail::map(converted<sum_under<Rule, value_t<Input>>>{}, it);
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE static auto init(const Init& given) {
    if constexpr (!init_is_value<Init>) {
      return given;
    } else if constexpr (visible_values<Input>) {
      return static_cast<sum_under<Rule, value_t<Input>>>(given);
    } else {
      return converted_init<Init>{given};
    }
  }
};

template <class Input, class Init>
struct widening<void, Input, Init> {
  RAMJET_HOST_DEVICE static const Input& items(const Input& it) { return it; }
  RAMJET_HOST_DEVICE static const Init& init(const Init& given) { return given; }
};

/// The rule for sums that go to `Output`, or `void` if the operator and the types leave nothing to choose.
template <class Op, class Input, class Init, class Output>
struct output_rule : std::type_identity<void> {};
template <untyped_plus Op, may_yield_numbers Input, class Init, class Output>
  requires any_number<Init> || (!init_is_value<Init> && any_number<typename wanted_number<Output>::type>)
struct output_rule<Op, Input, Init, Output>
    : std::type_identity<
          widest_sum<std::conditional_t<any_number<Init>, Init, void>, typename wanted_number<Output>::type>> {};

template <class Op, class Input, class Init, class Output>
using widening_to = widening<typename output_rule<Op, Input, Init, Output>::type, Input, Init>;

/// The type to which `inclusive_scan` converts its `init`.
template <class D, class T, class Op, class Input, class Output>
using inclusive_init_t = typename std::conditional_t<on_cuda<D> && !(widens<Op, Input, T> &&
                                                                     any_number<typename wanted_number<Output>::type>),
                                                     widened<T, Op, Input>, std::type_identity<T>>::type;

}  // namespace ramjet::detail
RAMJET_DETAIL_END
