// Turns unordered (row, column, value) entries into a compressed sparse row matrix, adding up duplicates.
#pragma once

#ifndef LIB  // the race brings its own library
#include <ramjet/binary_search.h>
#include <ramjet/device_vector.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/sort.h>
#endif

using ints = ramjet::device_vector<int>;

struct csr_matrix {
  ints row_offsets, columns, values;  // row r has the entries [row_offsets[r], row_offsets[r + 1])
};

// Leaves the entries sorted.
inline csr_matrix to_csr(int row_count, ints& rows, ints& columns, ints& values) {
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
