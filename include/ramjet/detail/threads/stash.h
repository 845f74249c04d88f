#pragma once

#include <ramjet/detail/base/uninitialized.h>

#include <utility>

namespace ramjet::detail::threads {

/// A growing list of objects in borrowed memory. It destroys the objects, so the memory has to outlive it.
template <class T>
class stash {
 public:
  explicit stash(T* memory) : begin_(memory), end_(memory) {}
  stash(stash&& other) noexcept : begin_(other.begin_), end_(std::exchange(other.end_, other.begin_)) {}
  ~stash() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      while (end_ != begin_) (--end_)->~T();
    }
  }

  template <class Item>
  void push(Item&& item) {
    ::new (static_cast<void*>(end_)) T(detail::convert<T>(static_cast<Item&&>(item)));
    ++end_;
  }

  /// Adds an object that is constructed from nothing.
  void push_default() {
    ::new (static_cast<void*>(end_)) T;
    ++end_;
  }

  /// Needs room for one more even if `wanted` is false: a plain item is always stored, which saves a branch.
  template <class Item>
  void push_if(bool wanted, Item& item) {
    if constexpr (copied_as_bytes<T> && sizeof(T) <= 32) {
      ::new (static_cast<void*>(end_)) T(detail::convert<T>(item));
      end_ += wanted;
    } else if (wanted) {
      push(item);
    }
  }

  T* begin() const { return begin_; }
  T* end() const { return end_; }
  index_t size() const { return end_ - begin_; }

 private:
  T* begin_;
  T* end_;
};

}  // namespace ramjet::detail::threads
