// What the examples share: the size argument, made-up data and the verdict.
#pragma once

#include <charconv>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <random>
#include <vector>

#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

inline int size_argument(int argc, char** argv, int usual) {
  if (argc < 2) return usual;
  constexpr int most = 100'000'000;
  const char* end = argv[1] + std::strlen(argv[1]);
  int size = 0;
  if (argc == 2 && std::from_chars(argv[1], end, size).ptr == end && size >= 1 && size <= most) return size;
  std::cerr << "usage: " << argv[0] << " [SIZE], where SIZE is from 1 to " << most << '\n';
  std::exit(2);
}

// n numbers in [0, limit), the same on every run of the program.
inline std::vector<int> random_numbers(int n, int limit) {
  static std::mt19937 engine;
  std::vector<int> numbers(n);
  for (int& number : numbers) number = static_cast<int>(engine() % limit);
  return numbers;
}

// The exit status.
inline int verdict(bool right) {
  std::cout << (right ? "The answer matches a plain loop's.\n" : "WRONG: the answer differs from a plain loop's.\n");
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
