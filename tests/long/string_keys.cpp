// Strings as the keys of each kind of sort, alone and beside other columns, and more of them than the quick tests have.
#include <ramjet/functional.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/sort.h>

#include <cmath>

#include "support/strings.h"

#ifdef __CUDACC__
#include <ramjet/async.h>
#endif

using ramjet::device_vector;
using ramjet::string_view;

namespace {

texts read(const device_vector<string_view>& views) {
  column packed;
  ramjet::pack_strings(views.begin(), views.end(), packed.chars, packed.offsets);
  return packed.read();
}

}  // namespace

TEST_CASE("views are sorted with and without values") {
  for (const string_shape& shape : string_shapes) {
    for (const i64 n : {1, 33, 1500, 60013}) {
      CAPTURE(shape.name, n);
      const texts input = shape.of(n);
      const column<u8, i64> strings(input);
      device_vector<string_view> views(strings.begin(), strings.end());
      device_vector<int> values = positions(n);
      ramjet::sort_by_key(views.begin(), views.end(), values.begin(), ramjet::greater<string_view>{});
      const auto order = sorted(positions(n), by_key_in(input, std::greater<>{}));
      CHECK_SAME(values, order);
      CHECK(read(views) == gathered(input, order));
      ramjet::sort(views.begin(), views.end());
      CHECK(read(views) == gathered(input, {order.rbegin(), order.rend()}));
    }
  }
}

TEST_CASE("rows of strings and numbers are sorted column by column") {
  for (const i64 n : {40, 20011}) {
    const texts input = string_shapes[5].of(n);
    const auto high = random_items<short>(n, 1, 3), low = random_items<short>(n, 2);
    const auto row = [&](int i, int sign) {
      return std::tuple(sign * high.data()[i], std::string_view(input.data()[i]), sign * low.data()[i]);
    };
    const column strings(input);
    device_vector<string_view> views(strings.begin(), strings.end());
    device_vector<short> highs = high, lows = low;
    const auto rows = ramjet::make_zip_iterator(highs.begin(), views.begin(), lows.begin());

    device_vector<int> order(input.size());
    ramjet::argsort(rows, rows + n, order.begin(),
                    ramjet::lexicographic(ramjet::greater<>{}, ramjet::less<>{}, ramjet::greater<>{}));
    CHECK_SAME(order, sorted(positions(n), [&](int i, int j) { return row(i, -1) < row(j, -1); }));

    ramjet::sort(rows, rows + n, ramjet::greater<>{});
    const auto expected = sorted(positions(n), [&](int i, int j) { return row(i, 1) > row(j, 1); });
    CHECK_SAME(highs, gathered(high, expected));
    CHECK(read(views) == gathered(input, expected));
    CHECK_SAME(lows, gathered(low, expected));
  }
}

TEST_CASE("NaNs beside strings have one order, at any length") {
  for (const i64 n : {20, 5000}) {
    const texts input = string_shapes[5].of(n);
    const auto kinds = random_items<int>(n, 1, 3);
    const column strings(input);
    device_vector<float> reals =
        tabulated(n, [&](i64 i) { return kinds.data()[i] == 2 ? std::nanf("") : static_cast<float>(kinds.data()[i]); });
    device_vector<string_view> views(strings.begin(), strings.end());
    const auto rows = ramjet::make_zip_iterator(reals.begin(), views.begin());
    ramjet::sort(rows, rows + n);
    const auto row = [&](int i) { return std::tie(kinds.data()[i], input.data()[i]); };
    CHECK(read(views) == gathered(input, sorted(positions(n), [&](int i, int j) { return row(i) < row(j); })));
    CHECK(ramjet::is_sorted(rows, rows + n));
  }
}

TEST_CASE("strings that differ only after many megabytes are sorted") {
  const texts input = tabulated(
      6, [](i64 i) { return std::string(20'000'000 + static_cast<u64>(i % 2), 'x') + word(static_cast<u64>(i / 3)); });
  texts all = string_shapes[0].of(3000);
  all.insert(all.end(), input.begin(), input.end());
  const column strings(all);
  device_vector<string_view> views(strings.begin(), strings.end());
  ramjet::sort(views.begin(), views.end());
  CHECK((read(views) == sorted(all)));
}

#ifdef __CUDACC__
TEST_CASE("a graph sorts as many strings as the device says") {
  const i64 capacity = 20011;
  const texts input = string_shapes[7].of(capacity);
  const column strings(input);
  const device_vector<string_view> unsorted(strings.begin(), strings.end());
  device_vector<string_view> views = unsorted;
  device_vector<int> count(1);

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t replay;
  REQUIRE(cudaStreamCreate(&stream) == cudaSuccess);
  REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
  ramjet::sort(ramjet::cuda::par_nosync.on(stream), views.begin(),
               ramjet::async::end(views.begin(), count.begin(), capacity));
  REQUIRE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
  REQUIRE(cudaGraphInstantiate(&replay, graph) == cudaSuccess);
  for (const int n : {20011, 0, 1, 777, 15000}) {
    views = unsorted;
    count[0] = n;
    REQUIRE(cudaGraphLaunch(replay, stream) == cudaSuccess);
    REQUIRE(cudaStreamSynchronize(stream) == cudaSuccess);
    texts expected = input;
    std::sort(expected.begin(), expected.begin() + n);
    CHECK(read(views) == expected);
  }
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}
#endif
