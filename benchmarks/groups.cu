// Grouping unsorted keys. Thrust's side copies, sorts and reduces the runs, with its work arrays made off the clock.
#include "race.cuh"

#ifdef RAMJET_VERSION
#include <ramjet/group.h>
#else
#include <thrust/copy.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/unique.h>
#endif

template <class Key, class Value, class Make>
void race_sums(const char* name, i64 n, Make make) {
  array<Key> keys(n, make), keys_out(n), sorted_keys(n);
  array<Value> values(n, signs{}), sums(n), sorted_values(n);
  i64 groups = 0;
  const auto job = [&] {
#ifdef RAMJET_VERSION
    const auto ends =
        lib::group_reduce(policy(), keys.begin(), keys.end(), values.begin(), keys_out.begin(), sums.begin());
#else
    lib::copy(policy(), keys.begin(), keys.end(), sorted_keys.begin());
    lib::copy(policy(), values.begin(), values.end(), sorted_values.begin());
    lib::sort_by_key(policy(), sorted_keys.begin(), sorted_keys.end(), sorted_values.begin());
    const auto ends = lib::reduce_by_key(policy(), sorted_keys.begin(), sorted_keys.end(), sorted_values.begin(),
                                         keys_out.begin(), sums.begin());
#endif
    groups = ends.first - keys_out.begin();
  };
  race(name, n, sizeof(Key) + sizeof(Value), nothing, job,
       [&] { return keys_out.checksum(groups) + sums.checksum(groups); });
}

template <class Key, class Make>
void race_distinct(const char* name, i64 n, Make make) {
  array<Key> keys(n, make), out(n), sorted(n);
  i64 groups = 0;
  const auto job = [&] {
#ifdef RAMJET_VERSION
    groups = lib::distinct(policy(), keys.begin(), keys.end(), out.begin()) - out.begin();
#else
    lib::copy(policy(), keys.begin(), keys.end(), sorted.begin());
    lib::sort(policy(), sorted.begin(), sorted.end());
    groups = lib::unique_copy(policy(), sorted.begin(), sorted.end(), out.begin()) - out.begin();
#endif
  };
  race(name, n, sizeof(Key), nothing, job, [&] { return out.checksum(groups); });
}

// `kinds` equally common keys, scattered over all the bits, in runs of `run` items.
struct uniform_keys {
  u64 kinds;
  i64 run = 1;

  __device__ u64 operator()(i64 i) const { return mix(mix(i / run + (u64{1} << 40)) % kinds); }
};

struct zipf_keys {
  __device__ u64 operator()(i64 i) const { return mix(mix(i) % 1000000 >> mix(~i) % 20); }
};

// Enough repeats for the sample to choose partitions, and then too few for them to pay.
struct mostly_unique_keys {
  __device__ u64 operator()(i64 i) const { return mix(mix(~i) % 100 < 40 ? mix(i) % 100000 : i); }
};

void cases(i64 n) {
  race_sums<u32, int>("groups/sum of 100 keys", n, uniform_keys{100});
  race_sums<u32, int>("groups/sum of 10^4 keys", n, uniform_keys{10000});
  race_sums<u32, int>("groups/sum of 10^6 keys", n, uniform_keys{1000000});
  race_sums<u32, int>("groups/sum of n keys", n, uniform_keys{u64(n)});
  race_sums<u32, int>("groups/sum of keys in runs", n, uniform_keys{100000, 100});
  race_sums<u32, int>("groups/sum of mostly unique keys", n, mostly_unique_keys{});
  race_sums<u64, double>("groups/sum f64 of 100 u64", n, uniform_keys{100});
  race_sums<u64, double>("groups/sum f64 of Zipf u64", n, zipf_keys{});
  race_distinct<u32>("groups/distinct of 100", n, uniform_keys{100});
  race_distinct<u32>("groups/distinct of 10^6", n, uniform_keys{1000000});
}
