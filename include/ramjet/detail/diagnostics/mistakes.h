// The compile errors for common mistakes. An algorithm states its rules first, and compiles its body only if they hold,
// so that the message is the only error. A rule rejects only what no backend could compile, or what would silently lose
// data.
#pragma once

#include <ramjet/detail/base/convert.h>
#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/base/specialised.h>
#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/diagnostics/read_only.h>
#include <ramjet/detail/functional/init.h>
#include <ramjet/detail/functional/sum_types.h>

#include <cuda/functional>

namespace ramjet::detail {

enum class mistake {
  none,
  no_such_form,
  no_such_ranges_form,
  container,
  no_iterator,
  weak_iterator,
  host_compiler,
  read_only,
  unassignable,
  functor,
  no_item,
  projection,
  generator,
  predicate,
  comparison,
  reduction,
  init,
  integer_init,
  indices,
  no_order,
  no_equality,
  no_arithmetic,
};

/// The outcome of a rule. A call that breaks the rule is diverted to the compile error for its mistake.
template <mistake Made, class... Culprits>
struct verdict {
  using broken = verdict;
  static constexpr mistake made = Made;
  static constexpr bool is_diverted = true;

  /// The `auto` result forces instantiation at the call, so this error comes before any that follow from it.
  RAMJET_HOST_DEVICE static auto divert() {
    using enum mistake;
    // Each message has a line of its own, since the compiler also quotes the line of the condition.
    // clang-format off
    static_assert(Made != no_such_form,
                  "ramjet: no form of this algorithm takes these arguments. Check their number and order, pass "
                  "iterators and not containers, and give first and last one type.");
    static_assert(
        Made != no_such_ranges_form,
        "ramjet: no form of this algorithm takes these arguments. Check their number and order, and pass ranges "
        "for the inputs, not pairs of iterators.");
    static_assert(Made != container,
                  "ramjet: this argument is a container, not an iterator. Pass its begin(), or use ramjet::ranges.");
    static_assert(Made != no_iterator,
                  "ramjet: this argument must be an iterator. Check the order of the arguments.");
    static_assert(Made != weak_iterator,
                  "ramjet: CUDA algorithms need random-access iterators. Use a device_vector, and size an output first.");
    static_assert(Made != host_compiler,
                  "ramjet: this call launches a CUDA kernel. Compile the file with nvcc, or choose a CPU system with "
                  "RAMJET_DEVICE_SYSTEM.");
    static_assert(Made != read_only,
                  "ramjet: this output is read-only. Pass an iterator that can be written through, such as begin() of a "
                  "vector that is not const.");
    static_assert(Made != unassignable,
                  "ramjet: this value cannot be assigned to the output. Convert it, or change the output's type.");
    static_assert(Made != functor,
                  "ramjet: the functor cannot be called with these items. Give it one parameter for each input, of that "
                  "input's value type or a const reference to it.");
    static_assert(Made != no_item,
                  "ramjet: the functor of this view returns nothing. It must return the new item.");
    static_assert(Made != projection,
                  "ramjet: the projection cannot be called with these items. It must take one item.");
    static_assert(Made != generator,
                  "ramjet: the generator cannot be called. It must take nothing and return an item.");
    static_assert(Made != predicate,
                  "ramjet: the predicate cannot test these items. It must take one item and return a bool.");
    static_assert(Made != comparison,
                  "ramjet: the comparison cannot compare these items. It must take two items and return a bool.");
    static_assert(Made != reduction,
                  "ramjet: the operator cannot combine these items. It must take two values of the total's type, which "
                  "is that of init if there is one, and return a third.");
    static_assert(Made != init,
                  "ramjet: the items do not convert to the type of init. Pass an init of their type, or convert them "
                  "with transform_reduce or a transform_iterator.");
    static_assert(Made != integer_init,
                  "ramjet: an integer init would drop the fractions of these items. Pass a real one, as in 0.0 or 0.0F.");
    static_assert(Made != indices,
                  "ramjet: indices must be integers. Check the order of the arguments.");
    static_assert(Made != no_order,
                  "ramjet: these types have no < (or >). Define it, or pass a comparison.");
    static_assert(Made != no_equality,
                  "ramjet: these types have no ==. Define it, or pass a predicate.");
    static_assert(Made != no_arithmetic,
                  "ramjet: these types have no + (or - or *). Define it, or pass an operator.");
    // clang-format on
    return hidden_value{};
  }
};

namespace need {

using met = verdict<mistake::none>;

template <bool Holds, mistake Otherwise, class... Culprits>
using rule = std::conditional_t<Holds, met, verdict<Otherwise, Culprits...>>;

/// The first rule that is broken. Those after it are not looked at, so a rule can rely on those before it.
template <class... Rules>
struct all : met {};
template <class First, class... Rest>
struct all<First, Rest...> : std::conditional_t<First::made == mistake::none, all<Rest...>, First> {};

template <class F, class... Arguments>
concept yields_bool = requires(call_t<F, Arguments...> (&result)()) { static_cast<bool>(result()); };

// Iterators

template <class T>
concept container = !has_category<T> && !requires { &T::operator(); } && !requires(T& it) { it + 1; } &&
                    requires(T& items) { items.begin() != items.end(); };

/// A lambda that captures nothing has a `*` too, which gives a function.
template <class T>
concept iterator_like = has_category<T> || requires(T& it) { it[0]; } ||
                        requires(T& it) { requires !std::is_function_v<std::remove_reference_t<decltype(*it)>>; };

template <class T>
struct iterator : rule<iterator_like<T> && !container<T>, container<T> ? mistake::container : mistake::no_iterator, T> {
};

/// The two ways in which a backend may pass an item: the item itself, or a local copy of its value.
template <class Iterator>
using in_place = item_t<Iterator>&;
template <class Iterator>
using copied = typename raw_value_of<item_t<Iterator>>::type&;

template <class T>
using indexed = rule<iterator_like<T>, mistake::no_iterator, T>;

template <class Indices>
struct converts_to_index : rule<std::is_constructible_v<index_t, copied<Indices>>, mistake::indices, Indices> {};
template <class Indices>
using indices = all<iterator<Indices>, converts_to_index<Indices>>;

// Outputs

template <class Output, class Value = void>
struct is_writable : rule<!detail::is_read_only<Output, Value>(), mistake::read_only, Output> {};
template <class Output>
using output = all<iterator<Output>, is_writable<Output>>;

/// Raw memory, in which objects are constructed.
template <class Output>
struct can_construct : is_writable<Output, value_t<Output>> {};
template <class Output>
using raw_memory = all<iterator<Output>, can_construct<Output>>;

/// A type that has no assignment at all may still be copied as bytes.
template <class Target, class Value, class Plain = typename raw_value_of<Value>::type>
concept assignable =
    std::is_same_v<std::remove_cvref_t<Target>, Plain> || std::is_assignable_v<Target, Value> ||
    std::is_assignable_v<Target, std::add_lvalue_reference_t<Value>> ||
    std::is_assignable_v<Target, std::add_lvalue_reference_t<Plain>> || std::is_assignable_v<Target, Plain>;

template <class Output, class Value>
struct accepts : all<is_writable<Output, std::remove_cvref_t<Value>>,
                     rule<assignable<item_t<Output>, Value>, mistake::unassignable, Value, Output>> {};
template <class Output, class Value>
using writes = all<iterator<Output>, accepts<Output, Value>>;

template <class Input, class Output>
struct accepts_items : accepts<Output, item_t<Input>> {};
template <class Input, class Output>
  requires(!assignable<item_t<Output>, item_t<Input>>)  // a proxy crosses systems as its value
struct accepts_items<Input, Output> : accepts<Output, value_t<Input>> {};
template <class Input, class Output>
using copies = all<iterator<Input>, iterator<Output>, accepts_items<Input, Output>>;
template <class Iterator>
using rearranges = copies<Iterator, Iterator>;

/// An item may have a `swap` and no assignment.
template <class Iterator>
struct can_swap : is_writable<Iterator, std::remove_cvref_t<item_t<Iterator>>> {};
template <class Iterator>
using swaps = all<iterator<Iterator>, can_swap<Iterator>>;

// Functors

/// The user's functor inside one of our wrappers.
template <class F>
struct wrapped : std::type_identity<F> {};
template <class F>
  requires rebuilder::knows<F> && requires { typename F::users_functor; }
struct wrapped<F> : wrapped<typename F::users_functor> {};

/// What is missing if a standard function object cannot be called.
template <class F>
inline constexpr mistake lacking = mistake::none;
template <class T>
inline constexpr mistake lacking<::cuda::std::less<T>> = mistake::no_order;
template <class T>
inline constexpr mistake lacking<::cuda::std::greater<T>> = mistake::no_order;
template <class T>
inline constexpr mistake lacking<::cuda::std::equal_to<T>> = mistake::no_equality;
template <class T>
inline constexpr mistake lacking<::cuda::std::plus<T>> = mistake::no_arithmetic;
template <class T>
inline constexpr mistake lacking<::cuda::std::minus<T>> = mistake::no_arithmetic;
template <class T>
inline constexpr mistake lacking<::cuda::std::multiplies<T>> = mistake::no_arithmetic;

/// `less<T>` and its kin claim to be callable even if `T` lacks the operator. A user's specialisation needs none.
template <class F>
struct has_operator : met {};
template <template <class> class Op, class T>
  requires(lacking<Op<T>> != mistake::none && !std::is_void_v<T> && !is_specialised<Op<T>>)
struct has_operator<Op<T>> : rule<callable<Op<void>, const T&, const T&>, lacking<Op<T>>, T> {};

/// A transparent function object that cannot be called lacks its operator.
template <class F, mistake Otherwise>
inline constexpr mistake uncallable = Otherwise;
template <template <class> class Op, mistake Otherwise>
  requires(lacking<Op<void>> != mistake::none && Otherwise != mistake::predicate)
inline constexpr mistake uncallable<Op<void>, Otherwise> = lacking<Op<void>>;

template <class F, class... Inputs>
concept takes_items =
    callable<F, item_t<Inputs>...> || callable<F, in_place<Inputs>...> || callable<F, copied<Inputs>...>;

template <class F, class... Inputs>
struct takes : rule<takes_items<F, Inputs...>, mistake::functor, F, Inputs...> {};
template <class F, class... Inputs>
struct takes_as_they_are : rule<callable<F, item_t<Inputs>...>, mistake::functor, F, Inputs...> {};
template <class F, class... Inputs>
struct takes_in_place : rule<callable<F, in_place<Inputs>...>, mistake::functor, F, Inputs...> {};

/// `f(item...)`, for its effect.
template <class F, class... Inputs>
using calls = all<iterator<Inputs>..., takes<typename wrapped<F>::type, Inputs...>>;

/// `f(item...)`, in a `map_iterator`.
template <class F, class... Inputs>
using maps = all<iterator<Inputs>..., takes_as_they_are<F, Inputs...>, has_operator<F>>;

template <class Output, class F, class... Inputs>
struct accepts_results : accepts<Output, call_t<F, item_t<Inputs>...>> {};
template <class Output, class F, class... Inputs>
struct accepts_results_in_place : accepts<Output, call_t<F, in_place<Inputs>...>> {};

/// `*out = f(item...)`, for every item or for some.
template <class Output, class F, class... Inputs>
using transforms = all<output<Output>, maps<F, Inputs...>, accepts_results<Output, F, Inputs...>>;
template <class Output, class F, class... Inputs>
using transforms_some = all<output<Output>, iterator<Inputs>..., takes_in_place<F, Inputs...>, has_operator<F>,
                            accepts_results_in_place<Output, F, Inputs...>>;

template <class Output, class Generator>
using generates =
    all<output<Output>, rule<callable<Generator>, mistake::generator, Generator>, accepts_results<Output, Generator>>;

template <class Predicate, class Input>
struct can_test : rule<yields_bool<Predicate, in_place<Input>>, mistake::predicate, Predicate, Input> {};
template <class Predicate, class Input>
using tests = all<iterator<Input>, can_test<typename wrapped<Predicate>::type, Input>>;

template <class Compare, class A, class B>
concept compares_items = yields_bool<Compare, copied<A>, copied<B>> || yields_bool<Compare, in_place<A>, in_place<B>> ||
                         yields_bool<Compare, value_t<A>&, value_t<B>&> ||
                         yields_bool<Compare, in_place<A>, copied<B>> || yields_bool<Compare, copied<A>, in_place<B>>;

template <class Compare, class A, class B>
struct can_compare : rule<compares_items<Compare, A, B>, uncallable<Compare, mistake::comparison>, Compare, A, B> {};

/// `comp(item of A, item of B)`. For a single value, pass a pointer type as the iterator.
template <class Compare, class A, class B = A>
using compares = all<iterator<A>, iterator<B>, can_compare<Compare, A, B>, has_operator<Compare>>;

/// The rule tests the comparison from `sort_order`, which needs no `<` on numbers: half floats may lack that operator.
template <class Compare, class Keys>
using orders = compares<decltype(detail::sort_order<value_t<Keys>>(std::declval<Compare>())), Keys>;

/// Keys that can be sorted, and written to `Output`.
template <class Keys>
struct sorts_by_default : orders<::cuda::std::less<value_t<Keys>>, Keys> {};
template <class Keys, class Output>
using groups = all<copies<Keys, Output>, sorts_by_default<Keys>>;

template <class Input, class T>
using equals = compares<::cuda::std::equal_to<>, Input, const T*>;

template <class Op, class Input>
struct takes_two : rule<callable<Op, copied<Input>, copied<Input>>, uncallable<Op, mistake::functor>, Op, Input> {};
template <class Op, class Input>
using subtracts = all<takes_two<Op, Input>, has_operator<Op>>;

template <class Compare, class A, class B, class Output>
using merges = all<compares<Compare, B, A>, copies<A, Output>>;

/// Whether `call_with(op, total, item)` compiles and returns a value.
template <class Op, class T, class Item>
concept adds_to = !std::is_void_v<call_t<Op, T&, std::conditional_t<takes_item_as_is<Op, T, Item>, Item&, T&>>>;

/// A serial loop can take an item that does not convert to the total, if `op` takes it as it is.
template <class D, class Op, class Input, class Init, class T = accumulator_t<Init, Input>>
struct can_combine
    : all<rule<std::is_constructible_v<T, in_place<Input>> || std::is_constructible_v<T, copied<Input>> ||
                   std::is_constructible_v<T, item_t<Input>> || (!on_cuda<D> && callable<Op, T&, in_place<Input>>),
               mistake::init, T, Input>,
          rule<adds_to<Op, T, item_t<Input>>, uncallable<Op, mistake::reduction>, Op, T>> {};

template <class Output, class Input, class Init>
struct accepts_totals : accepts<Output, accumulator_t<Init, Input>> {};

/// `op(total, item)`, and then for `sums` an output of totals.
template <class D, class Op, class Input, class Init>
using reduces = all<iterator<Input>, can_combine<D, Op, Input, Init>, has_operator<Op>>;
template <class D, class Op, class Input, class Output, class Init = without_init>
using sums = all<reduces<D, Op, Input, Init>, output<Output>, accepts_totals<Output, Input, Init>>;

/// The result of `reduce` has the type of its `init`.
template <class Op, class Input, class T>
struct keeps_fractions
    : rule<!(untyped_plus<Op> && integer_number<T> && real_number<value_t<Input>>), mistake::integer_init, T, Input> {};

// What every algorithm needs

template <bool Launches, class T>
concept too_weak = Launches && has_category<T> && !random_access<T> && !std::random_access_iterator<T>;

/// The rule for an argument that may be an iterator. A span is let through, since some arguments are only indexed.
template <bool Launches, class T>
struct leading : all<rule<!container<T> || std::is_trivially_copyable_v<T>, mistake::container, T>,
                     rule<!too_weak<Launches, T>, mistake::weak_iterator, T>> {};

#ifdef __CUDACC__
inline constexpr bool can_launch = true;
#else
inline constexpr bool can_launch = false;
#endif

template <bool Launches, std::size_t Iterators, class Indices, class... Arguments>
struct arguments;
template <bool Launches, std::size_t Iterators, std::size_t... I, class First, class... Rest>
struct arguments<Launches, Iterators, std::index_sequence<I...>, First, Rest...>
    : all<iterator<First>, leading<Launches, First>,
          std::conditional_t<(I + 1 < Iterators), leading<Launches, Rest>, met>...,
          rule<can_launch || !Launches, mistake::host_compiler, First>> {};

// Under nvcc only the device pass checks the rules: the host compiler sees only stubs of device functions and lambdas.
#if defined(__CUDACC__) && !defined(__CUDA_ARCH__)
template <class... Rules>
struct judged : met {};  // not an alias: nvcc 13.2 would spell each use of it as it does the first
#else
template <class... Rules>
using judged = all<Rules...>;
#endif

}  // namespace need
}  // namespace ramjet::detail
