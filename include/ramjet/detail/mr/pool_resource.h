// The one pool behind every `mr` pool name. Its records are all on the host, so it never touches the memory it serves.
#pragma once

#include <ramjet/detail/policy/stream_order.h>
#include <ramjet/mr/allocator.h>
#include <ramjet/mr/fancy_pointer_resource.h>
#include <ramjet/mr/new.h>
#include <ramjet/mr/pool_options.h>

#include <mutex>
#include <optional>
#include <vector>

namespace ramjet::detail {

struct no_mutex {
  void lock() {}
  void unlock() {}
};

template <class Pointer>
using byte_pointer = typename std::pointer_traits<Pointer>::template rebind<char>;

template <class Pointer>
concept advances_by_bytes =
    requires(Pointer p, std::ptrdiff_t n) { static_cast<Pointer>(static_cast<byte_pointer<Pointer>>(p) + n); };

template <class Upstream, class Bookkeeper, class Mutex>
class pool_resource : public mr::memory_resource<typename Upstream::pointer> {
 public:
  using pointer = typename Upstream::pointer;

  static mr::pool_options get_default_options() {
    return {.min_blocks_per_chunk = 16,
            .min_bytes_per_chunk = 1024,
            .max_blocks_per_chunk = 1 << 20,
            .max_bytes_per_chunk = 1 << 30,
            .smallest_block_size = RAMJET_MR_DEFAULT_ALIGNMENT,
            .largest_block_size = 1 << 20,
            .alignment = RAMJET_MR_DEFAULT_ALIGNMENT,
            .cache_oversized = true,
            .cached_size_cutoff_factor = 16,
            .cached_alignment_cutoff_factor = 16};
  }

  pool_resource(mr::pool_options options = get_default_options())
      : pool_resource(mr::get_global_resource<Upstream>(), options) {}
  pool_resource(Upstream* upstream, mr::pool_options options = get_default_options())
      : pool_resource(upstream, mr::get_global_resource<Bookkeeper>(), options) {}
  pool_resource(Upstream* upstream, Bookkeeper* bookkeeper, mr::pool_options options = get_default_options())
      : upstream_(upstream),
        bookkeeper_(bookkeeper),
        options_(options),
        free_lists_(&bookkeeper_),
        chunks_(&bookkeeper_),
        lent_(&bookkeeper_),
        cached_(&bookkeeper_),
        busy_(&bookkeeper_) {
    if (!upstream || !bookkeeper) detail::fail<std::invalid_argument>("a pool was given a null resource");
    if (!options.validate()) detail::fail<std::invalid_argument>("a pool's options contradict each other");
    free_lists_.resize(list_index(options.largest_block_size) + 1, free_list{list<void*>(&bookkeeper_)});
  }
  pool_resource(const pool_resource&) = delete;
  pool_resource& operator=(const pool_resource&) = delete;
  ~pool_resource() override { release(); }

  /// Returns all memory upstream, even what is still in use. It first waits for the calls that took scratch memory.
  void release() {
    const std::lock_guard lock(mutex_);
    const order_scope upstream_has_none(nullptr);
    reclaim(true);
    for (list<region>* regions : {&chunks_, &lent_, &cached_}) give_back(*regions);
    for (free_list& each : free_lists_) each = free_list{list<void*>(&bookkeeper_)};
  }

  pointer do_allocate(std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    const std::lock_guard lock(mutex_);
    const order_scope call(nullptr);  // hides the caller's stream from upstream, whose memory must suit any stream
    bytes = detail::max(bytes, std::size_t{1});
    alignment = detail::max(alignment, options_.alignment);
    if (busy_.empty()) return take_free(bytes, alignment);

    if (void* block = call.outer() ? take_busy(call.outer()->stream_id(), bytes, alignment) : nullptr)
      return oversized(bytes, alignment) ? lent_at(block)->start : pointer_to(block);
    reclaim(false);
    std::optional<pointer> block;
    const auto take = [&] { block.emplace(take_free(bytes, alignment)); };
    detail::attempt<std::bad_alloc>(take, [&] {
      if (busy_.empty()) detail::rethrow();
      reclaim(true);
      take();
    });
    return *block;
  }

  void do_deallocate(pointer p, std::size_t bytes, std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    const std::lock_guard lock(mutex_);
    const order_scope call(nullptr);
    void* const address = ramjet::raw_pointer_cast(p);
    fence* const done = call.outer() ? call.outer()->pending_work() : nullptr;
    if (!done) return put_free(address, bytes, alignment);

    const region* whole = oversized(bytes, alignment) ? lent_at(address) : nullptr;
    const busy_block block{address, whole ? whole->bytes : bytes, whole ? whole->alignment : alignment,
                           call.outer()->stream_id(), done};
    detail::attempt([&] { busy_.push_back(block); }, [&] { settle(block); });
  }

 private:
  using records = mr::fancy_pointer_resource<Bookkeeper, void*>;
  template <class T>
  using list = std::vector<T, mr::allocator<T, records>>;

  /// One allocation from upstream.
  struct region {
    pointer start;
    std::size_t bytes, alignment;

    char* address() const { return static_cast<char*>(ramjet::raw_pointer_cast(start)); }
  };
  /// A block that was freed while work on a stream still used it. Until that ends, it serves only that stream.
  struct busy_block {
    void* address;
    std::size_t bytes, alignment;
    unsigned long long stream;
    fence* done;
  };
  /// The blocks of one size.
  struct free_list {
    list<void*> free;
    std::size_t total = 0;
  };

  bool oversized(std::size_t bytes, std::size_t alignment) const {
    return bytes > options_.largest_block_size || alignment > options_.alignment;
  }
  std::size_t list_index(std::size_t bytes) const {
    return static_cast<std::size_t>(std::bit_width((bytes > 0 ? bytes - 1 : 0) / options_.smallest_block_size));
  }

  bool suits(std::size_t has_bytes, std::size_t has_alignment, std::size_t bytes, std::size_t alignment) const {
    return has_bytes >= bytes && has_bytes / bytes < options_.cached_size_cutoff_factor && has_alignment >= alignment &&
           has_alignment / alignment < options_.cached_alignment_cutoff_factor;
  }
  region* lent_at(const void* block) {
    for (std::size_t i = lent_.size(); i-- > 0;) {
      if (lent_[i].address() == block) return &lent_[i];
    }
    return nullptr;
  }

  /// Upstream's pointers may carry a handle beside the address. If so, the result is advanced from its chunk's pointer.
  pointer pointer_to(void* block) const {
    if constexpr (carries_handle<pointer> && advances_by_bytes<pointer>) {
      for (const region& chunk : chunks_) {
        const auto offset = reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(chunk.address());
        if (offset < chunk.bytes)
          return static_cast<pointer>(static_cast<byte_pointer<pointer>>(chunk.start) +
                                      static_cast<std::ptrdiff_t>(offset));
      }
    }
    return pointer(block);
  }

  pointer take_free(std::size_t bytes, std::size_t alignment) {
    if (oversized(bytes, alignment)) return lend(bytes, alignment);
    const std::size_t index = list_index(bytes);
    list<void*>& blocks = free_lists_[index].free;
    if (blocks.empty()) restock(free_lists_[index], options_.smallest_block_size << index);
    const pointer block = pointer_to(blocks.back());
    blocks.pop_back();
    return block;
  }

  /// Cannot throw: each list's capacity was reserved when the memory was handed out.
  void put_free(void* block, std::size_t bytes, std::size_t alignment) {
    if (!oversized(bytes, alignment)) return free_lists_[list_index(bytes)].free.push_back(block);
    if (region* whole = lent_at(block)) move_region(*whole, lent_, cached_);
    if (!options_.cache_oversized) give_back(cached_);
  }

  /// A busy block that was freed on `stream`, whose order makes it safe to reuse there; or null.
  void* take_busy(unsigned long long stream, std::size_t bytes, std::size_t alignment) {
    const bool large = oversized(bytes, alignment);
    for (auto each = busy_.begin(); each != busy_.end() && stream != stream_order::unknown; ++each) {
      if (each->stream != stream || oversized(each->bytes, each->alignment) != large) continue;
      if (large ? !suits(each->bytes, each->alignment, bytes, alignment) : list_index(each->bytes) != list_index(bytes))
        continue;
      void* const block = each->address;
      each->done->drop();
      busy_.erase(each);
      return block;
    }
    return nullptr;
  }

  /// Frees the busy blocks whose work has ended; with `wait`, all.
  void reclaim(bool wait) {
    std::erase_if(busy_, [&](const busy_block& each) {
      if (!wait && !each.done->has_passed()) return false;
      settle(each);
      return true;
    });
  }
  void settle(const busy_block& block) {
    block.done->wait();
    block.done->drop();
    put_free(block.address, block.bytes, block.alignment);
  }

  /// Each chunk doubles the free list, as far as the options allow.
  void restock(free_list& empty, std::size_t size) {
    const std::size_t fewest =
        detail::max(options_.min_blocks_per_chunk, detail::ceil_div(options_.min_bytes_per_chunk, size));
    const std::size_t most = detail::min(options_.max_blocks_per_chunk, options_.max_bytes_per_chunk / size);
    const std::size_t count = detail::max(detail::clamp(empty.total, fewest, most), std::size_t{1});
    make_room(empty.free, empty.total + count);
    auto* const chunk = obtain(count * size, options_.alignment, chunks_).address();
    for (std::size_t i = count; i-- > 0;) empty.free.push_back(chunk + i * size);
    empty.total += count;
  }

  /// The smallest cached region that suits, or else a new one.
  pointer lend(std::size_t bytes, std::size_t alignment) {
    for (list<region>* regions : {&lent_, &cached_}) make_room(*regions, lent_.size() + cached_.size() + 1);
    region* best = nullptr;
    for (region& each : cached_) {
      if (suits(each.bytes, each.alignment, bytes, alignment) && (!best || each.bytes < best->bytes)) best = &each;
    }
    if (!best) return obtain(bytes, alignment, lent_).start;
    move_region(*best, cached_, lent_);
    return lent_.back().start;
  }

  /// When upstream is full, the cache is given up and the request is made once more.
  const region& obtain(std::size_t bytes, std::size_t alignment, list<region>& into) {
    make_room(into, into.size() + 1);
    const auto ask = [&] { into.push_back({upstream_->allocate(bytes, alignment), bytes, alignment}); };
    detail::attempt<std::bad_alloc>(ask, [&] {
      if (cached_.empty()) detail::rethrow();
      give_back(cached_);
      ask();
    });
    return into.back();
  }

  void give_back(list<region>& regions) {
    for (const region& each : regions) upstream_->deallocate(each.start, each.bytes, each.alignment);
    regions.clear();
  }
  static void move_region(region& moved, list<region>& from, list<region>& to) {
    to.push_back(moved);
    moved = from.back();
    from.pop_back();
  }
  static void make_room(auto& items, std::size_t n) { items.reserve(std::bit_ceil(n)); }

  Upstream* upstream_;
  records bookkeeper_;
  mr::pool_options options_;
  Mutex mutex_;
  list<free_list> free_lists_;
  list<region> chunks_, lent_, cached_;
  list<busy_block> busy_;
};

}  // namespace ramjet::detail
