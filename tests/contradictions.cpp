// Nothing is lost: whatever a comparison answers, a sort, selection or merge keeps every item once, stays in bounds
// and ends. Each case is drawn from its seed; RAMJET_SEED and RAMJET_CASES choose them.
#include "support/ordering.h"
#include "support/trial.h"

#include <ramjet/merge.h>
#include <ramjet/segmented.h>
#include <ramjet/set_operations.h>
#include <ramjet/sort.h>
#include <ramjet/top_k.h>

#include <atomic>
#include <limits>

namespace {

struct scored {
  float score;
  u32 id;
  friend bool operator==(const scored& a, const scored& b) { return a.id == b.id && !memcmp(&a, &b, sizeof a); }
};

enum class flaw { nans, or_equal, seldom_at_random, at_random, by_hash, always, never, count };

RAMJET_HOST_DEVICE u64 coin() {
#ifdef __CUDA_ARCH__
  return mix(static_cast<u64>(clock64()) * 1024 + threadIdx.x);
#else
  static std::atomic<u64> tosses = 0;
  return mix(tosses.fetch_add(1, std::memory_order_relaxed));
#endif
}

struct flawed_less {
  flaw kind;

  RAMJET_HOST_DEVICE bool operator()(const scored& a, const scored& b) const {
    if (kind == flaw::nans) return a.score < b.score;
    if (kind == flaw::or_equal) return a.score <= b.score;
    if (kind == flaw::always || kind == flaw::never) return kind == flaw::always;
    const u64 bits = kind == flaw::by_hash ? mix(u64{a.id} << 32 | b.id) : coin();
    return kind == flaw::seldom_at_random && bits % 4096 > 1 ? a.score < b.score : bits % 2 != 0;
  }
};

/// Items on the device, between guards.
class guarded {
 public:
  explicit guarded(std::vector<scored> items) : size_(std::ssize(items)) {
    items.insert(items.begin(), margin, guard);
    items.insert(items.end(), margin, guard);
    all_.assign(items.begin(), items.end());
  }
  explicit guarded(i64 size) : guarded(std::vector<scored>(static_cast<std::size_t>(size), guard)) {}

  auto begin() { return all_.begin() + margin; }
  auto end() { return begin() + size_; }

  /// The first `count` items. All others must be guards.
  std::vector<scored> read(i64 count) const;

 private:
  static constexpr int margin = 8193;
  static constexpr scored guard{-1, ~0U};
  i64 size_;
  ramjet::device_vector<scored> all_;
};

// Outside the class: nvcc 13.0 can hang on the pragmas of a CHECK inside one.
std::vector<scored> guarded::read(i64 count) const {
  const auto all = to_host(all_.begin(), all_.end());
  const auto first = all.begin() + margin, last = first + count;
  CHECK(std::count(all.begin(), first, guard) + std::count(last, all.end(), guard) == std::ssize(all) - count);
  return {first, last};
}

/// Whether each of `found` is a different one of `items`, whose ids are their positions.
bool distinct_among(const std::vector<scored>& found, const std::vector<scored>& items) {
  std::vector<char> seen(items.size());
  return std::all_of(found.begin(), found.end(), [&](const scored& each) {
    return each.id < items.size() && each == items[each.id] && !std::exchange(seen[each.id], 1);
  });
}

struct drawn_case : properties::draws {
  flawed_less less;
  std::vector<scored> items;
  i64 n;

  /// Scores that `rise` make sorted ranges of the items before and after any position.
  drawn_case(u64 seed, i64 size, bool rise = false)
      : draws(seed, size), less{static_cast<flaw>(seed % static_cast<u64>(flaw::count))}, n(size) {
    const i64 nan_rarity = one_in(2) ? n : 2 + below(100), scores = one_in(2) ? 1 << 20 : 1 + below(100);
    items = tabulated(n, [&](i64 i) { return scored{static_cast<float>(below(scores)), static_cast<u32>(i)}; });
    split = below(n + 1);
    for (i64 i = 0; rise && i < n; ++i) {
      const i64 score = i < split ? i * scores / split : (i - split) * scores / (n - split);
      items.data()[i].score = static_cast<float>(score);
    }
    for (i64 i = 0; less.kind == flaw::nans && i < n; i += nan_rarity)
      items.data()[below(n)].score = std::numeric_limits<float>::quiet_NaN();
  }

  i64 split;
};

/// Calls `check(seed, length)` with every flaw at lengths for each path, and with the first three at `longest`.
template <class Check>
void for_each_case(i64 longest, Check check) {
  const bool quick = !on_gpu || std::getenv("RAMJET_FEW_TILES") != nullptr;
  const std::vector<i64> limits{40, 4096, 9000, quick ? 40'000 : 300'000, quick ? 4000 : longest};
  constexpr auto flaws = static_cast<i64>(flaw::count);
  const i64 first = properties::setting("RAMJET_SEED", 0);
  for (i64 seed = first; seed < first + properties::setting("RAMJET_CASES", flaws * 4 + 3); ++seed) {
    const i64 limit = limits.data()[seed / flaws % std::ssize(limits)];
    const i64 n = limit - static_cast<i64>(mix(static_cast<u64>(seed)) % static_cast<u64>(limit / 6 + 30));
    CAPTURE(seed, n);
    check(static_cast<u64>(seed), n);
  }
}

constexpr i64 past_1024_tiles = 6'200'000;

}  // namespace

TEST_CASE("a sort keeps every item, whatever the comparison answers") {
  for_each_case(past_1024_tiles, [](u64 seed, i64 n) {
    const drawn_case c(seed, n);
    guarded items(c.items);
    ramjet::sort(items.begin(), items.end(), c.less);
    const auto found = items.read(n);
    CHECK(distinct_among(found, c.items));
    if (c.less.kind == flaw::or_equal) CHECK(std::is_sorted(found.begin(), found.end(), flawed_less{flaw::nans}));
  });
}

TEST_CASE("nth_element and top_k keep or choose distinct items, whatever the comparison answers") {
  for_each_case(100'000, [](u64 seed, i64 n) {
    drawn_case c(seed, on_gpu || n < 30'000 ? n : 2 * n);
    n = c.n;
    guarded items(c.items);
    for (const i64 k : {1 + c.below(std::min<i64>(n, 4096)), 1 + c.below(n / 2), i64{1}}) {
      CAPTURE(k);
      guarded out(k);
      CHECK(ramjet::top_k(items.begin(), items.end(), k, out.begin(), c.less) == out.end());
      CHECK(distinct_among(out.read(k), c.items));
    }
    ramjet::nth_element(items.begin(), items.begin() + c.below(n), items.end(), c.less);
    CHECK(distinct_among(items.read(n), c.items));
    ramjet::partial_sort(items.begin(), items.begin() + c.below(n / 2), items.end(), c.less);
    CHECK(distinct_among(items.read(n), c.items));
  });
}

TEST_CASE("a merge keeps every item, and a set operation none twice, whatever the comparison answers") {
  for_each_case(past_1024_tiles, [](u64 seed, i64 n) {
    const drawn_case c(seed, n, mix(seed) % 4 != 0);
    guarded items(c.items);
    const auto first = items.begin(), middle = first + c.split, last = items.end();

    guarded merged(n);
    CHECK(ramjet::merge(first, middle, middle, last, merged.begin(), c.less) == merged.end());
    CHECK(distinct_among(merged.read(n), c.items));

    guarded joined(n);
    const i64 in_either = ramjet::set_union(first, middle, middle, last, joined.begin(), c.less) - joined.begin();
    REQUIRE((in_either >= std::max(c.split, n - c.split) && in_either <= n));
    CHECK(distinct_among(joined.read(in_either), c.items));

    guarded common(std::min(c.split, n - c.split));
    const i64 in_both = ramjet::set_intersection(first, middle, middle, last, common.begin(), c.less) - common.begin();
    REQUIRE(in_both <= std::min(c.split, n - c.split));
    CHECK(distinct_among(common.read(in_both), c.items));
  });
}

TEST_CASE("a segmented sort keeps each segment's items, and sorts those segments that have an order") {
  for_each_case(past_1024_tiles, [](u64 seed, i64 n) {
    drawn_case c(seed, n);
    std::vector<i64> ends{0};
    for (const i64 longest = 1 + (n >> c.below(10)); ends.back() < n;)
      ends.push_back(std::min(n, ends.back() + c.below(longest + 1)));
    const ramjet::device_vector<i64> offsets(ends.begin(), ends.end());
    guarded items(c.items);
    const properties::device_link link;
    ramjet::segmented_sort(link.policy(n > 1'000'000 ? seed % 4 != 0 : c.one_in(2)), items.begin(), offsets.begin(),
                           offsets.end(), c.less);
    link.wait();

    const auto found = items.read(n);
    CHECK(distinct_among(found, c.items));
    i64 strays = 0, unsorted = 0;
    for (std::size_t s = 1; s < ends.size(); ++s) {
      const auto first = found.begin() + ends[s - 1], last = found.begin() + ends[s];
      strays += std::count_if(first, last, [&](scored each) { return each.id < ends[s - 1] || each.id >= ends[s]; });
      if (c.less.kind == flaw::nans && std::none_of(first, last, [](scored each) { return std::isnan(each.score); }))
        unsorted += std::is_sorted(first, last, c.less) ? 0 : 1;
    }
    CHECK(strays == 0);
    CHECK(unsorted == 0);
  });
}
