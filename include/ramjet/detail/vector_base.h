// The interface of `std::vector`, on any system.
#pragma once

#include <ramjet/detail/vector_storage.h>
#include <ramjet/iterator/detail/wrapped_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>

#include <initializer_list>
#include <vector>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class T, class Allocator>
class vector_base {
  using storage = vector_storage<T, Allocator>;
  using traits = std::allocator_traits<Allocator>;

 public:
  using value_type = T;
  using allocator_type = Allocator;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = typename traits::pointer;
  using const_pointer = typename traits::const_pointer;
  using reference = reference_t<pointer>;
  using const_reference = reference_t<const_pointer>;
  using iterator = wrapped_iterator<pointer>;
  using const_iterator = wrapped_iterator<const_pointer>;
  using reverse_iterator = ramjet::reverse_iterator<iterator>;
  using const_reverse_iterator = ramjet::reverse_iterator<const_iterator>;

  vector_base() : vector_base(Allocator()) {}
  explicit vector_base(const Allocator& allocator) : items_(allocator) {}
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
  vector_base(const vector_base& other, const Allocator& allocator)
      : vector_base(other.begin(), other.end(), allocator) {}
  vector_base(vector_base&& other) noexcept = default;
  vector_base(vector_base&& other, const Allocator& allocator) : items_(allocator) { take(other); }
  /// Copies a vector of any system or element type.
  template <class U, class A>
  vector_base(const vector_base<U, A>& other) : vector_base(other.begin(), other.end()) {}
  template <class U, class A>
  vector_base(const std::vector<U, A>& other) : vector_base(other.begin(), other.end()) {}

  vector_base& operator=(const vector_base& other) {
    if (this == &other) return *this;
    if constexpr (traits::propagate_on_container_copy_assignment::value) {
      if (!shares_allocator_with(other)) release();
      items_.allocator() = other.items_.allocator();
    }
    assign(other.begin(), other.end());
    return *this;
  }
  vector_base& operator=(vector_base&& other) noexcept(traits::propagate_on_container_move_assignment::value ||
                                                       traits::is_always_equal::value) {
    if (this == &other) return *this;
    release();
    if constexpr (traits::propagate_on_container_move_assignment::value) {
      items_.allocator() = other.items_.allocator();
      items_.swap_memory(other.items_);
    } else {
      take(other);
    }
    return *this;
  }
  vector_base& operator=(std::initializer_list<T> list) { return assign(list), *this; }
  template <class U, class A>
  vector_base& operator=(const vector_base<U, A>& other) {
    return assign(other.begin(), other.end()), *this;
  }
  template <class U, class A>
  vector_base& operator=(const std::vector<U, A>& other) {
    return assign(other.begin(), other.end()), *this;
  }

  void assign(size_type n, const T& value) {
    const constant_iterator<T> copies(value);
    assign(copies, copies + detail::checked_count(n));
  }
  void assign(std::initializer_list<T> list) { assign(list.begin(), list.end()); }
  template <has_category Input>
  void assign(Input first, Input last) {
    if constexpr (!multi_pass<Input>) {
      const std::deque<value_t<Input>> read(first, last);
      assign(read.begin(), read.end());
    } else if (const auto n = static_cast<size_type>(detail::length(first, last)); n > capacity()) {
      storage larger(items_.allocator(), n);
      larger.append(first, last);
      items_.swap_memory(larger);
    } else if constexpr (std::is_copy_assignable_v<T> && !plain<T>) {  // the range may be this vector's own
      const Input middle = ramjet::next(first, static_cast<index_t>(detail::least(n, size())));
      ramjet::two_system_copy(iterator_system_t<Input>{}, items_.policy(), first, middle, items_.begin());
      if (n < size()) items_.truncate(n);
      items_.append(middle, last);
    } else {
      items_.truncate(0);
      items_.append(first, last);
    }
  }

  Allocator get_allocator() const { return items_.allocator(); }

  pointer data() { return items_.begin(); }
  const_pointer data() const { return items_.begin(); }
  reference operator[](size_type i) { return data()[static_cast<difference_type>(i)]; }
  const_reference operator[](size_type i) const { return data()[static_cast<difference_type>(i)]; }
  reference at(size_type i) { return (*this)[checked(i)]; }
  const_reference at(size_type i) const { return (*this)[checked(i)]; }
  reference front() { return (*this)[0]; }
  const_reference front() const { return (*this)[0]; }
  reference back() { return (*this)[size() - 1]; }
  const_reference back() const { return (*this)[size() - 1]; }

  iterator begin() { return iterator(items_.begin()); }
  iterator end() { return iterator(items_.end()); }
  const_iterator begin() const { return const_iterator(items_.begin()); }
  const_iterator end() const { return const_iterator(items_.end()); }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const { return rbegin(); }
  const_reverse_iterator crend() const { return rend(); }

  bool empty() const { return size() == 0; }
  size_type size() const { return items_.size(); }
  size_type capacity() const { return items_.capacity(); }
  size_type max_size() const { return storage::max_size(); }
  void reserve(size_type n) {
    if (n > capacity()) move_to(storage(items_.allocator(), n));
  }
  void shrink_to_fit() {
    if (size() < capacity()) move_to(storage(items_.allocator(), size()));
  }

  void clear() { items_.truncate(0); }
  void resize(size_type n) { resize_with(n); }
  void resize(size_type n, no_init_t tag) { resize_with(n, tag); }
  void resize(size_type n, const T& value) { resize_with(n, T(value)); }

  void push_back(const T& value) { emplace_back(value); }
  void push_back(T&& value) { emplace_back(std::move(value)); }
  template <class... Arguments>
  reference emplace_back(Arguments&&... arguments) {
    return *emplace(cend(), std::forward<Arguments>(arguments)...);
  }
  void pop_back() { items_.truncate(size() - 1); }

  /// The element is made on the host first, since an argument may refer to an element that is about to move.
  template <class... Arguments>
  iterator emplace(const_iterator position, Arguments&&... arguments) {
    T value(std::forward<Arguments>(arguments)...);
    return insert_with(position, 1, [&](storage& into) { into.append_one(std::move(value)); });
  }
  iterator insert(const_iterator position, const T& value) { return emplace(position, value); }
  iterator insert(const_iterator position, T&& value) { return emplace(position, std::move(value)); }
  iterator insert(const_iterator position, size_type n, const T& value) {
    return insert_with(position, n, [n, copy = value](storage& into) { into.append(n, copy); });
  }
  iterator insert(const_iterator position, std::initializer_list<T> list) {
    return insert(position, list.begin(), list.end());
  }
  /// The range may be part of this vector.
  template <has_category Input>
  iterator insert(const_iterator position, Input first, Input last) {
    vector_base added(first, last, items_.allocator());
    const auto taken = added.items_.taken_from(0);
    return insert_with(position, added.size(),
                       [&](storage& into) { into.append(taken, taken + (added.end() - added.begin())); });
  }

  iterator erase(const_iterator position) { return erase(position, position + 1); }
  iterator erase(const_iterator first, const_iterator last) {
    const size_type from = index_of(first), to = index_of(last);
    if (from != to) splice(from, to, [](storage& /*into*/) {});
    return begin() + static_cast<difference_type>(from);
  }

  void swap(vector_base& other) noexcept {
    if constexpr (std::is_swappable_v<Allocator>) std::swap(items_.allocator(), other.items_.allocator());
    items_.swap_memory(other.items_);
  }

 private:
  size_type index_of(const_iterator position) const { return static_cast<size_type>(position - begin()); }
  size_type checked(size_type i) const {
    if (i >= size()) detail::fail<std::out_of_range>("at() was given an index past the vector's end");
    return i;
  }
  bool shares_allocator_with([[maybe_unused]] const vector_base& other) const {
    if constexpr (traits::is_always_equal::value || !std::equality_comparable<Allocator>) {
      return traits::is_always_equal::value;
    } else {
      return items_.allocator() == other.items_.allocator();
    }
  }

  void release() noexcept { const storage old(std::move(items_)); }
  /// This vector must have no memory.
  void take(vector_base& other) {
    if (shares_allocator_with(other)) return items_.swap_memory(other.items_);
    if constexpr (!traits::is_always_equal::value) {
      storage own(items_.allocator(), other.size());
      other.hand_over(0, other.size(), own);
      items_.swap_memory(own);
      other.clear();
    }
  }

  /// Appends the elements [from, to) to `target`.
  void hand_over(size_type from, size_type to, storage& target) const {
    target.append(items_.taken_from(from), items_.taken_from(to));
  }
  void move_to(storage target) {
    hand_over(0, size(), target);
    items_.swap_memory(target);
  }
  void make_room(size_type added) {
    if (added > max_size() - size()) detail::fail<std::length_error>("a vector cannot be that long");
    if (size() + added > capacity()) reserve(detail::clamped(2 * capacity(), size() + added, max_size()));
  }

  template <class... Fill>
  void resize_with(size_type n, const Fill&... fill) {
    if (n <= size()) return items_.truncate(n);
    make_room(n - size());
    items_.append(n - size(), fill...);
  }

  /// Replaces the elements [from, to) by those that `add` appends. The later ones wait in scratch memory meanwhile.
  template <class Add>
  void splice(size_type from, size_type to, Add add) {
    if (to == size()) {
      items_.truncate(from);
      return add(items_);
    }
    auto&& policy = items_.policy();
    const temporary<T, std::remove_cvref_t<decltype(detail::derived_cast(policy))>> later(policy, items_.taken_from(to),
                                                                                          items_.taken_from(size()));
    items_.truncate(from);
    add(items_);
    const auto waiting = storage::taken(pointer(later.begin()));
    items_.append(waiting, waiting + (later.end() - later.begin()));
  }

  template <class Add>
  iterator insert_with(const_iterator position, size_type n, Add add) {
    const size_type at = index_of(position);
    make_room(n);
    if (n > 0) splice(at, at, add);
    return begin() + static_cast<difference_type>(at);
  }

  storage items_;
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
