#pragma once

#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/iterator/iterator_adaptor.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// Turns an index into the element at that index.
template <class Elements>
struct element_at {
  using only_reads = void;
  using mapped_value = value_t<Elements>;
  using wraps_iterators = element_at;
  Elements elements;

  RAMJET_HOST_DEVICE static constexpr visibility result_visibility(visibility /*arguments*/) {
    return value_visibility<Elements>;
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Index>
  RAMJET_HOST_DEVICE item_t<Elements> operator()(const Index& i) const {
    return detail::deref(elements, static_cast<index_t>(i));
  }
};

}  // namespace detail

/// Yields `elements[*index]` for each position of `index`: a gather when read, a scatter when written.
template <class ElementIterator, class IndexIterator>
class permutation_iterator
    : public iterator_adaptor<permutation_iterator<ElementIterator, IndexIterator>, IndexIterator,
                              detail::value_t<ElementIterator>, detail::system_of<ElementIterator, IndexIterator>,
                              use_default, detail::reference_t<ElementIterator>> {
  using adaptor = typename permutation_iterator::iterator_adaptor;

 public:
  static constexpr detail::visibility value_visibility = detail::value_visibility<ElementIterator>;

  permutation_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit permutation_iterator(ElementIterator elements, IndexIterator index)
      : adaptor(index), elements_(elements) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <std::convertible_to<ElementIterator> Elements, std::convertible_to<IndexIterator> Index>
  RAMJET_HOST_DEVICE permutation_iterator(const permutation_iterator<Elements, Index>& other)
      : adaptor(other.base()), elements_(other.elements_) {}

 private:
  template <class, class>
  friend class permutation_iterator;
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = permutation_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return lower.map(lower.function(detail::element_at<ElementIterator>{elements_}), this->base());
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE detail::reference_t<ElementIterator> dereference() const {
    const detail::value_t<IndexIterator> index = *this->base();
    return *(elements_ + static_cast<detail::difference_t<ElementIterator>>(index));
  }

  ElementIterator elements_;
};

/// Makes a `permutation_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class ElementIterator, class IndexIterator>
RAMJET_HOST_DEVICE permutation_iterator<ElementIterator, IndexIterator> make_permutation_iterator(
    ElementIterator elements, IndexIterator index) {
  return permutation_iterator<ElementIterator, IndexIterator>(elements, index);
}

}  // namespace ramjet
RAMJET_DETAIL_END
