// Runs the cases of a property test; see docs/testing.md. A case lays its ranges out between guard bytes, gives them to
// Ramjet, and does the same job on plain models of them. The memory must then equal the models' layout, byte for byte.
#pragma once

#include "draws.h"

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <functional>
#include <list>
#include <memory>
#include <stdexcept>
#include <thread>

namespace properties {

/// A thread's way to the device system's memory.
class device_link {
 public:
  using memory = std::unique_ptr<u8, void (*)(u8*)>;

  device_link(const device_link&) = delete;

#if RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA
  device_link() { check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking)); }
  ~device_link() { cudaStreamDestroy(stream_); }

  auto policy(bool waits) const { return waits ? ramjet::cuda::par.on(stream_) : ramjet::cuda::par_nosync.on(stream_); }
  void copy(u8* to, const u8* from, std::size_t bytes) const {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_));
  }
  void wait() const { check(cudaStreamSynchronize(stream_)); }

  static memory allocate(std::size_t bytes) {
    u8* block = nullptr;
    check(cudaMalloc(&block, bytes));
    return {block, [](u8* own) { cudaFree(own); }};
  }
  static memory allocate_on_host(std::size_t bytes) {
    u8* block = nullptr;
    check(cudaMallocHost(&block, bytes));
    return {block, [](u8* own) { cudaFreeHost(own); }};
  }

 private:
  static void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
  }

  cudaStream_t stream_ = nullptr;
#else
  device_link() = default;

  auto policy(bool /*waits*/) const { return ramjet::device; }
  void copy(u8* to, const u8* from, std::size_t bytes) const { std::memcpy(to, from, bytes); }
  void wait() const {}

  static memory allocate(std::size_t bytes) {
    return {static_cast<u8*>(::operator new(bytes, std::align_val_t{256})),
            [](u8* own) { ::operator delete(own, std::align_val_t{256}); }};
  }
  static memory allocate_on_host(std::size_t bytes) { return allocate(bytes); }
#endif
};

/// Device memory, what it should hold, and what it was found to hold.
struct slab {
  std::size_t capacity, used = 0;
  device_link::memory device = device_link::allocate(capacity), found = device_link::allocate_on_host(capacity);
  std::unique_ptr<u8[]> expected{new u8[capacity]};
};

/// A range in device memory, and the plain array on the host that says what it should hold.
template <class Iterator, class T>
struct modelled_range {
  Iterator first;
  T* model;
  i64 size;

  Iterator begin() const { return first; }
  Iterator end() const { return first + size; }
  T* model_end() const { return model + size; }
};

/// Makes items of `T` from keys; see nests.h.
template <class T>
struct item_traits;

/// One case.
class trial : public draws {
 public:
  /// Without an `arena`, each array ends where an allocation does, so that a sanitizer sees reads past it.
  trial(u64 seed, i64 largest, const device_link& link, slab* arena)
      : draws(seed, largest), link_(link), arena_(arena), keys_(*this) {
    if (arena_) arena_->used = 0;
  }

  /// A range of the case's keys. Its model may be changed until `ready`.
  template <class Nest>
  auto keys(i64 n) {
    return range<Nest>(n, true);
  }

  /// A range of random items, for values and outputs.
  template <class Nest>
  auto noise(i64 n) {
    return range<Nest>(n, false);
  }

  /// A new range as long as `input` or, where the types allow it and as often as not, `input` itself.
  template <class Nest, class Range>
  auto output_or(const Range& input) {
    if constexpr (std::is_same_v<decltype(noise<Nest>(0)), Range>) {
      if (one_in(2)) return input;
    }
    return noise<Nest>(input.size);
  }

  /// Host memory that lasts as long as the case.
  template <class T>
  T* host_array(i64 n) {
    return reinterpret_cast<T*>(host_arrays_.emplace_back(new u8[static_cast<std::size_t>(n) * sizeof(T)]).get());
  }

  /// Device memory for `n` items, at any alignment that they allow, where item `i` should be `item_at(i)`.
  template <class T, class ItemAt>
  T* device_array(i64 n, ItemAt item_at) {
    const auto [device, expected] = reserve(static_cast<std::size_t>(n) * sizeof(T), alignof(T));
    writers_.emplace_back([=, to = expected] {
      for (i64 i = 0; i < n; ++i) {
        const T item = item_at(i);
        std::memcpy(to + static_cast<std::size_t>(i) * sizeof(T), &item, sizeof(T));
      }
    });
    return reinterpret_cast<T*>(device);
  }

  /// Sends the ranges to the device, and returns the policy for the call.
  auto ready() {
    for (const auto& write : writers_) write();
    for (slab* each : slabs_) {
      std::memcpy(each->found.get(), each->expected.get(), each->used);  // `expected` changes while this is on its way
      link_.copy(each->device.get(), each->found.get(), each->used);
    }
    return link_.policy(one_in(2));
  }

  void expect(bool holds, const char* what = "the call's result is wrong") const {
    if (!holds) throw std::runtime_error(what);
  }

  /// Checks the end that a call returned against the one that its model did.
  template <class Iterator, class T>
  void expect_end(const modelled_range<Iterator, T>& range, const Iterator& end, const T* model_end) const {
    expect(end - range.first == model_end - range.model, "the call returned a wrong position");
  }

  /// Throws unless every range, and every guard, holds what it should.
  void compare() {
    for (const auto& write : writers_) write();
    for (slab* each : slabs_) link_.copy(each->found.get(), each->device.get(), each->used);
    link_.wait();
    for (std::size_t i = 0; i < arrays_.size(); ++i) {
      const auto [home, begin, first, last, end] = arrays_[i];
      const u8 *expected = home->expected.get(), *found = home->found.get();
      if (std::memcmp(expected + begin, found + begin, end - begin) == 0) continue;
      const i64 wrong = std::mismatch(expected + begin, expected + end, found + begin).first - (expected + first);
      throw std::runtime_error("array " + std::to_string(i) + ", of " + std::to_string(last - first) +
                               " bytes, is wrong at byte " + std::to_string(wrong));
    }
  }

 private:
  /// An array is [first, last) of a slab, and its guards are the rest of [begin, end).
  struct guarded {
    slab* home;
    std::size_t begin, first, last, end;
  };

  template <class Nest>
  auto range(i64 n, bool of_keys) {
    using T = typename Nest::value;
    T* const model = host_array<T>(n);
    for (i64 i = 0; i < n; ++i) {
      const u64 random = bits();
      const u64 key = of_keys ? keys_(static_cast<u64>(i), random, item_traits<T>::key_bits) : random;
      ::new (static_cast<void*>(model + i)) T(item_traits<T>::make(key, random));
    }
    const auto first = Nest::place(*this, n, [model](i64 i) { return model[i]; });
    return modelled_range<std::remove_const_t<decltype(first)>, T>{first, model, n};
  }

  std::pair<u8*, u8*> reserve(std::size_t bytes, std::size_t alignment) {
    const std::size_t skew = one_in(3) ? 0 : static_cast<std::size_t>(below(128)) / alignment * alignment;
    const std::size_t first = (arena_ ? 128 : 0) + skew, last = first + bytes;
    const std::size_t end = arena_ ? last / 128 * 128 + 256 : std::max<std::size_t>(last, 1);
    slab* const home = arena_ && arena_->used + end <= arena_->capacity ? arena_ : &own_slabs_.emplace_back(slab{end});
    if (home->used == 0) slabs_.push_back(home);
    const std::size_t at = std::exchange(home->used, home->used + end);
    arrays_.push_back({home, at, at + first, at + last, at + end});

    u8* const expected = home->expected.get() + at;
    const u64 salt = bits();
    for (std::size_t i = 0; i < first; ++i) expected[i] = static_cast<u8>(mix(salt + i));
    for (std::size_t i = last; i < end; ++i) expected[i] = static_cast<u8>(mix(salt + i));
    return {home->device.get() + at + first, expected + first};
  }

  const device_link& link_;
  slab* arena_;
  key_source keys_;
  std::list<slab> own_slabs_;
  std::vector<slab*> slabs_;
  std::vector<guarded> arrays_;
  std::vector<std::unique_ptr<u8[]>> host_arrays_;
  std::vector<std::function<void()>> writers_;
};

struct property {
  const char* name;
  void (*check)(trial&);
};

#define PROPERTY(...) \
  property { #__VA_ARGS__, __VA_ARGS__ }

inline i64 setting(const char* name, i64 otherwise) {
  const char* text = std::getenv(name);
  return text ? std::stoll(text) : otherwise;
}

/// Runs as many cases as the environment asks for, taking the properties in turn, and reports the first few that fail.
inline void check_properties(const std::vector<property>& all) {
  const bool sanitized = std::getenv("RAMJET_FEW_TILES") != nullptr, traced = setting("RAMJET_TRACE", 0) != 0;
  const i64 first_seed = setting("RAMJET_SEED", 0);
  const i64 cases = setting("RAMJET_CASES", std::ssize(all) * (sanitized ? 4 : on_gpu ? 50 : 16));
  const i64 largest = setting("RAMJET_LARGEST", on_gpu && !sanitized ? 2'200'000 : 140'000);
  const i64 threads = setting("RAMJET_THREADS", on_gpu && !sanitized ? 8 : 1);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(setting("RAMJET_SECONDS", 1 << 30));

  std::atomic<i64> started = 0, passed = 0, failed = 0;
  const auto work = [&] {
    const device_link link;
    slab arena{std::size_t{32} << 20};
    while (failed < 10 && std::chrono::steady_clock::now() < deadline) {
      const i64 number = started++, seed = first_seed + number;
      if (number >= cases) return;
      const property& chosen = all[static_cast<std::size_t>(seed) % all.size()];
      const auto replay = [&] {
        return "RAMJET_SEED=" + std::to_string(seed) + " RAMJET_CASES=1 RAMJET_LARGEST=" + std::to_string(largest) +
               "  # " + chosen.name;
      };
      if (traced) std::fprintf(stderr, "%s\n", replay().c_str());
      const bool exact_ends = on_gpu ? sanitized : mix(static_cast<u64>(seed)) % 4 == 0;
      try {
        trial one(static_cast<u64>(seed), largest, link, exact_ends ? nullptr : &arena);
        chosen.check(one);
        one.compare();
        ++passed;
      } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", replay().c_str(), error.what());
        ++failed;
      }
    }
  };
  {
    std::vector<std::jthread> others;
    for (i64 i = 1; i < threads; ++i) others.emplace_back(work);
    work();
  }
  std::printf("%lld cases passed\n", static_cast<long long>(passed));
  CHECK(failed == 0);
}

}  // namespace properties
