// A call that does not wait cannot throw for a total, a count or a position that does not fit, so it stops its kernel.
// That spoils CUDA for the rest of the process, so each case is a run of its own.
#include <ramjet/async.h>
#include <ramjet/device_vector.h>
#include <ramjet/histogram.h>
#include <ramjet/segmented.h>

#include <string_view>

int main(int argc, char** argv) {
  const std::string_view what = argc > 1 ? argv[1] : "";
  const auto exec = ramjet::cuda::par_nosync;
  const ramjet::device_vector<int> ones(256, 1);
  ramjet::device_vector<unsigned char> out(2);
  ramjet::device_vector<int> offsets(2);
  const auto succeeds_with = [&](int n) {
    const auto first = ones.begin(), last = first + n;
    if (what == "total") ramjet::async::reduce(exec, first, last, out.data());
    if (what == "count") ramjet::async::count(exec, first, last, 1, out.data());
    if (what == "bin") ramjet::histogram(exec, first, last, out.begin(), out.end());
    if (what == "position") {
      offsets[1] = n;
      ramjet::segmented_min_element(exec, first, offsets.begin(), offsets.end(), out.begin());
    }
    return cudaDeviceSynchronize() == cudaSuccess;
  };
  return succeeds_with(255) && !succeeds_with(256) ? 0 : 1;
}
