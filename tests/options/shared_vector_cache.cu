// Two shared libraries use one cache of vectors, and their static vectors end cleanly.
#include <cstdio>

namespace first {
unsigned long long ended_vector();
void release();
}  // namespace first
namespace second {
unsigned long long ended_vector();
void release();
}  // namespace second

int main() {
  const auto block = first::ended_vector();
  const bool shared = second::ended_vector() == block;
  second::release();
  const bool released = first::ended_vector() != block;
  std::printf("shared: %d, released: %d\n", shared, released);
  return shared && released ? 0 : 1;
}
