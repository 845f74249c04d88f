// Owners of objects in an allocator's memory. The objects are made and destroyed on the system of its pointer.
#pragma once

#include <ramjet/detail/container/lifetime.h>
#include <ramjet/uninitialized_fill.h>

#include <memory>

namespace ramjet {
namespace detail {

template <class T, class Allocator>
using allocator_for = typename std::allocator_traits<std::remove_cvref_t<Allocator>>::template rebind_alloc<T>;

namespace exposed {

/// What the deleters share: the allocator, and the way back to it.
template <class T, class Allocator, bool Uninitialized>
class allocator_deleter {
 public:
  using allocator_type = allocator_for<T, Allocator>;
  using pointer = typename std::allocator_traits<allocator_type>::pointer;

  /// The allocator to which the memory goes back.
  allocator_type& get_allocator() noexcept { return allocator_; }
  const allocator_type& get_allocator() const noexcept { return allocator_; }

 protected:
  explicit allocator_deleter(const allocator_type& allocator) : allocator_(allocator) {}

  void release(pointer p, std::size_t n) noexcept {
    using traits = std::allocator_traits<allocator_type>;
    T* const first = ramjet::raw_pointer_cast(p);
    if (!first) return;
    if constexpr (!Uninitialized && !on_cuda<iterator_system_t<pointer>>) {
      for (std::size_t i = 0; i < n; ++i) traits::destroy(allocator_, first + i);
    } else if constexpr (!Uninitialized && !std::is_trivially_destructible_v<T>) {
      detail::quietly([&] { detail::destroy_with(iterator_system_t<pointer>{}, destroy_item{}, first, first + n); });
    }
    traits::deallocate(allocator_, p, n);
  }

 private:
  allocator_type allocator_;
};

}  // namespace exposed
}  // namespace detail

/// Destroys one object, unless `Uninitialized`, and gives its memory back to an allocator.
template <class T, class Allocator, bool Uninitialized = false>
class allocator_delete : public detail::allocator_deleter<T, Allocator, Uninitialized> {
  using base = detail::allocator_deleter<T, Allocator, Uninitialized>;

 public:
  allocator_delete(const typename base::allocator_type& allocator) : base(allocator) {}
  template <class U, class Other>
  allocator_delete(const allocator_delete<U, Other, Uninitialized>& other) : base(other.get_allocator()) {}

  void operator()(typename base::pointer p) noexcept { this->release(p, 1); }
};

/// The same for an array of `n` objects.
template <class T, class Allocator, bool Uninitialized = false>
class array_allocator_delete : public detail::allocator_deleter<T, Allocator, Uninitialized> {
  using base = detail::allocator_deleter<T, Allocator, Uninitialized>;

 public:
  array_allocator_delete(const typename base::allocator_type& allocator, std::size_t n) : base(allocator), n_(n) {}

  void operator()(typename base::pointer p) noexcept { this->release(p, n_); }

 private:
  std::size_t n_;
};

/// Frees the memory of one object, and destroys nothing.
template <class T, class Allocator>
using uninitialized_allocator_delete = allocator_delete<T, Allocator, true>;
/// The same for an array.
template <class T, class Allocator>
using uninitialized_array_allocator_delete = array_allocator_delete<T, Allocator, true>;

/// The owner of uninitialised memory for one `T`.
template <class T, class Allocator>
auto uninitialized_allocate_unique(const Allocator& allocator) {
  uninitialized_allocator_delete<T, detail::allocator_for<T, Allocator>> deleter(allocator);
  const auto memory = deleter.get_allocator().allocate(1);
  return std::unique_ptr<T, decltype(deleter)>(memory, deleter);
}

/// The owner of uninitialised memory for `n` of them.
template <class T, class Allocator, class Size>
auto uninitialized_allocate_unique_n(const Allocator& allocator, Size n) {
  const auto count = static_cast<std::size_t>(detail::checked_count(n));
  uninitialized_array_allocator_delete<T, detail::allocator_for<T, Allocator>> deleter(allocator, count);
  const auto memory = deleter.get_allocator().allocate(count);
  return std::unique_ptr<T[], decltype(deleter)>(memory, deleter);
}

/// The owner of one `T(arguments...)`. For CUDA memory, that is made on the host and copied.
template <class T, class Allocator, class... Arguments>
auto allocate_unique(const Allocator& allocator, Arguments&&... arguments) {
  using rebound = detail::allocator_for<T, Allocator>;
  auto memory = ramjet::uninitialized_allocate_unique<T>(allocator);
  rebound& source = memory.get_deleter().get_allocator();
  if constexpr (detail::on_cuda<iterator_system_t<decltype(memory.get())>>) {
    ramjet::uninitialized_fill_n(memory.get(), 1, T(std::forward<Arguments>(arguments)...));
  } else {
    std::allocator_traits<rebound>::construct(source, ramjet::raw_pointer_cast(memory.get()),
                                              std::forward<Arguments>(arguments)...);
  }
  return std::unique_ptr<T, allocator_delete<T, rebound>>(memory.release(), source);
}

/// The owner of `n` copies of `T(arguments...)`.
template <class T, class Allocator, class Size, class... Arguments>
auto allocate_unique_n(const Allocator& allocator, Size n, const Arguments&... arguments) {
  using rebound = detail::allocator_for<T, Allocator>;
  using traits = std::allocator_traits<rebound>;
  auto memory = ramjet::uninitialized_allocate_unique_n<T>(allocator, n);
  rebound& source = memory.get_deleter().get_allocator();
  const auto count = static_cast<std::size_t>(n);
  if constexpr (detail::on_cuda<iterator_system_t<decltype(memory.get())>>) {
    ramjet::uninitialized_fill_n(memory.get(), count, T(arguments...));
  } else {
    T* const first = ramjet::raw_pointer_cast(memory.get());
    std::size_t made = 0;
    const auto make = [&] {
      for (; made < count; ++made) traits::construct(source, first + made, arguments...);
    };
    const auto undo = [&] {
      while (made > 0) traits::destroy(source, first + --made);
      detail::rethrow();
    };
    detail::attempt(make, undo);
  }
  return std::unique_ptr<T[], array_allocator_delete<T, rebound>>(memory.release(), {source, count});
}

}  // namespace ramjet
