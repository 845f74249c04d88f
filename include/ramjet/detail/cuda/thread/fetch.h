// How every kernel reads its input. A warp loads a batch of rows, striped across its lanes in vectors of up to 16
// bytes:
//
//            lane 0       lane 1           lane 31
//   row 0    0 1 2 3      4 5 6 7     ...  124 .. 127      a width of 4
//   row 1    128 .. 131   132 .. 135  ...  252 .. 255
//
// All of a batch's loads are issued before any is used. The width is 1 unless the functors accept copies.
#pragma once

#include <ramjet/detail/cuda/thread/load_plan.h>
#include <ramjet/detail/cuda/thread/unroll.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Shape, bool Copies, class Iterator>
struct batch_for;

template <class Shape, bool Copies, class Iterator>
using batch_t = typename batch_for<Shape, Copies, Iterator>::type;

/// The calling lane's part of a batch, from its item at `first`. `batch(row, k)` is an item, or with `Copies` perhaps
/// a copy of it. Functors run when it is called, so call it once for each item.
template <class Shape, bool Copies, class Iterator>
__device__ batch_t<Shape, Copies, Iterator> fetch(const Iterator& it, index_t first) {
  return {it, first};
}

/// How many of a block's `count` items go in whole batches; the rest go by rows. None do, unless each warp gets a
/// batch. If `Parts` run code of the user's, which may be costly, a multiprocessor's four schedulers get equally many.
template <class Shape, class... Parts>
__device__ int in_whole_batches(int count) {
  constexpr int unit = any_runs_users_code<Parts...> ? 4 * Shape::items : Shape::items;
  return count < block_warps * Shape::items ? 0 : count - count % unit;
}

/// Stands after a whole warp's `fetch`. Or the compiler may save registers, and hold a load back until another has
/// arrived.
__device__ inline void keep_loads_together() { __syncwarp(); }

/// Reads each item when it is asked for.
template <class Shape, class Iterator>
struct lazy_batch {
  mutable Iterator it;
  index_t first;

  __device__ item_t<Iterator> operator()(int row, int k) const {
    const auto i = static_cast<difference_t<Iterator>>(first + (row * Shape::pitch + k));
    if (false) iterator_core_access::require_device_code(it);  // NOLINT(readability-simplify-boolean-expr)
    if constexpr (requires { it[i]; }) {
      return detail::raw(it[i]);
    } else {
      return detail::raw(*(it + i));
    }
  }
};

/// Reads a word from an address that is aligned only as a `T` is.
template <class Word, class T>
__device__ Word load_misaligned(const T* address) {
  Word result;
  if constexpr (sizeof(Word) < 4) {
    memcpy(&result, address, sizeof(Word));
  } else {
    constexpr int count = sizeof(Word) / 4;
    const unsigned skew = alignof(T) >= 4 ? 0 : static_cast<unsigned>(reinterpret_cast<std::size_t>(address) % 4);
    const auto* start = reinterpret_cast<const std::uint8_t*>(address) - skew;
    std::uint32_t parts[count + 1] = {};
#pragma unroll
    for (int i = 0; i < count; ++i) parts[i] = reinterpret_cast<const std::uint32_t*>(start)[i];
    if constexpr (alignof(T) < 4) {
#pragma unroll
      for (unsigned i = 0; i < 3; ++i) {  // byte by byte, so as not to read past the range's end
        if (i < skew) parts[count] |= std::uint32_t{start[sizeof(Word) + i]} << (8 * i);
      }
#pragma unroll
      for (int i = 0; i < count; ++i) parts[i] = __funnelshift_r(parts[i], parts[i + 1], 8 * skew);
    }
    memcpy(&result, parts, sizeof(Word));
  }
  return result;
}

/// Copies of a pointer's items, kept packed in registers.
template <class Shape, class T>
struct loaded_batch {
  static constexpr std::size_t bytes = Shape::width * sizeof(T);
  static constexpr bool packed = Shape::items > 1 && fits_word<T>&& bytes > alignof(T);
  using row_type = std::conditional_t<packed, word<bytes>, uninitialized<T>>;
  row_type rows[Shape::rows];

  __device__ loaded_batch(const T* items, index_t start) {
    const T* first = items + start;
    if constexpr (!packed) {
#pragma unroll
      for (int row = 0; row < Shape::rows; ++row) rows[row].set(first[row * Shape::pitch]);
    } else if (is_aligned(first, bytes)) {
#pragma unroll
      for (int row = 0; row < Shape::rows; ++row)
        rows[row] = *reinterpret_cast<const row_type*>(first + row * Shape::pitch);
    } else {
#pragma unroll
      for (int row = 0; row < Shape::rows; ++row) rows[row] = load_misaligned<row_type>(first + row * Shape::pitch);
    }
  }

  __device__ T operator()(int row, [[maybe_unused]] int k) const {
    if constexpr (packed && std::is_integral_v<T> && sizeof(T) == 1 &&
                  bytes >= 4) {  // one instruction, where the compiler would use up to three
      std::uint32_t words[bytes / 4];
      memcpy(words, &rows[row], bytes);
      const unsigned byte = __byte_perm(words[k / 4], 0, 0x4440 + k % 4);
      __builtin_assume(byte < 256);
      return static_cast<T>(byte);
    } else if constexpr (packed) {
      uninitialized<T> item;
      memcpy(static_cast<void*>(&item), reinterpret_cast<const char*>(&rows[row]) + k * static_cast<int>(sizeof(T)),
             sizeof(T));
      return item.value;
    } else {
      return rows[row].value;
    }
  }
};

/// Copies of a reversed pointer's items, one to a row.
template <class Shape, class T>
struct reversed_batch : loaded_batch<shape<1, Shape::rows, -Shape::pitch>, std::remove_const_t<T>> {
  __device__ reversed_batch(const reverse_iterator<T*>& it, index_t first)
      : reversed_batch::loaded_batch(it.base(), -1 - first) {}
};

/// A result that may refer to a copied argument is itself copied.
template <class Result>
using outliving_t =
    std::conditional_t<std::is_lvalue_reference_v<Result> && !std::is_const_v<std::remove_reference_t<Result>>, Result,
                       std::remove_cvref_t<Result>>;

template <class Shape, bool Copies, bool ResultCopied, class Map, class Indices>
struct mapped_batch;

template <class Shape, bool Copies, bool ResultCopied, class F, class... Sources, std::size_t... I>
struct mapped_batch<Shape, Copies, ResultCopied, map_iterator<F, Sources...>, std::index_sequence<I...>> {
  using map_type = map_iterator<F, Sources...>;

  F& f;
  pack<batch_t<Shape, Copies, Sources>...> sources;

  __device__ mapped_batch(const map_type& it, index_t first)
      : f(it.function()), sources{{gpu::fetch<Shape, Copies>(it.template source<I>(), first)}...} {}

  __device__ decltype(auto) operator()(int row, int k) {
    using result = invoke_t<F, decltype(detail::member<I>(sources)(row, k))...>;
    using reference = std::conditional_t<Copies && ResultCopied, outliving_t<result>, typename map_type::reference>;
    return static_cast<reference>(f(detail::member<I>(sources)(row, k)...));
  }
};

/// A lane's items are each other's neighbours, but for one in each row, which is read separately.
template <class Shape, class Neighbours>
struct neighbour_batch {
  using source = std::remove_cvref_t<decltype(std::declval<Neighbours>().source())>;
  using value = value_t<source>;
  static constexpr int outermost = Neighbours::step < 0 ? 0 : Shape::width - 1;
  static constexpr bool ahead = preloadable<value>;

  const Neighbours& it;
  index_t first;
  batch_t<Shape, true, source> items;
  uninitialized<std::conditional_t<ahead, value, char>> beyond[Shape::rows];

  __device__ neighbour_batch(const Neighbours& neighbours, index_t start)
      : it(neighbours), first(start), items(gpu::fetch<Shape, true>(it.source(), first)) {
    if constexpr (ahead) {
#pragma unroll
      for (int row = 0; row < Shape::rows; ++row) beyond[row] = uninitialized<value>::of(read_beyond(row));
    }
  }

  __device__ index_t position(int row) const { return first + (row * Shape::pitch + outermost); }
  __device__ bool at_edge(int row) const {
    return row == (Neighbours::step < 0 ? 0 : Shape::rows - 1) && position(row) == it.edge();
  }
  __device__ decltype(auto) read_beyond(int row) const {
    return gpu::fetch<single, true>(it.source(), position(row) + (at_edge(row) ? 0 : Neighbours::step))(0, 0);
  }

  __device__ typename Neighbours::reference operator()(int row, int k) {
    value item = items(row, k);
    if (k != outermost) return it.function()(item, detail::convert<value>(items(row, k + Neighbours::step)));
    if (at_edge(row)) return it.function()(item);
    if constexpr (ahead) {
      return it.function()(item, beyond[row].value);
    } else {
      return it.function()(item, detail::convert<value>(read_beyond(row)));
    }
  }
};

template <class Shape, bool Copies, class Iterator>
struct batch_for : std::type_identity<lazy_batch<Shape, Iterator>> {};

template <class Shape, preloadable T>
struct batch_for<Shape, true, T*> : std::type_identity<loaded_batch<Shape, std::remove_const_t<T>>> {};

template <class Shape, preloadable T>
struct batch_for<Shape, true, reverse_iterator<T*>> : std::type_identity<reversed_batch<Shape, T>> {};

template <class Shape, bool Copies, class F, class... Sources>
struct batch_for<Shape, Copies, map_iterator<F, Sources...>> {
  using map_type = map_iterator<F, Sources...>;
  using type = mapped_batch<Shape, footprint<map_type>::template passes_copies<Copies>, Copies, map_type,
                            std::index_sequence_for<Sources...>>;
};

template <class Shape, bool Copies, int Step, class F, class Source>
struct batch_for<Shape, Copies, neighbour_iterator<Step, F, Source>>
    : std::type_identity<neighbour_batch<Shape, neighbour_iterator<Step, F, Source>>> {};

/// Item `i`, to be read.
template <class Iterator>
__device__ decltype(auto) read(const Iterator& it, index_t i) {
  return gpu::fetch<single, true>(it, i)(0, 0);
}

/// The assignment stands in __device__ code, so that a host-only `operator=` is an error.
template <class Target, class Value>
__device__ void store(Target&& target, Value&& value) {
  if constexpr (std::is_arithmetic_v<std::remove_reference_t<Target>>) {
    target = detail::convert<std::remove_cvref_t<Target>>(static_cast<Value&&>(value));
  } else {
    static_cast<Target&&>(target) = static_cast<Value&&>(value);
  }
}

template <class Iterator, class Value>
__device__ void write(const Iterator& out, index_t i, Value&& value) {
  gpu::store(gpu::fetch<single, false>(out, i)(0, 0), static_cast<Value&&>(value));
}

/// An output for a kernel's one result, which hands that to `use`.
template <class Use>
struct result_writer {
  Use use;

  __device__ const result_writer& operator[](std::ptrdiff_t /*index*/) const { return *this; }
  template <class Result>
  __device__ void operator=(const Result& result) const {
    use(result);
  }
};

template <class Use>
RAMJET_HOST_DEVICE result_writer<Use> on_result(const Use& use) {
  return {use};
}

/// An output that leaves the bytes of each `T` in raw memory.
template <class T>
struct uninitialized_writer {
  uninitialized<T>* target;

  __device__ uninitialized_writer operator[](std::ptrdiff_t index) const { return {target + index}; }
  template <class Value>
  __device__ void operator=(Value&& value) const {
    *target = uninitialized<T>::of(value);
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
