#pragma once

#include <ramjet/detail/base/functor_box.h>
#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/base/rebuild.h>
#include <ramjet/iterator/counting_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class F, class Index>
struct tabulating_proxy {
  mutable F f;
  Index index;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE const tabulating_proxy& operator=(const T& value) const {
    detail::invoke(f, index, value);
    return *this;
  }
};

}  // namespace detail

/// An output that calls `f(position, x)` when `x` is written to it.
template <class Function, class System = use_default, class Difference = std::ptrdiff_t>
class tabulate_output_iterator
    : public iterator_adaptor<tabulate_output_iterator<Function, System, Difference>, counting_iterator<Difference>,
                              void, System, use_default, detail::tabulating_proxy<Function, Difference>> {
 public:
  tabulate_output_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE tabulate_output_iterator(Function f) : f_(f) {}

 private:
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = tabulate_output_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    auto f = lower.function(f_.get());
    return tabulate_output_iterator<decltype(f), System, Difference>(f) + static_cast<std::ptrdiff_t>(*this->base());
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE detail::tabulating_proxy<Function, Difference> dereference() const {
    return {f_.get(), *this->base()};
  }

  detail::functor_box<Function> f_;
};

/// Makes a `tabulate_output_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Function>
RAMJET_HOST_DEVICE tabulate_output_iterator<Function> make_tabulate_output_iterator(Function f) {
  return f;
}

}  // namespace ramjet
RAMJET_DETAIL_END
