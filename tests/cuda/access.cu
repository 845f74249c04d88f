// The ways of a long gather or scatter. More types, and the _if forms, are in long/access_types.cu.
#include <ramjet/pool_allocator.h>

#include "cuda/graphs.cuh"
#include "support/access.cuh"

namespace gpu = ramjet::detail::gpu;
using far_access::many;
using far_access::shuffled;

namespace {

using move = std::function<void(int*, u32*, u32*)>;
using move_back = std::function<void(u32*, int*, u32*)>;

/// Every test has these types, so that the checks are compiled once.
void check_calls(shuffled order, const move& gather, const move_back& scatter) {
  far_access::check<u32, int>(order, gather, scatter);
}
template <class Policy>
void check_policy(shuffled order, Policy exec) {
  check_calls(order, far_access::gather_with<Policy>{exec}, far_access::scatter_with<Policy>{exec});
}

/// Gives no more than so many blocks at a time, and notes the largest that it was asked for.
struct limited_allocator {
  using value_type = char;
  int blocks_left = 100;
  std::size_t largest = 0;

  char* allocate(std::size_t bytes) {
    largest = std::max(largest, bytes);
    if (blocks_left == 0) throw std::bad_alloc();
    --blocks_left;
    return ramjet::pool_allocator<char>().allocate(bytes).get();
  }
  void deallocate(char* block, std::size_t bytes) {
    ++blocks_left;
    ramjet::pool_allocator<char>().deallocate(ramjet::device_pointer_cast(block), bytes);
  }
};

}  // namespace

TEST_CASE("gathers and scatters are right for far, near and sorted indices", "[no_sanitizer]") {
  for (const shuffled order :
       {shuffled{25}, shuffled{25, 3}, shuffled{20}, shuffled{9}, shuffled{11, 2}, shuffled{0}}) {
    check_policy(order, ramjet::cuda::par);
    check_policy(order, ramjet::cuda::par_nosync);
  }
}

TEST_CASE("only far indices take scratch memory, and do without if there is none", "[no_sanitizer]") {
  if (gpu::on_cub<ramjet::cuda::par_t>) SKIP("CUB always goes the direct way");
  limited_allocator plenty;
  for (const shuffled order : {shuffled{9}, shuffled{0, 7}, shuffled{23, 4}})  // near, strided, and in a part at a time
    check_policy(order, ramjet::cuda::par(plenty));
  CHECK(plenty.largest < 1 << 20);
  check_policy(shuffled{25}, ramjet::cuda::par(plenty));
  CHECK(plenty.largest > 8 * many);
  for (const int allowed : {0, 1, 2}) {  // the plan, the sample's tile state and the windows are taken in turn
    limited_allocator few{allowed};
    check_policy(shuffled{25}, ramjet::cuda::par(few));
    check_policy(shuffled{25}, ramjet::cuda::par_nosync(few));
  }
}

TEST_CASE("windows work in rounds, and a gather may replace its indices", "[no_sanitizer]") {
  constexpr std::size_t most = 100 << 20;
  limited_allocator memory;
  const auto run = [&](auto in, auto out) {
    const auto exec = ramjet::cuda::par(memory);
    gpu::call_scope call(exec);
    gpu::run_access(call, gpu::lower(in), many, gpu::lower(out), most);
  };
  const auto gather = [&](int* indices, u32* array, u32* items) {
    ramjet::device_vector<int> copy(ramjet::device_pointer_cast(indices), ramjet::device_pointer_cast(indices) + many);
    run(ramjet::make_permutation_iterator(array, copy.data().get()), reinterpret_cast<u32*>(copy.data().get()));
    cudaMemcpy(items, copy.data().get(), many * sizeof(u32), cudaMemcpyDefault);
  };
  check_calls(shuffled{25}, gather, [&](u32* items, int* indices, u32* array) {
    run(items, ramjet::make_permutation_iterator(array, indices));
  });
  CHECK((memory.largest > most / 2 && memory.largest < most + 4096));
}

TEST_CASE("a graph gathers and scatters in the way that suits its indices", "[no_sanitizer]") {
  const stream on;
  const auto exec = ramjet::cuda::par_nosync.on(on);
  const auto replayed = [&](const std::function<void()>& work) {
    const cudaGraph_t graph = capture(on, work);
    const replay run(graph);
    cudaGraphDestroy(graph);
    run(on);
    run(on);
  };
  for (const shuffled order : {shuffled{25}, shuffled{9}}) {
    check_calls(
        order,
        [&](int* indices, u32* array, u32* items) {
          replayed([&] { ramjet::gather(exec, indices, indices + many, array, items); });
        },
        [&](u32* items, int* indices, u32* array) {
          replayed([&] { ramjet::scatter(exec, items, items + many, indices, array); });
        });
  }
}
