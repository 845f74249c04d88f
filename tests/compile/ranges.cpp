// Pipelines that cannot work. Each is one error.
#define RAMJET_DEVICE_SYSTEM RAMJET_DEVICE_SYSTEM_CPP
#include <ramjet/ranges.h>

#include <vector>

using namespace ramjet;

void use([[maybe_unused]] std::vector<int>& v) {
  [[maybe_unused]] const auto odd = views::filter([](int x) { return x % 2 != 0; });
  [[maybe_unused]] const auto halved = views::transform([](int x) { return x / 2.0; });
#if CASE == 1  // CASE 1 fails once: would outlive its container, which is a temporary. Give the container a name
  ranges::reduce(std::vector<int>(3) | odd | halved);
#elif CASE == 2   // CASE 2 fails once: would outlive its container
  views::zip(v, std::move(v));
#elif CASE == 3   // CASE 3 fails once: Filter later in the pipeline, or store the items first with ranges::to
  ranges::reduce(v | odd | halved | views::take(2));
#elif CASE == 4   // CASE 4 fails once: unknown after views::filter
  ranges::sort(v | odd);
#elif CASE == 5   // CASE 5 fails once: unknown after views::filter
  ranges::inclusive_scan(v | odd | halved, v.begin());
#elif CASE == 6   // CASE 6 fails once: never ends. Bound it with views::take
  ranges::reduce(views::iota(0) | halved | odd);
#elif CASE == 7   // CASE 7 fails once: cannot tell its output's size
  ranges::scatter(v, v, ranges::resized(v));
#elif CASE == 8   // CASE 8 fails: sorting these references would change the input
  const auto keys = make_transform_iterator(v.begin(), [](int& x) { return ramjet::tie(x); });
  argsort(keys, keys + 1, v.begin());
#elif CASE == 9   // CASE 9 explains: the functor cannot be called with these items
  ranges::reduce(views::zip(v, v) | views::transform([](int a, int b, int c) { return a + b + c; }) | odd);
#elif CASE == 10  // CASE 10 explains: the predicate cannot test these items
  ranges::reduce(v | halved | views::filter([](const char* text) { return *text != 0; }) | halved);
#elif CASE == 11  // CASE 11 explains: the functor cannot be called with these items
  ranges::copy(v | odd | views::transform([](const char* text) { return *text; }), v);
#elif CASE == 12  // CASE 12 fails once: the functor of this view returns nothing
  v | views::transform([](int /*x*/) {}) | ranges::to<std::vector>();
#elif CASE == 13  // CASE 13 fails once: the functor of this view returns nothing
  ranges::reduce(views::zip(v, v) | views::filter(less<>{}) | views::transform([](auto /*a*/, auto /*b*/) {}));
#elif CASE == 14  // CASE 14 fails: must be an iterator
  ranges::copy_if(v, [](int x) { return x > 0; }, v);
#endif
}
