// Inputs, awkward types and comparisons that the tests share.
#pragma once

#include <ramjet/device_vector.h>
#include <ramjet/execution_policy.h>
#include <ramjet/host_vector.h>

#include <algorithm>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;

inline constexpr bool on_gpu = RAMJET_DEVICE_SYSTEM == RAMJET_DEVICE_SYSTEM_CUDA;

/// Nothing, one item, the edges of a warp, a block and a tile, and many tiles.
/// RAMJET_FEW_TILES=1 in the environment leaves out the largest, for slow tools such as a race checker.
inline std::vector<i64> sizes() {
  if (!on_gpu) return {0, 1, 2, 33, 1025, 32768, 70001};
  if (std::getenv("RAMJET_FEW_TILES")) return {0, 1, 33, 2049, 70001};
  return {0,    1,    2,    31,   32,   33,   255,   256,     257,           1023,   1024,
          1025, 2047, 2048, 2049, 4097, 8192, 70001, 1 << 20, (1 << 20) + 1, 4300003};
}

/// For types that are slow to handle.
inline std::vector<i64> small_sizes() { return {0, 1, 33, 257, on_gpu ? 20011 : 1031}; }

RAMJET_HOST_DEVICE inline u64 mix(u64 x) {
  x = (x + 0x9e3779b97f4a7c15ULL) * 0xd6e8feb86659fd93ULL;
  x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93ULL;
  return x ^ (x >> 32);
}

/// `make(i)` for each i below `n`.
template <class Make>
auto tabulated(i64 n, Make make) {
  std::vector<decltype(make(n))> items;
  items.reserve(static_cast<std::size_t>(n));
  for (i64 i = 0; i < n; ++i) items.push_back(make(i));
  return items;
}

/// Seeded values below `limit`, or of any size.
template <class T>
std::vector<T> random_items(i64 n, u64 seed = 1, u64 limit = 0) {
  return tabulated(n, [=](i64 i) {
    const u64 bits = mix(static_cast<u64>(i) + (seed << 40));
    return static_cast<T>(limit ? bits % limit : bits);
  });
}

/// Keys in runs of about `mean` equal items.
template <class T = u32>
std::vector<T> runs(i64 n, u64 mean) {
  u64 key = 0;
  return tabulated(n, [&](i64 i) { return static_cast<T>(key += mix(static_cast<u64>(i)) % mean == 0); });
}

template <class Iterator>
auto to_host(Iterator first, Iterator last) {
  const ramjet::host_vector<ramjet::iterator_value_t<Iterator>> copy(first, last);
  return std::vector<ramjet::iterator_value_t<Iterator>>(copy.begin(), copy.end());
}

/// Empty if [first, last) holds what `expected` does, and otherwise where it differs.
template <class Iterator, class T>
std::string difference(Iterator first, Iterator last, const std::vector<T>& expected) {
  const auto actual = to_host(first, last);
  if (actual.size() != expected.size())
    return std::to_string(actual.size()) + " items, not " + std::to_string(expected.size());
  const auto wrong = std::mismatch(actual.begin(), actual.end(), expected.begin()).first;
  return wrong == actual.end()
             ? ""
             : "item " + std::to_string(wrong - actual.begin()) + " of " + std::to_string(actual.size());
}

template <class Vector, class T>
std::string difference(const Vector& actual, const std::vector<T>& expected) {
  return difference(actual.begin(), actual.end(), expected);
}

/// `CHECK_SAME(vector, expected)` or `CHECK_SAME(first, last, expected)`.
#define CHECK_SAME(...) CHECK(difference(__VA_ARGS__) == "")

/// A map x -> scale * x + shift in each of `Words / 2` lanes. `+` composes two, which is associative and does not
/// commute. It has no default constructor, and a scale that is not odd shows that a value was never constructed.
template <int Words>
struct affine {
  u32 word[Words];

  RAMJET_HOST_DEVICE explicit affine(u64 seed) {
    for (int i = 0; i < Words; ++i) word[i] = static_cast<u32>(mix(seed + static_cast<u64>(i))) | (i % 2 == 0 ? 1 : 0);
  }
  RAMJET_HOST_DEVICE friend affine operator+(const affine& f, const affine& g) {
    affine both = g;
    for (int i = 0; i + 1 < Words; i += 2) {
      both.word[i] = g.word[i] * f.word[i];
      both.word[i + 1] = g.word[i] * f.word[i + 1] + g.word[i + 1];
    }
    return both;
  }
  RAMJET_HOST_DEVICE friend bool operator==(const affine& a, const affine& b) {
    for (int i = 0; i < Words; ++i) {
      if (a.word[i] != b.word[i]) return false;
    }
    return true;
  }
  /// Looks at a few bits only, so there are many ties.
  RAMJET_HOST_DEVICE friend bool operator<(const affine& a, const affine& b) {
    return a.word[1] % 1000 < b.word[1] % 1000;
  }
};

struct is_odd {
  template <class T>
  RAMJET_HOST_DEVICE bool operator()(T x) const {
    return x % 2 != 0;
  }
};
