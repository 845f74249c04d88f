// Each reduction and scan as a walk for `enqueue_walk`. `take` writes outputs only in the second pass.
#pragma once

#include <ramjet/detail/common/segment_path.h>
#include <ramjet/detail/cuda/kernel/objects/sums.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Adds `item`, and writes the inclusive or exclusive sum. `item` is copied first, since it may alias `out[i]`.
template <class Kind, class T, class Item, class Op, class Output>
__device__ void scan_object(object_sum<T>& sum, Item&& item, Op& op, bool writes, const Output& out, index_t i) {
  T own = detail::convert<T>(item);
  if (writes && std::is_same_v<Kind, exclusive>) gpu::write(out, i, sum.value());
  sum.add(own, op);
  if (writes && std::is_same_v<Kind, inclusive>) gpu::write(out, i, sum.value());
}

template <class Input, class Length, class T, class Op, class Output>
struct reduce_walk {
  static constexpr bool has_outputs = false;
  Input in;
  Length n;
  T init;
  Op op;
  Output out;

  __device__ index_t steps() const { return gpu::read_length(n); }
  __device__ void take(index_t begin, index_t end, object_sum<T>& sum, bool /*writes*/) {
#pragma unroll 1
    for (index_t i = begin; i < end; ++i) sum.add(gpu::read(in, i), op);
  }
  __device__ void finish(object_sum<T>& all) const { gpu::write(out, 0, all.value()); }
};

/// Unless the input is a pointer, the first pass saves each item in `kept`, so that it is computed only once.
template <class Kind, class Input, class Length, class Output, class Init, class Op>
struct scan_walk {
  using T = accumulator_t<Init, Input>;
  static constexpr bool has_outputs = true;
  Input in;
  Length n;
  Output out;
  Init init;
  Op op;
  T* kept;

  __device__ index_t steps() {
    const index_t length = gpu::read_length(n);
    if constexpr (!on_host<Length>) gpu::end_at(in, length);
    return length;
  }
  __device__ void take(index_t begin, index_t end, object_sum<T>& sum, bool writes) {
#pragma unroll 1
    for (index_t i = begin; i < end; ++i) {
      if constexpr (std::is_pointer_v<Input>) {
        gpu::scan_object<Kind>(sum, in[i], op, writes, out, i);
      } else {
        if (!writes) {
          T item = detail::convert<T>(gpu::read(in, i));  // nvcc 13.0 crashes on this inside the `new`
          ::new (static_cast<void*>(kept + i)) T(static_cast<T&&>(item));
        }
        gpu::scan_object<Kind>(sum, kept[i], op, writes, out, i);
        if (writes) kept[i].~T();
      }
    }
  }
  __device__ void finish(object_sum<T>& /*all*/) const {}
};

template <class Keys, class Values, class Length, class KeysOut, class ValuesOut, class Equal, class Op, class Count>
struct by_key_walk {
  using T = value_t<Values>;
  static constexpr bool has_outputs = true;
  Keys keys;
  Values values;
  Length n;
  KeysOut keys_out;
  ValuesOut values_out;
  Equal equal;
  Op op;
  Count count_out;
  without_init init{};

  __device__ index_t steps() const { return gpu::read_length(n); }
  __device__ bool is_boundary(index_t i, index_t length) {
    if (i == 0 || i == length) return true;
    value_t<Keys> previous = gpu::read(keys, i - 1), key = gpu::read(keys, i);
    return !equal(previous, key);
  }
  __device__ void take(index_t begin, index_t end, object_sum<T>& sum, bool writes) {
    const index_t length = steps();
    bool starts = begin < end && is_boundary(begin, length);
#pragma unroll 1
    for (index_t i = begin; i < end; ++i) {
      if (writes && starts) gpu::write(keys_out, sum.ended, detail::convert<value_t<Keys>>(gpu::read(keys, i)));
      sum.add(gpu::read(values, i), op);
      starts = is_boundary(i + 1, length);
      if (!starts) continue;
      if (writes) gpu::write(values_out, sum.ended, sum.value());
      ++sum.ended;
      sum.restart(init);
    }
  }
  __device__ void finish(object_sum<T>& all) const { gpu::write(count_out, 0, all.ended); }
};

/// A third `Kind`, beside `inclusive` and `exclusive`: only each segment's total is written.
struct totals_only {};

template <class Kind, class Input, class Offsets, class Output, class Init, class Op>
struct segment_sums_walk {
  using T = accumulator_t<Init, Input>;
  static constexpr bool has_outputs = true;
  Input in;
  Offsets offsets;
  index_t segments;
  Output out;
  Init init;
  Op op;

  __device__ index_t steps() const { return segment_path<Offsets>(offsets, segments).steps; }
  __device__ void take(index_t begin, index_t end, object_sum<T>& sum, bool writes) {
    const segment_path<Offsets> path(offsets, segments);
    place at =
        path.after(begin, [](index_t low, index_t high, auto holds) { return detail::bisect(low, high, holds); });
#pragma unroll 1
    for (index_t step = begin; step < end; ++step) {
      if (at.item < path.offset(at.segment + 1)) {
        gpu::scan_object<Kind>(sum, gpu::read(in, at.item), op, writes, out, at.item);
        ++at.item;
      } else {
        if (writes && std::is_same_v<Kind, totals_only>) gpu::write(out, at.segment, sum.value());
        ++at.segment;
        ++sum.ended;
        sum.restart(init);
      }
    }
  }
  __device__ void finish(object_sum<T>& /*all*/) const {}
};

/// Only the device knows how many items the segments have, so the grid is sized for a guess of 2^18.
template <class Kind, class D, class Input, class Offsets, class Output, class Init, class Op>
void walk_segments(const policy<D>& exec, const Input& in, const Offsets& offsets, index_t segments, const Output& out,
                   const Init& init, const Op& op) {
  using walk = segment_sums_walk<Kind, lowered_t<Input>, lowered_t<Offsets>, lowered_t<Output>, Init, on_device_t<Op>>;
  call_scope call(exec);
  gpu::enqueue_walk<accumulator_t<Init, Input>>(
      call, walk{gpu::lower(in), gpu::lower(offsets), segments, gpu::lower(out), init, gpu::on_device(op)},
      segments + (1 << 18));
  call.finish();
}

/// An output that constructs a `T` in raw memory.
template <class T>
struct object_writer {
  uninitialized<T>* target;

  __device__ object_writer operator[](std::ptrdiff_t /*index*/) const { return *this; }
  __device__ void operator=(const T& value) const { ::new (static_cast<void*>(target)) T(value); }
};

template <class T>
__global__ void destroy_kernel(uninitialized<T>* object) {
  if (thread_index() == 0) object->value.~T();
}

/// The host's copy of an object that a kernel has made in pinned memory. The device destroys what it constructed.
template <class T>
T take_object([[maybe_unused]] call_scope& call, uninitialized<T>* made) {
  T copy = made->value;
  if constexpr (may_own<T>) {
    gpu::launch(&destroy_kernel<T>, call, 1, 0, made);
    call.wait();
  }
  return copy;
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
