#pragma once

#include <ramjet/iterator/counting_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

struct any_assign {
  any_assign() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE any_assign(const T& /*value*/) {}
  any_assign(const any_assign&) = default;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const any_assign& operator=(const any_assign& /*value*/) const { return *this; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE const any_assign& operator=(const T& /*value*/) const {
    return *this;
  }
};

}  // namespace detail

/// An output that ignores what is written to it, and still counts its position.
template <class System = use_default>
class discard_iterator : public iterator_adaptor<discard_iterator<System>, counting_iterator<std::ptrdiff_t, System>,
                                                 detail::any_assign, use_default, use_default, detail::any_assign> {
  using adaptor = typename discard_iterator::iterator_adaptor;

 public:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE discard_iterator(std::ptrdiff_t index = 0) : adaptor(typename adaptor::base_type(index)) {}

 private:
  friend class iterator_core_access;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE detail::any_assign dereference() const { return {}; }
};

/// Makes a `discard_iterator` at position `index`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
RAMJET_HOST_DEVICE inline discard_iterator<> make_discard_iterator(std::ptrdiff_t index = 0) { return index; }

}  // namespace ramjet
RAMJET_DETAIL_END
