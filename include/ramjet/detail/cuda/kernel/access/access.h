// The host's part of a long gather or scatter. It launches every way that the sample may choose, and the others return
// at once. A call that waits in any case learns the way after the direct one, and takes memory only if it needs it.
#pragma once

#include <ramjet/detail/cuda/kernel/access/windows.h>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Scratch memory that a call can do without.
class optional_scratch {
 public:
  /// Null if there is none to be had.
  char* acquire([[maybe_unused]] const call_scope& call, [[maybe_unused]] std::size_t bytes) {
    void* block = nullptr;
#ifdef __cpp_exceptions  // or a failure would end the program
    detail::attempt<std::bad_alloc>(
        [&] { block = block_.acquire(detail::scratch_terms_of(call.exec()), bytes, allocation_alignment); }, [] {});
#endif
    return static_cast<char*>(block);
  }

 private:
  scratch_block block_;
};

template <class Job>
class windowed_rounds {
  using T = typename Job::value;
  using bins = binned_tiles<T>;
  using slot = typename bins::slot;
  static constexpr bool shares_slots = !Job::scatters && sizeof(slot) == sizeof(unsigned);
  static constexpr std::size_t offset_bytes = bins::tile * sizeof(unsigned),
                               element_bytes = shares_slots ? 0 : bins::tile * sizeof(slot),
                               place_bytes = Job::scatters ? 0 : bins::tile * sizeof(std::uint16_t),
                               tile_bytes = offset_bytes + element_bytes + place_bytes +
                                            access_plan::most_windows * sizeof(std::uint16_t);

 public:
  /// Equal rounds, of which each fits in `most_bytes`.
  windowed_rounds(index_t n, std::size_t most_bytes) : n_(n) {
    const index_t tiles = detail::ceil_div<index_t>(n, bins::tile);
    tiles_ = detail::ceil_div(tiles, detail::ceil_div(tiles, static_cast<index_t>(most_bytes / tile_bytes)));
  }

  /// Each round reads the whole stretch of the array, so that must not be too much for each of its items.
  index_t widest_bytes() const {
    return detail::min(tiles_ * bins::tile * tuning::windowed_bytes_each, tuning::windowed_most_bytes);
  }

  bool acquire(const call_scope& call) {
    block_ = memory_.acquire(call, static_cast<std::size_t>(tiles_) * tile_bytes);
    return block_ != nullptr;
  }

  void enqueue(const call_scope& call, const Job& job, access_plan* plan) const {
    const auto part = [&](std::size_t before) {
      return static_cast<void*>(block_ + static_cast<std::size_t>(tiles_) * before);
    };
    bins round{0,
               0,
               static_cast<unsigned*>(part(0)),
               static_cast<slot*>(part(shares_slots ? 0 : offset_bytes)),
               static_cast<std::uint16_t*>(part(offset_bytes + element_bytes)),
               static_cast<std::uint16_t*>(part(offset_bytes + element_bytes + place_bytes))};
    constexpr std::size_t shared = tuning::access_tile_bytes;
    for (; round.first < n_; round.first += round.n) {
      round.n = detail::min(n_ - round.first, tiles_ * bins::tile);
      constexpr auto bin = &bin_tiles_kernel<Job>;
      gpu::launch(bin, call, gpu::resident_blocks<bin, shared>(), shared, job, round, plan);
      constexpr auto visit = &visit_windows_kernel<Job::scatters, std::remove_pointer_t<decltype(job.array)>>;
      gpu::launch(visit, call, tuning::window_blocks * gpu::device_attribute(cudaDevAttrMultiProcessorCount), 0,
                  job.array, round, plan);
      if constexpr (!Job::scatters) {
        constexpr auto unbin = &unbin_tiles_kernel<decltype(job.items), bins>;
        gpu::launch(unbin, call, gpu::resident_blocks<unbin, shared>(), shared, job.items, round, plan);
      }
    }
  }

 private:
  index_t n_, tiles_;
  optional_scratch memory_;
  char* block_ = nullptr;
};

/// The most scratch memory that a call takes on the current card.
inline std::size_t windowed_scratch_bytes() {
  thread_local int known_device = -1;
  thread_local std::size_t total = 0;
  if (const int device = current_device(); device != known_device) {
    std::size_t available = 0;
    check(cudaMemGetInfo(&available, &total), "cudaMemGetInfo");
    known_device = device;
  }
  return total / tuning::windowed_memory_divisor;
}

/// `direct(plan)` enqueues the direct way, which with a plan runs only if that says so. Only tests give
/// `most_bytes`.
template <class Job, class Direct>
void run_access_job(call_scope& call, const Job& job, index_t n, Direct direct, std::size_t most_bytes) {
  using bins = binned_tiles<typename Job::value>;
  optional_scratch plan_memory;
  auto* const plan = reinterpret_cast<access_plan*>(
      n >= tuning::windowed_fewest_items ? plan_memory.acquire(call, sizeof(access_plan)) : nullptr);
  if (!plan) {
    direct(nullptr);
    return call.finish();
  }
  windowed_rounds<Job> rounds(n, most_bytes > 0 ? most_bytes : gpu::windowed_scratch_bytes());
  const bool waits = call.waits(), may_window = waits || rounds.acquire(call);
  access_plan* const chosen = waits ? call.result<access_plan>() : nullptr;
  gpu::launch(&sample_access_kernel<decltype(job.indices)>, call, tuning::access_stretches, 0, job.indices, n,
              int{sizeof(typename Job::value)}, Job::scatters ? bins::tile / 2 : 0,
              may_window ? rounds.widest_bytes() : 0,
              gpu::descriptors_for(call, tuning::access_stretches, sizeof(access_plan)), plan, chosen);
  direct(plan);
  if (waits) call.wait();
  const auto may_go = [&](access_way way) { return !waits || chosen->way == way; };

  if constexpr (Job::scatters) {
    constexpr auto kernel = &staged_scatter_kernel<Job>;
    constexpr std::size_t shared = tuning::access_tile_bytes + bins::tile;
    if (may_go(access_way::staged))
      gpu::launch(kernel, call, gpu::resident_blocks<kernel, shared>(), shared, job, n, plan);
  }
  if (may_window && may_go(access_way::windowed)) {
    if (!waits || rounds.acquire(call)) {
      rounds.enqueue(call, job, plan);
    } else {
      direct(nullptr);
    }
  }
  if (!may_go(access_way::direct)) call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
