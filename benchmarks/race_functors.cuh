// Inputs and wide items for the groups that race costly functors.
#pragma once

struct position {
  __device__ i64 operator()(i64 i) const { return i; }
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
