// The host's part of grouping by tables. A blocking call waits for the route, and enqueues only that. An async one
// enqueues all routes, and those that the device has not chosen get no items.
#pragma once

#include <ramjet/detail/cuda/kernel/group/partitions.h>
#include <ramjet/detail/cuda/runtime/compute.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {
namespace group {

/// How many rows each of the steps that follow the tables has.
struct outcome {
  index_t listed, items_in_tables, items_to_sort;
};

template <class Length>
__global__ void outcome_kernel(const plan* state, Length length, outcome* out) {
  if (thread_index() != 0) return;
  const index_t n = gpu::read_length(length);
  *out = state->way == route::sort ? outcome{0, 0, n} : outcome{static_cast<index_t>(state->listed), n, 0};
}

/// Keeps the route that had no items from overwriting the other's count of groups.
template <class Output>
struct unless_zero {
  Output out;

  __device__ void operator()(index_t count) const {
    if (count != 0) gpu::write(out, 0, count);
  }
};

/// Launches a kernel that may take as much shared memory as a table.
template <class... Parameters>
static void launch_large(void (*kernel)(Parameters...), const call_scope& call, grid_shape grid, int shared_bytes,
                         std::type_identity_t<Parameters>... arguments) {
  gpu::set_attribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                     gpu::current_multiprocessor().group_table_bytes());
  gpu::launch(kernel, call, grid, static_cast<std::size_t>(shared_bytes), arguments...);
}

/// The kernels for one call. All arguments are lowered.
template <class Keys, class Values, class Length, class Aggregate>
class launcher {
  using K = value_t<Keys>;
  using V = value_or_none_t<Values>;
  using T = typename Aggregate::total;
  using order = any_order<decltype(Aggregate::op), T>;
  static constexpr int threads = largest_block<tuning::group_table_threads>,
                       partition_threads = largest_block<tuning::group_partition_threads>;

 public:
  launcher(const call_scope& call, const Keys& keys, const Values& values, const Length& n, const Aggregate& what,
           plan* state)
      : call_(call), keys_(keys), values_(values), n_(n), what_(what), state_(state) {}

  void choose_route(route* chosen) const {
    const int sample_slots = detail::min(table_bytes_ / 8, 4 * key_sample::size_for(capacity(), INT32_MAX / 8));
    group::launch_large(&plan_kernel<threads, order, Keys, Values, Length>, call_, {1, threads}, 8 * sample_slots,
                        keys_, values_, n_,
                        capacities{blocks_, slots_, sample_slots, table<K, Aggregate>::fewest_items}, state_, chosen);
  }

  index_t list_capacity(route way) const {
    const index_t most = detail::list_capacity<Keys, Values, Aggregate>(capacity());
    return way == route::tables ? detail::min(most, capacity() / tuning::group_spill_divisor) : most;
  }

  void through_tables(const partial_totals<K, T>& list) const {
    group::launch_large(&few_keys_kernel<threads, Keys, Values, Length, Aggregate>, call_, {blocks_, threads},
                        table_bytes_, keys_, values_, n_, what_, list, state_);
  }

  /// Ends with `then()`, before which the partitions' memory must not be freed.
  template <class D, class Then>
  void through_partitions(const policy<D>& exec, const partial_totals<K, T>& list, Then then) const {
    constexpr int row_bytes = sizeof(quad<K, V>) / quad_rows, batch_rows = quad_rows * warp_size;
    const int tile_bytes = table_bytes_ / each_has_.radix_blocks() - tuning::group_starts_bytes;
    const int tile_rows = detail::min(tile_bytes / row_bytes / batch_rows * batch_rows,
                                      partitioned<K, V>::most_batches * quad_rows * partition_threads);
    const index_t tiles = detail::ceil_div<index_t>(capacity(), tile_rows);
    const scratch<quad<K, V>, D> quads(exec, tiles * (tile_rows / quad_rows));
    const scratch<std::uint16_t, D> starts(exec, tiles * (tuning::group_partitions + 1));
    const partitioned<K, V> sorted{quads.data(), starts.data(), tile_rows};
    group::launch_large(&partition_kernel<partition_threads, order, Keys, Values, Length>, call_,
                        {detail::min<index_t>(tiles, multiprocessors_ * each_has_.radix_blocks()), partition_threads},
                        tuning::group_starts_bytes + tile_rows * row_bytes, keys_, values_, n_, sorted, state_);
    group::launch_large(&partition_tables_kernel<threads, K, V, Length, Aggregate>, call_, {blocks_, threads},
                        table_bytes_, sorted, n_, what_, list, state_);
    then();
  }

  void conclude(outcome* out) const { gpu::launch(&outcome_kernel<Length>, call_, 1, 0, state_, n_, out); }

 private:
  index_t capacity() const { return gpu::capacity_of(n_); }

  const call_scope& call_;
  Keys keys_;
  Values values_;
  Length n_;
  Aggregate what_;
  plan* state_;
  multiprocessor each_has_ = gpu::current_multiprocessor();
  int multiprocessors_ = gpu::device_attribute(cudaDevAttrMultiProcessorCount);
  int table_bytes_ = each_has_.group_table_bytes(), slots_ = table<K, Aggregate>::slots_in(table_bytes_);
  int blocks_ = static_cast<int>(detail::clamp<index_t>(capacity() / tuning::group_block_items, 1, multiprocessors_));
};

template <class T, class Op>
auto lower_aggregate(const detail::aggregate<T, Op>& what) {
  if constexpr (has_values<T>) return detail::aggregate<T, on_device_t<Op>>{gpu::on_device(what.op)};
  if constexpr (!has_values<T>) return what;
}

template <class D, class Keys, class Values, class Aggregate, class Job>
auto blocking(const policy<D>& exec, const Keys& keys, index_t n, const Values& values, const Aggregate& what,
              const Job& job) {
  struct report {
    route way;
    outcome rows;
  };
  {
    call_scope call(exec);
    const scratch<plan, D> state(exec, 1);
    const launcher kernels(call, keys, values, n, what, state.data());
    report& reported = *call.result<report>();
    kernels.choose_route(&reported.way);
    call.wait();
    if (reported.way != route::sort) {
      const index_t capacity = kernels.list_capacity(reported.way);
      const partial_totals_memory<value_t<Keys>, typename Aggregate::total, D> list(exec, capacity);
      const auto conclude = [&] {
        kernels.conclude(&reported.rows);
        call.wait();
      };
      if (reported.way == route::tables) {
        kernels.through_tables(list.first(capacity));
        conclude();
      } else {
        kernels.through_partitions(exec, list.first(capacity), conclude);
      }
      if (reported.rows.items_to_sort == 0) return job.from_totals(exec, list.first(reported.rows.listed), exec);
    }
  }
  return job.by_sorting(exec);
}

template <class D, class Keys, class Values, class Aggregate, class Job>
auto deferred(const policy<D>& exec, const Keys& keys, index_t items, const Values& values, const Aggregate& what,
              const Job& job) {
  const D& whole = detail::derived_cast(exec);
  const auto counted = [](const index_t& count, index_t capacity) {
    return device_length<const index_t*>{&count, capacity, capacity};
  };
  const scratch<outcome, D> rows(exec, 1);
  {
    const call_scope call(exec);
    const scratch<plan, D> state(exec, 1);
    const launcher kernels(call, keys, values, gpu::length_for(exec, items), what, state.data());
    const index_t capacity = kernels.list_capacity(route::partitions);
    const partial_totals_memory<value_t<Keys>, typename Aggregate::total, D> list(exec, capacity);
    kernels.choose_route(&state.data()->way);
    kernels.through_tables(list.first(capacity));
    kernels.through_partitions(exec, list.first(capacity), [&] { kernels.conclude(rows.data()); });
    job.from_totals(whole.with(counted(rows.data()->listed, capacity), whole.result), list.first(capacity),
                    whole.with(counted(rows.data()->items_in_tables, items), whole.result));
  }
  return job.by_sorting(whole.with(counted(rows.data()->items_to_sort, items),
                                   gpu::on_result(unless_zero<decltype(D::result)>{whole.result})));
}

}  // namespace group

template <class D, class Keys, class Values, class Aggregate, class Job>
result_t<D, typename Job::result> group_in_tables(const policy<D>& exec, Keys first, Keys last, Values values,
                                                  Aggregate what, const Job& job) {
  const auto lowered = group::lower_aggregate(what);
  using order = group::any_order<decltype(lowered.op), typename Aggregate::total>;
  const index_t n = detail::length(first, last);
  if constexpr (order::allowed) {
    using table = group::table<value_t<Keys>, std::remove_const_t<decltype(lowered)>>;
    if (n >= table::fewest_items && (order::exact || !detail::wants_same_bits(exec))) {
      if constexpr (is_deferred<D>) {
        return group::deferred(exec, gpu::lower(first), n, lowering::iterator(values), lowered, job);
      } else {
        return group::blocking(exec, gpu::lower(first), n, lowering::iterator(values), lowered, job);
      }
    }
  }
  return job.by_sorting(exec);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
