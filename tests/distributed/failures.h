// When local work fails on one rank, all ranks throw and no item is lost.
#pragma once

#include <ramjet/pool_allocator.h>

#include <functional>
#include <new>
#include <utility>

#include "ranks.h"

/// The step that brings this to 0 fails.
inline thread_local i64 fuse = 0;
inline thread_local bool blown = false;

inline void allocation() {
  if (--fuse != 0) return;
  blown = true;
  throw std::bad_alloc();
}

/// Whether an allocation has failed on any rank since the last time of asking. The call need not have thrown, since a
/// sort or a gather on the GPU goes on with less memory.
inline bool a_fuse_blew() { return over_all_ranks<u64>(std::exchange(blown, false) ? 1 : 0, MPI_MAX) != 0; }

template <class T>
struct fused_allocator {
  using value_type = T;

  ramjet::device_ptr<T> allocate(std::size_t n) {
    allocation();
    return ramjet::pool_allocator<T>().allocate(n);
  }
  void deallocate(ramjet::device_ptr<T> block, std::size_t n) { ramjet::pool_allocator<T>().deallocate(block, n); }
};

/// The same for any order and any split of the ranks' items.
template <class Vector>
u64 fingerprint(const Vector& items) {
  u64 sum = 0;
  for (const map& item : to_host(items.begin(), items.end())) sum += mix(std::bit_cast<u64>(item));
  return over_all_ranks(sum, MPI_SUM);
}

/// Whether all ranks threw an `Expected`; if not, none may have.
template <class Expected>
bool all_throw(const std::function<void()>& call, int culprit = -1) {
  std::string text;
  u64 threw = 0;
  try {
    call();
  } catch (const Expected& error) {
    fuse = 0;
    threw = 1;
    text = error.what();
  }
  fuse = 0;
  if (threw != 0 && culprit >= 0 && culprit != my_rank()) {
    CAPTURE(text);
    CHECK((text.starts_with("ramjet::distributed::") && text.find("rank " + std::to_string(culprit)) < text.size()));
  }
  CHECK(over_all_ranks(threw, MPI_MAX) == threw);
  return threw != 0;
}

TEMPLATE_TEST_CASE("each allocation of one rank fails in turn", "", ENGINES) {
  if (ranks() == 1) return;
  const deal cut{on_gpu ? 30'000 : 1500, deal::steep};
  const auto maps = cut.mine(random_maps(cut.n));
  const auto numbers = cut.mine(tabulated(cut.n, [](i64 i) { return static_cast<u32>(i); }));
  const u64 whole = fingerprint(maps);
  const int culprit = ranks() - 2;  // its vector has to grow
  fused_allocator<char> memory;
  const auto exec = ramjet::device(memory);

  for (int algorithm = 0; algorithm < 7; ++algorithm) {
    i64 step = 0, throws = 0;
    do {
      ++step;
      CAPTURE(algorithm, step);
      const auto comm = TestType::make();
      ramjet::device_vector<map, fused_allocator<map>> items = maps;
      ramjet::device_vector<map> out(2000, map(0));
      ramjet::device_vector<u32> keys = numbers, heads(1);
      const auto first = items.begin(), last = items.end();
      const auto call = [&] {
        if (my_rank() == culprit) fuse = step;
        if (algorithm == 0) distributed::sort(exec, comm, items, map_less{});
        if (algorithm == 1) distributed::rebalance(exec, comm, items);
        if (algorithm == 2) distributed::top_k(exec, comm, first, last, 100, out.begin(), map_less{});
        if (algorithm == 3) distributed::reduce(exec, comm, first, last, map(0), compose{});
        if (algorithm == 4) distributed::unique(exec, comm, keys.begin(), keys.end());
        if (algorithm == 5)
          distributed::reduce_by_key(exec, comm, keys.begin(), keys.end(), first, heads.begin(), out.begin(),
                                     steps_by_one{}, compose{});
        if (algorithm == 6) distributed::inclusive_scan(exec, comm, out.begin(), out.end(), out.begin(), compose{});
      };
      if (all_throw<std::bad_alloc>(call, culprit)) {
        ++throws;
      } else if (algorithm == 0) {
        const auto sorted = to_host(items.begin(), items.end());
        CHECK(std::is_sorted(sorted.begin(), sorted.end()));
      }
      CHECK(fingerprint(items) == whole);
    } while (a_fuse_blew());
    CHECK(throws > 0);
  }
}

TEMPLATE_TEST_CASE("a mistake on one rank is an exception on all", "", ENGINES) {
  const auto comm = TestType::make();
  const bool errs = my_rank() == ranks() - 1;
  const auto& exec = ramjet::device;
  ramjet::device_vector<float> keys(10);
  ramjet::device_vector<u32> values(errs ? 9 : 10);
  ramjet::device_vector<map> items = random_maps(10), out = items;
  const auto first = items.begin(), last = items.end();
  const auto refused = [&](const std::function<void()>& call) { return all_throw<std::exception>(call, ranks() - 1); };
  CHECK(refused([&] { distributed::sort_by_key(exec, comm, keys, values, ramjet::greater<float>{}); }));
  if (ranks() > 1)
    CHECK(refused([&] { distributed::reduce(exec, comm, errs ? last : first, first, map(0), compose{}); }));
  CHECK(refused([&] { distributed::top_k(exec, comm, first, last, errs ? -1 : 1, out.begin(), map_less{}); }));
  CHECK(all_throw<std::invalid_argument>(
            [&] { distributed::top_k(exec, comm, first, last, my_rank(), out.begin(), map_less{}); }) == (ranks() > 1));
}

#ifndef __CUDACC__
TEST_CASE("a comparison that throws, or is no order, leaves no rank waiting - mpi") {
  const auto comm = mpi::make();
  const auto maps = deal{300, deal::even}.mine(random_maps(300));
  const u64 whole = fingerprint(maps);
  bool reversed = false;
  i64 left = 0;
  const auto less = [&](const map& f, const map& g) {
    if (--left == 0) throw std::domain_error("no comparison");
    return reversed ? g < f : f < g;
  };
  std::vector<map> items;
  const auto sort_until = [&](i64 length) {
    items = maps;
    left = my_rank() == 0 ? length : 0;
    distributed::sort(ramjet::host, comm, items, less);
  };
  sort_until(0);
  i64 comparisons = -left;
  MPI_Bcast(&comparisons, 1, MPI_INT64_T, 0, MPI_COMM_WORLD);
  for (i64 length = comparisons; length > 0; length -= 47) {
    CHECK(all_throw<std::exception>([&] { sort_until(length); }, 0));
    const bool past_the_local_sort = ranks() > 1 && length > comparisons - 150;
    if (past_the_local_sort) CHECK(fingerprint(items) == whole);
  }
  reversed = my_rank() % 2 != 0;
  all_throw<std::exception>([&] { sort_until(0); });
  CHECK(fingerprint(items) == whole);
}
#endif
