// Counts the lines, words and bytes of a file, as wc does, and finds its longest line. Usage: word_stats FILE
// The same code runs on the GPU or, when there is none, on the CPU: only the policy and the vector differ.
#include <ramjet/count.h>
#include <ramjet/device_vector.h>
#include <ramjet/execution_policy.h>
#include <ramjet/functional.h>
#include <ramjet/host_vector.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/transform_reduce.h>
#include <ramjet/transform_scan.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <iostream>
#include <memory>
#include <system_error>
#include <vector>

using std::int64_t;

struct statistics {
  int64_t lines = 0, words = 0, bytes = 0, longest_line = 0;
};

__host__ __device__ bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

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

// Reads a piece at a time, so a file of any size, or a pipe, needs the same small amount of memory.
template <class Text, class Positions, class Policy>
statistics measure(const Policy& policy, std::FILE* file) {
  constexpr std::size_t piece_size = 16 << 20;
  std::vector<char> piece(piece_size);
  Text text;
  Positions line_starts;

  statistics total;
  char last_byte = '\n';  // these two carry a word and a line over from one piece to the next
  int64_t open_line = 0;

  while (const int64_t n = std::fread(piece.data(), 1, piece_size, file)) {
    text.assign(piece.begin(), piece.begin() + n);
    line_starts.resize(n);
    const char* bytes = ramjet::raw_pointer_cast(text.data());
    const ramjet::counting_iterator<int64_t> first(0), last(n);
    const ramjet::maximum<int64_t> larger;

    total.bytes += n;
    total.lines += ramjet::count(policy, text.begin(), text.end(), '\n');
    total.words += ramjet::count_if(policy, first, last, begins_word{bytes, last_byte});

    // A running maximum tells every byte where its line starts.
    ramjet::transform_inclusive_scan(policy, first, last, line_starts.begin(), known_line_start{bytes, -open_line},
                                     larger);
    const length_so_far length{ramjet::raw_pointer_cast(line_starts.data())};
    total.longest_line = ramjet::transform_reduce(policy, first, last, length, total.longest_line, larger);

    last_byte = piece[n - 1];
    open_line = n - line_starts.back();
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
