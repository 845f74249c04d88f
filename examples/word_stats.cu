// Counts the lines, words and bytes of a file, as wc does, and finds its longest line. Usage: word_stats FILE
// The same code runs on the GPU or, when there is none, on the CPU: only the policy and the vector differ.
#include "jobs/word_stats.h"

#include <ramjet/device_vector.h>
#include <ramjet/execution_policy.h>
#include <ramjet/host_vector.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <exception>
#include <iostream>
#include <memory>
#include <system_error>
#include <vector>

// Reads a piece at a time, so a file of any size, or a pipe, needs the same small amount of memory.
template <class Text, class Positions, class Policy>
statistics measure(const Policy& policy, std::FILE* file) {
  constexpr std::size_t piece_size = 16 << 20;
  std::vector<char> piece(piece_size);
  Text text;
  Positions line_starts;

  statistics total;
  while (const int64_t n = std::fread(piece.data(), 1, piece_size, file)) {
    text.assign(piece.begin(), piece.begin() + n);
    add_piece(policy, text, line_starts, total);
  }
  if (std::ferror(file)) throw std::system_error(errno, std::generic_category());
  return total;
}

bool has_gpu() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0 && cudaSetDevice(0) == cudaSuccess;
}

struct close_file {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

void report(const char* path) {
  const std::unique_ptr<std::FILE, close_file> file(std::fopen(path, "rb"));
  if (!file) throw std::system_error(errno, std::generic_category());

  const bool gpu = has_gpu();
  const auto start = std::chrono::steady_clock::now();
  const statistics total =
      gpu ? measure<ramjet::device_vector<char>, ramjet::device_vector<int64_t>>(ramjet::device, file.get())
          : measure<ramjet::host_vector<char>, ramjet::host_vector<int64_t>>(ramjet::host, file.get());
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  std::cout << total.lines << ' ' << total.words << ' ' << total.bytes << '\n';
  std::cout << "longest line: " << total.longest_line << " bytes\n";
  std::cout.precision(1);
  std::cout << "read and counted in " << std::fixed << time.count() << " ms on the "
            << (gpu ? "GPU" : "CPU (no GPU was found)") << '\n';
}

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: word_stats FILE\n";
    return 2;
  }
  try {
    report(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << "word_stats: " << argv[1] << ": " << error.what() << '\n';
    return 1;
  }
}
