// Chooses how to sort on the GPU. The host goes by the types and the length alone, so it never waits.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/sort.h>
#include <ramjet/detail/cuda/kernel/sort/counted_merge_sort.h>
#include <ramjet/detail/cuda/kernel/sort/slabs.h>
#include <ramjet/detail/cuda/kernel/strings/sort.h>
#include <ramjet/detail/cuda/runtime/arena.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Values that are better moved once, after their positions have been sorted, than in every pass.
template <class Values>
concept wide_values = has_values<Values> && sizeof(value_t<Values>) > tuning::radix_item_bytes;

/// The same for keys, which the comparison then reads where they are.
template <class Keys, class Values>
concept wide_keys = sizeof(value_t<Keys>) >
                    (has_values<Values> ? tuning::moved_key_bytes_with_values : tuning::moved_key_bytes);

template <class Keys, class Compare>
struct keys_at_less {
  Keys keys;
  mutable Compare less;

  __device__ bool operator()(index_t a, index_t b) const { return detail::comes_before(less, keys, a, keys, b); }
};

template <class Keys, class Values, class Compare>
concept sorts_by_radix = !wide_keys<Keys, Values> && !wide_values<Values> && radix::takes<Compare>;

/// Whether one block sorts `n` rows, which is sooner done than a radix sort.
template <class Keys, class Values>
bool fits_tile(index_t n) {
  return n <=
         tile_sort_limit<value_t<lowered_t<decltype(detail::rows_of(std::declval<Keys>(), std::declval<Values>()))>>>;
}

/// In place of an input: its items are in the output already.
inline constexpr no_values in_place{};

template <class Input, class Length, class Output>
void enqueue_column_copy([[maybe_unused]] const call_scope& call, [[maybe_unused]] const Input& in,
                         [[maybe_unused]] const Length& n, [[maybe_unused]] const Output& out) {
  if constexpr (has_values<Input>) gpu::enqueue_elementwise(call, gpu::lower(in), n, gpu::lower(out));
}

/// `in` if the radix sort can read it in place of `out`, and otherwise `out`, with a copy of `in`.
template <bool AreKeys, class Input, class Length, class Output>
auto radix_source([[maybe_unused]] const call_scope& call, const Input& in, [[maybe_unused]] const Length& n,
                  [[maybe_unused]] const Output& out) {
  if constexpr (has_values<Input> && radix::reads_source<AreKeys, Input, Output>()) {
    return in;
  } else {
    gpu::enqueue_column_copy(call, in, n, out);
    return out;
  }
}

template <class D, class Keys, class Length, class Values, class Compare>
void enqueue_wide_sort(const policy<D>& exec, const call_scope& call, Keys keys, const Length& n, Values values,
                       Compare less);

/// Sorts the rows of two inputs into `keys` and `values`. `n` comes from `with_sort_length`.
template <class D, class KeysIn, class ValuesIn, class Length, class Keys, class Values, class Compare>
void enqueue_sorted_rows(const policy<D>& exec, const call_scope& call, KeysIn keys_in, ValuesIn values_in,
                         const Length& n, Keys keys, Values values, Compare less) {
  constexpr bool by_radix = sorts_by_radix<Keys, Values, Compare>;
  if constexpr (by_radix) {
    if (!on_host<Length> || !gpu::fits_tile<Keys, Values>(gpu::capacity_of(n)))
      return gpu::enqueue_radix_sort<Compare>(exec, call, gpu::radix_source<true>(call, keys_in, n, keys),
                                              gpu::radix_source<false>(call, values_in, n, values), n, keys, values);
  }
  if constexpr (on_host<Length> || !by_radix) {
    gpu::enqueue_column_copy(call, keys_in, n, keys);
    gpu::enqueue_column_copy(call, values_in, n, values);
    if constexpr (sorts_strings<Keys, Compare>) {
      strings::enqueue_sort<Compare>(exec, call, keys, n, values);
    } else if constexpr (wide_keys<Keys, Values> || wide_values<Values>) {
      gpu::enqueue_wide_sort(exec, call, keys, n, values, less);
    } else {
      const auto rows = gpu::lower(detail::rows_of(keys, values));
      const auto order = gpu::on_device(detail::row_order<Values>(less));
      if constexpr (by_radix) {
        gpu::enqueue_tile_sort(call, rows, static_cast<int>(n), order);
      } else {
        gpu::enqueue_merge_sort(exec, call, rows, n, order);
      }
    }
  }
}

/// Sorts the rows' positions, and then moves each wide item once.
template <class D, class Keys, class Length, class Values, class Compare>
void enqueue_wide_sort(const policy<D>& exec, const call_scope& call, Keys keys, const Length& n, Values values,
                       Compare less) {
  // The room for reordering is taken first, since that may fail, and meanwhile serves as the sort's scratch memory.
  using K = value_t<Keys>;
  using V = value_t<std::conditional_t<has_values<Values>, Values, Keys>>;
  constexpr std::size_t row_bytes =
      detail::max(sizeof(V), sizeof(K) + (wide_keys<Keys, Values> ? 0 : sizeof(index_t) + 1));
  constexpr std::size_t alignment = detail::max(detail::max(alignof(K), alignof(V)), widest_load);
  using unit = opaque<alignment, alignment>;
  const std::size_t bytes = detail::checked_bytes<char[row_bytes]>(static_cast<std::size_t>(gpu::capacity_of(n)));
  const scratch<index_t, D> order(exec, gpu::capacity_of(n));
  const scratch<unit, D> room(exec, static_cast<index_t>(detail::ceil_div(bytes, sizeof(unit))));
  arena meanwhile(exec, room.data(), bytes);
  if constexpr (wide_keys<Keys, Values>) {
    const keys_at_less<lowered_t<Keys>, on_device_t<Compare>> by_key{gpu::lower(keys), gpu::on_device(less)};
    gpu::enqueue_column_copy(call, index_iterator(0), n, order.data());
    gpu::enqueue_merge_sort(meanwhile.borrower(), call, order.data(), n, by_key);
    gpu::enqueue_reorder(call, keys, order.data(), n, room.data());
  } else {
    gpu::enqueue_sorted_rows(meanwhile.borrower(), call, in_place, index_iterator(0), n, keys, order.data(), less);
  }
  if constexpr (has_values<Values>) gpu::enqueue_reorder(call, values, order.data(), n, room.data());
}

/// Writes the first `length` rows in the order of a stable sort. The outputs are ranges that could be sorted, and each
/// is its input or lies apart from it. The radix sort reads arrays, zips of them and counted values without a copy.
template <class D, class Keys, class Values, class Length, class KeysOut, class ValuesOut, class Compare>
void enqueue_sorted_copy(const policy<D>& exec, const call_scope& call, Keys keys, Values values, const Length& length,
                         KeysOut keys_out, ValuesOut values_out, Compare less) {
  gpu::with_sort_length(exec, call, length, [&](const auto& n) {
    gpu::enqueue_sorted_rows(exec, call, keys, values, n, keys_out, values_out, less);
  });
}

/// Sorts the first `length` rows, and touches no others. `length` is an integer or a `device_length`.
template <class D, class Keys, class Length, class Values, class Compare>
void enqueue_sort(const policy<D>& exec, const call_scope& call, Keys keys, const Length& length, Values values,
                  Compare less) {
  gpu::enqueue_sorted_copy(exec, call, in_place, in_place, length, keys, values, less);
}

/// Sorts by slabs, with scratch memory of one row in `divisor`. All of that is taken before a row moves. Returns false
/// if it cannot be had, or is too little for the sort of even the shortest slabs.
template <class Keys, class Values, class Compare>
[[gnu::cold]] bool enqueue_slab_sort(const call_scope& call, Keys keys, index_t n, Values values, Compare less,
                                     int divisor) {
  using K = value_t<Keys>;
  using V = value_t<std::conditional_t<has_values<Values>, Values, Keys>>;
  constexpr std::size_t alignment = detail::max(detail::max(alignof(K), alignof(V)), allocation_alignment);
  using unit = opaque<alignment, alignment>;
  const std::size_t units =
      static_cast<std::size_t>(n / divisor) * (sizeof(K) + (has_values<Values> ? sizeof(V) : 0)) / alignment;
  if (units < 2) return false;
  // A unit less, since a user's allocator is asked for that much more, to align the block.
  std::optional<scratch<unit, ramjet::cuda::par_t>> memory;
  detail::attempt<std::bad_alloc>([&] { memory.emplace(call.exec(), static_cast<index_t>(units - 1)); }, [] {});
  if (!memory) return false;

  for (const int slabs : tuning::sort_slabs) {
    const std::size_t plan_units = detail::ceil_div(slab_plan::bytes(slabs), alignment);
    if (plan_units >= units - 1) break;
    const slab_plan plan(n, slabs, memory->data());
    unit* const room = memory->data() + plan_units;
    const std::size_t room_bytes = (units - 1 - plan_units) * alignment;
    if (room_bytes < static_cast<std::size_t>(plan.rows) * detail::max(sizeof(K), sizeof(V))) continue;

    const auto sort_slab = [&](int slab) {
      arena lent(slab + 1 < slabs ? gpu::without_memory(call.exec()) : call.exec(), room, room_bytes);
      const call_scope step(lent.borrower());  // so that its tile states come from the room too
      Values its_values = values;
      if constexpr (has_values<Values>) ramjet::advance(its_values, plan.begin(slab));
      gpu::enqueue_sort(step.exec(), step, ramjet::next(keys, plan.begin(slab)),
                        plan.begin(slab + 1) - plan.begin(slab), its_values, less);
    };
    // The first slab shows whether the room suffices. Only the last has another length, and may ask for more.
    bool fits = true;
    detail::attempt<std::bad_alloc>([&] { sort_slab(0); }, [&] { fits = false; });
    if (!fits) continue;
    for (int slab = 1; slab < slabs; ++slab) sort_slab(slab);

    gpu::launch(&cut_slabs_kernel<lowered_t<Keys>, on_device_t<Compare>>, call, {slabs + 1, warp_size}, 0,
                gpu::lower(keys), gpu::on_device(less), plan);
    for (int slab = 0; slab < slabs; ++slab) {
      gpu::launch(&plan_slab_kernel<slab_plan>, call, {1, 1}, 0, plan, slab);
      gpu::enqueue_slab_moves(call, gpu::lower(keys), plan, slab, room);
      if constexpr (has_values<Values>) gpu::enqueue_slab_moves(call, gpu::lower(values), plan, slab, room);
      sort_slab(slab);
    }
    return true;
  }
  return false;
}

template <class D, class Keys, class Values, class Compare>
void sort(const policy<D>& exec, Keys first, Keys last, Values values, Compare less) {
  const auto n = gpu::length_for(exec, detail::length(first, last));
  if (gpu::capacity_of(n) < 2) return;
  call_scope call(exec);
  const auto with_a_copy = [&] {
    if (!gpu::try_cub<D>(by_cub::sort{}, call, gpu::lower(first), n, lowering::iterator(values), less))
      gpu::enqueue_sort(exec, call, first, n, values, less);
  };
  detail::attempt<std::bad_alloc>(with_a_copy, [&] {
    using length = std::remove_const_t<decltype(n)>;
    if constexpr ((on_host<length> || std::is_same_v<length, device_length<no_count>>) &&
                  !sorts_strings<Keys, Compare>) {
      for (const int divisor : {2, 4, 8}) {
        // A graph would keep a block that proves useless, and its slabs' sorts need memory beside it.
        if (divisor < 8 && gpu::is_capturing(call.stream())) continue;
        if (gpu::enqueue_slab_sort(call, first, gpu::capacity_of(n), values, less, divisor)) return;
      }
    }
    detail::rethrow();
  });
  call.finish();
}

template <class D, class Keys, class Values, class KeysOut, class ValuesOut, class Compare>
void sorted_copy(const policy<D>& exec, Keys keys, Values values, index_t n, KeysOut keys_out, ValuesOut values_out,
                 Compare less) {
  call_scope call(exec);
  gpu::enqueue_sorted_copy(exec, call, keys, values, gpu::length_for(exec, n), keys_out, values_out, less);
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
