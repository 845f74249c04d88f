// The host's part of the radix sort: it turns ranges into arrays of bare bytes, gets the scratch memory and launches.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/kernel.h>
#include <ramjet/detail/cuda/kernel/sort/packing.h>
#include <ramjet/detail/iterator/keyed_rows.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Iterator>
inline constexpr bool is_zip = known_foreign<Iterator> && requires { typename Iterator::iterator_tuple; };
template <class Iterators>
inline constexpr bool is_zip<zip_iterator<Iterators>> = true;

template <class D, class Then>
void with_arrays(const policy<D>& /*exec*/, const call_scope& /*call*/, index_t /*n*/, Then then) {
  then();
}

/// Calls `then` with a pointer for each range, zips taken apart. A range that is not contiguous is copied out and back.
template <class D, class Then, class First, class... Rest>
void with_arrays(const policy<D>& exec, const call_scope& call, index_t n, Then then,
                 [[maybe_unused]] const First& first, const Rest&... rest) {
  [[maybe_unused]] const auto go_on = [&](auto* array) {
    gpu::with_arrays(exec, call, n, [&](auto*... others) { then(array, others...); }, rest...);
  };
  if constexpr (!has_values<First>) {
    gpu::with_arrays(exec, call, n, then, rest...);
  } else if constexpr (is_zip<First>) {
    ::cuda::std::apply([&](const auto&... parts) { gpu::with_arrays(exec, call, n, then, parts..., rest...); },
                       first.get_iterator_tuple());
  } else if constexpr (is_contiguous_iterator_v<First>) {
    go_on(gpu::lower(first));
  } else {
    const scratch<bytes_of<value_t<First>>, D> copy(exec, n);
    gpu::enqueue_pack(call, gpu::lower(first), n, copy.data());
    go_on(reinterpret_cast<value_t<First>*>(copy.data()));
    gpu::enqueue_unpack(call, copy.data(), n, gpu::lower(first));
  }
}

namespace radix {

template <class Order>
concept takes = (ranks_keys<Order> || ranks_tuples<Order>) && sizeof(typename Order::key) <= tuning::radix_item_bytes &&
                limbs_in<typename Order::key> <= 8;

/// `table` has the user's arrays.
template <class D, class Table>
void enqueue_table(const policy<D>& exec, const call_scope& call, Table table) {
  using control = control<Table::limb_count>;
  const multiprocessor each_has = gpu::current_multiprocessor();
  const int multiprocessors = gpu::device_attribute(cudaDevAttrMultiProcessorCount);
  const int blocks = multiprocessors * each_has.radix_blocks();
  const int tile_bytes =
      each_has.shared_bytes / each_has.radix_blocks() - tuning::radix_static_bytes(Table::limb_count);
  table.fit(tile_bytes);

  // A short input is cut finer, so that all multiprocessors work.
  const auto cut = [n = table.n](index_t wanted, index_t longest) {
    return pieces(n, detail::min(detail::round_up<index_t>(
                                     detail::max<index_t>(n / wanted + 1, tuning::radix_fewest_rows), batch_words),
                                 longest));
  };
  const plan parts{cut(detail::max(blocks - 1, 1), tuning::radix_counted_rows), cut(multiprocessors, table.capacity),
                   cut(blocks, tuning::local_sort_tiles * index_t{table.bucket_capacity})};

  const std::size_t control_bytes =
      sizeof(control) + static_cast<std::size_t>(parts.tiles.count) * digit_values * sizeof(u64);
  const auto spare_bytes = [n = static_cast<std::size_t>(table.n)]<class T>(const column<T>&) {
    return detail::round_up(detail::checked_bytes<T>(n) + tma_unit, alignof(control));
  };
  std::size_t bytes = control_bytes;
  table.for_each_column([&](const auto& each) { bytes += spare_bytes(each); });
  const scratch<char, D> memory(exec, static_cast<index_t>(bytes));
  char* next = memory.data() + control_bytes;
  table.for_each_column([&]<class T>(column<T>& each) {
    each.sides[1] = reinterpret_cast<T*>(next + reinterpret_cast<std::size_t>(each.sides[0]) % tma_unit);
    next += spare_bytes(each);
  });

  gpu::set_attribute(&sort_kernel<Table>, cudaFuncAttributeMaxDynamicSharedMemorySize, tile_bytes);
  gpu::launch(&sort_kernel<Table>, call, detail::min<index_t>(parts.shares.count + 1, blocks),
              static_cast<std::size_t>(tile_bytes), table, reinterpret_cast<control*>(memory.data()), parts,
              call.new_tile_state(descriptor_bytes(1)));
}

}  // namespace radix

template <class Order, class D, class Keys, class Values>
void enqueue_radix_sort(const policy<D>& exec, const call_scope& call, const Keys& keys, index_t n,
                        const Values& values) {
  const auto with_keys = [&]<class... K>(K*... key_arrays) {
    const auto with_values = [&]<class... V>(V*... value_arrays) {
      using table = radix::table<Order::descending, tuple<K...>, bytes_of<V>...>;
      radix::enqueue_table(
          exec, call, table{{{{{key_arrays}}}...}, {{{{reinterpret_cast<bytes_of<V>*>(value_arrays)}}}...}, n, 0, 0});
    };
    gpu::with_arrays(exec, call, n, with_values, values);
  };
  gpu::with_arrays(exec, call, n, with_keys, keys);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
