// What cannot take a length from the device, or has no async form.
#include <ramjet/async.h>

using namespace ramjet;
using ramjet::cuda::par;

void use([[maybe_unused]] int* v, [[maybe_unused]] long* count) {
#if CASE == 1  // CASE 1 fails: cannot take an async::end. Bring the count to the host
  ramjet::sort(par, v, async::end(v, count, 8));
#elif CASE == 2  // CASE 2 fails: cannot take an async::end. Bring the count to the host
  async::set_union(par, v, async::end(v, count, 8), v, v + 8, v + 16, count);
#elif CASE == 3  // CASE 3 fails: last argument is a pointer to where its result goes
  async::reduce(par, v, v + 8, 0);
#elif CASE == 4  // CASE 4 fails: a search for many values has no async form
  async::lower_bound(par, v, v + 8, v, v + 8, count, count);
#elif CASE == 5  // CASE 5 fails once: this algorithm has no async form. Call it with cuda::par_nosync
  async::fill(par, v, v + 8, 0, count);
#endif
}
