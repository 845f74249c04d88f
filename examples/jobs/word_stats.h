// Counts the lines, words and bytes of a text, as wc does, and finds its longest line.
#pragma once

#ifndef LIB  // the race brings its own library
#include <ramjet/count.h>
#include <ramjet/functional.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/memory.h>
#include <ramjet/transform_reduce.h>
#include <ramjet/transform_scan.h>
#endif

#include <cstdint>

using std::int64_t;

struct statistics {
  int64_t lines = 0, words = 0, bytes = 0, longest_line = 0;
  char last_byte = '\n';  // these two carry a word and a line over from one piece of the text to the next
  int64_t open_line = 0;
};

__host__ __device__ inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Does a word begin at byte i?
struct begins_word {
  const char* text;
  char before_text;
  __host__ __device__ bool operator()(int64_t i) const {
    return !is_space(text[i]) && is_space(i > 0 ? text[i - 1] : before_text);
  }
};

// A newline says that a line starts after it. Any other byte knows only of the line that the text began in.
struct known_line_start {
  const char* text;
  int64_t first_line_start;
  __host__ __device__ int64_t operator()(int64_t i) const { return text[i] == '\n' ? i + 1 : first_line_start; }
};

// The length of a line, up to and including byte i; zero at a newline.
struct length_so_far {
  const int64_t* line_starts;
  __host__ __device__ int64_t operator()(int64_t i) const { return i + 1 - line_starts[i]; }
};

// Adds a piece of at least one byte to `total`. `line_starts` is working space.
template <class Policy, class Text, class Positions>
void add_piece(const Policy& policy, const Text& text, Positions& line_starts, statistics& total) {
  const auto n = static_cast<int64_t>(text.size());
  const char* bytes = ramjet::raw_pointer_cast(text.data());
  const ramjet::counting_iterator<int64_t> first(0), last(n);
  const ramjet::maximum<int64_t> larger;

  total.bytes += n;
  total.lines += ramjet::count(policy, text.begin(), text.end(), '\n');
  total.words += ramjet::count_if(policy, first, last, begins_word{bytes, total.last_byte});

  // A running maximum tells every byte where its line starts.
  line_starts.resize(n);
  ramjet::transform_inclusive_scan(policy, first, last, line_starts.begin(), known_line_start{bytes, -total.open_line},
                                   larger);
  const length_so_far length{ramjet::raw_pointer_cast(line_starts.data())};
  total.longest_line = ramjet::transform_reduce(policy, first, last, length, total.longest_line, larger);

  total.last_byte = text.back();
  total.open_line = n - line_starts.back();
}
