// Columns of strings in the shapes that strain a sort by prefixes.
#pragma once

#include <ramjet/strings.h>

#include "ordering.h"

using texts = std::vector<std::string>;

/// Strings on the device. Their offsets start at 3, and their chars end with the last of them.
template <class Byte = char, class Offset = int>
struct column {
  ramjet::device_vector<Byte> chars;
  ramjet::device_vector<Offset> offsets;

  column() = default;
  explicit column(const texts& strings) {
    std::vector<Byte> bytes(3);
    std::vector<Offset> bounds{3};
    for (const std::string& each : strings) {
      const auto* first = reinterpret_cast<const Byte*>(each.data());
      bytes.insert(bytes.end(), first, first + each.size());
      bounds.push_back(static_cast<Offset>(bytes.size()));
    }
    chars = bytes;
    offsets = bounds;
  }

  auto begin() const { return ramjet::make_string_iterator(chars.begin(), offsets.begin()); }
  auto end() const { return begin() + (std::ssize(offsets) - 1); }

  texts read() const {
    const auto bytes = to_host(chars.begin(), chars.end());
    const auto bounds = to_host(offsets.begin(), offsets.end());
    const auto* first = reinterpret_cast<const char*>(bytes.data());
    return tabulated(std::ssize(bounds) - 1,
                     [&, at = bounds.data()](i64 i) { return std::string(first + at[i], first + at[i + 1]); });
  }
};

/// `length` seeded bytes, each one of `letters`.
inline std::string spelled(u64 seed, u64 length, std::string_view letters = "abcdefghijklmnopqrstuvwxyz") {
  std::string text(length, ' ');
  for (u64 i = 0; i < length; ++i) text[i] = letters[mix(mix(seed) + i) % letters.size()];
  return text;
}

inline std::string word(u64 seed) { return spelled(seed, mix(~seed) % 20); }

/// Each gives string `i`, for the random number `r`.
struct string_shape {
  const char* name;
  std::string (*make)(u64 i, u64 r);

  texts of(i64 n) const {
    return tabulated(n, [&](i64 i) { return make(static_cast<u64>(i), mix(static_cast<u64>(i + (n << 32)))); });
  }
};

inline const string_shape string_shapes[] = {
    {"words", [](u64, u64 r) { return word(r); }},
    {"zeros and high bytes", [](u64, u64 r) { return spelled(r, r % 24, {"\0\0\0\0\0\0\x7f\x80\xff", 9}); }},
    {"only zeros", [](u64, u64 r) { return std::string(r % 30, '\0'); }},
    {"empty", [](u64, u64) { return std::string(); }},
    {"equal", [](u64, u64) { return spelled(1, 37); }},
    {"repeated", [](u64, u64 r) { return word(r % 1000 >> mix(r) % 10); }},
    {"runs about as long as a block takes",
     [](u64 i, u64 r) { return spelled(i / 514 * 2 + (i % 514 < 255 + i / 514 % 3), 9) + word(r % 99); }},
    {"links",
     [](u64, u64 r) { return "https://" + spelled(r % 5, 30) + spelled(r % 35, 11) + spelled(r % 700, 9) + word(r); }},
    {"prefixes of each other", [](u64, u64 r) { return std::string(r % 400, 'a'); }},
    {"a deep tree",
     [](u64, u64 r) {
       std::string path;
       for (int level = 0; level < 12; ++level) path += "/folder/" + std::to_string(r >> level & 1);
       return path;
     }},
    {"a few long ones",
     [](u64 i, u64 r) { return i % 97 == 0 ? std::string(2000 + r % 5 * 1500, 'x') + word(r % 7) : word(r); }},
};
