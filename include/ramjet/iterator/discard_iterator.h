#pragma once

#include <ramjet/detail/base/any_assign.h>
#include <ramjet/iterator/counting_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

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
