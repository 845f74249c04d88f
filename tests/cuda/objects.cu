// Items that own heap memory, where they are computed, counted on the device, or proclaimed relocatable.
#include <ramjet/async.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/merge.h>
#include <ramjet/rotate.h>
#include <ramjet/shift.h>

#include "support/ordering.h"

using ramjet::device_vector;

namespace {

__device__ int boxes_alive;

/// A number on the device's heap, which its destructor spoils.
template <bool Relocatable>
class boxed {
 public:
  __device__ boxed(int value = 0) : value_(new int(value)) { atomicAdd(&boxes_alive, 1); }
  __device__ boxed(const boxed& other) : boxed(*other.value_) {}
  __device__ boxed& operator=(const boxed& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    *value_ = *other.value_;
    return *this;
  }
  __device__ ~boxed() {
    *static_cast<volatile int*>(value_) = -1;
    delete value_;
    atomicSub(&boxes_alive, 1);
  }

  __device__ operator int() const { return *value_; }

 private:
  int* value_;
};

using box = boxed<false>;

struct into_box {
  __device__ box operator()(int x) const { return x; }
};

struct add_boxes {
  __device__ box operator()(const box& a, const box& b) const { return a + b; }
};

struct odd_number {
  __device__ bool operator()(int x) const { return x % 2 != 0; }
};

struct smaller {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

template <class Box>
__global__ void pack_or_unpack(Box* boxes, int* numbers, bool pack) {
  const unsigned i = blockIdx.x;
  if (pack) {
    new (boxes + i) Box(numbers[i]);
  } else {
    numbers[i] = boxes[i];
    boxes[i].~Box();
  }
}

/// What `work` leaves of `numbers`, if it gets them in boxes.
template <class Box, class Work>
std::vector<int> in_boxes(const std::vector<int>& numbers, Work work) {
  device_vector<int> on_device = numbers;
  device_vector<u64> memory(numbers.size());
  auto* const boxes = reinterpret_cast<Box*>(memory.data().get());
  const auto n = static_cast<unsigned>(numbers.size());
  pack_or_unpack<<<n, 1>>>(boxes, on_device.data().get(), true);
  work(boxes, boxes + n);
  pack_or_unpack<<<n, 1>>>(boxes, on_device.data().get(), false);
  return to_host(on_device.begin(), on_device.end());
}

int alive() {
  int count = -1;
  REQUIRE(cudaMemcpyFromSymbol(&count, boxes_alive, sizeof count) == cudaSuccess);
  return count;
}

/// It has no destructor, and only its copy constructor keeps its pointer right.
struct anchored {
  int value;
  const int* at = &value;

  RAMJET_HOST_DEVICE anchored(int x) : value(x) {}
  RAMJET_HOST_DEVICE anchored(const anchored& other) : value(*other.at) {}
  RAMJET_HOST_DEVICE anchored& operator=(const anchored& other) { return value = other.value, *this; }
  __device__ friend anchored operator+(const anchored& a, const anchored& b) { return *a.at + *b.at; }
};

}  // namespace

RAMJET_PROCLAIM_TRIVIALLY_RELOCATABLE(boxed<true>)

static_assert(ramjet::detail::is_its_bytes<ramjet::tuple<int, ramjet::pair<float, char>>>);

TEST_CASE("rotate, the shifts and inplace_merge take items that own memory") {
  constexpr int n = 300;
  const auto numbers = positions(n);
  auto rotated = numbers;
  std::ranges::rotate(rotated, rotated.begin() + 100);
  const auto turn = [](box* first, box* last) { ramjet::rotate(ramjet::device, first, first + 100, last); };
  CHECK(in_boxes<box>(numbers, turn) == rotated);
  const auto merge = [](box* first, box* last) {
    ramjet::inplace_merge(ramjet::device, first, last - 100, last, smaller{});
  };
  CHECK(in_boxes<box>(rotated, merge) == numbers);
  const auto shifted = in_boxes<box>(numbers, [](box* first, box* last) {
    ramjet::shift_left(ramjet::device, first, last, 1);
    ramjet::shift_right(ramjet::device, first, last, 100);
  });
  CHECK(std::vector(shifted.begin() + 100, shifted.end()) == positions(n - 100, 1));
  CHECK(alive() == 0);
}

TEST_CASE("selections, merges, extrema and scans take computed items that own memory") {
  constexpr int n = 5000;
  const auto numbers = random_items<int>(n, 1, 1000);
  device_vector<int> in = numbers, out(2 * n);
  const auto first = ramjet::make_transform_iterator(in.begin(), into_box{}), last = first + n;
  std::vector<int> expected;

  std::ranges::copy_if(numbers, std::back_inserter(expected), is_odd{});
  CHECK_SAME(out.begin(), ramjet::copy_if(first, last, out.begin(), odd_number{}), expected);
  CHECK(ramjet::max_element(first, last, smaller{}) - first == std::ranges::max_element(numbers) - numbers.begin());

  expected = numbers;
  std::partial_sum(numbers.begin(), numbers.end(), expected.begin());
  CHECK_SAME(out.begin(), ramjet::inclusive_scan(first, last, out.begin(), add_boxes{}), expected);

  in = expected;
  CHECK_SAME(out.begin(), ramjet::merge(first, last, first, last, out.begin(), smaller{}),
             tabulated(2 * n, [&](i64 i) { return expected.data()[i / 2]; }));
  CHECK(alive() == 0);
}

TEST_CASE("async calls on items that own memory stop at a count on the device") {
  const auto exec = ramjet::cuda::par_nosync;
  const auto numbers = random_items<int>(5000, 1, 1000);
  device_vector<int> count{4000};
  const auto actual = in_boxes<box>(numbers, [&](box* first, box* last) {
    const auto end = ramjet::async::end(first, count.data(), last - first);
    ramjet::async::partition(exec, first, end, odd_number{}, count.data());
    ramjet::inclusive_scan(exec, first, end, first, add_boxes{});
  });
  auto expected = numbers;
  const auto middle = std::stable_partition(expected.begin(), expected.begin() + 4000, is_odd{});
  std::partial_sum(expected.begin(), middle, expected.begin());
  CHECK(actual == expected);
  CHECK(alive() == 0);
}

TEST_CASE("a sort moves the bytes of items that are proclaimed relocatable") {
  auto numbers = random_items<int>(5000, 1, 1000);
  const auto actual = in_boxes<boxed<true>>(
      numbers, [](auto first, auto last) { ramjet::sort(ramjet::device, first, last, smaller{}); });
  std::ranges::sort(numbers);
  CHECK(actual == numbers);
  CHECK(alive() == 0);
}

TEST_CASE("a sum of objects that point into themselves needs no destructor to be noticed") {
  for (const int n : {1, 255, 4096, 3'000'001}) {
    const ramjet::constant_iterator<int> twos(2);
    CHECK(ramjet::reduce(ramjet::device, twos, twos + n, anchored(1)).value == 2 * n + 1);
  }
}
