#pragma once

#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/transform_output_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

template <class Read, class Write, class Iterator>
struct two_way_proxy {
  using step = transform_step<Read, Iterator, use_default, use_default>;
  using value_type = typename step::mapped_value;
  using stores_to = Iterator;

  mutable Read read;
  transforming_proxy<Write, Iterator> write;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE operator value_type() const { return step::apply(read, *write.out); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const two_way_proxy& operator=(const two_way_proxy& other) const {
    return *this = static_cast<value_type>(other);
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE const two_way_proxy& operator=(const T& value) const {
    write = value;
    return *this;
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE two_way_proxy(const Read& reader, const Write& writer, const Iterator& it)
      : read(reader), write{writer, it} {}
  two_way_proxy(const two_way_proxy&) = default;
};

}  // namespace detail

/// Yields `read(*it)` when it is read, and stores `write(x)` when `x` is written to it.
template <class Read, class Write, class Iterator>
class transform_input_output_iterator
    : public iterator_adaptor<transform_input_output_iterator<Read, Write, Iterator>, Iterator,
                              typename detail::two_way_proxy<Read, Write, Iterator>::value_type, use_default,
                              use_default, detail::two_way_proxy<Read, Write, Iterator>> {
 public:
  static constexpr detail::visibility value_visibility =
      detail::result_visibility<Read>(detail::value_visibility<Iterator>);

  transform_input_output_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE transform_input_output_iterator(const Iterator& it, Read read, Write write)
      : transform_input_output_iterator::iterator_adaptor(it), read_(read), write_(write) {}

 private:
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = transform_input_output_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    auto read = lower.function(read_.get());
    auto write = lower.function(write_.get());
    auto it = lower.iterator(this->base());
    return transform_input_output_iterator<decltype(read), decltype(write), decltype(it)>(it, read, write);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE detail::two_way_proxy<Read, Write, Iterator> dereference() const {
    return {read_.get(), write_.get(), this->base()};
  }

  detail::functor_box<Read> read_;
  detail::functor_box<Write> write_;
};

/// Makes a `transform_input_output_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Read, class Write, class Iterator>
RAMJET_HOST_DEVICE transform_input_output_iterator<Read, Write, Iterator> make_transform_input_output_iterator(
    Iterator it, Read read, Write write) {
  return {it, read, write};
}

}  // namespace ramjet
RAMJET_DETAIL_END
