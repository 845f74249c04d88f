#pragma once

#include <ramjet/detail/container/vector.h>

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
  host_vector(base&& other) noexcept : base(std::move(other)) {}
};

template <class T>
host_vector(std::initializer_list<T>) -> host_vector<T>;
template <class T>
host_vector(std::size_t, T) -> host_vector<T>;
template <detail::has_category Input>
host_vector(Input, Input) -> host_vector<detail::value_t<Input>>;
template <class T, class A>
host_vector(const detail::vector_base<T, A>&) -> host_vector<T>;
template <class T, class A>
host_vector(const std::vector<T, A>&) -> host_vector<T>;

}  // namespace ramjet
