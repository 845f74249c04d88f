// Undoes constructions in raw memory that an exception cut short.
#pragma once

#include <ramjet/detail/base/convert.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/detail/memory/scratch.h>
#include <ramjet/distance.h>

#include <cstring>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Kernels throw nothing, and most objects need no undoing.
template <class D, class Raw>
concept needs_log = !on_cuda<D> && !device_pass && std::is_lvalue_reference_v<item_t<Raw>> &&
                    !std::is_trivially_destructible_v<value_t<Raw>>;

template <class T, class Count>
struct logged_place {
  T* address;
  Count* made;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class From>
  RAMJET_HOST_DEVICE void operator=(From&& from) const {
    ::new (static_cast<void*>(address)) T(detail::convert<T>(static_cast<From&&>(from)));
    ++*made;
  }
};

template <class T>
struct to_logged_place {
  using mapped_value = T;

  RAMJET_HOST_DEVICE logged_place<T, char> operator()(T& raw, char& made) const {
    return {__builtin_addressof(raw), &made};
  }
};

template <class T>
struct to_counted_place {
  using mapped_value = T;
  index_t* made;

  RAMJET_HOST_DEVICE logged_place<T, index_t> operator()(T& raw) const { return {__builtin_addressof(raw), made}; }
};

inline namespace RAMJET_DETAIL_ABI {

/// For up to `n` objects from `first` on. It destroys those that were made through `output`, unless told to `keep`
/// them. Threads construct out of order, so each object gets a flag.
template <class Raw>
class construction_log {
  using T = value_t<Raw>;

 public:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE construction_log(Raw first, index_t n) : first_(first), n_(n), made_(heap_, n) {
    if (n > 0) memset(made_.data(), 0, static_cast<std::size_t>(n));
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE ~construction_log() {
    for (index_t i = 0; i < n_; ++i, ++first_) {
      if (made_.data()[i]) detail::deref(first_).~T();
    }
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE auto output() const { return detail::map(to_logged_place<T>{}, first_, made_.data()); }
  RAMJET_HOST_DEVICE void keep() { n_ = 0; }

 private:
  Raw first_;
  index_t n_;
  cpp::tag heap_;
  scratch<char, cpp::tag> made_;
};

/// A `construction_log` for objects that are made in order, and whose number is not known beforehand.
template <class Raw>
class construction_count {
  using T = value_t<Raw>;

 public:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit construction_count(Raw first) : first_(first) {}
  construction_count(const construction_count&) = delete;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE ~construction_count() {
    for (; made_ > 0; --made_, ++first_) detail::deref(first_).~T();
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE auto output() { return detail::map(to_counted_place<T>{&made_}, first_); }
  RAMJET_HOST_DEVICE void keep() { made_ = 0; }

 private:
  Raw first_;
  index_t made_ = 0;
};

/// The log for copies of [first, last) at `out`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Input, class Raw>
RAMJET_HOST_DEVICE auto log_of_copies([[maybe_unused]] const Input& first, [[maybe_unused]] const Input& last,
                                      Raw out) {
  if constexpr (multi_pass<Input>) {
    return construction_log<Raw>(out, detail::length(first, last));
  } else {
    return construction_count<Raw>(out);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
