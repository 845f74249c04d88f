// Runs jobs/coo_to_csr.h on random entries, and checks the answer.
// Usage: coo_to_csr [ENTRIES]
#include "jobs/coo_to_csr.h"

#include <ramjet/host_vector.h>

#include <map>

#include "example.h"

int main(int argc, char** argv) {
  const int n = size_argument(argc, argv, 100'000), row_count = n / 4 + 1;
  const auto rows = random_numbers(n, row_count), columns = random_numbers(n, 50), values = random_numbers(n, 100);

  ints device_rows = rows, device_columns = columns, device_values = values;
  const csr_matrix matrix = to_csr(row_count, device_rows, device_columns, device_values);
  std::cout << n << " entries became " << matrix.values.size() << " in " << row_count << " rows\n";

  std::vector<std::map<int, int>> by_row(row_count);
  for (int i = 0; i < n; ++i) by_row[rows[i]][columns[i]] += values[i];
  ramjet::host_vector<int> expected_offsets(1, 0), expected_columns, expected_values;
  for (const auto& row : by_row) {
    for (const auto& [column, value] : row) {
      expected_columns.push_back(column);
      expected_values.push_back(value);
    }
    expected_offsets.push_back(static_cast<int>(expected_values.size()));
  }
  return verdict(matrix.row_offsets == expected_offsets && matrix.columns == expected_columns &&
                 matrix.values == expected_values);
}
