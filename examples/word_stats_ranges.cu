// Runs jobs/word_stats_ranges.h on a random text in a few pieces, and checks the answer.
// Usage: word_stats_ranges [BYTES]
#include "jobs/word_stats_ranges.h"

#include <ramjet/device_vector.h>

#include <sstream>
#include <string>

#include "example.h"

int main(int argc, char** argv) {
  const int n = size_argument(argc, argv, 100'000), piece_size = n / 3 + 1;
  std::string text;
  for (const int draw : random_numbers(n, 16)) text += "\n   abcdefghijkl"[draw];

  statistics total;
  for (int start = 0; start < n; start += piece_size) {
    const std::string piece = text.substr(start, piece_size);
    with_ranges::add_piece(ramjet::device_vector<char>(piece.begin(), piece.end()), total);
  }
  std::cout << total.bytes << " bytes have " << total.lines << " lines and " << total.words << " words\n";

  int64_t words = 0, longest_line = 0;
  std::istringstream by_word(text), by_line(text);
  for (std::string word; by_word >> word;) ++words;
  for (std::string line; std::getline(by_line, line);) longest_line = std::max<int64_t>(longest_line, std::ssize(line));
  return verdict(total.lines == std::ranges::count(text, '\n') && total.words == words &&
                 total.longest_line == longest_line);
}
