#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/replace.h>
#include <ramjet/reverse.h>

void use(int* items) {
  const auto negated = ramjet::make_transform_iterator(items, [](int x) { return -x; });
#if CASE == 1  // CASE 1 fails once: this range is read-only
  ramjet::reverse(negated, negated + 4);
#elif CASE == 2  // CASE 2 fails once: this range is read-only
  ramjet::replace(negated, negated + 4, 1, 2);
#endif
}
