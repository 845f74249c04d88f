// What cannot take a length from the device, or has no async form.
#include <ramjet/async.h>
#include <ramjet/ranges/views.h>

using namespace ramjet;
using ramjet::cuda::par;

void use([[maybe_unused]] int* v, [[maybe_unused]] long* count) {
#if CASE == 1  // CASE 1 fails: cannot take an async::end. Bring the count to the host
  ramjet::nth_element(par, v, v + 4, async::end(v, count, 8));
#elif CASE == 2   // CASE 2 fails: cannot take an async::end. Bring the count to the host
  async::expand(par, v, async::end(v, count, 8), v, v + 16, count);
#elif CASE == 3   // CASE 3 fails: last argument is a pointer to where its result goes
  async::reduce(par, v, v + 8, 0);
#elif CASE == 4   // CASE 4 fails: a search for many values has no async form
  async::lower_bound(par, v, v + 8, v, v + 8, count, count);
#elif CASE == 5   // CASE 5 fails once: this algorithm has no async form. Call it with cuda::par_nosync
  async::fill(par, v, v + 8, 0, count);
#elif CASE == 6   // CASE 6 explains: no form of this algorithm takes these arguments
  async::copy_if(par, v, v + 8, v, count);
#elif CASE == 7   // CASE 7 explains: no form of this algorithm takes these arguments
  ramjet::transform(par, v, async::end(v, count, 8), v);
#elif CASE == 8   // CASE 8 explains: no form of this algorithm takes these arguments
  async::count(par, v, static_cast<const int*>(v + 8), 0, count);
#elif CASE == 9   // CASE 9 compiles
  using namespace ramjet::async;
  fill(par, v, v + 8, 0);
  *count = reduce(par, v, v + 8, 0);
#elif CASE == 10  // CASE 10 explains: only copy, copy_if, reduce
  async::max_element(par, views::filter(ranges::subrange(v, v + 8), identity<>{}), count);
#elif CASE == 11  // CASE 11 explains: this needs the range's length, which is on the device
  views::reverse(async::take(ranges::subrange(v, v + 8), count));
#endif
}
