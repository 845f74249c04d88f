// Algorithms inside your own kernel: with the policy `seq`, each thread works through one short row by itself.
// Here it counts the different values below a limit. Usage: inside_a_kernel [ROWS]
#include <ramjet/binary_search.h>
#include <ramjet/device_vector.h>
#include <ramjet/execution_policy.h>
#include <ramjet/host_vector.h>
#include <ramjet/sort.h>
#include <ramjet/unique.h>

#include <set>

#include "example.h"

constexpr int width = 16, limit = 20;

HOST_DEVICE int distinct_below_limit(int* row) {
  ramjet::sort(ramjet::seq, row, row + width);
  int* const end = ramjet::unique(ramjet::seq, row, row + width);
  return static_cast<int>(ramjet::lower_bound(ramjet::seq, row, end, int{limit}) - row);
}

#ifdef __CUDACC__
__global__ void kernel(int* table, int rows, int* counts) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows) counts[row] = distinct_below_limit(table + row * width);
}

void for_every_row(int* table, int rows, int* counts) {
  kernel<<<(rows + 255) / 256, 256>>>(table, rows, counts);
  if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess) {
    std::cerr << "the kernel did not start: " << cudaGetErrorString(status) << '\n';
    std::exit(EXIT_FAILURE);
  }
}
#else
void for_every_row(int* table, int rows, int* counts) {
  for (int row = 0; row < rows; ++row, table += width) counts[row] = distinct_below_limit(table);
}
#endif

int main(int argc, char** argv) {
  const int rows = size_argument(argc, argv, 10'000);
  const auto values = random_numbers(rows * width, 2 * limit);

  ramjet::device_vector<int> table = values, counts(rows);
  for_every_row(ramjet::raw_pointer_cast(table.data()), rows, ramjet::raw_pointer_cast(counts.data()));
  std::cout << "sorted and searched " << rows << " rows of " << width << " values\n";

  ramjet::host_vector<int> expected;
  for (auto row = values.begin(); row != values.end(); row += width) {
    std::set<int> seen;
    for (int i = 0; i < width; ++i) {
      if (row[i] < limit) seen.insert(row[i]);
    }
    expected.push_back(static_cast<int>(seen.size()));
  }
  return verdict(counts == expected);
}
