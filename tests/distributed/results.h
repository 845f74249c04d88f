// Each algorithm against the standard library, or a plain loop, on the joined input.
#pragma once

#include <ramjet/iterator/transform_output_iterator.h>

#include <unistd.h>

#include <bit>
#include <cmath>
#include <map>

#include "ranks.h"

struct map_of {
  __device__ map operator()(u32 seed) const { return map(seed); }
};

TEMPLATE_TEST_CASE("reductions keep the order of ranks, and use init once", "", ENGINES) {
  const auto comm = TestType::make();
  CHECK(comm.rank() == my_rank());
  CHECK(comm.size() == ranks());
  for (const deal cut : deals<TestType>()) {
    CAPTURE(cut.n, cut.how);
    const auto all = random_items<u32>(cut.n);
    const ramjet::device_vector<u32> mine = cut.mine(all);
    CHECK(distributed::reduce(ramjet::device, comm, mine.begin(), mine.end(), i64{7}) ==
          std::accumulate(all.begin(), all.end(), i64{7}));
    CHECK(distributed::count_if(ramjet::device, comm, mine.begin(), mine.end(), is_odd{}) ==
          std::count_if(all.begin(), all.end(), is_odd{}));
    CHECK(distributed::transform_reduce(ramjet::device, comm, mine.begin(), mine.end(), map_of{}, map(9), compose{}) ==
          std::accumulate(all.begin(), all.end(), map(9), [](map f, u32 seed) { return f + map(seed); }));
  }
}

TEMPLATE_TEST_CASE("scans carry totals across ranks, also in place", "", ENGINES) {
  const auto comm = TestType::make();
  for (const deal cut : deals<TestType>()) {
    CAPTURE(cut.n, cut.how);
    const auto all = random_maps(cut.n);
    auto expected = all;
    ramjet::device_vector<map> in = cut.mine(all), out = in;

    std::inclusive_scan(all.begin(), all.end(), expected.begin());
    CHECK(distributed::inclusive_scan(ramjet::device, comm, in.begin(), in.end(), out.begin(), compose{}) == out.end());
    CHECK_SAME(out, cut.mine(expected));

    std::inclusive_scan(all.begin(), all.end(), expected.begin(), std::plus<>{}, map(3));
    distributed::inclusive_scan(ramjet::device, comm, in.begin(), in.end(), out.begin(), map(3), compose{});
    CHECK_SAME(out, cut.mine(expected));

    std::exclusive_scan(all.begin(), all.end(), expected.begin(), map(5));
    distributed::exclusive_scan(ramjet::device, comm, in.begin(), in.end(), in.begin(), map(5), compose{});
    CHECK_SAME(in, cut.mine(expected));

    const auto numbers = random_items<u32>(cut.n);
    std::vector<i64> sums(numbers.size());
    std::exclusive_scan(numbers.begin(), numbers.end(), sums.begin(), i64{1});
    const ramjet::device_vector<u32> narrow = cut.mine(numbers);
    ramjet::device_vector<i64> wide(narrow.size());
    distributed::exclusive_scan(ramjet::device, comm, narrow.begin(), narrow.end(), wide.begin(), i64{1});
    CHECK_SAME(wide, cut.mine(sums));
  }
}

TEMPLATE_TEST_CASE("sums across ranks are as wide as their outputs, and a total that does not fit throws", "",
                   ENGINES) {
  const auto comm = TestType::make();
  const ramjet::device_vector<u8> bytes(1000, 200);
  const ramjet::device_vector<int> keys(1000, 7);
  const auto first = bytes.begin(), last = bytes.end();
  const i64 each = 200'000;
  ramjet::device_vector<i64> sums(1000);
  ramjet::device_vector<int> distinct(1);
  distributed::inclusive_scan(ramjet::device, comm, first, last, sums.begin());
  CHECK(sums.back() == each * (my_rank() + 1));
  distributed::exclusive_scan(ramjet::device, comm, first, last, sums.begin());
  CHECK(sums.front() == each * my_rank());
  distributed::reduce_by_key(ramjet::device, comm, keys.begin(), keys.end(), first, distinct.begin(), sums.begin());
  CHECK(sums.front() == each * (my_rank() == 0 ? ranks() : my_rank()));

  const int room = INT_MAX - static_cast<int>(each) * ranks();
  CHECK(distributed::reduce(ramjet::device, comm, first, last, room) == INT_MAX);
  CHECK_THROWS_AS(distributed::reduce(ramjet::device, comm, first, last, room + 1), std::overflow_error);
}

TEMPLATE_TEST_CASE("sort and top_k are stable under a comparison, and rebalance keeps the order", "", ENGINES) {
  const auto comm = TestType::make();
  for (const deal cut : deals<TestType>()) {
    CAPTURE(cut.n, cut.how);
    const auto all = random_maps(cut.n);
    auto sorted = all;
    std::stable_sort(sorted.begin(), sorted.end());
    ramjet::device_vector<map> mine = cut.mine(all), moved = mine;

    for (const i64 k : {i64{0}, cut.n / 7, cut.n + 5}) {
      const std::vector<map> expected(sorted.begin(), sorted.begin() + std::min(k, cut.n));
      ramjet::device_vector<map> out(expected.size(), map(0));
      CHECK(distributed::top_k(ramjet::device, comm, mine.begin(), mine.end(), k, out.begin(), map_less{}) ==
            out.end());
      CHECK_SAME(out, expected);
    }
    distributed::rebalance(ramjet::device, comm, moved);
    CHECK_SAME(moved, my_share(all));
    distributed::sort(ramjet::device, comm, mine, map_less{});
    CHECK_SAME(mine, my_share(sorted));
  }
}

TEMPLATE_TEST_CASE("sort_by_key gives equal shares, whatever the keys", "", ENGINES) {
  const auto comm = TestType::make();
  const auto key_at = [](int pattern, i64 i) {
    const u64 bits = mix(static_cast<u64>(i));
    const float odd_ones[] = {0.0F, -0.0F, NAN, -NAN, 1.0F, -1.0F};
    const float keys[] = {static_cast<float>(bits % 100'000), 4.0F, static_cast<float>(i), odd_ones[bits % 6]};
    return keys[pattern];
  };
  for (const deal cut : deals<TestType>()) {
    for (int pattern = 0; pattern < 4; ++pattern) {
      CAPTURE(cut.n, cut.how, pattern);
      const auto all = tabulated(cut.n, [&](i64 i) { return key_at(pattern, i); });
      auto order = tabulated(cut.n, [](i64 i) { return static_cast<u32>(i); });
      ramjet::device_vector<float> keys = cut.mine(all);
      ramjet::device_vector<u32> values = cut.mine(order);
      distributed::sort_by_key(ramjet::device, comm, keys, values, ramjet::greater<float>{});

      std::stable_sort(order.begin(), order.end(),
                       [&](u32 a, u32 b) { return std::isnan(all[a]) ? !std::isnan(all[b]) : all[a] > all[b]; });
      order = my_share(order);
      CHECK_SAME(values, order);
      const auto same_bits = [&](float key, u32 i) { return std::bit_cast<u32>(key) == std::bit_cast<u32>(all[i]); };
      CHECK(std::ranges::equal(to_host(keys.begin(), keys.end()), order, same_bits));
    }
  }
}

TEMPLATE_TEST_CASE("a run of keys belongs to the rank on which it starts", "", ENGINES) {
  const auto comm = TestType::make();
  for (const deal cut : deals<TestType>()) {
    for (const u64 mean : {1, 300, 100'000'000}) {
      CAPTURE(cut.n, cut.how, mean);
      u32 key = 0;
      const auto all_keys =
          tabulated(cut.n, [&](i64 i) { return key += mix(static_cast<u64>(i)) % mean == 0 ? 2 : 1; });
      const auto all_values = random_maps(cut.n);
      std::vector<u32> heads, labels;
      std::vector<map> totals;
      bool owned = false;
      for (std::size_t i = 0; i < all_keys.size(); ++i) {
        const bool starts = i == 0 || all_keys[i] - all_keys[i - 1] > 1;
        if (starts)
          owned = cut.begin(my_rank()) <= static_cast<i64>(i) && static_cast<i64>(i) < cut.begin(my_rank() + 1);
        labels.push_back(starts ? all_keys[i] : labels.back());
        if (owned && starts) {
          heads.push_back(all_keys[i]);
          totals.push_back(all_values[i]);
        } else if (owned) {
          totals.back() = totals.back() + all_values[i];
        }
      }

      ramjet::device_vector<u32> keys = cut.mine(all_keys), keys_out(heads.size());
      ramjet::device_vector<map> values = cut.mine(all_values), values_out(heads.size(), map(0));
      const auto end = distributed::reduce_by_key(ramjet::device, comm, keys.begin(), keys.end(), values.begin(),
                                                  keys_out.begin(), values_out.begin(), steps_by_one{}, compose{});
      CHECK_SAME(keys_out.begin(), end.first, heads);
      CHECK_SAME(values_out.begin(), end.second, totals);
      keys = cut.mine(labels);
      CHECK_SAME(keys.begin(), distributed::unique(ramjet::device, comm, keys.begin(), keys.end()), heads);
    }
  }
}

TEMPLATE_TEST_CASE("group_reduce keeps each key's operands in rank order", "", ENGINES) {
  const auto comm = TestType::make();
  for (const deal cut : deals<TestType>()) {
    CAPTURE(cut.n, cut.how);
    const auto all_keys = random_items<u32>(cut.n, 1, 7);
    const auto all_values = random_maps(cut.n);
    std::map<u32, map> expected;
    for (std::size_t i = 0; i < all_keys.size(); ++i) {
      const auto [place, is_new] = expected.try_emplace(all_keys[i], all_values[i]);
      if (!is_new) place->second = place->second + all_values[i];
    }
    const ramjet::device_vector<u32> keys = cut.mine(all_keys);
    const ramjet::device_vector<map> values = cut.mine(all_values);
    ramjet::device_vector<u32> keys_out;
    ramjet::device_vector<map> totals;
    distributed::group_reduce(ramjet::device, comm, keys.begin(), keys.end(), values.begin(), keys_out, totals,
                              compose{});

    // The groups of earlier ranks tell where this rank's begin.
    const ramjet::device_vector<i64> own(1, std::ssize(keys_out));
    ramjet::device_vector<i64> before(1);
    distributed::exclusive_scan(ramjet::device, comm, own.begin(), own.end(), before.begin());
    REQUIRE(distributed::reduce(ramjet::device, comm, own.begin(), own.end()) == std::ssize(expected));
    const auto first = std::next(expected.begin(), before[0]);
    CHECK_SAME(keys_out, tabulated(own[0], [&](i64 i) { return std::next(first, i)->first; }));
    CHECK_SAME(totals, tabulated(own[0], [&](i64 i) { return std::next(first, i)->second; }));
  }
}

#if defined(__CUDACC__) && defined(RAMJET_LONG_TESTS)  // its sorts and tables are slow to build
TEST_CASE("sums of reals in groups are repeatable under deterministic() - mpi") {
  constexpr i64 n = 1 << 20;  // enough for the hash tables, which add in no fixed order
  const ramjet::device_vector<u32> keys = random_items<u32>(n, 1, 100);
  const ramjet::device_vector<float> values =
      tabulated(n, [](i64 i) { return 1.0F / static_cast<float>(1 + mix(static_cast<u64>(i)) % 1000); });
  const auto comm = mpi::make();
  const auto sums = [&] {
    ramjet::device_vector<u32> keys_out;
    ramjet::device_vector<float> totals;
    distributed::group_reduce(ramjet::cuda::par.deterministic(), comm, keys.begin(), keys.end(), values.begin(),
                              keys_out, totals);
    return to_host(totals.begin(), totals.end());
  };
  const auto first = sums();
  CHECK(!first.empty());
  for (int run = 0; run < 3; ++run) CHECK(sums() == first);
}
#endif

#ifndef __CUDACC__
TEST_CASE("runs of narrow keys, which are sorted again and not merged, stay stable - mpi") {
  const deal cut{5000, deal::even};
  const auto all = random_items<u8>(cut.n);
  auto order = tabulated(cut.n, [](i64 i) { return static_cast<u32>(i); });
  ramjet::host_vector<u8> keys = cut.mine(all);
  std::vector<u32> values = cut.mine(order);
  distributed::sort_by_key(ramjet::host, mpi::make(), keys, values);
  std::ranges::stable_sort(order, {}, [&](u32 i) { return all[i]; });
  CHECK(values == my_share(order));
  CHECK(std::ranges::equal(keys, values, {}, {}, [&](u32 i) { return all[i]; }));
}

TEST_CASE("the defaults, with standard vectors, on part of the ranks - mpi") {
  MPI_Comm part = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, my_rank() % 2, 0, &part);
  const distributed::mpi_communicator comm(part);
  MPI_Comm_free(&part);
  const int rank = comm.rank(), size = comm.size();
  const auto& exec = ramjet::host;

  std::vector<int> items{size - rank, 0}, out(2), sums(2);
  CHECK(distributed::reduce(exec, comm, items.begin(), items.end()) == size * (size + 1) / 2);
  distributed::top_k(exec, comm, items.begin(), items.end(), 2, out.begin());
  CHECK(out == std::vector{size, size - 1});
  distributed::sort(exec, comm, items);
  CHECK(items == std::vector{std::max(2 * rank + 1 - size, 0), std::max(2 * rank + 2 - size, 0)});

  items = {1, 1};
  distributed::inclusive_scan(exec, comm, items.begin(), items.end(), out.begin());
  CHECK(out == std::vector{2 * rank + 1, 2 * rank + 2});
  distributed::exclusive_scan(exec, comm, items.begin(), items.end(), out.begin());
  CHECK(out == std::vector{2 * rank, 2 * rank + 1});
  const auto negated = ramjet::make_transform_output_iterator(sums.begin(), std::negate<>{});
  distributed::reduce_by_key(exec, comm, items.begin(), items.end(), items.begin(), ramjet::discard_iterator<>(),
                             negated);
  CHECK(sums == std::vector{rank == 0 ? -2 * size : 0, 0});
  CHECK(distributed::unique(exec, comm, items.begin(), items.end()) - items.begin() == (rank == 0 ? 1 : 0));

  std::vector<map> no_default_constructor(static_cast<std::size_t>(rank == 0 ? size : 0), map(1));
  distributed::rebalance(exec, comm, no_default_constructor);
  CHECK(no_default_constructor == std::vector{map(1)});
  const double zero = -0.0;
  CHECK(std::signbit(distributed::reduce(exec, comm, &zero, &zero + 1, zero)));
}
#else
TEMPLATE_TEST_CASE("calls are in order on the policy's stream, and refuse to be captured", "", ENGINES) {
  const auto comm = TestType::make();
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  const auto exec = ramjet::cuda::par_nosync.on(stream);
  const deal cut{5000, deal::steep};
  const auto all = random_maps(cut.n);
  const ramjet::device_vector<map> late = cut.mine(all);
  ramjet::device_vector<map> mine(late.size(), map(0));

  cudaLaunchHostFunc(stream, [](void*) { usleep(200'000); }, nullptr);
  ramjet::copy(exec, late.begin(), late.end(), mine.begin());
  distributed::rebalance(exec, comm, mine);
  cudaStreamSynchronize(stream);
  CHECK_SAME(mine, my_share(all));

  if (ranks() > 1) {
    cudaGraph_t graph = nullptr;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
    CHECK_THROWS_AS(distributed::rebalance(exec, comm, mine), std::logic_error);
    CHECK(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
    cudaGraphDestroy(graph);
  }
  cudaStreamDestroy(stream);
}

TEST_CASE("a __device__ lambda needs no return type - mpi") {
  const deal cut{1000, deal::gaps};
  const ramjet::counting_iterator<int> first(0);
  const auto quarter = [] __device__(int i) { return i / 4.0; };
  CHECK(distributed::transform_reduce(ramjet::device, mpi::make(), first + cut.begin(my_rank()),
                                      first + cut.begin(my_rank() + 1), quarter, -1.0,
                                      ramjet::maximum<double>{}) == 249.75);
}
#endif
