// Pipelines that cannot work on a GPU.
#include <ramjet/ranges/reduce.h>
#include <ramjet/ranges/views.h>

using namespace ramjet;

struct box {
  int side;
  __host__ __device__ int area() const { return side * side; }
};

struct host_only {
  bool operator()(int x) const { return x > 0; }
};

void use([[maybe_unused]] box* boxes) {
#if CASE == 1  // CASE 1 fails once: the sum needs a type that the host cannot see
  ranges::reduce(views::iota(0, 9) | views::transform([] __device__(int x) { return x * 0.5; }), 0);
#elif CASE == 2  // CASE 2 fails once: pointer to a member function. Call the function in a lambda
  ranges::count(ramjet::device, ranges::subrange(boxes, boxes + 9), 4, &box::area);
#elif CASE == 3  // CASE 3 fails: host_only::operator
  ranges::reduce(views::iota(0, 9) | views::filter(host_only{}));
#endif
}
