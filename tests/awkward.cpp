// Every algorithm on an over-aligned type that has no default constructor, and knows whether it is alive and in place.
#include <ramjet/uninitialized_copy.h>
#include <ramjet/uninitialized_fill.h>

#include <atomic>

#include "support/every_algorithm.h"

namespace {

struct ledger {
  int alive, misuses;
};

std::atomic<int> alive_on_host = 0, misuses_on_host = 0;

#ifdef __CUDACC__
// A ticket stands for memory that an object owns. None is given out twice.
constexpr u32 tickets = 1 << 28;
__device__ bool* ticket_is_held;
__device__ u32 tickets_given;
__device__ ledger on_device;
#endif

class alignas(64) tracked {
 public:
  RAMJET_HOST_DEVICE explicit tracked(u32 code) : code_(code) { acquire(); }
  RAMJET_HOST_DEVICE tracked(const tracked& other) : tracked(other.code()) {}
  RAMJET_HOST_DEVICE tracked& operator=(const tracked& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    code_ = other.code();
    release();
    acquire();
    return *this;
  }
  RAMJET_HOST_DEVICE ~tracked() { release(); }

  RAMJET_HOST_DEVICE u32 code() const {
    check(false);
    return code_;
  }
  RAMJET_HOST_DEVICE friend bool operator==(const tracked& a, const tracked& b) { return a.code() == b.code(); }

 private:
  static constexpr u32 dead = 0, made_on_host = 0x600dc0de;

#ifdef __CUDA_ARCH__
  __device__ __noinline__ static u32 take_ticket() {
    const u32 ticket = (1 + atomicAdd(&tickets_given, 1)) % tickets;
    atomicAdd(&on_device.alive, 1);
    return ticket_is_held[ticket] = true, ticket;
  }
  __device__ __noinline__ static void check_ticket(u32 ticket, bool in_place, bool ends) {
    const bool exists = ticket != dead && ticket < tickets, held = exists && ticket_is_held[ticket];
    if (!(ends ? held : (held && in_place) || ticket == made_on_host)) atomicAdd(&on_device.misuses, 1);
    if (ends) atomicAdd(&on_device.alive, -1);
    if (ends && exists) ticket_is_held[ticket] = false;
  }
#endif

  RAMJET_HOST_DEVICE void acquire() {
    self_ = this;
#ifdef __CUDA_ARCH__
    ticket_ = take_ticket();
#else
    ticket_ = made_on_host;
    ++alive_on_host;
#endif
  }
  RAMJET_HOST_DEVICE void check(bool ends) const {
#ifdef __CUDA_ARCH__
    check_ticket(ticket_, self_ == this, ends);
#else
    const bool came_from_gpu = on_gpu && !ends && ticket_ != dead;
    const bool aligned = reinterpret_cast<std::uintptr_t>(this) % alignof(tracked) == 0;
    if (!aligned || !(came_from_gpu || (self_ == this && ticket_ == made_on_host))) ++misuses_on_host;
    if (ends) --alive_on_host;
#endif
  }
  RAMJET_HOST_DEVICE void release() {
    check(true);
    *static_cast<volatile u32*>(&ticket_) = dead;
  }

  u32 code_, ticket_ = dead;
  const tracked* self_ = nullptr;
  [[maybe_unused]] u64 filler_[6] = {};  // initcheck would report padding
};

struct tracked_kind {
  using type = tracked;
  static constexpr u32 codes = all_codes, alike = 16;
  RAMJET_HOST_DEVICE static tracked make(u32 code) { return tracked(code); }
  RAMJET_HOST_DEVICE static u32 code_of(const tracked& x) { return x.code(); }
};

ledger totals() {
  ledger sum{};
#ifdef __CUDACC__
  REQUIRE(cudaMemcpyFromSymbol(&sum, on_device, sizeof sum) == cudaSuccess);
#endif
  return {sum.alive + alive_on_host, sum.misuses + misuses_on_host};
}

/// Checks that `work` destroys what it constructs, and misuses nothing.
template <class Work>
void audit(Work work) {
#ifdef __CUDACC__
  ramjet::device_vector<bool> held(tickets);
  bool* const address = held.data().get();
  const u32 none = 0;
  REQUIRE(cudaMemcpyToSymbol(ticket_is_held, &address, sizeof address) == cudaSuccess);
  REQUIRE(cudaMemcpyToSymbol(tickets_given, &none, sizeof none) == cudaSuccess);
#endif
  const ledger before = totals();
  work();
  const ledger after = totals();
  expect("objects left alive", after.alive - before.alive, 0);
  expect("misuses", after.misuses - before.misuses, 0);
}

/// On a CPU, `threaded_size` items are enough to reach every thread.
void audit(void (*check)(fixture<tracked_kind>&), i64 threaded_size = 4500) {
  const bool serial = RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CPP;
  for (const i64 n : on_gpu ? fixture_sizes() : std::vector<i64>{1, serial ? 1100 : threaded_size}) {
    CAPTURE(n);
    audit([&] {
      fixture<tracked_kind> t(n);
      check(t);
    });
  }
}

struct destroy {
  RAMJET_HOST_DEVICE void operator()(tracked& x) const { x.~tracked(); }
};

}  // namespace

TEST_CASE("transforms take objects that point into themselves") { audit(check_transforms); }
TEST_CASE("rearrangements take objects that point into themselves") { audit(check_rearrangements); }
TEST_CASE("searches take objects that point into themselves") { audit(check_searches); }
TEST_CASE("selections take objects that point into themselves") { audit(check_selections); }
TEST_CASE("sorts take objects that point into themselves") { audit(check_sorts, 16500); }
TEST_CASE("ranks take objects that point into themselves") { audit(check_ranks, 66000); }
TEST_CASE("merges take objects that point into themselves") { audit(check_merges, 8500); }
TEST_CASE("sums take objects that point into themselves") { audit(check_sums); }
TEST_CASE("sums of runs and segments take objects that point into themselves") { audit(check_sums_of_parts); }

TEST_CASE("the uninitialized algorithms construct, and do not assign") {
  audit([] {
    ramjet::device_allocator<tracked> allocator;
    const auto memory = allocator.allocate(12);
    const std::vector<tracked> two{tracked(7), tracked(8)};
    ramjet::uninitialized_fill(memory, memory + 3, tracked(1));
    CHECK(ramjet::uninitialized_fill_n(ramjet::device, memory + 3, 1, tracked(2)) == memory + 4);
    CHECK(ramjet::uninitialized_copy(two.begin(), two.end(), memory + 4) == memory + 6);
    CHECK(ramjet::uninitialized_copy_n(memory, 6, memory + 6) == memory + 12);
    CHECK_SAME(memory + 8, memory + 12, std::vector{tracked(1), tracked(2), tracked(7), tracked(8)});
    ramjet::for_each(memory, memory + 12, destroy{});
    allocator.deallocate(memory, 12);
  });
}

#ifdef __CUDACC__
TEST_CASE("no algorithm clears someone else's error, or once warm waits for another stream", "[no_sanitizer]") {
  audit(check_beside_other_work<tracked_kind>);
}
#endif
