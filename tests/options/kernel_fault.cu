// A fault spoils CUDA for the rest of the process, so this test is a program of its own.
#define RAMJET_CHECKED
#include <ramjet/for_each.h>

#include <string>

struct write_to {
  int* target;
  __device__ void operator()(int x) const { *target = x; }
};

std::string failure() {
  const ramjet::counting_iterator<int> first(0);
  try {
    ramjet::for_each_n(ramjet::cuda::par_nosync, first, 1, write_to{nullptr});
  } catch (const ramjet::system_error& error) {
    std::puts(error.what());
    return error.what();
  }
  return "";
}

int main() {
  const bool blames_itself = failure().starts_with("ramjet::for_each_n: its work on the GPU failed");
  const bool blames_earlier = failure().starts_with("ramjet::for_each_n: work before this call failed");
  return blames_itself && blames_earlier ? 0 : 1;
}
