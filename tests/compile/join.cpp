// Joins that cannot work. Each is one error.
#define RAMJET_DEVICE_SYSTEM RAMJET_DEVICE_SYSTEM_CPP
#include <ramjet/join.h>

#include <list>
#include <string>
#include <vector>

struct unordered {
  int value;
};

void use([[maybe_unused]] int* v, [[maybe_unused]] std::vector<int>& a, [[maybe_unused]] std::vector<int>& b) {
#if CASE == 1  // CASE 1 fails once: a join resizes its outputs. Pass two vectors of integers
  std::vector<float> reals;
  ramjet::inner_join(v, v + 4, v, v + 4, a, reals);
#elif CASE == 2  // CASE 2 fails once: no form of this algorithm takes these arguments
  ramjet::left_join(v, v + 4, v, v + 4, a.begin(), b.begin());
#elif CASE == 3  // CASE 3 fails once: the keys of the two sides have no common type
  std::string words[2];
  ramjet::inner_join(v, v + 4, words, words + 2, a, b);
#elif CASE == 4  // CASE 4 fails once: these keys have no <
  unordered keys[2]{};
  ramjet::is_in(keys, keys + 2, keys, keys + 2, v);
#elif CASE == 5  // CASE 5 fails once: joins and is_in need random-access iterators
  std::list<int> items;
  ramjet::inner_join(items.begin(), items.end(), v, v + 4, a, b);
#endif
}
