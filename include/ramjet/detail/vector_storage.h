// A vector's memory, and the making and destroying of its elements on the allocator's system.
#pragma once

#include <ramjet/detail/reference.h>
#include <ramjet/detail/temporary.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>

#include <memory>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Passed to a vector's constructor or `resize`: the new elements are left as the memory happens to be.
struct no_init_t {
  explicit no_init_t() = default;
};
inline constexpr no_init_t no_init{};

namespace detail {

template <class T>
struct construct_default {
  using rebuilt_self = construct_default;

#ifdef __CUDACC__
  struct in_kernel {  // so that a host-only constructor is an error
    __device__ void operator()(T& item) const { ::new (static_cast<void*>(__builtin_addressof(item))) T(); }
  };
  in_kernel rebuilt(auto /*lower*/) const { return {}; }
#endif
  RAMJET_HOST_DEVICE void operator()(T& item) const { ::new (static_cast<void*>(__builtin_addressof(item))) T(); }
};

/// An allocator's own `construct`, as an output.
template <class Allocator, class T>
struct allocator_construct {
  Allocator allocator;
  T* first;

  RAMJET_HOST_DEVICE void operator()(T& item) { allocator.construct(__builtin_addressof(item)); }
  template <class From>
  RAMJET_HOST_DEVICE void operator()(std::ptrdiff_t i, const From& from) {
    allocator.construct(first + i, detail::convert<T>(from));
  }
};

template <class Allocator>
struct allocator_destroy {
  Allocator allocator;

  template <class T>
  RAMJET_HOST_DEVICE void operator()(T& item) {
    allocator.destroy(__builtin_addressof(item));
  }
};

struct move_item {
  template <class T>
  RAMJET_HOST_DEVICE T operator()(T& item) const {
    return static_cast<T&&>(item);
  }
};

/// Room for `capacity()` elements, of which the first `size()` are alive.
template <class T, class Allocator>
class vector_storage {
  using traits = std::allocator_traits<Allocator>;

 public:
  using pointer = typename traits::pointer;
  using system_tag = iterator_system_t<pointer>;

  explicit vector_storage(const Allocator& allocator, std::size_t capacity = 0) : allocator_(allocator) {
    if (capacity > max_size()) detail::fail<std::length_error>("a vector cannot be that long");
    if (capacity > 0) data_ = allocator_.allocate(capacity);
    capacity_ = capacity;
  }
  vector_storage(vector_storage&& other) noexcept : allocator_(other.allocator_) { swap_memory(other); }
  ~vector_storage() {
    detail::quietly([&] { truncate(0); });
    if (capacity_ > 0) detail::quietly([&] { allocator_.deallocate(data_, capacity_); });
  }

  Allocator& allocator() { return allocator_; }
  const Allocator& allocator() const { return allocator_; }
  pointer begin() const { return data_; }
  pointer end() const { return data_ + static_cast<std::ptrdiff_t>(size_); }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  static constexpr std::size_t max_size() { return PTRDIFF_MAX / sizeof(T); }

  /// An allocator may supply the policy, and so a stream, with a member `system()`.
  decltype(auto) policy() const {
    if constexpr (requires(Allocator& allocator) { allocator.system(); }) {
      return const_cast<Allocator&>(allocator_).system();
    } else {
      return system_tag{};
    }
  }

  void swap_memory(vector_storage& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  /// Each of these adds elements at the end, for which there must be room.
  template <class Input>
  void append(Input first, Input last) {
    const index_t n = detail::length(first, last);
    if constexpr (constructs<const T&>) {
      const auto out = ramjet::make_tabulate_output_iterator(allocator_construct<Allocator, T>{allocator_, raw_end()});
      ramjet::two_system_copy(iterator_system_t<Input>{}, policy(), first, last, out);
    } else {
      ramjet::two_system_copy(iterator_system_t<Input>{}, policy(), first, last,
                              detail::constructing<value_t<Input>>(end()));
    }
    size_ += static_cast<std::size_t>(n);
  }
  void append(std::size_t n, const T& value) {
    const constant_iterator<T> copies(value);
    append(copies, copies + static_cast<std::ptrdiff_t>(n));
  }
  void append(std::size_t n, no_init_t /*tag*/) {
    static_assert(plain<T>, "ramjet: no_init needs a trivially copyable element type");
    size_ += n;
  }
  void append(std::size_t n) {
    T* const first = raw_end();
    if constexpr (constructs<>) {
      detail::apply_to_each(policy(), allocator_construct<Allocator, T>{allocator_, first}, first, first + n);
#ifdef RAMJET_DETAIL_HAS_CUDA
    } else if constexpr (on_cuda<system_tag> && std::is_trivial_v<T> && !std::is_member_pointer_v<T>) {
      gpu::context call(policy());
      if (n > 0) call.clear(first, n * sizeof(T));
      if (n > 0) call.finish();
#endif
    } else {
      detail::apply_to_each(policy(), construct_default<T>{}, first, first + n);
    }
    size_ += n;
  }
  void append_one(T&& value) {
    if constexpr (on_cuda<system_tag>) {
      append(__builtin_addressof(value), __builtin_addressof(value) + 1);
    } else {
      traits::construct(allocator_, raw_end(), static_cast<T&&>(value));
      ++size_;
    }
  }

  /// How to read elements in order to take them: they are moved only if nothing can fail.
  static auto taken(pointer first) {
    if constexpr (!plain<T> && !on_cuda<system_tag> &&
                  (std::is_nothrow_move_constructible_v<T> || !std::is_copy_constructible_v<T>)) {
      return detail::map(move_item{}, first);
    } else {
      return first;
    }
  }

  auto taken_from(std::size_t position) const { return taken(data_ + static_cast<std::ptrdiff_t>(position)); }

  /// Destroys the elements from `size` on.
  void truncate(std::size_t size) {
    T* const first = ramjet::raw_pointer_cast(data_) + size;
    T* const last = raw_end();
    size_ = size;
    if (first == last) return;
    if constexpr (requires(Allocator& allocator) { allocator.destroy(first); }) {
      detail::apply_to_each(policy(), allocator_destroy<Allocator>{allocator_}, first, last);
    } else if constexpr (!std::is_trivially_destructible_v<T>) {
      detail::apply_to_each(policy(), destroy_item{}, first, last);
    }
  }

 private:
  template <class... Arguments>
  static constexpr bool constructs =
      requires(Allocator& allocator, T* address) { allocator.construct(address, std::declval<Arguments>()...); };

  T* raw_end() const { return ramjet::raw_pointer_cast(data_) + size_; }

  Allocator allocator_;
  pointer data_ = pointer(static_cast<T*>(nullptr));
  std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace detail
}  // namespace ramjet
RAMJET_DETAIL_END
