// Holds a functor so that its iterator can be default-constructed and assigned, which a lambda cannot.
#pragma once

#include <ramjet/detail/config.h>

#include <new>
#include <type_traits>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// nvcc's host wrapper for this kind of lambda owns memory, though the device's closure is trivially copyable.
template <class F>
inline constexpr bool is_host_device_lambda =
#ifdef __CUDACC_EXTENDED_LAMBDA__
    __nv_is_extended_host_device_lambda_closure_type(F);
#else
    false;
#endif

template <class F>
concept copied_as_bytes = std::is_trivially_copy_constructible_v<F> && std::is_trivially_destructible_v<F>;

/// The storage of both `byte_box` and `owning_box`. The host and the device may choose different boxes for one functor,
/// yet must agree on the layout of a kernel's parameters.
template <class F>
class functor_storage {
 public:
  RAMJET_HOST_DEVICE F& get() const { return *static_cast<F*>(address()); }

 protected:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void hold(const F& f) {
    ::new (address()) F(f);
    full_ = true;
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void hold_default() {
    if constexpr (std::is_default_constructible_v<F> && !is_host_device_lambda<F>) hold(F());
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void hold_same_as(const functor_storage& other) {
    if (other.full_) hold(other.get());
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void clear() {
    if (full_) get().~F();
    full_ = false;
  }

 private:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE void* address() const { return units_; }

  // The host needs bytes, for strict aliasing. The device gets words, or a kernel would load its parameter bytewise.
  using unit = std::conditional_t<device_pass && alignof(F) % 4 == 0,
                                  std::conditional_t<alignof(F) % 8 == 0, std::uint64_t, std::uint32_t>, unsigned char>;
  alignas(F) mutable unit units_[sizeof(F) / sizeof(unit)] = {};
  bool full_ = false;
};

/// Trivially copyable, for a functor that is.
template <class F>
struct byte_box : functor_storage<F> {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE byte_box() { this->hold_default(); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit byte_box(const F& f) { this->hold(f); }
};

/// For a functor with a copy constructor or a destructor of its own.
template <class F>
struct owning_box : functor_storage<F> {
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE owning_box() { this->hold_default(); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit owning_box(const F& f) { this->hold(f); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE owning_box(const owning_box& other) : functor_storage<F>() { this->hold_same_as(other); }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE owning_box& operator=(const owning_box& other) {
    if (this == &other) return *this;
    this->clear();
    this->hold_same_as(other);
    return *this;
  }
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE ~owning_box() { this->clear(); }
};

template <class F>
using functor_box = std::conditional_t<copied_as_bytes<F>, byte_box<F>, owning_box<F>>;

}  // namespace ramjet::detail
RAMJET_DETAIL_END
