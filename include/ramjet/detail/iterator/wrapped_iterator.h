#pragma once

#include <ramjet/detail/base/rebuild.h>
#include <ramjet/iterator/iterator_adaptor.h>
#include <ramjet/type_traits/is_contiguous_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

namespace exposed {

/// Wraps `Base` in a distinct type that belongs to `System`: a vector's iterator, or the result of `retag`.
template <class Base, class System = use_default>
class wrapped_iterator : public iterator_adaptor<wrapped_iterator<Base, System>, Base, use_default, System> {
  using adaptor = typename wrapped_iterator::iterator_adaptor;

 public:
  using contiguous_self = std::conditional_t<is_contiguous_iterator_v<Base>, wrapped_iterator, void>;
  using pointer = std::conditional_t<is_contiguous_iterator_v<Base>, Base, void>;
  using iterator_concept =
      std::conditional_t<std::is_pointer_v<Base>, std::contiguous_iterator_tag, typename adaptor::iterator_category>;

  wrapped_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit wrapped_iterator(const Base& base) : adaptor(base) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <std::convertible_to<Base> Other>
  RAMJET_HOST_DEVICE wrapped_iterator(const wrapped_iterator<Other, System>& other) : adaptor(other.base()) {}

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Base operator->() const { return this->base(); }

 private:
  friend struct detail::rebuilder;
  using rebuilt_self = wrapped_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return lower.iterator(this->base());
  }
};

}  // namespace exposed

}  // namespace ramjet::detail
RAMJET_DETAIL_END
