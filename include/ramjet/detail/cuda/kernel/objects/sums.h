// Reductions and scans of types that cannot be copied bytewise, since they may own memory or point into themselves. The
// method is reduce-then-scan. Each thread reduces one chunk of a `Walk`, and constructs its total in scratch memory.
// Those totals are scanned, and each thread then walks its chunk again from its prefix, and writes the results.
//
// A walk has `steps()`, `take(begin, end, sum, writes)` and `finish(total of all)`.
#pragma once

#include <ramjet/detail/base/byte_copies.h>
#include <ramjet/detail/cuda/block/length.h>
#include <ramjet/detail/cuda/runtime/launch.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

template <class Init, class Input>
concept sums_objects = !(init_is_value<Init> ? is_its_bytes<Init> : detail::bytes_will_do<value_t<Input>, Input>());

/// A chunk's total in a segmented sum: how many runs ended in it, and the sum of the items after the last end, if any.
template <class T>
class object_sum {
 public:
  index_t ended = 0;

  __device__ object_sum() {}
  __device__ object_sum(const object_sum& other) : ended(other.ended) {
    if (other.exists_) start(other.room_.value);
  }
  object_sum& operator=(const object_sum&) = delete;
  __device__ ~object_sum() { clear(); }

  __device__ T& value() { return room_.value; }

  template <class Item, class Op>
  __device__ void add(Item&& item, Op& op) {
    if (!exists_) return start(item);
    T later = detail::convert<T>(item);
    T sum = detail::convert<T>(op(value(), later));
    clear();
    start(static_cast<T&&>(sum));
  }

  /// Starts a run, from `init` if there is one.
  template <class Init>
  __device__ void restart([[maybe_unused]] const Init& init) {
    clear();
    if constexpr (has_init<Init>) start(init);
  }

  /// Prepends an `earlier` chunk's total: the scan's operator.
  template <class Op>
  __device__ void follow(const object_sum& earlier, Op& op) {
    if (ended == 0 && earlier.exists_) {
      object_sum both = earlier;
      if (exists_) both.add(value(), op);
      clear();
      start(static_cast<T&&>(both.value()));
    }
    ended += earlier.ended;
  }

 private:
  template <class From>
  __device__ void start(From&& from) {
    ::new (static_cast<void*>(&room_)) T(detail::convert<T>(static_cast<From&&>(from)));
    exists_ = true;
  }
  __device__ void clear() {
    if (exists_) value().~T();
    exists_ = false;
  }

  bool exists_ = false;
  uninitialized<T> room_;
};

/// How many totals a thread scans.
inline constexpr int sweep_width = 16;

__device__ inline int grid_thread() { return block_index() * block_size + thread_index(); }

/// One level of a Brent-Kung scan of radix `sweep_width`, on every `stride`-th total. The up-sweep scans each group.
/// The `down`-sweep adds the previous group's last total to all but the group's own last, which is complete already.
template <class T, class Op>
__global__ void __launch_bounds__(block_size)
    sweep_kernel(object_sum<T>* totals, int count, int stride, bool down, Op op) {
  const int first = (grid_thread() + (down ? 1 : 0)) * sweep_width;
  const int end = detail::min(first + sweep_width - (down ? 1 : 0), count / stride);
  const auto at = [&](int k) -> object_sum<T>& { return totals[(k + 1) * stride - 1]; };
#pragma unroll 1
  for (int k = down ? first : first + 1; k < end; ++k) at(k).follow(at(down ? first - 1 : k - 1), op);
}

enum class walk_pass { add_up, write, finish };

/// Fixes the self-pointers of an `object` that was copied bytewise from `origin`. Any aligned word whose value lies
/// within the original, or at its end, is taken for a pointer.
template <class T>
__device__ void rebase(T& object, std::uintptr_t origin) {
  auto* const bytes = reinterpret_cast<unsigned char*>(__builtin_addressof(object));
#pragma unroll 1
  for (std::size_t at = 0; at + sizeof origin <= sizeof(T); at += sizeof origin) {
    std::uintptr_t word;
    memcpy(&word, bytes + at, sizeof word);
    if (word - origin > sizeof(T)) continue;
    word += reinterpret_cast<std::uintptr_t>(bytes) - origin;
    memcpy(bytes + at, &word, sizeof word);
  }
}

/// The walk is passed bytewise: a real copy of its `init` would be destroyed when the launch returns, perhaps before
/// the kernel runs.
template <class T, class Walk>
__global__ void __launch_bounds__(block_size) walk_kernel(uninitialized<Walk> bytes, std::uintptr_t hosts_init,
                                                          object_sum<T>* totals, int count, walk_pass pass) {
  const int worker = grid_thread();
  if (worker >= count) return;
  Walk& walk = bytes.value;
  gpu::rebase(walk.init, hosts_init);
  if (pass == walk_pass::finish) {
    if (worker == count - 1) walk.finish(totals[worker]);
    return totals[worker].~object_sum();
  }
  const bool writes = pass == walk_pass::write;
  const index_t steps = walk.steps(), each = detail::ceil_div<index_t>(steps, count);
  object_sum<T> sum = writes && worker > 0 ? object_sum<T>(totals[worker - 1]) : object_sum<T>();
  if (worker == 0) sum.restart(walk.init);
  walk.take(detail::min(worker * each, steps), detail::min((worker + 1) * each, steps), sum, writes);
  if (!writes) ::new (static_cast<void*>(totals + worker)) object_sum<T>(sum);
}

/// `capacity` is the most steps that there may be. The call waits if the walk's `init` may own memory.
template <class T, class Walk>
void enqueue_walk(call_scope& call, const Walk& walk, index_t capacity) {
  static_assert(sizeof(T) <= largest_value, "ramjet: CUDA algorithms take value types of up to 1 KiB");
  constexpr bool lends_init = may_own<decltype(walk.init)>;
  if (lends_init) forbid_wait_if(is_capturing(call.stream()));
  constexpr index_t most_workers = detail::min<index_t>(1 << 17, (16 << 20) / sizeof(object_sum<T>));
  const int count = static_cast<int>(detail::clamp<index_t>(capacity / sweep_width, 1, most_workers));
  const scratch<object_sum<T>, ramjet::cuda::par_t> totals(call.exec(), count);
  const auto run = [&](walk_pass pass) {
    gpu::launch(&walk_kernel<T, Walk>, call, detail::ceil_div(count, block_size), 0, uninitialized<Walk>::of(walk),
                reinterpret_cast<std::uintptr_t>(__builtin_addressof(walk.init)), totals.data(), count, pass);
  };
  const auto sweep = [&](int stride, bool down) {
    gpu::launch(&sweep_kernel<T, decltype(walk.op)>, call, detail::ceil_div(count / stride, sweep_width * block_size),
                0, totals.data(), count, stride, down, walk.op);
  };

  run(walk_pass::add_up);
  int stride = 1;
  for (; count / stride > 1; stride *= sweep_width) sweep(stride, false);
  while ((stride /= sweep_width) > 0) {
    if (count / stride > sweep_width) sweep(stride, true);
  }
  if (Walk::has_outputs) run(walk_pass::write);
  run(walk_pass::finish);
  if (lends_init) call.wait();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
