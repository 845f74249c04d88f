// The interface of `std::vector`, on any system.
#pragma once

#include <ramjet/detail/container/spannable.h>
#include <ramjet/detail/container/vector_storage.h>
#include <ramjet/detail/iterator/wrapped_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>

#include <deque>
#include <initializer_list>
#include <vector>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

namespace exposed {

template <class T, class Allocator>
class vector_base : public spannable<vector_base<T, Allocator>, T, typename allocated_pointer<Allocator>::type> {
  using storage = vector_storage<T, Allocator>;
  using traits = std::allocator_traits<Allocator>;

 public:
  using value_type = T;
  using allocator_type = Allocator;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = typename storage::pointer;
  using const_pointer = typename std::pointer_traits<pointer>::template rebind<const T>;
  using reference = reference_t<pointer>;
  using const_reference = reference_t<const_pointer>;
  using iterator = wrapped_iterator<pointer>;
  using const_iterator = wrapped_iterator<const_pointer>;
  using reverse_iterator = ramjet::reverse_iterator<iterator>;
  using const_reverse_iterator = ramjet::reverse_iterator<const_iterator>;

  vector_base() noexcept(std::is_nothrow_default_constructible_v<Allocator>) : items_(Allocator()) {}
  explicit vector_base(const Allocator& allocator) noexcept : items_(allocator) {}
  explicit vector_base(size_type n, const Allocator& allocator = Allocator()) : items_(allocator, n) {
    items_.append(n);
  }
  vector_base(size_type n, no_init_t tag, const Allocator& allocator = Allocator()) : items_(allocator, n) {
    items_.append(n, tag);
  }
  vector_base(size_type n, const T& value, const Allocator& allocator = Allocator()) : items_(allocator, n) {
    items_.append(n, value);
  }
  template <has_category Input>
  vector_base(Input first, Input last, const Allocator& allocator = Allocator()) : items_(allocator) {
    assign(first, last);
  }
  vector_base(std::initializer_list<T> list, const Allocator& allocator = Allocator())
      : vector_base(list.begin(), list.end(), allocator) {}
  vector_base(const vector_base& other)
      : vector_base(other, traits::select_on_container_copy_construction(other.items_.allocator())) {}
  vector_base(vector_base&& other) noexcept : items_(std::move(other.items_)) {}
  vector_base(vector_base&& other, const Allocator& allocator) : items_(allocator) { take(other); }
  /// Copies a vector of any system or element type.
  template <class U, class A>
  vector_base(const vector_base<U, A>& other, const Allocator& allocator = Allocator()) : items_(allocator) {
    copy_from(other);
  }
  template <class U, class A>
  vector_base(const std::vector<U, A>& other, const Allocator& allocator = Allocator())
      : vector_base(other.begin(), other.end(), allocator) {}

  vector_base& operator=(const vector_base& other) {
    if (this == &other) return *this;
    if constexpr (traits::propagate_on_container_copy_assignment::value) {
      if (!shares_allocator_with(other)) {
        vector_base(other, other.items_.allocator()).swap(*this);
        return *this;
      }
    }
    copy_from(other);
    return *this;
  }
  vector_base& operator=(vector_base&& other) noexcept(traits::propagate_on_container_move_assignment::value ||
                                                       traits::is_always_equal::value) {
    if constexpr (traits::propagate_on_container_move_assignment::value) {
      vector_base(std::move(other)).swap(*this);
    } else {
      take(other);
    }
    return *this;
  }
  vector_base& operator=(std::initializer_list<T> list) {
    assign(list);
    return *this;
  }
  template <class U, class A>
  vector_base& operator=(const vector_base<U, A>& other) {
    copy_from(other);
    return *this;
  }
  template <class U, class A>
  vector_base& operator=(const std::vector<U, A>& other) {
    assign(other.begin(), other.end());
    return *this;
  }

  void assign(size_type n, const T& value) {
    items_.replace(n, false, [n, copy = value](storage& into) { into.append(n, copy); });
  }
  void assign(std::initializer_list<T> list) { assign(list.begin(), list.end()); }
  template <has_category Input>
  void assign(Input first, Input last) {
    with_range(first, last, [&](size_type n, auto add) {
      items_.template replace<iterator_system_t<Input>>(n, n > 0 && items_.is_read_by(first), add);
    });
  }

  Allocator get_allocator() const { return items_.allocator(); }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE pointer data() noexcept { return items_.data(); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_pointer data() const noexcept { return items_.data(); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference operator[](size_type i) { return data()[static_cast<difference_type>(i)]; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_reference operator[](size_type i) const { return data()[static_cast<difference_type>(i)]; }
  reference at(size_type i) { return (*this)[checked(i)]; }
  const_reference at(size_type i) const { return (*this)[checked(i)]; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference front() { return (*this)[0]; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_reference front() const { return (*this)[0]; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference back() { return (*this)[size() - 1]; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_reference back() const { return (*this)[size() - 1]; }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE iterator begin() noexcept { return iterator(data()); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE iterator end() noexcept { return begin() + static_cast<difference_type>(size()); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_iterator begin() const noexcept { return const_iterator(data()); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_iterator end() const noexcept { return begin() + static_cast<difference_type>(size()); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_iterator cbegin() const noexcept { return begin(); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_iterator cend() const noexcept { return end(); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE const_reverse_iterator crend() const noexcept { return rend(); }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE bool empty() const noexcept { return size() == 0; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE size_type size() const noexcept { return items_.size(); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE size_type capacity() const noexcept { return items_.capacity(); }
  size_type max_size() const noexcept { return items_.max_size(); }
  void reserve(size_type n) {
    if (n > capacity()) items_.reallocate(n);
  }
  void shrink_to_fit() {
    if (size() < capacity()) items_.reallocate(size());
  }

  void clear() { items_.truncate(0); }
  void resize(size_type n) { resize_with(n); }
  void resize(size_type n, no_init_t tag) { resize_with(n, tag); }
  void resize(size_type n, const T& value) { resize_with(n, value); }

  void push_back(const T& value) { emplace_back(value); }
  void push_back(T&& value) { emplace_back(std::move(value)); }
  template <class... Arguments>
  reference emplace_back(Arguments&&... arguments) {
    const auto add = [&](storage& into) { into.emplace(std::forward<Arguments>(arguments)...); };
    size() < capacity() ? add(items_) : items_.extend(1, add);
    return back();
  }
  void pop_back() { items_.truncate(size() - 1); }

  template <class... Arguments>
  iterator emplace(const_iterator position, Arguments&&... arguments) {
    return insert_with(position, 1, [&](storage& into) { into.emplace(std::forward<Arguments>(arguments)...); });
  }
  iterator insert(const_iterator position, const T& value) { return emplace(position, value); }
  iterator insert(const_iterator position, T&& value) { return emplace(position, std::move(value)); }
  iterator insert(const_iterator position, size_type n, const T& value) {
    return insert_with(position, n, [&](storage& into) { into.append(n, value); });
  }
  iterator insert(const_iterator position, std::initializer_list<T> list) {
    return insert(position, list.begin(), list.end());
  }
  /// The range may be part of this vector.
  template <has_category Input>
  iterator insert(const_iterator position, Input first, Input last) {
    return with_range(first, last, [&](size_type n, auto add) { return insert_with(position, n, add); });
  }

  iterator erase(const_iterator position) { return erase(position, position + 1); }
  iterator erase(const_iterator first, const_iterator last) {
    items_.erase(index_of(first), index_of(last));
    return begin() + (first - cbegin());
  }

  void swap(vector_base& other) noexcept { items_.swap(other.items_); }

 private:
  template <class, class>
  friend class vector_base;

  size_type index_of(const_iterator position) const { return static_cast<size_type>(position - begin()); }
  size_type checked(size_type i) const {
    if (i >= size()) detail::fail<std::out_of_range>("at() was given an index past the vector's end");
    return i;
  }
  bool shares_allocator_with([[maybe_unused]] const vector_base& other) const {
    if constexpr (requires(const Allocator& allocator) { allocator == allocator; }) {
      return items_.allocator() == other.items_.allocator();
    } else {
      return traits::is_always_equal::value;
    }
  }

  /// Returns `use(n, add)`, where `add(storage)` appends the `n` items of [first, last).
  template <class Input, class Use>
  static auto with_range(Input first, Input last, Use use) {
    if constexpr (multi_pass<Input>) {
      return use(static_cast<size_type>(detail::length(first, last)),
                 [&](storage& into) { into.append(iterator_system_t<Input>{}, first, last); });
    } else {
      std::deque<value_t<Input>> read(first, last);
      return with_range(std::make_move_iterator(read.begin()), std::make_move_iterator(read.end()), use);
    }
  }

  /// Reads under the other vector's policy, and so after the work on its stream.
  template <class Other>
  void copy_from(const Other& other) {
    items_.template replace<std::remove_cvref_t<decltype(other.items_.policy())>>(
        other.size(), !other.empty() && items_.is_read_by(other.begin()),
        [&](storage& into) { into.append(other.items_.policy(), other.begin(), other.end()); });
  }

  /// Takes over the other's memory if the allocators are equal, and otherwise moves its elements.
  void take(vector_base& other) {
    if (traits::is_always_equal::value || shares_allocator_with(other))
      return vector_base(std::move(other)).swap(*this);
    if constexpr (!traits::is_always_equal::value) {
      if (this == &other) return;
      items_.replace(other.size(), false, [&](storage& into) { into.take(other.items_, 0, other.size()); });
      other.clear();
    }
  }

  template <class... Fill>
  void resize_with(size_type n, const Fill&... fill) {
    if (n <= size()) return items_.truncate(n);
    items_.extend(n - size(), [&](storage& into) { into.append(n - size(), fill...); });
  }

  template <class Add>
  iterator insert_with(const_iterator position, size_type n, Add add) {
    const difference_type offset = position - cbegin();
    items_.insert(index_of(position), n, add);
    return begin() + offset;
  }

  storage items_;
};

}  // namespace exposed

}  // namespace detail

/// Exchanges the contents of two vectors of one type, without touching the elements.
template <template <class, class> class Vector, class T, class Allocator>
  requires std::is_base_of_v<detail::vector_base<T, Allocator>, Vector<T, Allocator>>
void swap(Vector<T, Allocator>& a, Vector<T, Allocator>& b) noexcept {
  a.swap(b);
}

}  // namespace ramjet
RAMJET_DETAIL_END
