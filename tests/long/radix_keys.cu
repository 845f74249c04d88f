// The radix sort's ways for keys that have no values, on more types.
#include "cuda/radix_sort.cuh"

TEST_CASE("keys alone are sorted as they are with values") {
  for_each_source(check_keys<int, true>);
  for_each_source(check_keys<float, true>);
  for_each_source(check_keys<double, false>);
  for_each_source(check_keys<short, false>);
}

TEST_CASE("a long sort of keys alone takes its length from the device, and reads a source") {
  namespace gpu = ramjet::detail::gpu;
  constexpr i64 capacity = 10'000'000;
  ramjet::device_vector<int> source_memory(capacity), sorted_memory(capacity), expected_memory(capacity);
  int *const keys = source_memory.data().get(), *const sorted = sorted_memory.data().get(),
             *const expected = expected_memory.data().get();
  for (const i64 n : {0, 5000, 5'000'000, 9'000'001}) {
    for (const spread kind : {spread::uniform, spread::high_bits, spread::few, spread::nested_clumps}) {
      CAPTURE(n, kind);
      faults_in(capacity, [=, from = source{kind, capacity}] __device__(i64 i) {
        keys[i] = from.key<int>(i);
        expected[i] = i < n ? keys[i] : 7;
        return sorted[i] = 7;
      });
      ramjet::sort(ramjet::device, expected, expected + n, ramjet::greater<>{});
      const ramjet::device_vector<i64> count(1, n);
      gpu::call_scope call(ramjet::cuda::par);
      const ramjet::detail::no_values none;
      gpu::enqueue_sorted_copy(ramjet::cuda::par, call, keys, none,
                               gpu::device_length<const i64*>{count.data().get(), capacity, capacity}, sorted, none,
                               ramjet::detail::sort_order<int>(ramjet::greater<>{}));
      call.finish();
      CHECK(faults_in(capacity, [=, from = source{kind, capacity}]
                      __device__(i64 i) { return sorted[i] == expected[i] && keys[i] == from.key<int>(i); }) == 0);
    }
  }
}
