#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class Stride>
struct in_strides {
  using only_reads = void;
  Stride stride;

  RAMJET_HOST_DEVICE index_t operator()(index_t step) const { return step * static_cast<index_t>(stride.value); }
};

}  // namespace detail

/// A stride that is known when the program runs.
template <class T>
struct runtime_value {
  T value;  ///< The stride.
};

/// A stride that is known to the compiler.
template <auto Value>
struct compile_time_value {
  static constexpr decltype(Value) value = Value;  ///< The stride.
};

/// Yields every `stride`-th item of `Iterator`. The stride may be negative, but not 0. The ends of a range must be a
/// whole number of strides apart, so write its end as `first + n`.
template <class Iterator, class Stride>
class strided_iterator : public iterator_adaptor<strided_iterator<Iterator, Stride>, Iterator> {
  static_assert(detail::random_access<Iterator>, "ramjet: strided_iterator needs a random-access iterator");
  using adaptor = typename strided_iterator::iterator_adaptor;

 public:
  using typename adaptor::difference_type;
  /// Whether the stride is a `compile_time_value`.
  static constexpr bool has_static_stride = std::is_empty_v<Stride>;

  strided_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE strided_iterator(Iterator it, Stride holder = {}) : adaptor(it), holder_(holder) {
    if (stride() == 0) detail::fail<std::invalid_argument>("the stride of a strided_iterator is 0");
  }

  /// The `runtime_value` or `compile_time_value`.
  RAMJET_HOST_DEVICE const Stride& stride_holder() const { return holder_; }
  /// How many items of `Iterator` make one step.
  RAMJET_HOST_DEVICE difference_type stride() const { return static_cast<difference_type>(holder_.value); }

 private:
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = strided_iterator;

  /// As a permutation, since checks and transfers take any other adaptor to walk its array item by item.
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return lower.map(lower.function(detail::element_at<Iterator>{this->base()}),
                     detail::map(detail::in_strides<Stride>{holder_}, detail::index_iterator(0)));
  }

  RAMJET_HOST_DEVICE static void require_whole(bool is_whole) {
    if (!is_whole) detail::fail<std::invalid_argument>("two strided_iterators are not a whole number of strides apart");
  }
  /// A loop that is about to step over its end stops here.
  RAMJET_HOST_DEVICE bool equal(const strided_iterator& other) const {
    const difference_type gap = other.base() - this->base(), step = stride() < 0 ? -stride() : stride();
    require_whole(gap == 0 || gap >= step || gap <= -step);
    return gap == 0;
  }
  RAMJET_HOST_DEVICE difference_type distance_to(const strided_iterator& other) const {
    const difference_type gap = other.base() - this->base();
    if (gap == 0) return 0;
    require_whole(gap % stride() == 0);
    return gap / stride();
  }
  RAMJET_HOST_DEVICE void increment() { advance(1); }
  RAMJET_HOST_DEVICE void decrement() { advance(-1); }
  RAMJET_HOST_DEVICE void advance(difference_type n) { ramjet::advance(this->base_reference(), n * stride()); }

  Stride holder_{};
};

/// Makes a `strided_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator, class Stride>
RAMJET_HOST_DEVICE strided_iterator<Iterator, runtime_value<Stride>> make_strided_iterator(Iterator it, Stride stride) {
  return {it, {stride}};
}

/// The same for a constant stride, as in `make_strided_iterator<3>(it)`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <auto Stride, class Iterator>
RAMJET_HOST_DEVICE strided_iterator<Iterator, compile_time_value<Stride>> make_strided_iterator(Iterator it) {
  return {it, {}};
}

}  // namespace ramjet
RAMJET_DETAIL_END
