#pragma once

#include <ramjet/detail/vector_base.h>
#include <ramjet/detail/vector_compare.h>

namespace ramjet {

/// A `std::vector` that converts to and from the vectors of other systems.
template <class T, class Allocator = std::allocator<T>>
class host_vector : public detail::vector_base<T, Allocator> {
  using base = detail::vector_base<T, Allocator>;

 public:
  using base::base;
  using base::operator=;
  host_vector() = default;
  host_vector(const base& other) : base(other) {}

  friend void swap(host_vector& a, host_vector& b) noexcept { a.swap(b); }
};

template <class T>
host_vector(std::initializer_list<T>) -> host_vector<T>;
template <class T>
host_vector(std::size_t, T) -> host_vector<T>;
template <detail::has_category Input>
host_vector(Input, Input) -> host_vector<detail::value_t<Input>>;

}  // namespace ramjet
