#pragma once

#include <ramjet/detail/config.h>

/// The alignment of a resource's memory when none is asked for.
#define RAMJET_MR_DEFAULT_ALIGNMENT alignof(::std::max_align_t)

namespace ramjet::mr {

/// The base of every source of raw memory. `Pointer` is a plain or tagged pointer to void.
template <class Pointer = void*>
class memory_resource {
 public:
  using pointer = Pointer;

  virtual ~memory_resource() = default;

  /// Throws `std::bad_alloc` if there is no room. `alignment` is a power of two.
  [[nodiscard]] pointer allocate(std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) {
    return do_allocate(bytes, alignment);
  }
  /// `bytes` and `alignment` are those that `p` was allocated with.
  void deallocate(pointer p, std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) noexcept {
    do_deallocate(p, bytes, alignment);
  }
  /// Whether each of the two can free the other's memory.
  RAMJET_HOST_DEVICE bool is_equal(const memory_resource& other) const noexcept { return do_is_equal(other); }

  /// Override this to supply `allocate`.
  virtual pointer do_allocate(std::size_t bytes, std::size_t alignment) = 0;
  /// Override this to supply `deallocate`.
  virtual void do_deallocate(pointer p, std::size_t bytes, std::size_t alignment) = 0;
  /// Override this if another resource can free this one's memory.
  RAMJET_HOST_DEVICE virtual bool do_is_equal(const memory_resource& other) const noexcept { return this == &other; }

  RAMJET_HOST_DEVICE friend bool operator==(const memory_resource& a, const memory_resource& b) noexcept {
    return &a == &b || a.is_equal(b);
  }
};

/// The process's one default-constructed `Resource`. It is never destroyed, so static objects may use it to the end.
template <class Resource>
Resource* get_global_resource() {
  static auto* const resource = new Resource();
  return resource;
}

}  // namespace ramjet::mr
