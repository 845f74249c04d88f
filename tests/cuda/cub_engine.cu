// `cub_par` hands each kind of job to CUB, and gets our kernels' answers. `scripts/flags cub` runs the whole suite on
// CUB.
#include "support/testing.h"

#include <ramjet/copy.h>
#include <ramjet/histogram.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/partition.h>
#include <ramjet/reduce.h>
#include <ramjet/run_length.h>
#include <ramjet/scan.h>
#include <ramjet/segmented.h>
#include <ramjet/sort.h>
#include <ramjet/system/cuda/cub.h>
#include <ramjet/transform.h>
#include <ramjet/unique.h>

#include <cmath>

namespace {

using ramjet::device_vector;
using ramjet::cuda::cub_par;

/// The vectors that a job works on.
template <template <class...> class Vector>
struct data {
  Vector<u32> keys, values, out;
  Vector<int> offsets;
  i64 result = 0;

  explicit data(i64 n)
      : keys(runs(n, 3)),
        values(random_items<u32>(n, 1, 1000)),
        out(2 * n + 1000),
        offsets(tabulated(9, [n](i64 i) { return static_cast<int>(n * (i + 1) * (i + 1) / 90); })) {}
};

/// Runs `job(policy, data)` on CUB and on the serial system.
template <class Job>
void check_against_serial(Job job) {
  for (const i64 n : {0, 1, 1000, 300'001}) {
    CAPTURE(n);
    data<device_vector> found(n);
    data<std::vector> expected(n);
    job(cub_par, found);
    job(ramjet::seq, expected);
    CHECK(found.result == expected.result);
    CHECK_SAME(found.keys, expected.keys);
    CHECK_SAME(found.values, expected.values);
    CHECK_SAME(found.out, expected.out);
  }
}

/// Whether any kernel that `enqueue(policy)` adds to a graph is one of CUB's. It also runs the graph.
template <class Enqueue>
bool launches_cub(Enqueue enqueue) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t instance;
  REQUIRE(cudaStreamCreate(&stream) == cudaSuccess);
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
  enqueue(ramjet::cuda::cub_par_nosync.on(stream));
  REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
  REQUIRE(cudaGraphInstantiate(&instance, graph) == cudaSuccess);
  REQUIRE(cudaGraphLaunch(instance, stream) == cudaSuccess);
  REQUIRE(cudaStreamSynchronize(stream) == cudaSuccess);

  cudaGraphNode_t nodes[64];
  std::size_t count = std::size(nodes);
  REQUIRE(cudaGraphGetNodes(graph, nodes, &count) == cudaSuccess);
  const bool found = std::any_of(nodes, nodes + count, [](cudaGraphNode_t node) {
    cudaGraphNodeType type;
    cudaKernelNodeParams kernel;
    const char* name;
    return cudaGraphNodeGetType(node, &type) == cudaSuccess && type == cudaGraphNodeTypeKernel &&
           cudaGraphKernelNodeGetParams(node, &kernel) == cudaSuccess &&
           cudaFuncGetName(&name, kernel.func) == cudaSuccess &&
           std::string_view(name).find("_ZN3cub") != std::string_view::npos;
  });
  cudaGraphExecDestroy(instance);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
  return found;
}

// The jobs that wait, and so cannot be looked at in a graph.
namespace gpu = ramjet::detail::gpu;
namespace by_cub = gpu::by_cub;
using add = gpu::on_device_t<ramjet::plus<>>;
using same = gpu::on_device_t<ramjet::equal_to<>>;
using keep_odd = gpu::on_device_t<ramjet::detail::keep_if<ramjet::detail::tested::item, true, is_odd>>;
using ascending = ramjet::detail::number_order<u32, false>;
static_assert(gpu::cub_takes<by_cub::reduce, float*, i64, float, add, float*>);
static_assert(!gpu::cub_takes<by_cub::reduce, affine<2>*, i64, affine<2>, add, affine<2>*>);
static_assert(gpu::cub_takes<by_cub::reduce_by_key, u32*, u32*, i64, u32*, u32*, same, add, i64*>);
static_assert(gpu::cub_takes<by_cub::run_length, u32*, i64, u32*, u32*, same, i64*>);
static_assert(gpu::cub_takes<by_cub::select, u32*, i64, u32*, keep_odd, u32*, ramjet::discard_iterator<>, i64*>);
static_assert(gpu::cub_takes<by_cub::partition, u32*, i64, u32*, keep_odd, i64*>);
static_assert(
    gpu::cub_takes<by_cub::merge, u32*, u32*, ramjet::detail::merge_partition<i64>, u32*, gpu::on_device_t<ascending>>);
static_assert(gpu::cub_takes<by_cub::segmented_sort, u32*, int*, i64, u32*, ascending>);

}  // namespace

TEST_CASE("CUB's maps and sums give the serial system's answers") {
  check_against_serial([](auto exec, auto& d) {
    const auto keys = d.keys.begin(), last = d.keys.end(), values = d.values.begin();
    ramjet::transform(exec, keys, last, values, values, ramjet::plus<u32>{});
    d.result = ramjet::reduce(exec, keys, last, 7U, ramjet::bit_xor<u32>{});
    ramjet::inclusive_scan(exec, values, d.values.end(), values);
    ramjet::exclusive_scan_by_key(exec, keys, last, values, values, 3U);
    const auto middle = d.out.begin() + (last - keys);
    d.result += ramjet::reduce_by_key(exec, keys, last, values, d.out.begin(), middle).second - middle;
    ramjet::segmented_reduce(exec, values, d.offsets.begin(), d.offsets.end(), d.out.end() - 8, 5U);
  });
}

TEST_CASE("CUB's selections and counts give the serial system's answers") {
  check_against_serial([](auto exec, auto& d) {
    const auto middle = d.out.begin() + std::ssize(d.keys);
    d.result = ramjet::run_length_encode(exec, d.keys.begin(), d.keys.end(), d.out.begin(), middle).second - middle;
    ramjet::histogram(exec, d.values.begin(), d.values.end(), d.out.end() - 900, d.out.end());
    d.result += ramjet::stable_partition(exec, d.values.begin(), d.values.end(), is_odd{}) - d.values.begin();
  });
  check_against_serial([](auto exec, auto& d) {
    d.result = ramjet::copy_if(exec, d.values.begin(), d.values.end(), d.out.begin(), is_odd{}) - d.out.begin();
    d.keys.erase(ramjet::unique(exec, d.keys.begin(), d.keys.end()), d.keys.end());
  });
}

TEST_CASE("CUB's sorts and merges give the serial system's answers") {
  check_against_serial([](auto exec, auto& d) {
    ramjet::segmented_sort_by_key(exec, d.values.begin(), d.offsets.begin(), d.offsets.end(), d.keys.begin());
  });
  check_against_serial([](auto exec, auto& d) {
    const auto rows = ramjet::make_zip_iterator(d.values.begin(), d.keys.begin());
    ramjet::sort(exec, rows, rows + std::ssize(d.keys), ramjet::greater<>{});
    ramjet::sort_by_key(exec, d.keys.begin(), d.keys.end(), d.values.begin());
  });
  check_against_serial([](auto exec, auto& d) {
    const auto middle = d.keys.begin() + std::ssize(d.keys) / 3;
    ramjet::merge(exec, d.keys.begin(), d.keys.end(), middle, d.keys.end(), d.out.begin());
  });
}

TEST_CASE("a job goes to CUB only where that keeps the guarantees") {
  const i64 n = 100'000;
  data<device_vector> d(n);
  const auto keys = d.keys.begin(), last = d.keys.end(), values = d.values.begin(), out = d.out.begin();
  CHECK(launches_cub([&](auto exec) { ramjet::transform(exec, keys, last, values, out, ramjet::plus<u32>{}); }));
  CHECK(launches_cub([&](auto exec) { ramjet::inclusive_scan(exec, keys, last, out); }));
  CHECK(launches_cub([&](auto exec) { ramjet::exclusive_scan_by_key(exec, keys, last, values, out, 3U); }));
  CHECK(launches_cub([&](auto exec) { ramjet::histogram(exec, keys, last, out, out + 100); }));
  CHECK(launches_cub(
      [&](auto exec) { ramjet::segmented_reduce(exec, keys, d.offsets.begin(), d.offsets.end(), out, 5U); }));
  CHECK(launches_cub([&](auto exec) { ramjet::sort_by_key(exec, values, values + n, keys); }));
  CHECK(ramjet::is_sorted(values, values + n));

  device_vector<float> reals{2, -NAN, 1};
  CHECK(!launches_cub([&](auto exec) { ramjet::sort(exec, reals.begin(), reals.end()); }));
  CHECK(std::isnan(static_cast<float>(reals.back())));
  CHECK(!launches_cub([&](auto exec) { ramjet::inclusive_scan(exec, reals.begin(), reals.end(), reals.begin()); }));
}

TEST_CASE("the early steps of a call stay on CUB, with its settings") {
  std::allocator<char> unused;
  const ramjet::cuda::cub_par_t early =
      ramjet::detail::for_early_steps(cub_par(unused).on(cudaStreamPerThread).deterministic());
  CHECK(get_stream(early) == cudaStreamPerThread);
  CHECK(is_deterministic(early));
  CHECK(own_scratch(early).owner == &unused);
}

TEST_CASE("CUB does not get input that is not sorted, or a pending error") {
  const auto items = random_items<u32>(100'000);
  const device_vector<u32> in = items;
  device_vector<u32> out(in.size());
  ramjet::merge(cub_par, in.begin(), in.begin() + 40'000, in.begin() + 40'000, in.end(), out.begin());
  auto found = to_host(out.begin(), out.end()), expected = items;
  std::ranges::sort(found);
  std::ranges::sort(expected);
  CHECK(found == expected);

  REQUIRE(cudaSetDevice(-1) == cudaErrorInvalidDevice);
  CHECK(ramjet::reduce(cub_par, in.begin(), in.end()) == std::accumulate(items.begin(), items.end(), 0U));
  CHECK(cudaGetLastError() == cudaErrorInvalidDevice);
}
