#pragma once

#include <ramjet/detail/vector_base.h>
#include <ramjet/detail/vector_compare.h>
#include <ramjet/device_allocator.h>
#include <ramjet/functional.h>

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

  friend void swap(device_vector& a, device_vector& b) noexcept { a.swap(b); }
};

template <class T>
device_vector(std::initializer_list<T>) -> device_vector<T>;
template <class T>
device_vector(std::size_t, T) -> device_vector<T>;
template <detail::has_category Input>
device_vector(Input, Input) -> device_vector<detail::value_t<Input>>;

}  // namespace ramjet
