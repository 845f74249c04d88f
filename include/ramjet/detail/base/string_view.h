// A string that kernels can read, and the loads by words on which comparing, hashing and sorting it are written.
#pragma once

#include <ramjet/detail/config.h>

#include <cstring>
#include <iosfwd>
#include <string_view>
#include <type_traits>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

namespace exposed {
class string_view;
}

template <class T>
concept host_string = !std::is_same_v<T, string_view> && std::is_convertible_v<const T&, std::string_view>;

/// The first eight of the `count` bytes at `bytes`, or all of fewer, with the first one lowest and zeros above. It
/// reads nothing past their end. A kernel, whose loads must be aligned, starts at the aligned word that holds the
/// first.
RAMJET_HOST_DEVICE inline std::uint64_t load_word(const char* bytes, std::size_t count) {
  std::uint64_t word = 0;
#ifdef __CUDA_ARCH__
  if (count == 0) return 0;
  const auto skew = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(bytes) % 8);
  const auto* words = reinterpret_cast<const std::uint64_t*>(bytes - skew);
  const unsigned end = skew + static_cast<unsigned>(detail::min<std::size_t>(count, 16));
  std::uint64_t next = 0;
  if (end >= 16) {
    if (skew != 0) next = words[1];
  } else {
    const auto* tail = reinterpret_cast<const std::uint8_t*>(words + end / 8);
    const std::uint32_t four = end & 4 ? *reinterpret_cast<const std::uint32_t*>(tail) : 0;
    const std::uint32_t two = end & 2 ? *reinterpret_cast<const std::uint16_t*>(tail + (end & 4)) : 0;
    const std::uint32_t one = end & 1 ? tail[end & 6] : 0;
    next = four | std::uint64_t{two | one << 8 * (end & 2)} << 8 * (end & 4);
  }
  if (end < 8) return next >> 8 * skew;
  word = words[0] >> 8 * skew | next << 1 << (63 - 8 * skew);
#else
  if (count >= 8) {
    std::memcpy(&word, bytes, 8);
  } else if (count >= 4) {  // two loads that overlap
    std::uint32_t low, high;
    std::memcpy(&low, bytes, 4);
    std::memcpy(&high, bytes + count - 4, 4);
    word = low | std::uint64_t{high} << 8 * (count - 4);
  } else if (count > 0) {
    const auto placed = [=](std::size_t i) { return std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i; };
    word = placed(0) | placed(count / 2) | placed(count - 1);
  }
#endif
  return word;
}

/// The place of the first byte in which two different words from `load_word` differ.
RAMJET_HOST_DEVICE inline unsigned first_different_byte(std::uint64_t a, std::uint64_t b) {
#ifdef __CUDA_ARCH__
  return static_cast<unsigned>(__ffsll(static_cast<long long>(a ^ b)) - 1) / 8;
#else
  return static_cast<unsigned>(__builtin_ctzll(a ^ b)) / 8;
#endif
}

/// Negative, zero or positive, as `memcmp`.
RAMJET_HOST_DEVICE inline int compare_bytes(const char* a, const char* b, std::size_t count) {
  if (a == b) return 0;
  for (std::size_t i = 0; i < count; i += 8) {
#ifndef __CUDA_ARCH__
    if (i == 16) return std::memcmp(a + i, b + i, count - i);
#endif
    const std::uint64_t x = detail::load_word(a + i, count - i), y = detail::load_word(b + i, count - i);
    if (x == y) continue;
    const unsigned shift = 8 * detail::first_different_byte(x, y);
    return static_cast<int>(x >> shift & 255) - static_cast<int>(y >> shift & 255);
  }
  return 0;
}

// Not in `ramjet`: sort.h includes this file, and a program may use the namespaces ramjet and std side by side.
namespace exposed {

/// Refers to a run of bytes, on any system, and owns nothing. Views are ordered as `memcmp` orders unsigned bytes, and
/// a string comes before those that it is a prefix of. Only the system that holds the bytes may read or compare them.
class string_view {
 public:
  using value_type = char;
  using size_type = std::size_t;
  using iterator = const char*;        ///< The bytes are read-only.
  using const_iterator = const char*;  ///< The same as `iterator`.

  string_view() = default;
  /// The `size` bytes from `data` on.
  RAMJET_HOST_DEVICE constexpr string_view(const char* data, std::size_t size) : data_(data), size_(size) {}
  /// The bytes of a `std::string_view`, a `std::string` or a C string.
  template <detail::host_string Text>
  constexpr string_view(const Text& text) {
    const std::string_view view = text;
    data_ = view.data();
    size_ = view.size();
  }
  constexpr operator std::string_view() const { return {data_, size_}; }

  /// The address of the first byte. No zero marks the end.
  RAMJET_HOST_DEVICE constexpr const char* data() const { return data_; }
  /// The number of bytes.
  RAMJET_HOST_DEVICE constexpr std::size_t size() const { return size_; }
  /// Whether there are no bytes.
  RAMJET_HOST_DEVICE constexpr bool empty() const { return size_ == 0; }
  RAMJET_HOST_DEVICE constexpr const char& operator[](std::size_t i) const { return data_[i]; }
  /// `data()`.
  RAMJET_HOST_DEVICE constexpr const char* begin() const { return data_; }
  /// The address past the last byte.
  RAMJET_HOST_DEVICE constexpr const char* end() const { return data_ + size_; }

  /// Up to `count` bytes from `start` on. It is empty if `start` lies beyond the end.
  RAMJET_HOST_DEVICE constexpr string_view substr(std::size_t start, std::size_t count = ~std::size_t{0}) const {
    start = detail::min(start, size_);
    return {data_ + start, detail::min(count, size_ - start)};
  }
  /// Whether the first bytes are those of `prefix`.
  RAMJET_HOST_DEVICE bool starts_with(string_view prefix) const { return substr(0, prefix.size_) == prefix; }
  /// Whether the last bytes are those of `suffix`.
  RAMJET_HOST_DEVICE bool ends_with(string_view suffix) const {
    return size_ >= suffix.size_ && substr(size_ - suffix.size_) == suffix;
  }
  /// Negative if this string comes before `other`, zero if they are equal, and otherwise positive.
  RAMJET_HOST_DEVICE int compare(string_view other) const {
    const int order = detail::compare_bytes(data_, other.data_, detail::min(size_, other.size_));
    return order != 0 ? order : (size_ > other.size_) - (size_ < other.size_);
  }

  RAMJET_HOST_DEVICE friend bool operator==(string_view a, string_view b) {
    return a.size_ == b.size_ && detail::compare_bytes(a.data_, b.data_, a.size_) == 0;
  }
  // Spelled out, since a kernel cannot use the result of `<=>`.
  RAMJET_HOST_DEVICE friend bool operator<(string_view a, string_view b) { return a.compare(b) < 0; }
  RAMJET_HOST_DEVICE friend bool operator>(string_view a, string_view b) { return a.compare(b) > 0; }
  RAMJET_HOST_DEVICE friend bool operator<=(string_view a, string_view b) { return a.compare(b) <= 0; }
  RAMJET_HOST_DEVICE friend bool operator>=(string_view a, string_view b) { return a.compare(b) >= 0; }

  // Each of the two views converts to the other, so a mixed comparison would be ambiguous without these.
  template <detail::host_string Text>
  friend bool operator==(string_view a, const Text& b) {
    return a == string_view(b);
  }
  template <detail::host_string Text>
  friend auto operator<=>(string_view a, const Text& b) {
    return a.compare(b) <=> 0;
  }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, string_view text) {
    return stream << std::basic_string_view<char, Traits>(text.data_, text.size_);
  }

 private:
  const char* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace exposed

/// The same on every system, and wherever the bytes lie.
RAMJET_HOST_DEVICE inline std::uint64_t hash_bytes(string_view text) {
  std::uint64_t hash = (text.size() + 1) * 0xbf58476d1ce4e5b9;
  for (std::size_t i = 0; i < text.size(); i += 8) {
    hash = (hash ^ detail::load_word(text.data() + i, text.size() - i)) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  return hash;
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
