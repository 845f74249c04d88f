// A vector's memory, and the making, moving and destroying of its elements on the allocator's system.
#pragma once

#include <ramjet/detail/container/claim.h>
#include <ramjet/detail/container/lifetime.h>
#include <ramjet/detail/container/may_read.h>
#include <ramjet/detail/container/reference.h>
#include <ramjet/detail/container/std_algorithms.h>
#include <ramjet/detail/diagnostics/check_allocations.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/tabulate_output_iterator.h>

#include <memory>
#include <utility>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Passed to a vector's constructor or `resize`: the new elements are left as the memory happens to be.
struct no_init_t {
  explicit no_init_t() = default;
};
/// The value to pass: `device_vector<int> v(n, no_init)`.
inline constexpr no_init_t no_init{};

namespace detail {

/// A back inserter for a `vector_storage` on the host. The size grows with each element, so an exception leaks none.
template <class T, class Storage>
struct appender : iterator_facade<appender<T, Storage>, T, host_system_tag, incrementable_traversal_tag,
                                  const appender<T, Storage>&> {
  Storage* storage;

  RAMJET_HOST_DEVICE const appender& dereference() const { return *this; }
  RAMJET_HOST_DEVICE void increment() {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class From>
    requires(!std::is_same_v<std::remove_cvref_t<From>, appender>)
  RAMJET_HOST_DEVICE void operator=([[maybe_unused]] From&& from) const {
#ifndef __CUDA_ARCH__
    if constexpr (std::is_same_v<std::remove_cvref_t<From>, T>) {
      storage->emplace(std::forward<From>(from));
    } else {
      storage->emplace(detail::convert<T>(std::forward<From>(from)));
    }
#endif
  }
};

/// Copies [first, last) to scratch memory, and gives `use` the copy's range. Kernels cannot shift items in place.
template <class D, class T, class Use>
void via_scratch(const policy<D>& exec, T* first, T* last, Use use) {
  const temporary<T, D> copy(exec, first, last);
  use(copy.begin(), copy.end());
}

/// `Allocator::pointer`, or else what `allocate` returns, where `std::allocator_traits` would assume a plain pointer.
template <class Allocator>
struct allocated_pointer : std::type_identity<decltype(std::declval<Allocator&>().allocate(std::size_t{1}))> {};
template <class Allocator>
  requires requires { typename Allocator::pointer; }
struct allocated_pointer<Allocator> : std::type_identity<typename Allocator::pointer> {};

/// Room for `capacity()` elements, of which the first `size()` are alive.
template <class T, class Allocator>
class vector_storage {
  using traits = std::allocator_traits<Allocator>;

 public:
  using pointer = typename allocated_pointer<Allocator>::type;

  explicit vector_storage(const Allocator& allocator) noexcept : allocator_(allocator) {}
  vector_storage(const Allocator& allocator, std::size_t capacity) : vector_storage(allocator) {
    if (capacity > max_size()) fail_too_long();
    const named_call named("vector");
    if (capacity == 0) return;
    data_ = allocator_.allocate(capacity);
    capacity_ = capacity;
    claim_.hold(allocator_, at(0), capacity);
    RAMJET_DETAIL_CHECK(containers::record(at(0), capacity_, size_));
  }
  vector_storage(vector_storage&& other) noexcept : allocator_(other.allocator_) { swap_memory(other); }
  ~vector_storage() {
    detail::quietly([&] { truncate(0); });
    claim_.drop();
    if (capacity_ > 0) RAMJET_DETAIL_CHECK(containers::forget(at(0)));
    if (capacity_ > 0) detail::quietly([&] { allocator_.deallocate(data_, capacity_); });
  }

  Allocator& allocator() { return allocator_; }
  const Allocator& allocator() const { return allocator_; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE pointer data() const { return data_; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE std::size_t size() const { return size_; }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE std::size_t capacity() const { return capacity_; }
  std::size_t max_size() const {
    return detail::min<std::size_t>(PTRDIFF_MAX / sizeof(T), traits::max_size(allocator_));
  }

  /// An allocator may supply the policy, and so a stream, with a member `system()`.
  decltype(auto) policy() const {
    if constexpr (requires(Allocator& allocator) { allocator.system(); }) {
      return const_cast<Allocator&>(allocator_).system();
    } else {
      return iterator_system_t<pointer>{};
    }
  }

  /// Swaps the allocators too if it can, so that each block stays with the allocator that it came from.
  void swap(vector_storage& other) noexcept {
    if constexpr (std::is_swappable_v<Allocator>) std::ranges::swap(allocator_, other.allocator_);
    swap_memory(other);
  }

  // `append`, `emplace` and `take` add elements at the end, where there must be room.

  template <class From, class Input>
  void append(const From& reading, Input first, Input last) {
    if constexpr (one_by_one<const T&>()) {
      ramjet::two_system_copy(reading, policy(), first, last, appender<T, vector_storage>{{}, this});
    } else {
      if constexpr (constructs<const T&>) {
        ramjet::two_system_copy(reading, policy(), first, last, ramjet::make_tabulate_output_iterator(own_construct()));
      } else {
        ramjet::two_system_copy(reading, policy(), first, last, detail::constructing<value_t<Input>>(at(size_)));
      }
      size_ += static_cast<std::size_t>(detail::length(first, last));
    }
  }
  void append(std::size_t n, const T& value) {
    if constexpr (one_by_one<const T&>()) {
      while (n-- > 0) emplace(value);
    } else if constexpr (serial()) {
      std::uninitialized_fill_n(at(size_), n, value);
      size_ += n;
    } else {
      const constant_iterator<T, index_t> copies(value);
      append(policy(), copies, copies + static_cast<index_t>(n));
    }
  }
  void append(std::size_t n, no_init_t /*tag*/) {
    static_assert(plain<T>, "ramjet: no_init needs a trivially copyable element type");
    size_ += n;
  }
  void append(std::size_t n) {
    if constexpr (one_by_one<>()) {
      while (n-- > 0) emplace();
    } else if (n > 0) {
      if constexpr (constructs<>) {
        detail::apply_to_each(policy(), own_construct(), at(size_), at(size_ + n));
      } else if constexpr (serial() && starts_as_zeros()) {
        std::memset(static_cast<void*>(at(size_)), 0, n * sizeof(T));
#ifdef RAMJET_DETAIL_HAS_CUDA
      } else if constexpr (on_gpu() && starts_as_zeros()) {
        auto&& exec = policy();
        gpu::call_scope call(exec);
        call.clear(at(size_), n * sizeof(T));
        call.finish();
#endif
      } else {
        detail::apply_to_each(policy(), construct_default<T>{}, at(size_), at(size_ + n));
      }
      size_ += n;
    }
  }
  template <class... Arguments>
  void emplace(Arguments&&... arguments) {
    if constexpr (on_gpu()) {
      const T value(std::forward<Arguments>(arguments)...);
      append(cpp::tag{}, std::addressof(value), std::addressof(value) + 1);
    } else {
      traits::construct(allocator_, at(size_), std::forward<Arguments>(arguments)...);
      ++size_;
    }
  }
  /// Appends the elements [from, to) of `source`: moved if that cannot throw, and otherwise copied.
  void take(const vector_storage& source, std::size_t from, std::size_t to) {
    if constexpr (one_by_one<const T&>() || !std::is_copy_constructible_v<T>) {
      for (; from != to; ++from) emplace(std::move_if_noexcept(*source.at(from)));
    } else if (from != to) {
      append(source.policy(), source.at(from), source.at(to));
    }
  }

  // `extend`, `insert` and `replace` call `add(storage)` for `n` new elements before any old one moves or dies.
  // So `add` may read this vector, and if it throws, nothing has changed.

  template <class Add>
  void extend(std::size_t n, Add add) {
    if (n > capacity_ - size_) return grow(size_, n, add);
    extend_in_place(add);
  }
  template <class Add>
  void insert(std::size_t position, std::size_t n, Add add) {
    if (n > capacity_ - size_) return grow(position, n, add);
    vector_storage added = part(size_);
    add(added);
    if (n > 0 && position < size_) rotate(at(position), at(size_), at(size_ + n));
    adopt(added);
  }
  /// Unless `reads_self`, the old elements may be destroyed first so that their memory can be reused. They are kept if
  /// the source's system, `From`, is across the bus: that copy allocates scratch memory, and so may throw.
  template <class From = any_system_tag, class Add>
  void replace(std::size_t n, bool reads_self, Add add) {
    constexpr bool must_destroy = destroys || !std::is_trivially_destructible_v<T>;
    if constexpr (plain<T> && !constructs<const T&> && !destroys) {
      if (reads_self && n <= capacity_) return replace_via_scratch(n, add);
    }
    if (n > capacity_ || reads_self || (must_destroy && crosses<From>() && size_ > 0)) {
      vector_storage fresh(allocator_, detail::max(n, capacity_));
      add(fresh);
      return swap(fresh);
    }
    if constexpr (must_destroy) truncate(0);
    vector_storage added = part(0);
    add(added);
    size_ = 0;
    adopt(added);
  }

  /// Whether a range that starts at `first` may read the elements while `replace` overwrites them. One that is
  /// single-pass, or on the other side of the bus, has been read in full by then.
  template <class Input>
  bool is_read_by([[maybe_unused]] const Input& first) const {
    if constexpr (!multi_pass<Input> || (crosses<iterator_system_t<Input>>() && !is_contiguous_iterator_v<Input>)) {
      return false;
    } else {
      return detail::may_read(first, at(0), size_);
    }
  }

  void reallocate(std::size_t capacity) {
    vector_storage fresh(allocator_, capacity);
    fresh.take(*this, 0, size_);
    swap(fresh);
  }

  void erase(std::size_t from, std::size_t to) {
    if (from == to) return;
    if constexpr (on_gpu()) {
      const auto close_gap = [&](T* first, T* last) { primitive::copy(policy(), first, last, at(from)); };
      if (size_ - to <= to - from) {
        close_gap(at(to), at(size_));
      } else {
        detail::via_scratch(policy(), at(to), at(size_), close_gap);
      }
    } else {
      std::move(at(to), at(size_), at(from));
    }
    truncate(size_ - (to - from));
  }

  /// Destroys the elements from `size` on.
  void truncate(std::size_t size) {
    [[maybe_unused]] T* const last = at(std::exchange(size_, size));
    if constexpr (!destroys && std::is_trivially_destructible_v<T>) {
      return;
    } else if constexpr (!on_gpu()) {
      for (T* item = at(size); item != last; ++item) traits::destroy(allocator_, item);
    } else if constexpr (destroys) {
      detail::destroy_with(policy(), allocator_destroy<Allocator>{allocator_image(allocator_)}, at(size), last);
    } else {
      detail::destroy_with(policy(), destroy_item{}, at(size), last);
    }
  }

 private:
  template <class... Arguments>
  static constexpr bool constructs =
      requires(Allocator& allocator, T* address) { allocator.construct(address, std::declval<Arguments>()...); };
  static constexpr bool destroys = requires(Allocator& allocator, T* address) { allocator.destroy(address); };

  static constexpr bool on_gpu() {
    return on_cuda<std::remove_cvref_t<decltype(std::declval<vector_storage&>().policy())>>;
  }
  template <class From>
  static constexpr bool crosses() {
    return !std::is_same_v<From, any_system_tag> && on_cuda<From> != on_gpu();
  }
  /// On the calling thread, a fill bypasses the library's iterators, which are slow in a build without optimisation.
  static constexpr bool serial() {
    return std::is_same_v<decltype(std::declval<vector_storage&>().policy()), cpp::tag>;
  }
  static constexpr bool starts_as_zeros() { return std::is_trivial_v<T> && !std::is_member_pointer_v<T>; }
  /// On the host, a user's constructor may throw, so elements are made one at a time and the size follows each.
  template <class... Arguments>
  static constexpr bool one_by_one() {
    return !on_gpu() && (!plain<T> || constructs<Arguments...>);
  }

  static void fail_too_long() { detail::fail<std::length_error>("a vector cannot be that long"); }

  T* at(std::size_t position) const { return ramjet::raw_pointer_cast(data_) + position; }
  allocator_construct<Allocator, T> own_construct() const { return {allocator_image(allocator_), at(size_)}; }

  void swap_memory(vector_storage& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(claim_, other.claim_);
    RAMJET_DETAIL_CHECK(containers::record(at(0), capacity_, size_));
    RAMJET_DETAIL_CHECK(containers::record(other.at(0), other.capacity_, other.size_));
  }

  /// A non-owning view of the memory from `position` on. It destroys the elements made in it, unless `adopt` takes
  /// them.
  vector_storage part(std::size_t position) const {
    vector_storage borrowed(allocator_);
    borrowed.data_ = data_ + static_cast<std::ptrdiff_t>(position);
    return borrowed;
  }
  void adopt(vector_storage& next) { size_ += std::exchange(next.size_, 0); }

  template <class Add>
  void extend_in_place(Add add) {
    vector_storage added = part(size_);
    add(added);
    adopt(added);
  }

  template <class Add>
  void grow(std::size_t position, std::size_t n, Add add) {
    if (n > max_size() - size_) fail_too_long();
    vector_storage larger(allocator_, detail::clamp(2 * size_, size_ + n, max_size()));
#ifdef RAMJET_DETAIL_HAS_CUDA
    if constexpr (std::is_same_v<decltype(policy()), cuda::tag> && plain<T> && !constructs<const T&> && !destroys) {
      if (position == size_ && size_ > 0) return grow_with_one_wait(larger, add);
    }
#endif
    vector_storage added = larger.part(position);
    add(added);
    larger.take(*this, 0, position);
    larger.adopt(added);
    larger.take(*this, position, size_);
    swap(larger);
  }

#ifdef RAMJET_DETAIL_HAS_CUDA
  /// Enqueues the copy of the old elements first, so that the wait in `add` covers it.
  template <class Add>
  void grow_with_one_wait(vector_storage& larger, Add add) {
    cudaStream_t stream = gpu::stream_of(policy());
    const auto wait = [stream] { gpu::wait_for(stream); };
    gpu::copy_bytes(cuda::par_nosync.on(stream), at(0), at(size_), larger.at(0));
    larger.size_ = size_;
    const auto let_copy_end = [&] {
      detail::quietly(wait);
      detail::rethrow();
    };
    detail::attempt([&] { larger.extend_in_place(add); }, let_copy_end);
    wait();  // returns at once, unless `add` had nothing to wait for
    swap(larger);
  }
#endif

  /// Builds the new elements in scratch memory and copies them back, so the vector keeps its block.
  template <class Add>
  void replace_via_scratch(std::size_t n, Add add) {
    auto&& exec = policy();
    const scratch<T, std::remove_cvref_t<decltype(detail::derived_cast(exec))>> memory(exec, static_cast<index_t>(n));
    vector_storage staged(allocator_);
    staged.data_ = pointer(memory.data());
    add(staged);
    ramjet::two_system_copy(exec, exec, memory.data(), memory.data() + n, detail::constructing<T>(at(0)));
    size_ = n;
  }

  void rotate(T* first, T* middle, T* last) {
    if constexpr (on_gpu()) {
      detail::via_scratch(policy(), first, last, [&](T* begin, T* end) {
        T* const cut = begin + (middle - first);
        primitive::copy(policy(), begin, cut, primitive::copy(policy(), cut, end, first));
      });
    } else {
      std::rotate(first, middle, last);
    }
  }

  Allocator allocator_;
  pointer data_ = pointer(static_cast<T*>(nullptr));
  std::size_t size_ = 0, capacity_ = 0;
  [[no_unique_address]] claim<Allocator> claim_;
};

}  // namespace detail
}  // namespace ramjet
RAMJET_DETAIL_END
