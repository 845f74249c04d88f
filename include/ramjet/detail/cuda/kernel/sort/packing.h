// Moves a range's items to scratch memory as bare bytes, and back.
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/cuda/kernel/elementwise.h>
#include <ramjet/detail/cuda/kernel/sort/sort_length.h>
#include <ramjet/detail/cuda/thread/relocate.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <std::size_t Size, std::size_t Alignment>
struct alignas(Alignment) opaque {
  static constexpr std::size_t unit = detail::min<std::size_t>(Alignment, 8);
  unsigned_of<unit> units[Size / unit];
};

/// What kernels are told that an item of `T` is, so that few versions of them are compiled.
template <class T, std::size_t Alignment = alignof(T)>
using bytes_of =
    std::conditional_t<sizeof(T) == Alignment && Alignment <= 8, unsigned_of<sizeof(T)>, opaque<sizeof(T), Alignment>>;

/// An item as bare bytes, which need no constructor or destructor.
template <class T, class Bytes>
struct as_bytes {
  using only_reads = void;

  template <class Item>
  __device__ Bytes operator()(Item&& item) const {
    const auto value = uninitialized<T>::of(item);
    Bytes bytes;
    memcpy(&bytes, &value, sizeof(T));
    return bytes;
  }
};

template <class Iterator, class Length, class Bytes>
void enqueue_pack(const call_scope& call, const Iterator& items, const Length& n, Bytes* packed) {
  gpu::enqueue_elementwise(call, detail::map(as_bytes<value_t<Iterator>, Bytes>{}, items), n, packed);
}

/// The length of a range that has `Factor` items for each of `n`.
template <int Factor>
index_t times(index_t n) {
  return n * Factor;
}
template <int Factor>
struct multiple {
  __device__ index_t operator()(index_t n) const { return n * Factor; }
};
template <int Factor>
auto times(const stored_length& n) {
  auto count = gpu::lower(detail::map(multiple<Factor>{}, n.count));
  return device_length<decltype(count)>{count, n.capacity * Factor, n.capacity * Factor};
}

/// The widest word in which an array of `T` can be moved.
template <class T>
using unit_of = word<detail::min(alignof(T), widest_load)>;
template <class T>
inline constexpr int units_in = sizeof(T) / sizeof(unit_of<T>);

template <class Bytes, class Length, class Iterator>
void enqueue_unpack(const call_scope& call, Bytes* packed, const Length& n, const Iterator& items) {
  if constexpr (std::is_pointer_v<Iterator> && !on_host<Length>) {
    using unit = unit_of<Bytes>;
    gpu::enqueue_elementwise(call, reinterpret_cast<const unit*>(packed), gpu::times<units_in<Bytes>>(n),
                             reinterpret_cast<unit*>(items));
  } else if constexpr (std::is_pointer_v<Iterator>) {
    check(cudaMemcpyAsync(items, packed, static_cast<std::size_t>(n) * sizeof(Bytes), cudaMemcpyDefault, call.stream()),
          "cudaMemcpyAsync");
  } else {
    gpu::enqueue_elementwise(call, reinterpret_cast<value_t<Iterator>*>(packed), n, gpu::new_places(items));
  }
}

/// Word `i` of the items at the positions in `order`.
template <class Word, int Words>
struct gathered_word {
  const Word* items;
  const index_t* order;

  __device__ Word operator()(index_t i) const { return items[order[i / Words] * Words + i % Words]; }
};

template <class Word, class T, class Length>
void enqueue_word_gather(const call_scope& call, const T* items, const index_t* order, const Length& n, void* room) {
  constexpr int words = sizeof(T) / sizeof(Word);
  const gathered_word<Word, words> gather{reinterpret_cast<const Word*>(items), order};
  gpu::enqueue_elementwise(call, gpu::lower(detail::map(gather, index_iterator(0))), gpu::times<words>(n),
                           static_cast<Word*>(room));
}

/// Puts `n` wide items in the given `order` by way of `room`. Each item costs one scattered read, which uses most of
/// the sectors that it touches.
template <class Items, class Length>
void enqueue_reorder(const call_scope& call, const Items& items, const index_t* order, const Length& n, void* room) {
  using T = value_t<Items>;
  auto* const packed = static_cast<bytes_of<T>*>(room);
  if constexpr (is_contiguous_iterator_v<Items>) {                          // word by word, which is coalesced
    using widest = word<detail::min(sizeof(T) & -sizeof(T), widest_load)>;  // that divides an item
    if (gpu::is_aligned(gpu::lower(items), sizeof(widest)) && gpu::is_aligned(room, sizeof(widest))) {
      gpu::enqueue_word_gather<widest>(call, gpu::lower(items), order, n, room);
    } else {
      gpu::enqueue_word_gather<unit_of<T>>(call, gpu::lower(items), order, n, room);
    }
    gpu::enqueue_unpack(call, packed, n, gpu::lower(items));
  } else {  // packed first, or a zip would cost a scattered read for each of its arrays
    gpu::enqueue_pack(call, gpu::lower(items), n, packed);
    gpu::enqueue_elementwise(call, gpu::lower(ramjet::make_permutation_iterator(static_cast<T*>(room), order)), n,
                             gpu::new_places(gpu::lower(items)));
  }
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
