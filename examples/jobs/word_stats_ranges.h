// word_stats.h with ranges: two passes over the text, and no working space.
#pragma once

#include <ramjet/extrema.h>
#include <ramjet/ranges.h>

#include "word_stats.h"

namespace with_ranges {

// Some newlines that follow each other: where the first and the last are, and the longest line between them.
struct newlines {
  int64_t count, first, last, longest;
};

// Associative, but it neither commutes nor has an identity. A filtered reduce needs no more.
__host__ __device__ inline newlines operator+(newlines a, newlines b) {
  const int64_t between = b.first - a.last - 1;
  return {a.count + b.count, a.first, b.last, ramjet::max(between, ramjet::max(a.longest, b.longest))};
}

struct is_newline {
  __host__ __device__ bool operator()(ramjet::tuple<int64_t, char> byte) const { return get<1>(byte) == '\n'; }
};

struct one_newline {
  __host__ __device__ newlines operator()(ramjet::tuple<int64_t, char> byte) const {
    return {1, get<0>(byte), get<0>(byte), 0};
  }
};

struct space_then_word {
  __host__ __device__ bool operator()(ramjet::tuple<char, char> bytes) const {
    return is_space(get<0>(bytes)) && !is_space(get<1>(bytes));
  }
};

// Adds a piece of at least one byte to `total`.
template <class Text>
void add_piece(const Text& text, statistics& total) {
  namespace ranges = ramjet::ranges;
  using namespace ramjet::views;
  const auto n = std::ssize(text);

  const newlines earlier{total.lines, 0, -1 - total.open_line, total.longest_line};
  const newlines all = ranges::reduce(text | enumerate | filter(is_newline{}) | transform(one_newline{}), earlier);
  total.lines = all.count;
  total.open_line = n - 1 - all.last;
  total.longest_line = ramjet::max(all.longest, total.open_line);

  total.words += is_space(total.last_byte) && !is_space(text.front());
  total.words += ranges::count_if(text | pairwise, space_then_word{});
  total.last_byte = text.back();
  total.bytes += n;
}

}  // namespace with_ranges
