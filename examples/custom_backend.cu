// A policy of your own: it replaces one algorithm, and inherits all the others from the device system.
// Usage: custom_backend [ITEMS]
#include <ramjet/count.h>
#include <ramjet/device_vector.h>
#include <ramjet/execution_policy.h>
#include <ramjet/functional.h>
#include <ramjet/reduce.h>
#include <ramjet/sequence.h>

#include <cstdint>

#include "example.h"

namespace audit {

struct policy : ramjet::device_execution_policy<policy> {
  int reductions = 0;
};

// Found by argument-dependent lookup, also when another algorithm needs a reduction.
template <class Iterator, class T, class Operator>
T reduce(policy& exec, Iterator first, Iterator last, T init, Operator op) {
  ++exec.reductions;
  std::cout << "reducing " << last - first << " items\n";
  return ramjet::reduce(ramjet::device, first, last, init, op);
}

}  // namespace audit

int main(int argc, char** argv) {
  using ramjet::placeholders::_1;
  const int n = size_argument(argc, argv, 100'000);
  ramjet::device_vector<int> numbers(n);

  audit::policy exec;
  ramjet::sequence(exec, numbers.begin(), numbers.end());                                  // inherited
  const auto sum = ramjet::reduce(exec, numbers.begin(), numbers.end(), std::int64_t{0});  // replaced
  const auto odd = ramjet::count_if(exec, numbers.begin(), numbers.end(), _1 % 2 == 1);    // built on the replacement

  std::int64_t expected_sum = 0, expected_odd = 0;
  for (int i = 0; i < n; ++i) {
    expected_sum += i;
    expected_odd += i % 2;
  }
  return verdict(sum == expected_sum && odd == expected_odd && exec.reductions == 2);
}
