// The host's part of a long gather or scatter. It launches every way that the sample may choose, and the others return
// at once. A call that waits in any case learns the way after the direct one, and takes memory only if it needs it.
#pragma once

#include <ramjet/detail/cuda/kernel/access/columns.h>
#include <ramjet/detail/cuda/kernel/access/windows.h>

#include <algorithm>

namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI {

/// Runs a step that takes memory which the call can do without, and returns whether it got that.
template <class Step>
bool try_to_take([[maybe_unused]] Step step) {
  bool got = false;
#ifdef __cpp_exceptions  // or a failure would end the program
  got = true;
  detail::attempt<std::bad_alloc>(step, [&] { got = false; });
#endif
  return got;
}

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

  /// The most elements that the indices may span. Each round reads them all, so they must not be too many for its
  /// items.
  index_t widest_span() const {
    return detail::min(tiles_ * bins::tile * tuning::windowed_bytes_each, tuning::windowed_most_bytes) /
           index_t{sizeof(T)};
  }

  std::size_t bytes() const { return static_cast<std::size_t>(tiles_) * tile_bytes; }

  void enqueue(const call_scope& call, const Job& job, access_plan* plan, char* block) const {
    const auto part = [&](std::size_t before) {
      return static_cast<void*>(block + static_cast<std::size_t>(tiles_) * before);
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

template <class Job>
void enqueue_staged([[maybe_unused]] const call_scope& call, [[maybe_unused]] const Job& job,
                    [[maybe_unused]] index_t n, [[maybe_unused]] const access_plan* plan) {
  if constexpr (Job::scatters) {
    constexpr auto kernel = &staged_scatter_kernel<Job>;
    constexpr std::size_t shared = tuning::access_tile_bytes + binned_tiles<typename Job::value>::tile;
    gpu::launch(kernel, call, gpu::resident_blocks<kernel, shared>(), shared, job, n, plan);
  }
}

/// Runs a job for each column. `direct(plan)` enqueues the direct way for all of them, which with a plan runs only if
/// that says so. Only tests give `most_bytes`.
template <class Direct, class... Jobs>
void run_access_jobs(call_scope& call, index_t n, Direct direct, std::size_t most_bytes, const Jobs&... jobs) {
  scratch_block plan_memory, memory;
  const auto take = [&](scratch_block& block, std::size_t bytes) {
    return block.acquire(detail::scratch_terms_of(call.exec()), bytes, allocation_alignment);
  };
  access_plan* plan = nullptr;
  tile_state votes{};
  if (n < tuning::windowed_fewest_items || !gpu::can_take_turns(n, jobs...) || !gpu::try_to_take([&] {
        plan = static_cast<access_plan*>(take(plan_memory, sizeof(access_plan)));
        votes = gpu::descriptors_for(call, tuning::access_stretches, sizeof(access_plan));
      })) {
    direct(nullptr);
    return call.finish();
  }
  if (most_bytes == 0) most_bytes = gpu::windowed_scratch_bytes();
  char* block = nullptr;
  const auto acquire = [&] {
    const std::size_t bytes = std::max({windowed_rounds<Jobs>(n, most_bytes).bytes()...});
    gpu::try_to_take([&] { block = static_cast<char*>(take(memory, bytes)); });
  };
  const bool waits = call.waits();
  if (!waits) acquire();

  constexpr int element_bytes = std::max({int{sizeof(typename Jobs::value)}...});
  constexpr int reach = std::min({Jobs::scatters ? binned_tiles<typename Jobs::value>::tile / 2 : 0 ...});
  const index_t widest_span = waits || block ? std::min({windowed_rounds<Jobs>(n, most_bytes).widest_span()...}) : 0;
  const auto indices = detail::member<0>(pack<Jobs...>{{jobs}...}).indices;
  access_plan* const chosen = waits ? call.result<access_plan>() : nullptr;
  gpu::launch(&sample_access_kernel<std::remove_const_t<decltype(indices)>>, call, tuning::access_stretches, 0, indices,
              n, element_bytes, reach, widest_span * element_bytes, votes, plan, chosen);
  direct(plan);
  if (waits) call.wait();
  const auto may_go = [&](access_way way) { return !waits || chosen->way == way; };

  if (may_go(access_way::staged)) (gpu::enqueue_staged(call, jobs, n, plan), ...);
  if (may_go(access_way::windowed)) {
    if (waits) acquire();
    if (block) {
      (windowed_rounds<Jobs>(n, most_bytes).enqueue(call, jobs, plan, block), ...);
    } else if (waits) {
      direct(nullptr);
    }
  }
  if (!may_go(access_way::direct)) call.finish();
}

}  // namespace ramjet::detail::gpu::inline RAMJET_DETAIL_ABI
