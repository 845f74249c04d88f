// The policy of a call that names none, from the systems of its iterators.
#pragma once

#include <ramjet/detail/base/foreign.h>
#include <ramjet/detail/iterator/from_libcu.h>
#include <ramjet/execution_policy.h>
#include <ramjet/iterator/iterator_traits.h>

#include <cuda/std/tuple>
#include <utility>

namespace ramjet::detail {

/// The system of an argument that may not be an iterator at all.
template <class Argument>
using system_hint = std::conditional_t<has_category<Argument> && !std::is_function_v<std::remove_pointer_t<Argument>>,
                                       iterator_system_t<Argument>, any_system_tag>;

/// A derived class sees the injected class name of `T`. So `heir_of<T>::name` tests what `T` is called, which
/// recognises one of Thrust's types without including its header.
template <class T>
  requires(std::is_empty_v<T> && !std::is_final_v<T>)
struct heir_of : T {};

/// A Thrust iterator of a system other than the host's, in a file without the interop header: we would take it for a
/// host iterator.
template <class Argument>
concept taken_for_host = requires {
  typename heir_of<typename Argument::iterator_category>::iterator_category_with_system_and_traversal;
  typename foreign<typename Argument::iterator_category>::is_unknown;
};

template <class Adaptor>
using adapted_t = std::decay_t<decltype(std::declval<const Adaptor&>().base())>;
template <class Adaptor>
concept adapts_another = has_category<adapted_t<Adaptor>> && !std::is_same_v<adapted_t<Adaptor>, Adaptor>;

/// A reference to memory of the GPU, or a tuple that holds one.
template <class Item>
inline constexpr bool refers_to_device = false;
template <class Item>
  requires requires(Item& item) { item.operator&(); } && has_category<decltype(&std::declval<Item&>())>
inline constexpr bool refers_to_device<Item> = on_cuda<iterator_system_t<decltype(&std::declval<Item&>())>>;
template <class... Items>
inline constexpr bool refers_to_device<::cuda::std::tuple<Items...>> = (refers_to_device<Items> || ...);

template <class Iterator>
concept yields_device_references = refers_to_device<typename std::iterator_traits<Iterator>::reference>;

/// An adaptor that we do not know and so take for the host's, such as a standard view's, over an iterator of the GPU.
template <class Argument>
inline constexpr bool hides_device = false;
template <has_category Argument>
  requires std::is_same_v<iterator_system_t<Argument>, host_system_tag>
inline constexpr bool hides_device<Argument> = [] {
  if constexpr (yields_device_references<Argument>) {
    return true;
  } else if constexpr (adapts_another<Argument>) {
    return on_cuda<iterator_system_t<adapted_t<Argument>>> || hides_device<adapted_t<Argument>>;
  } else {
    return false;
  }
}();

template <class Indices, std::size_t Count, class... Arguments>
struct leading_system;
template <std::size_t... I, std::size_t Count, class... Arguments>
struct leading_system<std::index_sequence<I...>, Count, Arguments...>
    : common_system<std::conditional_t<(I < Count), system_hint<Arguments>, any_system_tag>...> {
  static constexpr bool is_doubtful = ((I < Count && taken_for_host<Arguments>) || ...);
  static constexpr bool walks_device = ((I < Count && hides_device<Arguments>) || ...);
};

/// Matches Thrust's internal dispatch when it has taken our device iterators for the host's.
template <class Tag, class... Arguments>
concept misleads_thrust = foreign_policy<Tag> && std::is_same_v<typename heir_of<Tag>::tag, Tag> &&
                          !known_foreign<Tag> && (on_cuda<system_hint<Arguments>> || ...);

/// Only a warning, since such a call does work: on the host, item by item.
template <class>
[[deprecated("ramjet: to pass Thrust's iterators, include <ramjet/interop/thrust.h>")]] void warn_of_thrust() {}

template <class>
[[deprecated(
    "ramjet: this iterator hides device memory, which the host will read item by item. Build it from the iterators or "
    "views of Ramjet or libcu++.")]] void
warn_of_walk() {}

/// `warp` or `block<Threads>`.
template <class T>
concept collective_policy = requires { typename T::collective_group; };

/// The policy for a call without one, from the iterators among its first `Count` arguments.
template <std::size_t Count, class First, class... Rest>
struct implied {
  using leading =
      leading_system<std::index_sequence_for<First, Rest...>, Count, std::decay_t<First>, std::decay_t<Rest>...>;
  using found = typename leading::type;
  using system = std::conditional_t<std::is_same_v<found, any_system_tag>, device_system_tag,
                                    std::conditional_t<std::is_same_v<found, mixed_systems>, cpp::tag, found>>;
  using type = execution_policy<system>;
};
template <std::size_t Count, class First, class... Rest>
  requires any_policy<First> || foreign_policy<First> || collective_policy<First>
struct implied<Count, First, Rest...> {};

template <std::size_t Count, class... Arguments>
const auto& implied_policy() {
  using chosen = implied<Count, Arguments...>;
  using found = typename chosen::found;
  if constexpr (chosen::leading::is_doubtful) detail::warn_of_thrust<found>();
  if constexpr (chosen::leading::walks_device && !chosen::leading::is_doubtful) detail::warn_of_walk<found>();
  static_assert(!std::is_same_v<found, mixed_systems>,
                "ramjet: these iterators mix host and device memory. Copy the data to one side, wrap a plain device "
                "pointer with device_pointer_cast, or pass a policy.");
  static typename chosen::system tag{};
  return static_cast<const typename chosen::type&>(tag);
}

template <class T>
inline constexpr bool is_implied = false;
template <class System>
inline constexpr bool is_implied<execution_policy<System>> = true;

}  // namespace ramjet::detail
