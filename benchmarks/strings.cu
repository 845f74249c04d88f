// Sorting strings. Thrust has no strings, so it sorts their positions with a comparison.
#include "race.cuh"
// clang-format off
#include HEADER(scan.h)
#include HEADER(sequence.h)
#include HEADER(sort.h)
// clang-format on

#ifdef RAMJET_VERSION
#include <ramjet/strings.h>
#endif

struct string_less {
  const u8* chars;
  const i64* offsets;

  __device__ bool operator()(int a, int b) const {
    i64 i = offsets[a], j = offsets[b];
    const i64 a_end = offsets[a + 1], b_end = offsets[b + 1];
    for (; i < a_end && j < b_end; ++i, ++j) {
      if (chars[i] != chars[j]) return chars[i] < chars[j];
    }
    return j < b_end;
  }
};

// Each string has `levels` parts of `width` letters, each one of `choices`, and then one of `kinds` words.
struct paths {
  int levels, width;
  u64 choices, kinds;

  __device__ u64 kind(i64 s) const { return mix(mix(s) % kinds); }
  __device__ int operator()(i64 s) const { return levels * width + 4 + int(kind(s) % 20); }
  __device__ u8 letter(i64 s, int j) const {
    const u64 part = j < levels * width ? mix(mix(~s + (u64(j / width) << 40)) % choices) : kind(s);
    return u8('a' + mix(part + j) % 26);
  }
};

struct prefixes {
  __device__ int operator()(i64 s) const { return int(mix(s) % 100); }
  __device__ u8 letter(i64, int) const { return 0; }
};

// One string in 2^17 is long, and those differ only at their ends.
struct few_long {
  __device__ int operator()(i64 s) const { return s % (1 << 17) == 0 ? 50000 : 12; }
  __device__ u8 letter(i64 s, int j) const { return u8(j < (*this)(s)-12 ? 'x' : mix(mix(s) + j)); }
};

template <class Text>
struct spell {
  Text text;
  const i64* offsets;
  u8* chars;

  __device__ int operator()(i64 s) const {
    for (int j = 0; j < text(s); ++j) chars[offsets[s] + j] = text.letter(s, j);
    return 0;
  }
};

template <class Text>
void race_argsort(const char* name, i64 n, Text text) {
  const i64 count = n / 16 + 1;
  array<i64> offsets(count + 1);
  array<u8> chars(128 * count + 50000);
  array<int> order(count);
  const auto refill = [&] {
    offsets.generate(text);
    lib::exclusive_scan(policy(), offsets.begin(), offsets.end(), offsets.begin());
    order.generate(spell<Text>{text, offsets.raw, chars.raw});
  };
  const auto argsort = [&] {
#ifdef RAMJET_VERSION
    const auto strings = ramjet::make_string_iterator(chars.begin(), offsets.begin());
    ramjet::argsort(policy(), strings, strings + count, order.begin());
#else
    lib::sequence(policy(), order.begin(), order.end());
    lib::stable_sort(policy(), order.begin(), order.end(), string_less{chars.raw, offsets.raw});
#endif
  };
  race(name, n, 2, refill, argsort, [&] { return order.checksum(); });
}

void cases(i64 n) {
  race_argsort("strings/random", n, paths{0, 1, 1, ~0ull});
  race_argsort("strings/shared prefix", n, paths{1, 24, 1, ~0ull});
  race_argsort("strings/10^5 words", n, paths{0, 1, 1, 100000});
  race_argsort("strings/links", n, paths{3, 20, 8, ~0ull});
  race_argsort("strings/deep tree", n, paths{12, 8, 2, ~0ull});
  race_argsort("strings/all equal", n, paths{1, 20, 1, 1});
  race_argsort("strings/prefixes of each other", n, prefixes{});
  race_argsort("strings/a few long", n, few_long{});
}
