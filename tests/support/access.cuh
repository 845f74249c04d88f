// Long gathers and scatters, whose inputs are made and whose results are checked on the device.
#pragma once

#include <ramjet/count.h>
#include <ramjet/gather.h>
#include <ramjet/scatter.h>
#include <ramjet/tabulate.h>

#include "support/testing.h"

namespace far_access {

inline constexpr int bits = 25;
inline constexpr i64 many = (i64{1} << bits) + 777;

/// Shuffles each whole stretch of `1 << stretch_bits` positions, and multiplies the result by `spread`. Every 100,003rd
/// index is instead negative, and so outside of what a sample sees.
struct shuffled {
  int stretch_bits, spread = 1;

  static constexpr i64 below = many / 100003 * 1000 + 1000;

  RAMJET_HOST_DEVICE i64 operator()(i64 i) const {
    const i64 mask = (i64{1} << stretch_bits) - 1;
    if (i % 100003 == 5) return -1000 - i / 100003 * 1000;
    if ((i | mask) >= many) return i * spread;
    i64 x = i & mask;
    for (int round = 0; round < 3; ++round) {
      x = (x * 0x2545f491 + round) & mask;
      x ^= x >> (stretch_bits / 2 + 1);
    }
    return ((i & ~mask) | x) * spread;
  }
};

/// An element made of the bytes of a hash.
template <class T>
struct element {
  u64 seed = 0;

  RAMJET_HOST_DEVICE T operator()(i64 i) const {
    const u64 words[] = {mix(static_cast<u64>(i) + seed), mix(~static_cast<u64>(i))};
    T made;
    memcpy(&made, words, sizeof made);
    return made;
  }
};

struct mostly {
  RAMJET_HOST_DEVICE bool operator()(i64 i) const { return mix(static_cast<u64>(i)) % 8 != 0; }
};

template <class Test>
i64 failures(i64 count, Test holds) {
  const ramjet::counting_iterator<i64> zero(0);
  return count - ramjet::count_if(ramjet::device, zero, zero + count, holds);
}

/// `gather(indices, array, items)` and `scatter(items, indices, array)` get pointers. With `Masked` they may use only
/// the indices that are `mostly`, and the others are wild.
template <class T, class Index, bool Masked = false, class Gather, class Scatter>
void check(shuffled order, Gather gather, Scatter scatter) {
  CAPTURE(order.stretch_bits, order.spread, sizeof(T), Masked);
  const i64 length = shuffled::below + many * order.spread;
  ramjet::device_vector<T> all_elements(static_cast<std::size_t>(length), ramjet::no_init),
      all_items(many, ramjet::no_init);
  ramjet::device_vector<Index> all_indices(many, ramjet::no_init);
  T *const elements = all_elements.data().get(), *const array = elements + shuffled::below,
           *const items = all_items.data().get();
  Index* const indices = all_indices.data().get();
  const element<T> in_array{}, in_items{u64{1} << 40};
  ramjet::tabulate(ramjet::device, indices, indices + many,
                   [=] __device__(i64 i) { return !Masked || mostly{}(i) ? order(i) : INT32_MAX - i; });

  ramjet::tabulate(ramjet::device, elements, elements + length, in_array);
  ramjet::tabulate(ramjet::device, items, items + many, in_items);
  gather(indices, array, items);
  CHECK(failures(many, [=] __device__(i64 i) {
          return items[i] == (!Masked || mostly{}(i) ? in_array(shuffled::below + order(i)) : in_items(i));
        }) == 0);

  // Each index then gets its element back, after which nothing else may have changed.
  ramjet::tabulate(ramjet::device, items, items + many, in_items);
  scatter(items, indices, array);
  CHECK(failures(many, [=] __device__(i64 i) {
          if (Masked && !mostly{}(i)) return true;
          const bool arrived = array[order(i)] == in_items(i);
          array[order(i)] = in_array(shuffled::below + order(i));
          return arrived;
        }) == 0);
  CHECK(failures(length, [=] __device__(i64 i) { return elements[i] == in_array(i); }) == 0);
}

/// Calls through the public algorithms.
template <class Policy>
struct gather_with {
  Policy exec;

  template <class Index, class T>
  void operator()(Index* indices, T* array, T* items) const {
    ramjet::gather(exec, indices, indices + many, array, items);
  }
};
template <class Policy>
struct scatter_with {
  Policy exec;

  template <class Index, class T>
  void operator()(T* items, Index* indices, T* array) const {
    ramjet::scatter(exec, items, items + many, indices, array);
  }
};

template <class T, class Index, class Policy>
void check_under(Policy exec, shuffled order) {
  check<T, Index>(order, gather_with<Policy>{exec}, scatter_with<Policy>{exec});
}

}  // namespace far_access
