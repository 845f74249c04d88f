// An allocator's or resource's fancy pointer may carry a handle beside the address. The library passes on only the
// address, so the whole pointer is kept here until `deallocate` needs it.
#pragma once

#include <ramjet/detail/base/pointer.h>

#include <atomic>
#include <new>
#include <utility>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class Pointer>
concept carries_handle = sizeof(Pointer) > sizeof(void*) && !device_pass;

/// A hash table of the live allocations' pointers, keyed by owner and address.
template <class Pointer>
class kept_pointers {
 public:
  template <class Owner, class... Arguments>
  static Pointer keep(Owner& owner, Arguments... arguments) {
    // The table's entry is allocated first, so that an exception cannot leak the block.
    struct room {
      void* memory = ::operator new(sizeof(entry), std::align_val_t{alignof(entry)});
      ~room() { ::operator delete(memory, std::align_val_t{alignof(entry)}); }
    } spare;
    const Pointer block = owner.allocate(arguments...);
    void* const address = ramjet::raw_pointer_cast(block);
    if (!address) return block;
    bucket& list = bucket_of(address);
    const locked lock(list);
    list.first =
        ::new (std::exchange(spare.memory, nullptr)) entry{block, __builtin_addressof(owner), address, list.first};
    return block;
  }

  template <class T>
  static Pointer take(const void* owner, T* address) {
    bucket& list = bucket_of(address);
    const locked lock(list);
    for (entry** link = &list.first; *link; link = &(*link)->next) {
      if ((*link)->owner != owner || (*link)->address != address) continue;
      entry* const found = std::exchange(*link, (*link)->next);
      const Pointer block = found->block;
      found->~entry();
      ::operator delete(found, std::align_val_t{alignof(entry)});
      return block;
    }
    return Pointer(address);
  }

 private:
  struct entry {
    Pointer block;
    const void *owner, *address;
    entry* next;
  };
  struct bucket {
    std::atomic<bool> busy;
    entry* first;
  };
  struct locked {
    explicit locked(bucket& list) : busy(list.busy) {
      while (busy.exchange(true)) continue;
    }
    ~locked() { busy = false; }
    std::atomic<bool>& busy;
  };

  RAMJET_DETAIL_PER_PROCESS static bucket& bucket_of(const void* address) {
    constexpr std::size_t count = 4093;  // a prime, since addresses are aligned
    static bucket buckets[count];
    return buckets[reinterpret_cast<std::uintptr_t>(address) % count];
  }
};

/// The address that `owner.allocate(arguments...)` returns.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Owner, class... Arguments>
RAMJET_HOST_DEVICE void* allocate_address(Owner& owner, Arguments... arguments) {
  using pointer = decltype(owner.allocate(arguments...));
  if constexpr (carries_handle<pointer>) {
    return ramjet::raw_pointer_cast(kept_pointers<pointer>::keep(owner, arguments...));
  } else {
    return ramjet::raw_pointer_cast(owner.allocate(arguments...));
  }
}

/// Calls `owner.deallocate` with the pointer behind an address from `allocate_address`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Owner, class T, class... Arguments>
RAMJET_HOST_DEVICE void deallocate_address(Owner& owner, T* address, Arguments... arguments) {
  using pointer = decltype(owner.allocate(arguments...));
  if constexpr (carries_handle<pointer>) {
    owner.deallocate(kept_pointers<pointer>::take(__builtin_addressof(owner), address), arguments...);
  } else {
    owner.deallocate(pointer(address), arguments...);
  }
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
