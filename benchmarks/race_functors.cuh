// Inputs, functors and wide items for the groups that race costly functors.
#pragma once

struct position {
  __device__ i64 operator()(i64 i) const { return i; }
};

template <int Columns, class Row>
struct row_sum {  // of a column-major table
  const u32* table;
  i64 rows;
  __host__ __device__ u32 operator()(Row row) const {
    u32 sum = 0;
    for (int column = 0; column < Columns; ++column) sum += table[column * rows + row];
    return sum;
  }
};

struct larger {
  template <class T>
  __host__ __device__ T operator()(const T& a, const T& b) const {
    return a < b ? b : a;
  }
};

template <int Words>
struct wide {
  u32 word[Words];
};

struct add_words {
  template <int Words>
  __host__ __device__ wide<Words> operator()(const wide<Words>& a, const wide<Words>& b) const {
    wide<Words> sum;
    for (int i = 0; i < Words; ++i) sum.word[i] = a.word[i] + b.word[i];
    return sum;
  }
};
