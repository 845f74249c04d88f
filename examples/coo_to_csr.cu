// Turns unordered (row, column, value) entries into a compressed sparse row matrix, adding up duplicates.
// Usage: coo_to_csr [ENTRIES]
#include <ramjet/binary_search.h>
#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/sort.h>

#include <map>

#include "example.h"

using ints = ramjet::device_vector<int>;

struct csr_matrix {
  ints row_offsets, columns, values;  // row r has the entries [row_offsets[r], row_offsets[r + 1])
};

csr_matrix to_csr(int row_count, ints rows, ints columns, ints values) {
  const auto n = values.size();
  const auto places = ramjet::make_zip_iterator(rows.begin(), columns.begin());
  ramjet::sort_by_key(places, places + n, values.begin());

  csr_matrix matrix{ints(row_count + 1), ints(n), ints(n)};
  ints merged_rows(n);
  const auto merged = ramjet::make_zip_iterator(merged_rows.begin(), matrix.columns.begin());
  const auto count =
      ramjet::reduce_by_key(places, places + n, values.begin(), merged, matrix.values.begin()).first - merged;
  matrix.columns.resize(count);
  matrix.values.resize(count);

  // Searching for every row number gives empty rows their offsets too.
  const ramjet::counting_iterator<int> row(0);
  ramjet::lower_bound(merged_rows.begin(), merged_rows.begin() + count, row, row + row_count + 1,
                      matrix.row_offsets.begin());
  return matrix;
}

int main(int argc, char** argv) {
  const int n = size_argument(argc, argv, 100'000), row_count = n / 4 + 1;
  const auto rows = random_numbers(n, row_count), columns = random_numbers(n, 50), values = random_numbers(n, 100);

  const csr_matrix matrix = to_csr(row_count, rows, columns, values);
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
