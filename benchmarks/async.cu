// A chain of ten steps, each of which needs a count from an earlier one, and sums that must be repeatable.
// Thrust brings each count to the host, and has no deterministic mode: its plain calls show what that costs.
// The chain is meant for `--sizes 100000`.
#include "race.cuh"
#include HEADER(copy.h)
#include HEADER(count.h)
#include HEADER(extrema.h)
#include HEADER(merge.h)
#include HEADER(reduce.h)
#include HEADER(remove.h)
#include HEADER(scan.h)
#include HEADER(transform.h)
#ifdef RAMJET_VERSION
#include <ramjet/async.h>
#endif

struct calibrate {
  __host__ __device__ u32 operator()(u32 x) const { return (x >> 8) % 1000; }
};
struct is_valid {
  __host__ __device__ bool operator()(u32 x) const { return x < 750; }
};
struct to_window {
  __host__ __device__ u32 operator()(u32 x) const { return x >> 12; }
};
struct is_quiet {
  __host__ __device__ bool operator()(u32 x) const { return x < 4000; }
};
struct odd {
  __host__ __device__ bool operator()(u32 x) const { return x & 1; }
};

// Cleans readings, sums them in windows of equal weight, and describes the busy windows.
struct chain {
  i64 n;
  array<u32> readings{n, uniform{}}, a{n}, b{n}, c{n}, d{n};
  array<i64> counts{3};
  i64* summary = nullptr;

  explicit chain(i64 size) : n(size) { check(cudaMallocHost(&summary, 3 * sizeof(i64))); }
  chain(const chain&) = delete;
  ~chain() { cudaFreeHost(summary); }

  void clear() { std::fill_n(summary, 3, -1); }
  u64 checksum() const { return mix(mix(mix(summary[0]) + summary[1]) + summary[2]); }

#ifdef RAMJET_VERSION
  void enqueue(cudaStream_t stream) {
    namespace async = lib::async;
    const auto exec = lib::cuda::par_nosync.on(stream);
    i64 *valid = counts.raw, *windows = valid + 1, *busy = valid + 2;
    lib::transform(exec, readings.begin(), readings.end(), a.begin(), calibrate{});
    async::copy_if(exec, a.begin(), a.end(), b.begin(), is_valid{}, valid);
    const auto totals_end = lib::inclusive_scan(exec, b.begin(), async::end(b.begin(), valid, n), a.begin());
    lib::transform(exec, a.begin(), totals_end, a.begin(), to_window{});
    async::reduce_by_key(exec, a.begin(), totals_end, b.begin(), c.begin(), d.begin(), windows);
    async::remove_if(exec, d.begin(), async::end(d.begin(), windows, n), is_quiet{}, busy);
    const auto busy_end = async::end(d.begin(), busy, n);
    async::max_element(exec, d.begin(), busy_end, summary);
    async::count_if(exec, d.begin(), busy_end, odd{}, summary + 1);
    lib::exclusive_scan(exec, d.begin(), busy_end, d.begin());
    async::reduce(exec, d.begin(), busy_end, i64{0}, summary + 2);
  }
#else
  void run() {
    lib::transform(policy(), readings.begin(), readings.end(), a.begin(), calibrate{});
    const auto valid_end = lib::copy_if(policy(), a.begin(), a.end(), b.begin(), is_valid{});
    const auto totals_end = lib::inclusive_scan(policy(), b.begin(), valid_end, a.begin());
    lib::transform(policy(), a.begin(), totals_end, a.begin(), to_window{});
    const auto windows_end =
        lib::reduce_by_key(policy(), a.begin(), totals_end, b.begin(), c.begin(), d.begin()).second;
    const auto busy_end = lib::remove_if(policy(), d.begin(), windows_end, is_quiet{});
    summary[0] = lib::max_element(policy(), d.begin(), busy_end) - d.begin();
    summary[1] = lib::count_if(policy(), d.begin(), busy_end, odd{});
    lib::exclusive_scan(policy(), d.begin(), busy_end, d.begin());
    summary[2] = lib::reduce(policy(), d.begin(), busy_end, i64{0});
  }
#endif
};

void chains(i64 n) {
  chain job(n);
  const auto race_chain = [&](const char* name, auto run) {
    race(name, n, 35, [&] { job.clear(); }, run, [&] { return job.checksum(); });
  };
#ifdef RAMJET_VERSION
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  check(cudaStreamCreate(&stream));
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  job.enqueue(stream);
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiate(&replay, graph, 0));
  race_chain("async/chain of ten, replayed", [&] {
    check(cudaGraphLaunch(replay, stream));
    check(cudaStreamSynchronize(stream));
  });
  race_chain("async/chain of ten", [&] {
    job.enqueue(stream);
    check(cudaStreamSynchronize(stream));
  });
  check(cudaGraphExecDestroy(replay));
  check(cudaGraphDestroy(graph));
  check(cudaStreamDestroy(stream));
#else
  race_chain("async/chain of ten, replayed", [&] { job.run(); });
  race_chain("async/chain of ten", [&] { job.run(); });
#endif
}

// Filters two sorted columns, and merges what is left of them.
void merged_selections(i64 n) {
  array<u32> sorted(n, runs{1}), a(n), b(n), out(2 * n);
  array<i64> counts(2);
  const auto run = [&] {
#ifdef RAMJET_VERSION
    namespace async = lib::async;
    async::copy_if(policy(), sorted.begin(), sorted.end(), a.begin(), odd{}, counts.raw);
    async::copy_if(policy(), sorted.begin(), sorted.end(), b.begin(), is_quiet{}, counts.raw + 1);
    const auto a_end = async::end(a.begin(), counts.raw, n), b_end = async::end(b.begin(), counts.raw + 1, n);
#else
    const auto a_end = lib::copy_if(policy(), sorted.begin(), sorted.end(), a.begin(), odd{});
    const auto b_end = lib::copy_if(policy(), sorted.begin(), sorted.end(), b.begin(), is_quiet{});
#endif
    lib::merge(policy(), a.begin(), a_end, b.begin(), b_end, out.begin());
  };
  race("async/two filters and a merge", n, 14, [&] { out.poison(); }, run, [&] { return out.checksum(); });
}

void repeatable_sums(i64 n) {
#ifdef RAMJET_VERSION
  const auto exec = lib::cuda::par.deterministic();
#else
  const auto exec = policy();
#endif
  array<float> x(n, signs{}), sums(n);
  array<u32> keys(n, runs{1000}), keys_out(n);
  i64 count = 0;
  const auto clear = [&] { sums.poison(); };
  race(
      "deterministic/scan f32", n, 8, clear, [&] { lib::inclusive_scan(exec, x.begin(), x.end(), sums.begin()); },
      [&] { return sums.checksum(); });
  race(
      "deterministic/scan_by_key f32", n, 12, clear,
      [&] { lib::inclusive_scan_by_key(exec, keys.begin(), keys.end(), x.begin(), sums.begin()); },
      [&] { return sums.checksum(); });
  race(
      "deterministic/reduce_by_key f32", n, 8, clear,
      [&] {
        count = lib::reduce_by_key(exec, keys.begin(), keys.end(), x.begin(), keys_out.begin(), sums.begin()).second -
                sums.begin();
      },
      [&] { return sums.checksum(count); });
}

void cases(i64 n) {
  chains(n);
  merged_selections(n);
  repeatable_sums(n);
}
