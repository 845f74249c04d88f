// Caches of objects that calls lease, such as result slots and tile states, so that a warm call allocates nothing.
#pragma once

#include <ramjet/detail/cuda/resources/driver.h>
#include <ramjet/detail/cuda/resources/std_mutex.h>

#include <utility>

namespace ramjet::detail::gpu {

inline unsigned long long id_of(cudaStream_t stream) {
  unsigned long long id = 0;
  check(cudaStreamGetId(stream, &id), "cudaStreamGetId");
  return id;
}

/// Idle objects of one kind, linked through their `next`, for one CUDA context. A free list is never destroyed, so it
/// works during static destruction.
template <class Item>
class free_list {
 public:
  [[gnu::noinline]] static free_list& of_current_context() {
    thread_local free_list* recent = nullptr;
    const unsigned long long context = context_id();
    if (!recent || recent->context_ != context) recent = find_or_add(context);
    return *recent;
  }

  /// The most recently used item that `suits`, or null.
  template <class Test>
  Item* take(Test suits) {
    const std::lock_guard lock(mutex_);
    for (Item** link = &idle_; *link; link = &(*link)->next) {
      Item* item = *link;
      if (!suits(*item)) continue;
      *link = item->next;
      return item;
    }
    return nullptr;
  }

  /// The item of the fewest `bytes` that `suits`, or null.
  template <class Test>
  Item* take_smallest(Test suits) {
    const std::lock_guard lock(mutex_);
    Item** best = nullptr;
    for (Item** link = &idle_; *link; link = &(*link)->next) {
      if (suits(**link) && (!best || (*link)->bytes < (*best)->bytes)) best = link;
    }
    return best ? std::exchange(*best, (*best)->next) : nullptr;
  }

  template <class Test>
  bool has(Test suits) {
    const std::lock_guard lock(mutex_);
    const Item* item = idle_;
    while (item && !suits(*item)) item = item->next;
    return item != nullptr;
  }

  /// A new item, or null if there are `limit` already. The lock is not held meanwhile: a constructor that runs out of
  /// memory empties the free lists.
  template <class... Arguments>
  [[gnu::cold, gnu::noinline]] Item* make(int limit, Arguments... arguments) {
    if (!count_one_more(limit)) return nullptr;
    const beside_captures relaxed;
    Item* item = nullptr;
    const auto undo = [&] {
      count_one_less();
      detail::rethrow();
    };
    detail::attempt([&] { item = new Item(arguments...); }, undo);
    return item;
  }

  [[gnu::noinline]] void put(Item* item) noexcept {
    const std::lock_guard lock(mutex_);
    item->next = idle_;
    idle_ = item;
  }

  /// Destroys the idle items that are `unused`. False if there were none.
  template <class Test>
  bool discard(Test unused) {
    bool any = false;
    while (const Item* item = take(unused)) {
      delete item;
      any = true;
      count_one_less();
    }
    return any;
  }

 private:
  free_list(unsigned long long context, free_list* older) : context_(context), older_(older) {}

  [[gnu::cold, gnu::noinline]] static free_list* find_or_add(unsigned long long context) {
    static auto* const registry = new std::mutex;
    static free_list* newest = nullptr;
    const std::lock_guard lock(*registry);
    for (free_list* list = newest; list; list = list->older_) {
      if (list->context_ == context) return list;
    }
    return newest = new free_list(context, newest);
  }

  bool count_one_more(int limit) {
    const std::lock_guard lock(mutex_);
    if (made_ >= limit) return false;
    ++made_;
    return true;
  }
  void count_one_less() {
    const std::lock_guard lock(mutex_);
    --made_;
  }

  unsigned long long context_;
  free_list* older_;
  std::mutex mutex_;
  Item* idle_ = nullptr;
  int made_ = 0;
};

/// Holds an item of the current context's free list, and puts it back.
template <class Item>
class lease {
 public:
  lease() = default;
  lease(const lease&) = delete;
  ~lease() {
    if (item_) list_->put(item_);
  }

  /// False if none `suits` and no more than `limit` may exist.
  template <class Test>
  [[gnu::noinline]] bool borrow(int limit, Test suits) {
    if (item_) return true;
    list_ = &free_list<Item>::of_current_context();
    item_ = list_->take(suits);
    if (!item_) item_ = list_->make(limit);
    return item_ != nullptr;
  }
  bool borrow(int limit = INT32_MAX) {
    return borrow(limit, [](const Item&) { return true; });
  }

  explicit operator bool() const { return item_ != nullptr; }
  Item* operator->() const { return item_; }

 private:
  free_list<Item>* list_ = nullptr;
  Item* item_ = nullptr;
};

}  // namespace ramjet::detail::gpu
