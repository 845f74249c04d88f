// The one node from which algorithms build their inputs, and to which the public fancy iterators are lowered.
#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/base/functor_box.h>
#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/base/pack.h>
#include <ramjet/detail/base/proxy.h>
#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/base/tied.h>
#include <ramjet/detail/functional/copied_arguments.h>
#include <ramjet/detail/nvcc/visibility.h>
#include <ramjet/iterator/iterator_facade.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class F, class... Sources>
struct map_traits {
  static constexpr visibility value_visibility =
      detail::result_visibility<F>(detail::worst_visibility(detail::value_visibility<Sources>...));
  using result = typename result_of<value_visibility, F, item_t<Sources>...>::type;

  // A const reference may refer to an argument, and would dangle if that argument is a temporary.
  static constexpr bool arguments_last = only_reads<F> || (std::is_lvalue_reference_v<item_t<Sources>> && ...);
  static constexpr bool stays_valid =
      std::is_lvalue_reference_v<result> && (!std::is_const_v<std::remove_reference_t<result>> || arguments_last);
  using reference = std::conditional_t<stays_valid, result, std::remove_cvref_t<result>>;
};

/// The value that a result stands for. A functor that returns a proxy declares that type as `mapped_value`.
template <class F, class Result>
struct mapped_value_of : untied<typename raw_value_of<Result>::type> {};
template <class F, class Result>
  requires requires { typename F::mapped_value; }
struct mapped_value_of<F, Result> : std::type_identity<typename F::mapped_value> {};

/// Yields `f(*source...)`, with plain references for arguments. Only the first source is compared.
template <class F, class... Sources>
class map_iterator
    : public iterator_facade<
          map_iterator<F, Sources...>, typename mapped_value_of<F, typename map_traits<F, Sources...>::result>::type,
          system_of<Sources...>, traversal_t<Sources...>, typename map_traits<F, Sources...>::reference, index_t> {
 public:
  using reference = typename map_traits<F, Sources...>::reference;
  static constexpr visibility value_visibility = map_traits<F, Sources...>::value_visibility;

  map_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit map_iterator(const F& f, const Sources&... sources) : f_(f), sources_{{sources}...} {}

  RAMJET_HOST_DEVICE F& function() const { return f_.get(); }
  RAMJET_HOST_DEVICE pack<Sources...>& sources() const { return sources_; }
  template <std::size_t Index = 0>
  RAMJET_HOST_DEVICE const auto& source() const {
    return detail::member<Index>(sources_);
  }

  /// The end of the range that starts here and stops where the first source reaches `last`.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class First>
  RAMJET_HOST_DEVICE map_iterator until(const First& last) const {
    map_iterator end = *this;
    if constexpr (random_access<map_iterator>) {
      end += static_cast<index_t>(last - source());
    } else {
      detail::member<0>(end.sources_) = last;
    }
    return end;
  }

 private:
  friend class ramjet::iterator_core_access;
  friend struct rebuilder;
  using rebuilt_self = map_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return sources_.apply([&](const Sources&... each) { return lower.map(lower.function(function()), each...); });
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference dereference() const {
    return sources_.apply(
        [&](Sources&... each) -> reference { return detail::invoke(function(), detail::deref(each)...); });
  }
  RAMJET_HOST_DEVICE bool equal(const map_iterator& other) const { return source() == other.source(); }
  RAMJET_HOST_DEVICE index_t distance_to(const map_iterator& other) const {
    return static_cast<index_t>(other.source() - source());
  }
  RAMJET_HOST_DEVICE void increment() {
    sources_.apply([](Sources&... each) { (static_cast<void>(++each), ...); });
  }
  RAMJET_HOST_DEVICE void decrement() {
    sources_.apply([](Sources&... each) { (static_cast<void>(--each), ...); });
  }
  RAMJET_HOST_DEVICE void advance(index_t n) {
    sources_.apply([n](Sources&... each) { (ramjet::advance(each, n), ...); });
  }

  functor_box<F> f_;
  mutable pack<Sources...> sources_;
};

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class F, class... Sources>
RAMJET_HOST_DEVICE map_iterator<F, Sources...> map(F f, Sources... sources) {
  return map_iterator<F, Sources...>(f, sources...);
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
