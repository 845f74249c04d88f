// string_view, string_iterator, and sorting and packing strings.
#include "support/strings.h"

#include <ramjet/detail/common/key_hash.h>
#include <ramjet/ranges/strings.h>
#include <ramjet/ranges/views.h>
#include <ramjet/sort.h>
#include <ramjet/transform.h>

#include <sstream>

using ramjet::device_vector;
using ramjet::string_view;

namespace {

struct compared {
  RAMJET_HOST_DEVICE int operator()(string_view a, string_view b) const {
    return (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a >= b) + 32 * (a > b) + 64 * a.starts_with(b) +
           128 * a.ends_with(b) + 256 * (ramjet::detail::hash_key(a) == ramjet::detail::hash_key(b));
  }
};

struct is_short {
  RAMJET_HOST_DEVICE bool operator()(string_view text) const { return text.size() < 5; }
};

}  // namespace

TEST_CASE("strings compare as unsigned bytes, at any alignment") {
  const texts a = string_shapes[1].of(5000);
  const texts b = tabulated(5000, [&](i64 i) {
    return (a.data()[i] + a.data()[i / 2]).substr(0, a.data()[i].size() + mix(static_cast<u64>(i)) % 3 - 1);
  });
  for (const texts& other : {b, string_shapes[2].of(5000)}) {
    const column<std::byte, u64> left(a), right(other);
    device_vector<int> results(5000);
    ramjet::transform(left.begin(), left.end(), right.begin(), results.begin(), compared{});
    CHECK_SAME(results, tabulated(5000, [&](i64 i) {
                 const std::string &x = a.data()[i], &y = other.data()[i];
                 return (x < y ? 11 : x > y ? 56 : 278) + 64 * x.starts_with(y) + 128 * x.ends_with(y);
               }));
  }
}

TEST_CASE("a string_view mixes with the standard library's strings") {
  const std::string chars = "..pearapple";
  const std::vector<short> offsets{2, 6, 6, 11};
  const auto strings = ramjet::make_string_iterator(chars.data(), offsets.begin());
  static_assert(std::random_access_iterator<std::remove_const_t<decltype(strings)>>);
  const std::string_view pear = strings[0];
  CHECK(pear == "pear");
  CHECK(std::string(strings[2]) == "apple");
  CHECK(strings[1] == string_view());
  CHECK((strings[0] == pear && pear == strings[0] && strings[2] < pear && "zoo" > strings[0] && strings[0] != chars));
  CHECK(strings[2].substr(3) == "le");
  CHECK(strings[2].substr(9).empty());
  std::ostringstream printed;
  printed << strings[2];
  CHECK(printed.str() == "apple");
}

TEST_CASE("argsort of strings is stable in both directions") {
  for (const string_shape& shape : string_shapes) {
    for (const i64 n : {0, 1, 2, 1024, 2049, on_gpu ? 30011 : 5003}) {
      CAPTURE(shape.name, n);
      const texts input = shape.of(n);
      const column strings(input);
      device_vector<int> order(input.size());
      CHECK(ramjet::argsort(strings.begin(), strings.end(), order.begin()) == order.end());
      CHECK_SAME(order, sorted(positions(n), by_key_in(input)));
      ramjet::argsort(strings.begin(), strings.end(), order.begin(), ramjet::greater<>{});
      CHECK_SAME(order, sorted(positions(n), by_key_in(input, std::greater<>{})));
    }
  }
}

TEST_CASE("strings are packed in any order, into their own vectors too") {
  for (const string_shape& shape : string_shapes) {
    for (const i64 n : {0, 1, 2003}) {
      CAPTURE(shape.name, n);
      const texts input = shape.of(n);
      const auto picks = random_items<int>(2 * n, 1, static_cast<u64>(n));
      const device_vector<int> indices = picks;
      column strings(input);
      ramjet::ranges::gather_strings(indices, ramjet::ranges::subrange(strings.begin(), strings.end()), strings.chars,
                                     strings.offsets);
      CHECK(strings.read() == gathered(input, picks));
      CHECK(strings.offsets.front() == 0);
      CHECK(strings.offsets.back() == std::ssize(strings.chars));
    }
  }
}

TEST_CASE("a filtered view of strings is packed") {
  texts input = string_shapes[0].of(1000);
  const column strings(input);
  column kept;
  ramjet::ranges::pack_strings(
      ramjet::ranges::subrange(strings.begin(), strings.end()) | ramjet::views::filter(is_short{}), kept.chars,
      kept.offsets);
  std::erase_if(input, [](const std::string& each) { return each.size() >= 5; });
  CHECK(kept.read() == input);
}

TEST_CASE("offsets that are too narrow throw, and nothing is written") {
  const texts input{std::string(200, 'a'), std::string(55, 'b'), "c"};
  std::vector<char> chars;
  std::vector<u8> offsets;
  ramjet::pack_strings(input.begin(), input.end() - 1, chars, offsets);
  CHECK_THROWS_AS(ramjet::pack_strings(input.begin(), input.end(), chars, offsets), std::length_error);
  CHECK(offsets == std::vector<u8>{0, 200, 255});
  CHECK(std::string(chars.begin(), chars.end()) == input[0] + input[1]);
}
