// The positions of the smallest and the largest item, as one reduction.
#pragma once

#include <ramjet/detail/common/extremes.h>
#include <ramjet/detail/cuda/kernel/reduce.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/iterator/counting_iterator.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// The best items so far for each of `Count` goals, and where they are.
template <class T, int Count>
struct leaders {
  uninitialized<T> item[Count];
  index_t position[Count];

  __device__ void take(int i, const leaders& other) {
    item[i] = other.item[i];
    position[i] = other.position[i];
  }
};

template <class Input, int Count>
struct nominate {
  using only_reads = void;

  template <class Item>
  __device__ leaders<value_t<Input>, Count> operator()(Item&& item, index_t position) const {
    leaders<value_t<Input>, Count> alone;
    alone.item[0] = uninitialized<value_t<Input>>::of(item);
    alone.item[Count - 1] = alone.item[0];
    alone.position[0] = alone.position[Count - 1] = position;
    return alone;
  }
};

/// Of equal items the first wins.
template <goal Goal, class Compare>
struct keep_leaders {
  Compare less;

  template <class T, int Count>
  __device__ leaders<T, Count> operator()(leaders<T, Count> earlier, leaders<T, Count> later) {
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      T &holder = earlier.item[i].value, &challenger = later.item[i].value;
      if (Goal == goal::largest || i == 1 ? less(holder, challenger) : less(challenger, holder)) earlier.take(i, later);
    }
    return earlier;
  }

  struct in_any_order {
    keep_leaders& keep;

    template <class T, int Count>
    __device__ leaders<T, Count> operator()(const leaders<T, Count>& a, const leaders<T, Count>& b) const {
      leaders<T, Count> earlier = a, later = b;
#pragma unroll
      for (int i = 0; i < Count; ++i) {
        if (a.position[i] < b.position[i]) continue;
        earlier.take(i, b);
        later.take(i, a);
      }
      return keep(earlier, later);
    }
  };
};

/// Writes the winners' positions.
template <int Count, class Output>
struct leader_positions {
  Output out;

  template <class T>
  __device__ void operator()(const leaders<T, Count>& best) const {
    for (int i = 0; i < Count; ++i) gpu::write(out, i, best.position[i]);
  }
  __device__ void operator()(without_init /*of_no_items*/) const {
    for (int i = 0; i < Count; ++i) gpu::write(out, i, index_t{0});
  }
};

/// Compares the items at two positions.
template <class T, class Compare>
struct compare_at {
  T* items;
  Compare less;

  __device__ bool operator()(index_t a, index_t b) { return static_cast<bool>(less(items[a], items[b])); }
};

/// Writes one position to `out`, or for `goal::both` two.
template <goal Goal, class Input, class Length, class Compare, class Output>
void enqueue_extrema(call_scope& call, const Input& in, Length n, const Compare& less, const Output& out) {
  constexpr int count = Goal == goal::both ? 2 : 1;
  if constexpr (std::is_pointer_v<Input> && footprint<Input>::bytes > tuning::compared_in_place_bytes) {
    // Wide items stay where they are, and a comparison reads only the members that it needs.
    using T = std::remove_const_t<std::remove_pointer_t<Input>>;
    gpu::enqueue_extrema<Goal>(call, index_iterator(0), n, compare_at<T, Compare>{const_cast<T*>(in), less}, out);
  } else {
    gpu::enqueue_reduce(call, detail::map(nominate<Input, count>{}, in, index_iterator(0)), n, without_init{},
                        keep_leaders<Goal, Compare>{less}, gpu::on_result(leader_positions<count, Output>{out}));
  }
}

template <class D, goal Goal, class Input, class Compare>
result_t<D, extremes<Input>> extrema(const policy<D>& exec, seek<Goal> /*goal*/, Input first, Input last,
                                     Compare less) {
  const auto enqueue = [&](call_scope& call, auto n, auto found) {
    gpu::enqueue_extrema<Goal>(call, gpu::lower(first), n, gpu::on_device(less), found);
  };
  return gpu::compute(exec, detail::length(first, last), enqueue, [&](index_t one, index_t other) {
    return extremes<Input>{ramjet::next(first, one), ramjet::next(first, Goal == goal::both ? other : one)};
  });
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
