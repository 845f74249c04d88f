// The host's part of the string sort. A call that waits anyway stops after the first round that leaves no groups. Any
// other enqueues a fixed number of rounds. What those leave goes to a last one, which compares the strings themselves.
#pragma once

#include <ramjet/detail/common/string_keys.h>
#include <ramjet/detail/cuda/kernel/radix/sort.h>
#include <ramjet/detail/cuda/kernel/sort/counted_merge_sort.h>
#include <ramjet/detail/cuda/kernel/strings/round.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {
namespace strings {

/// Orders the rows of a list by their codes, and ties by the rest of their strings.
template <class Strings>
struct row_less {
  Strings strings;
  round work;

  __device__ bool operator()(const tuple<u64, index_t>& a, const tuple<u64, index_t>& b) const {
    if (get<0>(a) != get<0>(b) || string_code(work.descending).is_final(get<0>(a))) return get<0>(a) < get<0>(b);
    const std::size_t depth = work.depth_of(get<0>(a), work.format());
    const auto rest = [&](index_t position) { return string_view(gpu::read(strings, position)).substr(depth); };
    return rest(get<1>(work.descending ? b : a)) < rest(get<1>(work.descending ? a : b));
  }
};

/// Waits for the stream, and returns whether there are any groups.
inline bool has_groups(const call_scope& call, const group_list& list) {
  unsigned long long counts = 0;
  check(cudaMemcpyAsync(&counts, list.counts, sizeof counts, cudaMemcpyDefault, call.stream()), "cudaMemcpyAsync");
  check(cudaStreamSynchronize(call.stream()), "cudaStreamSynchronize");
  return counts != 0;
}

template <class D, class Length>
void enqueue_code_sort(const policy<D>& exec, const call_scope& call, u64* codes, const Length& n, index_t* positions) {
  gpu::enqueue_radix_sort<number_order<u64, false>>(exec, call, codes, positions, n, codes, positions);
}

/// Sorts the positions in `order` stably by their strings. `list` has room for two words a row.
template <class D, class Strings, class Length>
void enqueue_rounds(const policy<D>& exec, const call_scope& call, const Strings& strings, const Length& n,
                    bool descending, index_t* order, u64* list) {
  const index_t capacity = gpu::capacity_of(n), most_groups = capacity / tuning::string_run_rows + 1;
  if (capacity <= window)
    return gpu::launch(&sort_window_kernel<Strings, Length>, call, 1, 0, strings, n, descending, order);
  const scratch<group, D> groups(exec, 2 * most_groups + 1);  // the last holds three counters
  auto* const counters = reinterpret_cast<unsigned long long*>(groups.data() + 2 * most_groups);
  round work{order,
             list,
             reinterpret_cast<index_t*>(list + detail::round_up<index_t>(capacity, 2)),
             reinterpret_cast<index_t*>(counters + 2),
             {groups.data(), counters},
             {groups.data() + most_groups, counters + 1},
             descending};
  const stored_length rows{work.length, capacity, capacity};

  constexpr auto encode = &encode_kernel<Strings>;
  constexpr auto finish = &finish_kernel<Strings>;
  const index_t encoders = detail::min(detail::ceil_div<index_t>(capacity, block_size), gpu::resident_blocks<encode>());
  const index_t finishers = detail::min(detail::ceil_div<index_t>(capacity, finish_tile),
                                        tuning::string_finish_waves * gpu::resident_blocks<finish>());
  gpu::launch(&first_group_kernel<Strings, Length>, call, {1, 1}, 0, strings, n, work);
  for (int left = call.waits() ? tuning::awaited_string_rounds : tuning::string_rounds(capacity); left >= 0; --left) {
    gpu::launch(encode, call, encoders, 0, strings, work);
    const auto listed = gpu::lower(detail::rows_of(work.codes, work.positions));
    if (left > 0) {
      strings::enqueue_code_sort(exec, call, work.codes, rows, work.positions);
    } else {
      gpu::enqueue_merge_sort(exec, call, listed, rows, row_less<Strings>{strings, work});
    }
    gpu::launch(finish, call, finishers, 0, strings, work, left == 0);
    if (call.waits() && !strings::has_groups(call, work.next)) return;
    std::swap(work.now, work.next);
  }
}

inline index_t list_words(index_t rows) { return 2 * detail::round_up<index_t>(rows, 2); }

/// Writes the positions of the keys to `order`, as a stable sort would leave them.
template <class Compare, class D, class Keys, class Length>
void enqueue_order(const policy<D>& exec, const call_scope& call, const Keys& keys, const Length& n, index_t* order,
                   u64* list) {
  gpu::enqueue_elementwise(call, gpu::lower(index_iterator(0)), n, order);
  detail::for_each_key_column<Compare>(keys, [&]<class Column>(const Column& column, bool descending) {
    if constexpr (std::is_same_v<value_t<Column>, string_view>) {
      strings::enqueue_rounds(exec, call, gpu::lower(column), n, descending, order, list);
    } else {
      const auto codes =
          detail::map(number_code<value_t<Column>>{descending}, ramjet::make_permutation_iterator(column, order));
      gpu::enqueue_elementwise(call, gpu::lower(codes), n, list);
      strings::enqueue_code_sort(exec, call, list, n, order);
    }
  });
}

/// `n` comes from `with_sort_length`. No row moves until the order is known.
template <class Compare, class D, class Keys, class Length, class Values>
void enqueue_sort(const policy<D>& exec, const call_scope& call, const Keys& keys, const Length& n,
                  const Values& values) {
  using K = value_t<Keys>;
  using V = value_t<std::conditional_t<has_values<Values>, Values, Keys>>;
  constexpr std::size_t alignment = detail::max(alignof(V), widest_load), row_bytes = detail::max(sizeof(K), sizeof(V));
  static_assert(row_bytes >= 2 * sizeof(u64), "the room for reordering first holds the list");
  const index_t capacity = gpu::capacity_of(n);
  const std::size_t bytes = detail::checked_bytes<char[row_bytes]>(static_cast<std::size_t>(capacity + 1));
  const scratch<index_t, D> order(exec, capacity);
  const scratch<opaque<alignment, alignment>, D> room(exec, static_cast<index_t>(detail::ceil_div(bytes, alignment)));
  strings::enqueue_order<Compare>(exec, call, keys, n, order.data(), reinterpret_cast<u64*>(room.data()));
  gpu::enqueue_reorder(call, keys, order.data(), n, room.data());
  if constexpr (has_values<Values>) gpu::enqueue_reorder(call, values, order.data(), n, room.data());
}

}  // namespace strings

template <class D, class Keys, class Indices, class Compare>
void argsort_strings(const policy<D>& exec, Keys keys, index_t items, Indices indices, Compare /*less*/) {
  call_scope call(exec);
  gpu::with_sort_length(exec, call, gpu::length_for(exec, items), [&](const auto& n) {
    const scratch<index_t, D> order(exec, items);
    const scratch<strings::u64, D> list(exec, strings::list_words(items));
    strings::enqueue_order<Compare>(exec, call, keys, n, order.data(), list.data());
    gpu::enqueue_elementwise(call, order.data(), n, gpu::lower(indices));
  });
  call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
