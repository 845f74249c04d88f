// The two forms that every sort case takes.
#pragma once

#include "race.cuh"
#include HEADER(sort.h)

template <class Key, class Make, class... Compare>
void keys_only(const char* name, i64 n, Make make, Compare... less) {
  array<Key> keys(n);
  race(
      name, n, 2 * sizeof(Key), [&] { keys.generate(make); },
      [&] { lib::sort(policy(), keys.begin(), keys.end(), less...); }, [&] { return keys.checksum(); });
}

template <class Key, class Make>
void pairs(const char* name, i64 n, Make make) {
  array<Key> keys(n);
  array<u32> values(n);
  race(
      name, n, 2 * (sizeof(Key) + 4),
      [&] {
        keys.generate(make);
        values.generate(ascending{});
      },
      [&] { lib::stable_sort_by_key(policy(), keys.begin(), keys.end(), values.begin()); },
      [&] { return keys.checksum() ^ values.checksum(); });
}
