#pragma once

#include <ramjet/detail/base/functor_box.h>
#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/base/proxy.h>
#include <ramjet/detail/base/rebuild.h>
#include <ramjet/iterator/iterator_adaptor.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class F, class Output>
struct transforming_proxy {
  using stores_to = Output;

  mutable F f;
  mutable Output out;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE const transforming_proxy& operator=(const T& value) const {
    detail::assign(*out, detail::invoke(f, value));
    return *this;
  }
};

}  // namespace detail

/// An output that stores `f(x)` in `out` when `x` is written to it.
template <class Function, class Output>
class transform_output_iterator
    : public iterator_adaptor<transform_output_iterator<Function, Output>, Output, use_default, use_default,
                              use_default, detail::transforming_proxy<Function, Output>> {
 public:
  transform_output_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE transform_output_iterator(const Output& out, Function f)
      : transform_output_iterator::iterator_adaptor(out), f_(f) {}

 private:
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = transform_output_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    auto f = lower.function(f_.get());
    auto out = lower.iterator(this->base());
    return transform_output_iterator<decltype(f), decltype(out)>(out, f);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE detail::transforming_proxy<Function, Output> dereference() const {
    return {f_.get(), this->base()};
  }

  detail::functor_box<Function> f_;
};

/// Makes a `transform_output_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Function, class Output>
RAMJET_HOST_DEVICE transform_output_iterator<Function, Output> make_transform_output_iterator(Output out, Function f) {
  return transform_output_iterator<Function, Output>(out, f);
}

}  // namespace ramjet
RAMJET_DETAIL_END
