// Sorts whose length is on the device, of wide rows and of ranges that are no arrays.
#include <ramjet/iterator/permutation_iterator.h>

#include "cuda/sort_lengths.cuh"

namespace {

template <int Count>
struct wide {
  u32 words[Count];

  wide() = default;
  explicit wide(u64 seed) { std::iota(words, words + Count, static_cast<u32>(seed)); }
  bool operator==(const wide&) const = default;
  RAMJET_HOST_DEVICE bool operator<(const wide& other) const { return words[0] < other.words[0]; }
};

}  // namespace

TEST_CASE("wide rows are sorted up to an async::end") {
  check_lengths<u32, wide<11>>(ramjet::less<>{});
  check_lengths<wide<21>, u32>(ramjet::less<>{});
}

TEST_CASE("values that are no array are sorted up to an async::end") {
  check_front<u32, u64>(20000, 50000, ramjet::less<>{}, [](auto keys, auto last, auto values) {
    const auto same = ramjet::make_permutation_iterator(values, ramjet::counting_iterator<int>(0));
    ramjet::sort_by_key(ramjet::cuda::par, keys, last, same);
  });
}

TEST_CASE("a long comparison sort takes several tiles in each block") {
  constexpr i64 capacity = 40'000'000, n = 30'000'001, step = 1000003;
  ramjet::device_vector<u32> memory(capacity);
  const ramjet::device_vector<i64> count(1, n);
  u32* const keys = memory.data().get();
  faults_in(n, [=] __device__(i64 i) { return keys[i] = static_cast<u32>(16 * (i * step % n + 1)); });
  ramjet::sort(ramjet::cuda::par, keys, ramjet::async::end(keys, count.data(), capacity), coarse_less{});
  CHECK(faults_in(capacity, [=] __device__(i64 i) { return keys[i] == (i < n ? 16 * (i + 1) : 0); }) == 0);
}
