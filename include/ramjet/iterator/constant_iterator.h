#pragma once

#include <ramjet/detail/base/functor_box.h>
#include <ramjet/iterator/counting_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Yields one value at every position.
template <class Value, class Incrementable = use_default, class System = use_default>
class constant_iterator
    : public iterator_adaptor<constant_iterator<Value, Incrementable, System>,
                              counting_iterator<detail::given_or<Incrementable, std::intmax_t>, System>, Value,
                              use_default, use_default, Value> {
  using adaptor = typename constant_iterator::iterator_adaptor;
  using position = detail::given_or<Incrementable, std::intmax_t>;

 public:
  constant_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE constant_iterator(const Value& value, const position& index = position())
      : adaptor(typename adaptor::base_type(index)), value_(value) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class OtherSystem>
  RAMJET_HOST_DEVICE constant_iterator(const constant_iterator<Value, Incrementable, OtherSystem>& other)
      : adaptor(other.base()), value_(other.value()) {}

  /// What every position holds.
  RAMJET_HOST_DEVICE const Value& value() const { return value_.get(); }

 private:
  friend class iterator_core_access;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Value dereference() const { return value(); }

  detail::functor_box<std::remove_const_t<Value>> value_;  // the value may lack a default constructor too
};

template <class Value>
constant_iterator(Value) -> constant_iterator<Value>;

/// Makes a `constant_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Value>
RAMJET_HOST_DEVICE constant_iterator<Value> make_constant_iterator(Value value) {
  return constant_iterator<Value>(value);
}

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Value, class Index>
RAMJET_HOST_DEVICE constant_iterator<Value, Index> make_constant_iterator(Value value, Index index) {
  return constant_iterator<Value, Index>(value, index);
}

}  // namespace ramjet
RAMJET_DETAIL_END
