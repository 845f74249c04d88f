// The kernel behind every copy, fill, transform and for_each.
#pragma once

#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/kernel/access/access.h>
#include <ramjet/detail/cuda/runtime/compute.h>
#include <ramjet/detail/cuda/runtime/launch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Whether an item loses nothing by becoming the value type, which a `transform_iterator` may state freely.
template <class Input, class Raw = typename raw_value_of<item_t<Input>>::type>
concept yields_its_values = std::is_convertible_v<item_t<Input>, value_t<Input>> &&
                            (!std::is_arithmetic_v<Raw> || std::is_same_v<Raw, value_t<Input>>);

/// An output that takes a row of `Input`'s items as one word.
template <class Output, class Input>
concept packs_rows = std::is_pointer_v<Output> && yields_its_values<Input> &&
                     fits_word<std::remove_pointer_t<Output>> && plain<value_t<Output>> &&
                     (std::is_same_v<value_t<Output>, value_t<Input>> ||
                      (std::is_arithmetic_v<value_t<Output>> && std::is_arithmetic_v<value_t<Input>>));

/// What a lane holds of a whole tile. Stores of a for_each come between its loads, so it gains nothing from many.
template <class Input, class Output>
RAMJET_HOST_DEVICE constexpr int elementwise_items() {
  if constexpr (std::is_same_v<Output, no_output>) {
    return detail::min(4, lane_items(footprint<Input>::bytes / 2));
  } else {
    constexpr std::size_t bytes = detail::max(footprint<Input>::bytes, footprint<Output>::bytes);
    return bytes == 0 ? 4 : lane_items(bytes);
  }
}

template <class Input, class Output, int Held>
struct elementwise_plan : std::type_identity<shape<1, detail::min(Held, 8)>> {};
template <class Input, packs_rows<Input> Output, int Held>
struct elementwise_plan<Input, Output, Held> : plan<Input, sizeof(value_t<Output>), Held> {};

template <class Shape, class Input, class Output>
__device__ void move_batch(const Input& in, const Output& out, index_t first) {
  constexpr bool copies = stores_copies<Output, item_t<Input>>;
  auto items = gpu::fetch<Shape, copies>(in, first);
  if constexpr (std::is_same_v<Output, no_output>) {
    for (int row = 0; row < Shape::rows; ++row) static_cast<void>(items(row, 0));
  } else if constexpr (Shape::items > 1 && packs_rows<Output, Input>) {
    using T = value_t<Output>;
    using row_word = word<Shape::width * sizeof(T)>;
    row_word rows[Shape::rows];
    for (int row = 0; row < Shape::rows; ++row) {
      uninitialized<T> values[Shape::width];
      for (int k = 0; k < Shape::width; ++k) values[k] = uninitialized<T>::of(items(row, k));
      memcpy(&rows[row], values, sizeof(row_word));
    }
    if (is_aligned(out + first, sizeof(row_word))) {
#pragma unroll
      for (int row = 0; row < Shape::rows; ++row) {  // the compiler may split a plain store into narrow ones
        __stwb(reinterpret_cast<row_word*>(out + first + row * Shape::pitch), rows[row]);
      }
    } else if constexpr (alignof(T) < sizeof(T)) {  // no whole number of items brings such an output into line
#pragma unroll
      for (int row = 0; row < Shape::rows; ++row)
        memcpy(static_cast<void*>(out + first + row * Shape::pitch), &rows[row], sizeof(row_word));
    }
  } else if constexpr (auto targets = gpu::fetch<Shape, false>(out, first);
                       Shape::rows > 1 && copies && preloadable<value_t<Input>> && yields_its_values<Input>) {
    // The compiler may not move a load past a store, so all loads go first.
    uninitialized<value_t<Input>> values[Shape::rows];
    for (int row = 0; row < Shape::rows; ++row) values[row] = uninitialized<value_t<Input>>::of(items(row, 0));
    for (int row = 0; row < Shape::rows; ++row) gpu::store(targets(row, 0), values[row].value);
  } else {
    for (int row = 0; row < Shape::rows; ++row) gpu::store(targets(row, 0), items(row, 0));
  }
}

/// The first `tiles` pieces of a range are whole tiles, starting at item `head`. The others share what is left, one
/// item to a thread.
template <class Input, class Output, int MostHeld = elementwise_items<Input, Output>(),
          bool SpreadsFinely =
              runs_users_code<Input> && detail::max(footprint<Input>::bytes, footprint<Output>::bytes) >= 4>
struct pieces {
  static constexpr int most_held = MostHeld, least_held = detail::min(most_held, SpreadsFinely ? 2 : 4);
  index_t n, tiles;
  int head = 0, held;

  RAMJET_HOST_DEVICE pieces(index_t items, [[maybe_unused]] const Output& out) : n(items) {
    if constexpr (std::is_pointer_v<Output>) {  // tiles start on a cache line of the output
      constexpr std::size_t line = 128;
      head = static_cast<int>((line - reinterpret_cast<std::size_t>(out) % line) % line / sizeof(*out));
    }
    // Too few tiles would leave multiprocessors idle, which a slow functor would feel.
    constexpr index_t fewest_threads = tuning::elementwise_spread * block_size;
    held = n - head >= index_t{tuning::full_elementwise_spread} * block_size * most_held ? most_held : least_held;
    tiles =
        n - head < fewest_threads * held ? 0 : (n - head) / block_size / (held == most_held ? most_held : least_held);
  }

  RAMJET_HOST_DEVICE index_t in_tiles() const { return tiles * held * block_size; }
  RAMJET_HOST_DEVICE index_t count() const { return tiles + detail::ceil_div<index_t>(n - in_tiles(), block_size); }

  __device__ void move(index_t piece, const Input& in, const Output& out) const {
    if (piece >= tiles) {
      const index_t rank = (piece - tiles) * block_size + thread_index();
      if (const index_t i = rank < head ? rank : rank + in_tiles(); i < n) gpu::move_batch<single>(in, out, i);
    } else if (most_held == least_held || held == most_held) {
      move_tile<most_held>(piece, in, out);
    } else {
      move_tile<least_held>(piece, in, out);
    }
  }

  template <int Held>
  __device__ void move_tile(index_t tile, const Input& in, const Output& out) const {
    using batch = typename elementwise_plan<Input, Output, Held>::type;
    const index_t first =
        head + tile * Held * block_size + (warp_index() * warp_size * Held + lane_index() * batch::width);
#pragma unroll 1
    for (int done = 0; done < warp_size * Held; done += batch::items) gpu::move_batch<batch>(in, out, first + done);
  }
};

template <class Input, class Output>
__global__ void __launch_bounds__(block_size) elementwise_kernel(Input in, Output out, pieces<Input, Output> work) {
  work.move(block_index(), in, out);
}

template <class Input, class Output>
void enqueue_elementwise(const call_scope& call, const Input& in, index_t n, const Output& out) {
  if (n == 0) return;
  const pieces<Input, Output> work(n, out);
  gpu::launch(&elementwise_kernel<Input, Output>, call, work.count(), 0, in, out, work);
}

/// Moves a range whose length the host did not know, with however many blocks there are.
template <class Input, class Output>
__device__ void move_all(const Input& in, index_t n, const Output& out) {
  const pieces<Input, Output> work(n, out);
#pragma unroll 1
  for (index_t piece = block_index(); piece < work.count(); piece += block_count()) work.move(piece, in, out);
}

/// The blocks for `move_all`: enough to even out their work, and few enough to cost little if the range is short.
template <auto Kernel>
index_t moving_blocks(index_t capacity) {
  return detail::clamp<index_t>(detail::ceil_div<index_t>(capacity, block_size), 1,
                                detail::clamp<index_t>(capacity >> 22, 1, 16) * gpu::resident_blocks<Kernel>());
}

template <class Input, class Count, class Output>
__global__ void __launch_bounds__(block_size) counted_elementwise_kernel(Input in, device_length<Count> n, Output out) {
  gpu::move_all(in, gpu::block_length(n), out);
}

template <class Input, class Count, class Output>
void enqueue_elementwise(const call_scope& call, const Input& in, const device_length<Count>& n, const Output& out) {
  constexpr auto kernel = &counted_elementwise_kernel<Input, Count, Output>;
  gpu::launch(kernel, call, gpu::moving_blocks<kernel>(n.capacity), 0, in, n, out);
}

/// The direct way of a gather or a scatter.
template <class Input, class Output, class Pieces>
__global__ void __launch_bounds__(block_size)
    direct_access_kernel(Input in, Output out, Pieces work, const access_plan* __restrict__ plan) {
  if (!plan || plan->way == access_way::direct) work.move(block_index(), in, out);
}

template <class Input, class Output>
void run_access(call_scope& call, const Input& in, index_t n, const Output& out, std::size_t most_bytes = 0) {
  gpu::access_jobs_of(in, out).apply([&]<class... Jobs>(const Jobs&... jobs) {
    constexpr int items = elementwise_items<Input, Output>();
    constexpr int most = (Jobs::scatters && ...) ? tuning::scatter_items((sizeof(typename Jobs::value) + ...)) : items;
    using shares = pieces<Input, Output, detail::min(items, most), true>;
    const shares work(n, out);
    const auto direct = [&](const access_plan* plan) {
      if (n > 0) gpu::launch(&direct_access_kernel<Input, Output, shares>, call, work.count(), 0, in, out, work, plan);
    };
    gpu::run_access_jobs(call, n, direct, most_bytes, jobs...);
  });
}

template <class D, class Input, class Output>
void run_elementwise(const policy<D>& exec, const Input& in, index_t items, const Output& out) {
  call_scope call(exec);
  const auto n = gpu::length_for(exec, items);
  if (!gpu::try_cub<D>(by_cub::transform{}, call, in, n, out)) {
    if constexpr (!is_deferred<D> && accesses_by_index<Input, Output>) {
      return gpu::run_access(call, in, n, out);
    } else {
      gpu::enqueue_elementwise(call, in, n, out);
    }
  }
  call.finish();
}

template <class D, class Map>
Map evaluate(const policy<D>& exec, Map first, Map last) {
  gpu::run_elementwise(exec, gpu::lower(first), detail::length(first, last), no_output{});
  return last;
}

template <class D, class Input, class Output>
Output copy(const policy<D>& exec, Input first, Input last, Output out) {
  const index_t n = detail::length(first, last);
  gpu::run_elementwise(exec, gpu::lower(first), n, gpu::lower(out));
  return ramjet::next(out, n);
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
