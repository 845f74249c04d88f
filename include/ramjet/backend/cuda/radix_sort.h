// CUB's radix sort, on keys and values that are seen as bare bytes, so that few versions of it are compiled.
#pragma once

#include <ramjet/backend/cuda/elementwise.h>
#include <ramjet/core/key_order.h>
#include <ramjet/iterator/detail/keyed_rows.h>

#include <cub/device/device_radix_sort.cuh>

namespace ramjet::detail::gpu {

/// A key that CUB sorts upwards by `Order`'s rank. Its own order for floats would part the NaNs by sign and payload.
template <class Order>
struct ranked_key {
  typename Order::bits pattern;
};

}  // namespace ramjet::detail::gpu

CUB_NAMESPACE_BEGIN

template <class Order>
struct NumericTraits<::ramjet::detail::gpu::ranked_key<Order>> : NumericTraits<typename Order::bits> {
  using UnsignedBits = typename Order::bits;
  static constexpr UnsignedBits LOWEST_KEY = Order::decode(0), MAX_KEY = Order::decode(static_cast<UnsignedBits>(-1));

  __host__ __device__ static UnsignedBits TwiddleIn(UnsignedBits pattern) { return Order::encode(pattern); }
  __host__ __device__ static UnsignedBits TwiddleOut(UnsignedBits code) { return Order::decode(code); }
};

// CUB takes its digits from what this returns, and leaves the stored key alone.
template <class Order>
struct BaseDigitExtractor<::ramjet::detail::gpu::ranked_key<Order>, false> {
  using UnsignedBits = typename Order::bits;

  __host__ __device__ static UnsignedBits ProcessFloatMinusZero(UnsignedBits code) { return Order::join_ties(code); }
};

CUB_NAMESPACE_END

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <std::size_t Size, std::size_t Alignment>
struct alignas(Alignment) opaque {
  static constexpr std::size_t unit = detail::least<std::size_t>(Alignment, 8);
  unsigned_of<unit> units[Size / unit];
};

/// What CUB is told that an item of `T` is.
template <class T, std::size_t Alignment>
using bytes_of =
    std::conditional_t<sizeof(T) == Alignment && Alignment <= 8, unsigned_of<sizeof(T)>, opaque<sizeof(T), Alignment>>;

/// An item as bare bytes, which need no constructor or destructor.
template <class T, class Bytes>
struct as_bytes {
  using only_reads = void;

  template <class Item>
  __device__ Bytes operator()(Item&& item) const {
    const auto value = cell<T>::of(item);
    Bytes bytes;
    memcpy(&bytes, &value, sizeof(T));
    return bytes;
  }
};

template <class Iterator, class Bytes>
void enqueue_pack(const context& call, const Iterator& items, index_t n, Bytes* packed) {
  gpu::enqueue_elementwise(call, detail::map(as_bytes<value_t<Iterator>, Bytes>{}, items), n, packed);
}

template <class Bytes, class Iterator>
void enqueue_unpack(const context& call, Bytes* packed, index_t n, const Iterator& items) {
  if constexpr (!std::is_pointer_v<Iterator>) {
    gpu::enqueue_elementwise(call, reinterpret_cast<value_t<Iterator>*>(packed), n, items);
  } else if (static_cast<void*>(packed) != items) {
    check(cudaMemcpyAsync(items, packed, static_cast<std::size_t>(n) * sizeof(Bytes), cudaMemcpyDefault, call.stream()),
          "cudaMemcpyAsync");
  }
}

/// The two arrays between which CUB moves a range. A contiguous range is one of them itself.
template <class Bytes, class Iterator, class D>
class radix_buffers {
 public:
  cub::DoubleBuffer<Bytes> arrays;

  radix_buffers(const policy<D>& exec, const context& call, const Iterator& items, index_t n)
      : copy_(exec, std::is_pointer_v<Iterator> ? 0 : n), spare_(exec, n) {
    if constexpr (std::is_pointer_v<Iterator>) {
      arrays = {reinterpret_cast<Bytes*>(items), spare_.data()};
    } else {
      arrays = {copy_.data(), spare_.data()};
      gpu::enqueue_pack(call, items, n, copy_.data());
    }
  }

 private:
  scratch<Bytes, D> copy_, spare_;
};

template <class D, class Key, class... Value>
void enqueue_cub_sort(const policy<D>& exec, const context& call, index_t n, cub::DoubleBuffer<Key>& keys,
                      cub::DoubleBuffer<Value>&... values) {
  std::size_t bytes = 0;
  const auto run = [&](void* memory) {
    constexpr int bits = 8 * sizeof(Key);
    if constexpr (sizeof...(Value) == 0) {
      check(cub::DeviceRadixSort::SortKeys(memory, bytes, keys, n, 0, bits, call.stream()), "the radix sort");
    } else {
      check(cub::DeviceRadixSort::SortPairs(memory, bytes, keys, values..., n, 0, bits, call.stream()),
            "the radix sort");
    }
  };
  static_cast<void>(cudaGetLastError());  // CUB would clear a pending error too, and then fail with it
  run(nullptr);
  const scratch<char, D> memory(exec, static_cast<index_t>(bytes));
  run(memory.data());
}

/// Needs at least one key.
template <class Order, class D, class Keys, class Values>
void enqueue_radix_sort(const policy<D>& exec, const context& call, const Keys& keys, index_t n,
                        [[maybe_unused]] const Values& values) {
  using bits = typename Order::bits;
  using same_order =
      std::conditional_t<std::is_integral_v<typename Order::key> && std::is_signed_v<typename Order::key>,
                         number_order<std::make_signed_t<bits>, Order::descending>, Order>;
  using key =
      std::conditional_t<std::is_unsigned_v<typename Order::key> && !Order::descending, bits, ranked_key<same_order>>;
  radix_buffers<key, Keys, D> for_keys(exec, call, keys, n);
  if constexpr (has_values<Values>) {
    using T = value_t<Values>;
    using value = bytes_of<T, std::is_pointer_v<Values> ? alignof(T) : alignof(cell<T>)>;
    radix_buffers<value, Values, D> for_values(exec, call, values, n);
    gpu::enqueue_cub_sort(exec, call, n, for_keys.arrays, for_values.arrays);
    gpu::enqueue_unpack(call, for_values.arrays.Current(), n, values);
  } else {
    gpu::enqueue_cub_sort(exec, call, n, for_keys.arrays);
  }
  gpu::enqueue_unpack(call, for_keys.arrays.Current(), n, keys);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
