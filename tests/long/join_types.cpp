// Joins on keys of other types, and on two types at once.
#include <cuda_fp16.h>
#include <ramjet/iterator/string_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/ranges/join.h>

#include <cmath>

#include "support/joins.h"

using ramjet::device_vector;
using ramjet::detail::wanted;
using std::vector;

namespace {

template <class T, class Make>
auto mapped(const vector<T>& items, Make make) {
  return tabulated(std::ssize(items), [&](i64 i) { return make(items.data()[i]); });
}

/// Number `code` of a few reals, among them both zeros and two NaNs.
double real_of(u32 code) {
  const double special[] = {0.0, -0.0, std::nan(""), -std::nan("7"), HUGE_VAL, -HUGE_VAL};
  return code < 6 ? special[code] : (static_cast<int>(code) - 200) / 4.0;
}

/// Equal for reals that are equal as keys.
std::pair<bool, double> real_model(double x) { return {std::isnan(x), std::isnan(x) ? 0 : x}; }

/// A key whose hash says little.
struct badly_hashed {
  u32 value;

  RAMJET_HOST_DEVICE bool operator<(const badly_hashed& other) const { return value < other.value; }
};

/// A key that is no mere bytes.
struct pointing_at_itself {
  u32 value;
  const u32* own = &value;

  RAMJET_HOST_DEVICE explicit pointing_at_itself(u32 given) : value(given) {}
  RAMJET_HOST_DEVICE pointing_at_itself(const pointing_at_itself& other) : value(other.value) {}
  RAMJET_HOST_DEVICE bool operator<(const pointing_at_itself& other) const { return *own < *other.own; }
};

template <class Key>
struct make {
  RAMJET_HOST_DEVICE Key operator()(u32 value) const { return Key{value}; }
};

template <class Key>
void check_made_keys() {
  const vector<u32> left = random_items<u32>(5000, 1, 4000), right = random_items<u32>(7000, 2, 4000);
  device_vector<u32> a = left, b = right;
  const auto items = ramjet::make_transform_iterator(a.begin(), make<Key>{});
  const auto keys = ramjet::make_transform_iterator(b.begin(), make<Key>{});
  joins::check(items, keys, left, right);
  joins::check_lookups<wanted::first>(items, keys, left, right);
}

}  // namespace

template <>
struct ramjet::detail::key_hash<badly_hashed> {
  RAMJET_HOST_DEVICE static u64 hash(badly_hashed key, u64 seed) { return scramble(seed + key.value % 1000); }
  RAMJET_HOST_DEVICE static bool same(badly_hashed a, badly_hashed b) { return a.value == b.value; }
};

TEST_CASE("the zeros are one key, as are all NaNs, in any two types of real") {
  const auto left = mapped(random_items<u32>(9000, 1, 400), real_of),
             right = mapped(random_items<u32>(900, 2, 300), real_of);
  const auto halved = [](double x) { return __float2half(static_cast<float>(x)); };
  device_vector<double> doubles = left;
  device_vector<__half> halves = mapped(left, halved), right_halves = mapped(right, halved);
  joins::check(halves.begin(), right_halves.begin(), mapped(left, real_model), mapped(right, real_model));
  joins::check(doubles.begin(), right_halves.begin(), mapped(left, real_model), mapped(right, real_model));
}

TEST_CASE("zips match member by member, each by its value") {
  const auto near_zero = [](u32 code) { return static_cast<int>(code) - 20; };
  const vector<int> a = mapped(random_items<u32>(9000, 1, 40), near_zero);
  const vector<u32> c =
      mapped(random_items<u32>(3000, 2, 40), [&](u32 code) { return static_cast<u32>(near_zero(code)); });
  const vector<double> b = mapped(random_items<u32>(9000, 3, 60), [](u32 code) { return code / 2.0; });
  const vector<u8> d = random_items<u8>(3000, 4, 30);
  device_vector<int> on_a = a;
  device_vector<double> on_b = b;
  device_vector<u32> on_c = c;
  device_vector<u8> on_d = d;
  const auto model = [](const auto& first, const auto& second) {
    return tabulated(std::ssize(first),
                     [&](i64 i) { return std::pair<i64, double>(first.data()[i], second.data()[i]); });
  };
  joins::check<i64>(ramjet::make_zip_iterator(on_a.begin(), on_b.begin()),
                    ramjet::make_zip_iterator(on_c.begin(), on_d.begin()), model(a, b), model(c, d));
}

TEST_CASE("a zip of a string and a number is a key") {
  const auto word = [](u32 code) { return std::string(code % 30, 'x') + std::to_string(code / 2); };
  const vector<u32> left = random_items<u32>(6000, 1, 900), right = random_items<u32>(6000, 2, 900);
  joins::text_column a(mapped(left, word)), b(mapped(right, word));
  device_vector<u32> on_left = left, on_right = right;
  const auto rows = [](joins::text_column& text, device_vector<u32>& numbers) {
    return ramjet::make_zip_iterator(ramjet::make_string_iterator(text.chars.begin(), text.offsets.begin()),
                                     numbers.begin());
  };
  joins::check(rows(a, on_left), rows(b, on_right), left, right);
  joins::check_lookups<wanted::presence>(rows(a, on_left), rows(b, on_right), left, right);
}

TEST_CASE("keys of one hash are told apart") { check_made_keys<badly_hashed>(); }

TEST_CASE("keys that only have a < are sorted and searched") {
  check_made_keys<pointing_at_itself>();
  const auto structs = [](i64 n, u64 seed) {
    return mapped(random_items<u64>(n, seed), [](u64 x) { return affine<4>(x); });
  };
  joins::check<u16>(structs(5000, 1), structs(3000, 2));

  const vector<std::string> words{"b", "a", "", "b"};
  const vector<const char*> sought{"b", "c", ""};
  vector<long> left_rows, right_rows;
  ramjet::ranges::left_join(sought, words, left_rows, right_rows);
  CHECK(left_rows == vector<long>{0, 0, 1, 2});
  CHECK(right_rows == vector<long>{0, 3, -1, 2});
}
