// Keeps the `cudaMalloc` blocks of ended vectors for later ones. Mapping and unmapping a block takes the driver longer
// than most algorithms take on a million items.
#pragma once

#include <ramjet/detail/cuda/resources/driver.h>
#include <ramjet/detail/cuda/resources/std_mutex.h>
#include <ramjet/detail/cuda/tuning.h>

#include <utility>

namespace ramjet::detail::gpu {

/// Waits for all work in the current context by freeing a tiny block. `cudaDeviceSynchronize` would be quicker, but it
/// invalidates a capture in any other thread, and `cudaFree` does not. False if CUDA refused.
inline bool wait_as_free_does() noexcept {
  void* token = nullptr;
  return succeeded(cudaMalloc(&token, 1)) && succeeded(cudaFree(token));
}

/// One device's idle blocks, in a least-recently-used list for each context. No work uses a block that is in a list.
/// The cache keeps no record of a block that is in use, so `cudaFree` may end any block that it has handed out.
class vector_cache {
 public:
  /// Null for a device that has none. All shared libraries use the same caches, which outlive every static vector.
  [[gnu::noinline]] RAMJET_DETAIL_PER_PROCESS static vector_cache* of(int device) {
    static auto* const caches = new vector_cache[most_devices];
    return device < most_devices ? caches + device : nullptr;
  }

  /// The current context's smallest block that has `bytes` and little more, or null.
  void* take(std::size_t bytes) {
    const unsigned long long context = context_id();
    const std::lock_guard lock(mutex_);
    lru_list* const list = find(context);
    if (!list) return nullptr;
    block** best = nullptr;
    for (block** link = &list->newest; *link && !(best && (*best)->bytes == bytes); link = &(*link)->older) {
      const std::size_t has = (*link)->bytes;
      if (has >= bytes && has - bytes <= bytes / tuning::vector_slack_divisor && (!best || has < (*best)->bytes))
        best = link;
    }
    if (!best) return nullptr;
    const block* const taken = std::exchange(*best, (*best)->older);
    void* const address = taken->address;
    delete taken;
    return address;
  }

  /// Waits for the current context, which must own `freed`, and keeps the block. False if the caller must free it.
  bool keep(const allocation& freed) {
    const unsigned long long context = context_id();
    if (footprint(freed.bytes) > budget_of(context) || !wait_as_free_does()) return false;
    block* evicted = nullptr;
    {
      const std::lock_guard lock(mutex_);
      lru_list* const list = find(context);
      if (!list) return false;                 // another thread has just emptied the cache
      if (list->holds(freed.id)) return true;  // a vector that outlived cudaDeviceReset, and whose address is ours now
      list->newest = new block{freed.start, freed.id, freed.bytes, list->newest};
      block** link = &list->newest;
      for (std::size_t held = 0; *link && (held += footprint((*link)->bytes)) <= list->budget;) link = &(*link)->older;
      evicted = std::exchange(*link, nullptr);
    }
    if (evicted) free_from(evicted);
    return true;
  }

  /// Frees the blocks of all contexts on the current device, and lets no other in until the end of the scope.
  class kept_empty {
   public:
    [[gnu::cold, gnu::noinline]] kept_empty() : cache_(of(current_device())) {
      if (!cache_) return;
      const beside_captures relaxed;
      cache_->mutex_.lock();
      while (cache_->lists_) drop(&cache_->lists_);
    }
    kept_empty(const kept_empty&) = delete;
    ~kept_empty() {
      if (cache_) cache_->mutex_.unlock();
    }

   private:
    vector_cache* cache_;
  };

 private:
  /// The driver maps device memory in pages of this size, and even the smallest block can keep one mapped.
  static constexpr std::size_t page = std::size_t{2} << 20;
  static std::size_t footprint(std::size_t bytes) { return detail::round_up(bytes, page); }

  struct block {
    void* address;
    unsigned long long id;
    std::size_t bytes;
    block* older;

    /// False once its context is destroyed, as by `cudaDeviceReset`. The address may be someone else's by then.
    bool exists() const { return allocation(address).id == id; }
  };
  struct lru_list {
    unsigned long long context;
    std::size_t budget;
    block anchor;  // a tiny block that keeps a page mapped, from which `wait_as_free_does` then allocates quickly
    block* newest;
    lru_list* next;

    bool holds(unsigned long long id) const {
      const block* each = newest;
      while (each && each->id != id) each = each->older;
      return each || anchor.id == id;
    }
  };

  lru_list* find(unsigned long long context) const {
    lru_list* list = lists_;
    while (list && list->context != context) list = list->next;
    return list;
  }

  /// 0 if the context has no list and can get none.
  std::size_t budget_of(unsigned long long context) {
    const std::lock_guard lock(mutex_);
    const lru_list* const list = find(context);
    return list ? list->budget : add_list(context);
  }

  /// Returns its budget. Also forgets the contexts that have been destroyed.
  [[gnu::cold, gnu::noinline]] std::size_t add_list(unsigned long long context) {
    for (lru_list** link = &lists_; *link;) {
      if ((*link)->anchor.exists()) {
        link = &(*link)->next;
      } else {
        drop(link);
      }
    }
    std::size_t available = 0, total = 0;
    if (!succeeded(cudaMemGetInfo(&available, &total))) return 0;
    const std::size_t share = total / 100 * tuning::vector_cache_percent;
    lists_ = new lru_list{context, detail::max(share, page) - page, {}, nullptr, lists_};
    if (!succeeded(cudaMalloc(&lists_->anchor.address, 1))) {
      delete std::exchange(lists_, lists_->next);
      return 0;
    }
    lists_->anchor.id = allocation(lists_->anchor.address).id;
    return lists_->budget;
  }

  /// Unlinks a list, and frees all that it holds.
  [[gnu::cold, gnu::noinline]] static void drop(lru_list** link) noexcept {
    const lru_list* const list = std::exchange(*link, (*link)->next);
    free_from(list->newest);
    free_block(list->anchor);
    delete list;
  }

  [[gnu::cold, gnu::noinline]] static void free_from(const block* first) noexcept {
    while (first) {
      free_block(*first);
      delete std::exchange(first, first->older);
    }
  }
  static void free_block(const block& idle) noexcept {
    if (idle.exists()) succeeded(cudaFree(idle.address));
  }

  std::mutex mutex_;
  lru_list* lists_ = nullptr;
};

/// Returns the status of `allocate()`, a CUDA call. If that finds no memory, it is made again with the cache empty.
template <class Allocate>
RAMJET_DETAIL_PER_LIBRARY cudaError_t evicting_vectors(Allocate allocate) {
  const cudaError_t status = allocate();
  if (status != cudaErrorMemoryAllocation) return status;
  succeeded(status);
  const vector_cache::kept_empty empty;
  return allocate();
}

}  // namespace ramjet::detail::gpu
