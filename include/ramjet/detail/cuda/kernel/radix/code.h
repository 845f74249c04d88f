// Key compression for the radix sort. A key's numbers are mapped to unsigned integers of the same order, and cut into
// 32-bit limbs. Each limb has a field of bits that vary over the input, and the fields side by side are the key's code:
//
//   limbs   0000 aaaa aa00   1111 11bb bbbb
//   code    aaaaaa bbbbbb
#pragma once

#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/cuda/runtime/launch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

inline constexpr int digit_bits = 8, digit_values = 1 << digit_bits;
static_assert(digit_values == block_size, "each thread looks after one value of a digit");
/// One histogram pass counts a group of digits: a 32-bit window of the code.
inline constexpr int group_digits = 4, group_bits = group_digits * digit_bits;

template <class Key>
inline constexpr int limbs_in = detail::ceil_div<int>(sizeof(Key), 4);
template <class... Numbers>
inline constexpr int limbs_in<tuple<Numbers...>> = (limbs_in<Numbers> + ...);
template <class First, class Second>
inline constexpr int limbs_in<pair<First, Second>> = limbs_in<First> + limbs_in<Second>;

/// The most significant limb comes first.
template <int Count>
struct limbs {
  u32 limb[Count];

  /// Fills in the limbs of `key` and `rest`, from position `At` on. `Descending` has a bit for each number.
  template <unsigned Descending, int At = 0, class Key, class... Rest>
  __device__ void set(const Key& key, const Rest&... rest) {
    if constexpr (is_number_tuple<Key>) {
      [&]<std::size_t... I>(std::index_sequence<I...>) {
        set<Descending, At>(get<I>(key)...);
      }(std::make_index_sequence<tuple_size<Key>::value>{});
    } else {
      const auto rank = number_order < Key, (Descending & 1) != 0 > ::rank(key);
#pragma unroll
      for (int i = 0; i < limbs_in<Key>; ++i) limb[At + i] = static_cast<u32>(rank >> 32 * (limbs_in<Key> - 1 - i));
    }
    if constexpr (sizeof...(Rest) > 0) set<Descending / 2, At + limbs_in<Key>>(rest...);
  }

  /// Whether these come before `other`'s; if they are equal, `on_tie`.
  __device__ bool before(const limbs& other, bool on_tie = false) const {
#pragma unroll
    for (int i = Count - 1; i >= 0; --i) on_tie = limb[i] == other.limb[i] ? on_tie : limb[i] < other.limb[i];
    return on_tie;
  }
};

__device__ inline int bit_width(u32 x) { return 32 - __clz(static_cast<int>(x)); }

/// A mask of the lowest `count` bits; `count` may be negative or above 32.
__device__ inline u32 low_bits(int count) { return __funnelshift_lc(~0U, 0, static_cast<u32>(::max(count, 0))); }

/// The values that one limb has taken. All zeros stands for none.
struct extent {
  u32 inverse_min, max, ones, zeros;

  __device__ static extent of(u32 limb) { return {~limb, limb, limb, ~limb}; }
  __device__ void add(const extent& more) {
    *this = {::max(inverse_min, more.inverse_min), ::max(max, more.max), ones | more.ones, zeros | more.zeros};
  }
  __device__ void add_atomically(const extent& more) {
    atomicMax(&inverse_min, more.inverse_min);
    atomicMax(&max, more.max);
    atomicOr(&ones, more.ones);
    atomicOr(&zeros, more.zeros);
  }
};

/// A limb's part of the code: `width` bits of `limb - bias`, from bit `low` up.
struct field {
  u32 bias;
  int low, width;

  /// A field for the values `seen` or, with `margin`, for others near them too.
  __device__ static field around(const extent& seen, bool margin) {
    const u32 varying = seen.ones & seen.zeros, min = ~seen.inverse_min;
    if (varying == 0) return {min, 0, 0};
    const int low = __ffs(static_cast<int>(varying)) - 1;
    const u32 slack = margin ? low_bits(radix::bit_width(seen.max - min) - 4) : 0;
    const u32 bias = min & ~(slack | low_bits(low));
    const int top = radix::bit_width((seen.max | slack) - bias);
    return {top == 32 ? 0 : bias, low, top - low};
  }

  __device__ bool covers(const extent& seen) const {
    return ~seen.inverse_min >= bias && seen.max - bias <= low_bits(low + width) &&
           (seen.ones & seen.zeros & low_bits(low)) == 0;
  }
};

/// Takes up to 32 neighbouring bits out of a code.
template <int Count>
struct window {
  u32 bias[Count], turn[Count], mask[Count];

  __device__ u32 operator()(const limbs<Count>& key) const {
    u32 bits = 0;
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      const u32 biased = key.limb[i] - bias[i];
      bits |= __funnelshift_l(biased, biased, turn[i]) & mask[i];
    }
    return bits;
  }
};

template <int Count>
struct layout {
  field fields[Count];

  __device__ static layout around(const extent (&seen)[Count], bool margin) {
    layout made;
    for (int i = 0; i < Count; ++i) made.fields[i] = field::around(seen[i], margin);
    return made;
  }

  __device__ bool covers(const extent (&seen)[Count]) const {
    bool all = true;
    for (int i = 0; i < Count; ++i) all &= fields[i].covers(seen[i]);
    return all;
  }

  __device__ int width() const {
    int sum = 0;
    for (const field& each : fields) sum += each.width;
    return sum;
  }

  /// The `count` bits that follow the code's top `skipped`. Zeros stand on both sides of the code.
  __device__ window<Count> bits(int skipped, int count) const {
    window<Count> made;
    int end = skipped + count;  // where in the result the next field ends
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      const int begin = end - fields[i].width;
      made.bias[i] = fields[i].bias;
      made.turn[i] = static_cast<u32>(begin - fields[i].low);
      made.mask[i] = low_bits(::min(end, count)) & ~low_bits(begin);
      end = begin;
    }
    return made;
  }
};

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI::radix
