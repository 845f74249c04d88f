#pragma once

#include <ramjet/detail/container/vector.h>
#include <ramjet/device_allocator.h>

namespace ramjet {

/// A `std::vector` in device memory. Reading or writing one element from the host is one transfer.
template <class T, class Allocator = device_allocator<T>>
class device_vector : public detail::vector_base<T, Allocator> {
  using base = detail::vector_base<T, Allocator>;

 public:
  using base::base;
  using base::operator=;
  device_vector() = default;
  device_vector(const base& other) : base(other) {}
  device_vector(base&& other) noexcept : base(std::move(other)) {}
};

template <class T>
device_vector(std::initializer_list<T>) -> device_vector<T>;
template <class T>
device_vector(std::size_t, T) -> device_vector<T>;
template <detail::has_category Input>
device_vector(Input, Input) -> device_vector<detail::value_t<Input>>;
template <class T, class A>
device_vector(const detail::vector_base<T, A>&) -> device_vector<T>;
template <class T, class A>
device_vector(const std::vector<T, A>&) -> device_vector<T>;

}  // namespace ramjet
