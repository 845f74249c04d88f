// Objects in raw memory: making them, destroying them, and an array of them that lasts for one call.
#pragma once

#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/memory/scratch.h>
#include <ramjet/detail/primitive/by_for_each.h>
#include <ramjet/detail/primitive/construction_log.h>
#include <ramjet/iterator/iterator_adaptor.h>
#include <ramjet/type_traits/is_trivially_relocatable.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class T>
struct constructing_proxy {
  T* address;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class From>
  RAMJET_HOST_DEVICE void operator=(From&& from) const {
    ::new (static_cast<void*>(address)) T(detail::convert<T>(static_cast<From&&>(from)));
  }
};

/// An output that constructs what is assigned to it in the raw memory of `Base`.
template <class Base>
class constructing_iterator : public iterator_adaptor<constructing_iterator<Base>, Base, value_t<Base>, use_default,
                                                      use_default, constructing_proxy<value_t<Base>>> {
 public:
  using constructing_iterator::iterator_adaptor::iterator_adaptor;

 private:
  friend class ramjet::iterator_core_access;
  friend struct rebuilder;
  using rebuilt_self = constructing_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return constructing_iterator<decltype(lower.iterator(this->base()))>(lower.iterator(this->base()));
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE constructing_proxy<value_t<Base>> dereference() const {
    return {__builtin_addressof(detail::deref(this->base()))};
  }
};

/// An output over raw memory for items of type `From`. Plain types are simply assigned, which keeps the fast paths.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class From, class Iterator>
RAMJET_HOST_DEVICE auto constructing(Iterator raw_memory) {
  using T = value_t<Iterator>;
  if constexpr ((plain<T> || row_proxy<item_t<Iterator>>) && std::is_assignable_v<T&, const From&>) {
    return raw_memory;
  } else {
    return constructing_iterator<Iterator>(raw_memory);
  }
}

/// The inverse of `constructing`: the iterator into raw memory that `out` wraps.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator, class Output>
RAMJET_HOST_DEVICE Iterator base_of(const Output& out) {
  if constexpr (std::is_same_v<Iterator, Output>) {
    return out;
  } else {
    return out.base();
  }
}

struct destroy_item {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  RAMJET_HOST_DEVICE void operator()(T& item) const {
    item.~T();
  }
};

inline namespace RAMJET_DETAIL_ABI {

/// `scratch` memory for up to `capacity` objects. Its destructor also destroys the first `count`, as given to `hold`.
template <class T, class D>
class temporary {
 public:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE temporary(const policy<D>& exec, index_t capacity)
      : exec_(exec), memory_(exec, capacity), log_(begin(), capacity) {}

  /// A copy of [first, last).
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Input>
  RAMJET_HOST_DEVICE temporary(const policy<D>& exec, Input first, Input last)
      : temporary(exec, detail::length(first, last)) {
    const auto out = output<value_t<Input>>();
    hold(primitive::copy(exec, first, last, out) - out);
  }

  temporary(const temporary&) = delete;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE ~temporary() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      const auto doomed = detail::map(destroy_item{}, begin());
      detail::quietly([&] { primitive::evaluate(exec_, doomed, doomed + size_); });
    }
  }

  /// Constructs the objects as they are assigned; say how many there were with `hold`.
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class From = T>
  RAMJET_HOST_DEVICE auto output() const {
    if constexpr (logs) {
      return log_.output();
    } else {
      return detail::constructing<From>(begin());
    }
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void hold(index_t count) {
    size_ = count;
    if constexpr (logs) log_.keep();
  }

  RAMJET_HOST_DEVICE T* begin() const { return memory_.data(); }
  RAMJET_HOST_DEVICE T* end() const { return begin() + size_; }

 private:
  static constexpr bool logs = needs_log<D, T*>;
  struct no_log {
    RAMJET_HOST_DEVICE no_log(T* /*first*/, index_t /*n*/) {}
  };

  const policy<D>& exec_;
  scratch<T, D> memory_;
  std::conditional_t<logs, construction_log<T*>, no_log> log_;
  index_t size_ = 0;
};

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
