#pragma once

#include <ramjet/memory.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

template <class T>
class device_reference;

/// A pointer to device memory. Algorithms given one run on the device system, and the host can dereference it.
template <class T>
class device_ptr : public pointer<T, device_system_tag, device_reference<T>, device_ptr<T>> {
  using base_pointer = ramjet::pointer<T, device_system_tag, device_reference<T>, device_ptr<T>>;

 public:
  using base_pointer::base_pointer;
};

template <class T>
device_ptr(T*) -> device_ptr<T>;

/// What a `device_ptr` or a `device_vector` yields: it reads and writes like a `T&`, from the host or a kernel.
template <class T>
class device_reference : public reference<T, device_ptr<T>, device_reference<T>> {
  using base = typename device_reference::reference;

 public:
  using base::base;
  using base::operator=;
};

/// Marks a plain pointer as pointing to device memory.
template <class T>
RAMJET_HOST_DEVICE device_ptr<T> device_pointer_cast(T* address) {
  return device_ptr<T>(address);
}

template <class T>
RAMJET_HOST_DEVICE device_ptr<T> device_pointer_cast(const device_ptr<T>& p) {
  return p;
}

}  // namespace ramjet
RAMJET_DETAIL_END
