#pragma once

#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/functional/copied_arguments.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/iterator/iterator_adaptor.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// The functor gets a constant value, as in Thrust; one that needs a mutable reference gets the element itself.
template <visibility Visibility, class F, class Base>
struct transform_signature {
  static constexpr bool reads_value = callable<F, const value_t<Base>&>;
  using argument = std::conditional_t<reads_value, const value_t<Base>&, item_t<Base>>;
  static_assert(callable<F, argument>, "ramjet: the functor cannot be called with one item of the range");

  using result = invoke_t<F, argument>;
  static constexpr bool stays_valid =
      std::is_lvalue_reference_v<result> &&
      (!std::is_const_v<std::remove_reference_t<result>> ||
       (std::is_lvalue_reference_v<reference_t<Base>> && binds_directly<argument, reference_t<Base>>::value));
  using reference = std::conditional_t<stays_valid, result, std::remove_cvref_t<result>>;
};
template <class F, class Base>
struct transform_signature<visibility::blind, F, Base> {
  using reference = hidden_value;
};

template <class Iterator, class System = iterator_system_t<Iterator>>
concept in_cpu_memory = one_of<System, cpp::tag, omp::tag, tbb::tag>;

/// What a `transform_iterator<F, Base, Reference, Value>` does to an item of `Base`.
template <class F, class Base, class Reference, class Value>
struct transform_step {
  static constexpr visibility functor_visibility = detail::result_visibility<F>(value_visibility<Base>);
  static constexpr visibility reference_visibility =
      std::is_same_v<Reference, use_default> ? functor_visibility : visibility::visible;

  using signature = transform_signature<functor_visibility, F, Base>;
  using reference = given_or<Reference, typename signature::reference>;
  using mapped_value = given_or<Value, typename raw_value_of<reference>::type>;

  F f;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility /*arguments*/) {
    return reference_visibility;
  }

  template <bool ResultCopied, class Item>
  static constexpr bool takes_copies =
      signature::reads_value && (row_proxy<Item> || detail::takes_copies<F, ResultCopied, const value_t<Base>&>());

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE static reference apply(F& function, Item&& item) {
    static_assert(functor_visibility != visibility::blind,
                  "ramjet: this iterator calls a __device__ lambda, so the host cannot dereference it. Use "
                  "get_iterator_value, with a lambda that states its return type.");
    if constexpr (functor_visibility == visibility::blind) {
      return hidden_value{};
    } else if constexpr (signature::reads_value && tagged_proxy<Item> && (device_pass || in_cpu_memory<Base>)) {
      const value_t<Base>& element = detail::raw(item);
      return static_cast<reference>(detail::invoke(function, element));
    } else if constexpr (signature::reads_value) {
      const value_t<Base>& value = item;
      return static_cast<reference>(detail::invoke(function, value));
    } else {
      return static_cast<reference>(detail::invoke(function, detail::raw(static_cast<Item&&>(item))));
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE reference operator()(Item&& item) {
    return apply(f, static_cast<Item&&>(item));
  }
};

}  // namespace detail

/// Yields `f(*it)` for each position of `it`, computed when it is read.
template <class Function, class Iterator, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public iterator_adaptor<transform_iterator<Function, Iterator, Reference, Value>, Iterator,
                              typename detail::transform_step<Function, Iterator, Reference, Value>::mapped_value,
                              use_default, use_default,
                              typename detail::transform_step<Function, Iterator, Reference, Value>::reference> {
  using adaptor = typename transform_iterator::iterator_adaptor;
  using step = detail::transform_step<Function, Iterator, Reference, Value>;

 public:
  static constexpr detail::visibility value_visibility =
      std::is_same_v<Value, use_default> ? step::reference_visibility : detail::visibility::visible;

  transform_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE transform_iterator(const Iterator& it, Function f) : adaptor(it), f_(f) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit transform_iterator(const Iterator& it) : adaptor(it), f_(Function()) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <std::convertible_to<Function> F, std::convertible_to<Iterator> It, class R, class V>
  RAMJET_HOST_DEVICE transform_iterator(const transform_iterator<F, It, R, V>& other)
      : adaptor(other.base()), f_(other.functor()) {}

  /// A copy of the function.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Function functor() const { return f_.get(); }

 private:
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = transform_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    auto f = lower.function(f_.get());
    // A stated value type is all that the host knows of a __device__ lambda's result, so items are converted to it.
    using result = detail::given_or<
        Reference, std::conditional_t<step::functor_visibility == detail::visibility::visible, use_default, Value>>;
    return lower.map(detail::transform_step<decltype(f), Iterator, result, Value>{f}, this->base());
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE typename step::reference dereference() const { return step::apply(f_.get(), *this->base()); }

  detail::functor_box<Function> f_;
};

/// Makes a `transform_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Function, class Iterator>
RAMJET_HOST_DEVICE transform_iterator<Function, Iterator> make_transform_iterator(Iterator it, Function f,
                                                                                  detail::yields_to_thrust auto...) {
  return transform_iterator<Function, Iterator>(it, f);
}

}  // namespace ramjet
RAMJET_DETAIL_END
