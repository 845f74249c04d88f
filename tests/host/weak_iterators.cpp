// Host policies take the iterators that the standard's algorithms do.
#include <ramjet/adjacent_difference.h>
#include <ramjet/copy.h>
#include <ramjet/count.h>
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/fill.h>
#include <ramjet/for_each.h>
#include <ramjet/generate.h>
#include <ramjet/inner_product.h>
#include <ramjet/partition.h>
#include <ramjet/remove.h>
#include <ramjet/replace.h>
#include <ramjet/reverse.h>
#include <ramjet/sequence.h>
#include <ramjet/transform_scan.h>
#include <ramjet/unique.h>

#include <forward_list>
#include <list>
#include <sstream>

#include "support/testing.h"

using namespace ramjet::placeholders;
using ints = std::vector<int>;

namespace {

using reader = std::istream_iterator<int>;

/// What `call(first, last, out)` writes, given 1 1 2 5 5 4 from a stream.
template <class Call>
ints written(Call call) {
  std::istringstream text("1 1 2 5 5 4");
  ints out;
  call(reader(text), reader(), std::back_inserter(out));
  return out;
}

}  // namespace

TEST_CASE("single-pass inputs and pure outputs") {
  const ints other{1, 1, 2, 0, 3, 4};
  CHECK(written([](auto a, auto b, auto out) { ramjet::transform(a, b, out, -_1); }) == ints{-1, -1, -2, -5, -5, -4});
  CHECK(written([](auto a, auto, auto out) { ramjet::copy_n(ramjet::host, a, 3, out); }) == ints{1, 1, 2});
  CHECK(written([](auto a, auto b, auto out) { ramjet::copy_if(a, b, out, _1 > 2); }) == ints{5, 5, 4});
  CHECK(written([](auto a, auto b, auto out) { ramjet::replace_copy(a, b, out, 5, 0); }) == ints{1, 1, 2, 0, 0, 4});
  CHECK(written([](auto a, auto b, auto out) { ramjet::unique_copy(a, b, out); }) == ints{1, 2, 5, 4});
  CHECK(written([](auto a, auto b, auto out) { ramjet::adjacent_difference(a, b, out); }) == ints{1, 0, 1, 3, 0, -1});
  CHECK(written([](auto a, auto b, auto out) { ramjet::exclusive_scan(a, b, out); }) == ints{0, 1, 2, 4, 9, 14});
  CHECK(written([](auto a, auto b, auto out) { ramjet::transform_inclusive_scan(a, b, out, _1 % 2, _1 + _2); }) ==
        ints{1, 2, 2, 3, 4, 4});
  CHECK(written([&](auto a, auto b, auto out) { ramjet::inclusive_scan_by_key(a, b, other.begin(), out); }) ==
        ints{1, 2, 2, 0, 3, 4});
  CHECK(written([&](auto a, auto b, auto out) { ramjet::reduce_by_key(a, b, other.begin(), out, out); }) ==
        ints{1, 2, 2, 2, 5, 3, 4, 4});
  CHECK(written([&](auto a, auto b, auto out) { ramjet::unique_by_key_copy(a, b, other.begin(), out, out); }) ==
        ints{1, 1, 2, 2, 5, 0, 4, 4});
  CHECK(written([&](auto a, auto b, auto out) { *out = ramjet::inner_product(a, b, other.begin(), 0); }) == ints{37});
  CHECK(written([&](auto a, auto b, auto out) { *out = *ramjet::mismatch(a, b, other.begin()).first; }) == ints{5});
  CHECK(written([](auto a, auto b, auto out) { *out = static_cast<int>(ramjet::count(a, b, 5)); }) == ints{2});
  CHECK(written([](auto a, auto, auto out) { ramjet::for_each_n(a, 2, [&](int x) { *out = x; }); }) == ints{1, 1});
  CHECK(written([](auto, auto, auto out) {
          ramjet::generate_n(ramjet::fill_n(out, 2, 7), 2, [i = 0]() mutable { return ++i; });
        }) == ints{7, 7, 1, 2});
}

TEST_CASE("linked lists of strings") {
  using strings = std::list<std::string>;
  const std::string long_word(50, 'c');
  strings words{"b", "b", "a", long_word, "a"};
  CHECK(ramjet::reduce(words.begin(), words.end()) == "bba" + long_word + "a");
  CHECK(*ramjet::max_element(words.begin(), words.end()) == long_word);
  CHECK(ramjet::find(words.begin(), words.end(), "a") == std::next(words.begin(), 2));
  CHECK(ramjet::unique_count(words.begin(), words.end()) == 4);
  ramjet::reverse(words.begin(), words.end());
  ramjet::stable_partition(words.begin(), words.end(), [](const std::string& word) { return word != "a"; });
  CHECK(words == strings{long_word, "b", "b", "a", "a"});
  words.erase(ramjet::unique(words.begin(), ramjet::remove(words.begin(), words.end(), "a")), words.end());
  CHECK(words == strings{long_word, "b"});

  std::forward_list<int> numbers(3);
  ramjet::sequence(numbers.begin(), numbers.end(), 4);
  ramjet::replace(numbers.begin(), numbers.end(), 5, 0);
  CHECK(numbers == std::forward_list{4, 0, 6});
}

TEST_CASE("a value that is a pointer does not choose the system") {
  int x = 0;
  ramjet::device_vector<int*> pointers(2);
  ramjet::fill(pointers.begin(), pointers.end(), &x);
  CHECK(ramjet::count(pointers.begin(), pointers.end(), &x) == 2);
}
