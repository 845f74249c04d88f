// The host's part of the radix sort: it turns ranges into arrays of bare bytes, gets the scratch memory and launches.
#pragma once

#include <ramjet/detail/cuda/kernel/radix/kernel.h>
#include <ramjet/detail/iterator/keyed_rows.h>

#include <optional>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Iterator>
inline constexpr bool is_zip = known_foreign<Iterator> && requires { typename Iterator::iterator_tuple; };
template <class Iterators>
inline constexpr bool is_zip<zip_iterator<Iterators>> = true;

template <class D, class Length, class Then>
void with_arrays(const policy<D>& /*exec*/, const call_scope& /*call*/, const Length& /*n*/, Then then) {
  then();
}

/// Calls `then` with a pointer for each range, zips taken apart. A range that is not contiguous is copied out and back.
template <class D, class Length, class Then, class First, class... Rest>
void with_arrays(const policy<D>& exec, const call_scope& call, const Length& n, Then then,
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
  } else if constexpr (known_foreign<First>) {
    gpu::with_arrays(exec, call, n, then, detail::native(first), rest...);
  } else {
    const scratch<bytes_of<value_t<First>>, D> copy(exec, gpu::capacity_of(n));
    gpu::enqueue_pack(call, gpu::lower(first), n, copy.data());
    go_on(reinterpret_cast<value_t<First>*>(copy.data()));
    gpu::enqueue_unpack(call, copy.data(), n, gpu::lower(first));
  }
}

namespace radix {

template <class Order>
concept takes = (ranks_keys<Order> || ranks_columns<Order>) &&
                sizeof(typename Order::key) <= tuning::radix_item_bytes && limbs_in<typename Order::key> <= 8;

template <class Iterator>
inline constexpr bool counts_integers = false;
template <std::integral Integer>
inline constexpr bool counts_integers<counting_iterator<Integer>> = true;

/// Whether the kernel can take its rows from `Input`, for `Output`: an array of the same type or, for values, a count.
template <bool AreKeys, class Input, class Output>
constexpr bool reads_source() {
  if constexpr (!has_values<Input>) {
    return true;
  } else if constexpr (is_zip<Input> && is_zip<Output>) {
    using inputs = typename Input::iterator_tuple;
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (radix::reads_source<AreKeys, ::cuda::std::tuple_element_t<I, inputs>,
                                  ::cuda::std::tuple_element_t<I, typename Output::iterator_tuple>>() &&
              ...);
    }(std::make_index_sequence<::cuda::std::tuple_size_v<inputs>>{});
  } else if constexpr (!is_contiguous_iterator_v<Output>) {
    return false;
  } else if constexpr (counts_integers<Input>) {
    return !AreKeys && std::is_integral_v<value_t<Output>> && !std::is_same_v<value_t<Output>, bool> &&
           sizeof(value_t<Output>) <= 8;
  } else {
    return is_contiguous_iterator_v<Input> && std::is_same_v<value_t<Input>, value_t<Output>>;
  }
}

/// Where a column comes from: an array, a count from `first_counted`, or with neither its own home.
struct origin {
  const void* array = nullptr;
  std::optional<index_t> first_counted;
};

/// Lists the origins of the columns of `in`, from `next` on.
template <class Input>
void list_origins([[maybe_unused]] const Input& in, [[maybe_unused]] origin*& next) {
  if constexpr (is_zip<Input>) {
    ::cuda::std::apply([&](const auto&... parts) { (radix::list_origins(parts, next), ...); }, in.get_iterator_tuple());
  } else if constexpr (counts_integers<Input>) {
    next++->first_counted = static_cast<index_t>(*in);
  } else if constexpr (is_contiguous_iterator_v<Input>) {
    next++->array = gpu::lower(in);
  } else if constexpr (has_values<Input>) {
    ++next;
  }
}

/// `table` has the homes of its columns. The length is `capacity`, unless `length` points to one on the device.
template <class D, class Table>
void enqueue_table(const policy<D>& exec, const call_scope& call, Table table, const origin* origins, index_t capacity,
                   const index_t* length) {
  using control = control<Table::limb_count>;
  const multiprocessor each_has = gpu::current_multiprocessor();
  const int multiprocessors = gpu::device_attribute(cudaDevAttrMultiProcessorCount);
  const int tile_bytes =
      each_has.shared_bytes / each_has.radix_blocks() - tuning::radix_static_bytes(Table::limb_count);
  table.fit(tile_bytes);
  plan sizes{multiprocessors, multiprocessors * each_has.radix_blocks(), 0, 0, 0};
  sizes.fit(table, capacity);

  // A shorter range may have smaller tiles and jobs, but never more of them than this.
  const auto jobs = static_cast<std::size_t>(detail::min<index_t>(
      capacity / table.capacity, detail::max<index_t>(capacity / sizes.job_rows, tuning::radix_jobs)));
  const auto tiles =
      static_cast<std::size_t>(detail::min<index_t>(capacity / detail::min(tuning::radix_fewest_rows, table.capacity),
                                                    capacity / table.capacity + sizes.blocks)) +
      1 + jobs;
  const std::size_t list_bytes = detail::round_up(jobs * sizeof(job), alignof(control));
  const std::size_t control_bytes = sizeof(control) + jobs * sizeof(job_control<Table::limb_count>) + 2 * list_bytes +
                                    tiles * digit_values * sizeof(u64);
  const auto spare_bytes = [n = static_cast<std::size_t>(capacity)]<class T>(const column<T>&) {
    return detail::round_up(detail::checked_bytes<T>(n) + tma_unit, alignof(control));
  };
  std::size_t bytes = control_bytes;
  table.for_each_column([&](const auto& each) { bytes += spare_bytes(each); });
  const scratch<char, D> memory(exec, static_cast<index_t>(bytes));
  char* next = memory.data();
  const auto take = [&]<class T>(T*& part, std::size_t size) {
    part = reinterpret_cast<T*>(std::exchange(next, next + size));
  };
  workspace<Table::limb_count> parts{};
  take(parts.shared, sizeof(control));
  take(parts.controls, jobs * sizeof(*parts.controls));
  for (job*& list : parts.lists) take(list, list_bytes);
  take(parts.descriptors, tiles * digit_values * sizeof(u64));
  table.for_each_column([&]<class T>(column<T>& each) {
    each.sides[spare] = reinterpret_cast<T*>(next + reinterpret_cast<std::size_t>(each.sides[home]) % tma_unit);
    next += spare_bytes(each);
    const origin& from = *origins++;
    each.sides[source] =
        from.array || from.first_counted ? static_cast<T*>(const_cast<void*>(from.array)) : each.sides[home];
    each.first_counted = from.first_counted.value_or(0);
    table.in_place |= each.sides[source] == each.sides[home];
  });

  gpu::set_attribute(&sort_kernel<Table>, cudaFuncAttributeMaxDynamicSharedMemorySize, tile_bytes);
  const auto launch = [&](stage now) {
    gpu::launch(&sort_kernel<Table>, call, detail::min<index_t>(radix::useful_blocks(capacity), sizes.blocks),
                static_cast<std::size_t>(tile_bytes), table, parts, sizes, capacity, length, now,
                now == stage::last ? tile_state{} : call.new_tile_state(descriptor_bytes(1)));
  };
  if constexpr (Table::is_bare) {
    if (capacity >= tuning::radix_bare_rows && tile_bytes >= bare_pass_bytes) {
      constexpr auto kernel = &bare_pass_kernel<typename Table::first_key>;
      gpu::set_attribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bare_pass_bytes);
      launch(stage::first);
      for (int pass = 0; pass < group_digits; ++pass)
        gpu::launch(kernel, call, sizes.blocks, bare_pass_bytes, parts.shared->bare_passes + pass, parts.descriptors,
                    pass);
      return launch(stage::last);
    }
  }
  launch(stage::whole);
}

}  // namespace radix

/// Sorts rows into `keys` and `values`. Each input is that range itself, or one for which `reads_source` holds.
template <class Order, class D, class KeysIn, class ValuesIn, class Length, class Keys, class Values>
void enqueue_radix_sort(const policy<D>& exec, const call_scope& call, const KeysIn& keys_in, const ValuesIn& values_in,
                        const Length& n, const Keys& keys, const Values& values) {
  const index_t* length = nullptr;
  if constexpr (!on_host<Length>) length = n.count;
  const auto with_keys = [&]<class... K>(K*... key_arrays) {
    const auto with_values = [&]<class... V>(V*... value_arrays) {
      radix::origin origins[sizeof...(K) + sizeof...(V)], *next = origins;
      radix::list_origins(keys_in, next);
      radix::list_origins(values_in, next);
      using table = radix::table<Order::descending_columns, tuple<K...>, bytes_of<V>...>;
      radix::enqueue_table(
          exec, call,
          table{{{{{key_arrays}}}...}, {{{{reinterpret_cast<bytes_of<V>*>(value_arrays)}}}...}, false, 0, 0}, origins,
          gpu::capacity_of(n), length);
    };
    gpu::with_arrays(exec, call, n, with_values, values);
  };
  gpu::with_arrays(exec, call, n, with_keys, keys);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
