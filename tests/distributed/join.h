// inner_join against a map of the joined input.
#pragma once

#include "failures.h"
#include "support/joins.h"

/// Those of `all` pairs whose left rows `cut` gives to this rank.
inline joins::pairs<i64> my_pairs(const joins::pairs<i64>& all, deal cut) {
  const auto border = [&](int rank) { return std::ranges::lower_bound(all.left, cut.begin(rank)) - all.left.begin(); };
  const i64 begin = border(my_rank()), end = border(my_rank() + 1);
  return {{all.left.begin() + begin, all.left.begin() + end}, {all.right.begin() + begin, all.right.begin() + end}};
}

TEMPLATE_TEST_CASE("a join gives each rank the pairs of its own left rows", "", ENGINES) {
  const auto comm = TestType::make();
  ramjet::device_vector<i64> left_rows, right_rows;
  for (const deal cut : deals<TestType>()) {
    // Every rank gets all of a small right side, and asks for what it needs of a large one.
    for (const deal right_cut :
         {deal{cut.n / 50, deal::last_only}, deal{std::min<i64>(2 * cut.n + 3, 400'000), cut.how}}) {
      CAPTURE(cut.n, cut.how, right_cut.n);
      const u64 kinds = static_cast<u64>(right_cut.n / 2 + 2);
      const auto left = random_items<u32>(cut.n, 1, kinds), right = random_items<u32>(right_cut.n, 2, kinds);
      const ramjet::device_vector<u32> a = cut.mine(left), b = right_cut.mine(right);
      distributed::inner_join(ramjet::device, comm, a.begin(), a.end(), b.begin(), b.end(), left_rows, right_rows);
      const auto wanted = my_pairs(joins::expected<i64>(joins::join_kind::inner, left, right), cut);
      CHECK_SAME(left_rows, wanted.left);
      CHECK_SAME(right_rows, wanted.right);
    }
  }
}

TEMPLATE_TEST_CASE("a join sends no pair of a hot key, and survives each failed allocation", "", ENGINES) {
  if (ranks() == 1) return;
  const deal cut{500, deal::even}, right_cut{1000, deal::even};
  const std::vector<u32> left(500, 9), right(1000, 9);
  const ramjet::device_vector<u32> a = cut.mine(left), b = right_cut.mine(right);
  ramjet::device_vector<i64> left_rows, right_rows;
  fused_allocator<char> memory;
  const auto comm = TestType::make();
  const auto wanted = my_pairs(joins::expected<i64>(joins::join_kind::inner, left, right), cut);
  i64 step = 0, sent = 0, throws = 0;
  const auto call = [&] {
    if (my_rank() == 0) fuse = ++step;
    sent = comm.bytes_sent();
    distributed::inner_join(ramjet::device(memory), comm, a.begin(), a.end(), b.begin(), b.end(), left_rows,
                            right_rows);
  };
  do {
    if (all_throw<std::bad_alloc>(call, 0)) {
      ++throws;
    } else {
      CHECK_SAME(right_rows, wanted.right);
    }
  } while (a_fuse_blew());
  CHECK(throws > 1);
  CHECK(comm.bytes_sent() - sent < 20'000 * ranks());
}
