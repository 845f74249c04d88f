// CASE 1 compiles
// Programs that the rules behind the error messages could take for mistakes.
#include <ramjet/count.h>
#include <ramjet/extrema.h>
#include <ramjet/gather.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/sort.h>

#include <span>

struct record {
  int id;
};

struct deduces_on_device {
  __device__ auto operator()(int x) const { return x > 0; }
};

template <>
struct cuda::std::less<record> {
  bool operator()(record a, record b) const { return a.id < b.id; }
};

namespace ramjet {
inline void sort(const cuda::par_t& /*exec*/, std::span<int> /*items*/) {}
}  // namespace ramjet

__global__ void with_plain_lambda(int* p) {
  ramjet::transform(ramjet::device, p, p + 1, p, [](int x) { return x + 1; });
}

void use(int* p, record* records, int (&array)[2]) {
  ramjet::count_if(ramjet::device, p, p + 1, deduces_on_device{});
  const auto to_record = [] __device__(auto x) { return record{x}; };
  ramjet::transform(ramjet::device, p, p + 1, records, to_record);

  ramjet::min_element(records, records + 1);
  ramjet::gather(ramjet::host, p, p + 1, std::span<int>(array), p + 1);
  ramjet::sort(ramjet::cuda::par, array);
  const auto rows = ramjet::make_zip_iterator(p, p + 1);
  ramjet::reduce(rows, rows + 1, ramjet::make_tuple(0.0, 0.0), [](auto a, auto b) { return b < a ? b : a; });
}
