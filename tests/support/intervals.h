// An operator that notices when it is given padding, or operands out of order.
#pragma once

#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>

#include "support/testing.h"

struct interval {
  i64 begin, end;
  friend bool operator==(interval, interval) = default;
};

struct unit_interval {
  RAMJET_HOST_DEVICE interval operator()(i64 i) const { return {i, i + 1}; }
};

/// [i, i + 1), [i + 1, i + 2) and so on.
inline auto unit_intervals(i64 i) {
  return ramjet::make_transform_iterator(ramjet::make_counting_iterator(i), unit_interval{});
}

struct join_touching {
  int* stray;

  RAMJET_HOST_DEVICE interval operator()(interval a, interval b) const {
    if (a.end != b.begin || a.begin >= a.end || b.begin >= b.end) *stray = 1;
    return {a.begin, b.end};
  }
};

class stray_flag {
 public:
  join_touching join() const { return {flag_.data().get()}; }
  bool raised() const { return flag_[0] != 0; }

 private:
  mutable ramjet::device_vector<int> flag_ = ramjet::device_vector<int>(1);
};
