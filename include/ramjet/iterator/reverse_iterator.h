#pragma once

#include <ramjet/detail/base/rebuild.h>
#include <ramjet/iterator/iterator_adaptor.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Walks a range backwards. It stands at the item just before `base()`.
template <class Iterator>
class reverse_iterator : public iterator_adaptor<reverse_iterator<Iterator>, Iterator> {
  using adaptor = typename reverse_iterator::iterator_adaptor;

 public:
  using typename adaptor::difference_type;

  reverse_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit reverse_iterator(Iterator it) : adaptor(it) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <std::convertible_to<Iterator> Other>
  RAMJET_HOST_DEVICE reverse_iterator(const reverse_iterator<Other>& other) : adaptor(other.base()) {}

 private:
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = reverse_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return reverse_iterator<decltype(lower.iterator(this->base()))>(lower.iterator(this->base()));
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE typename adaptor::reference dereference() const { return *ramjet::prev(this->base()); }
  RAMJET_HOST_DEVICE void increment() { --this->base_reference(); }
  RAMJET_HOST_DEVICE void decrement() { ++this->base_reference(); }
  RAMJET_HOST_DEVICE void advance(difference_type n) { ramjet::advance(this->base_reference(), -n); }
  template <class Other>
  RAMJET_HOST_DEVICE difference_type distance_to(const reverse_iterator<Other>& other) const {
    return this->base() - other.base();
  }
};

/// Makes a `reverse_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE reverse_iterator<Iterator> make_reverse_iterator(Iterator it) {
  return reverse_iterator<Iterator>(it);
}

}  // namespace ramjet
RAMJET_DETAIL_END
