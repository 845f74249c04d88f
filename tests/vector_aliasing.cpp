// A vector's new items may be computed from its old ones.
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/pinned_vector.h>
#include <ramjet/pool_allocator.h>
#include <ramjet/ranges.h>
#include <ramjet/universal_vector.h>

#include <functional>
#include <string>

#include "support/testing.h"

namespace {

struct from_the_end {
  const int* end;

  RAMJET_HOST_DEVICE int operator()(int i) const { return end[-1 - i]; }
};

struct mirror {
  int n;

  RAMJET_HOST_DEVICE int operator()(int i) const { return n - 1 - i; }
};

using pooled_vector = ramjet::device_vector<int, ramjet::pool_allocator<int>>;

}  // namespace

TEMPLATE_TEST_CASE("a vector can be assigned or given what is read from itself", "[vector]", ramjet::host_vector<int>,
                   ramjet::device_vector<int>, ramjet::universal_vector<int>, ramjet::pinned_vector<int>,
                   pooled_vector) {
  for (const int n : {4, on_gpu ? 1 << 20 : 70001}) {
    const auto rising = tabulated(n, [](i64 i) { return static_cast<int>(i); });
    const std::vector<int> falling(rising.rbegin(), rising.rend());
    const ramjet::counting_iterator<int> positions(0);
    TestType v = rising;
    v.reserve(2 * rising.size());
    const auto memory = v.data();

    const auto permuted =
        ramjet::make_permutation_iterator(v.begin(), ramjet::make_transform_iterator(positions, mirror{n}));
    v.assign(permuted, permuted + n);
    CHECK_SAME(v, falling);

    const auto pointed = ramjet::make_transform_iterator(positions, from_the_end{ramjet::raw_pointer_cast(memory) + n});
    v.assign(pointed, pointed + n);
    CHECK_SAME(v, rising);

    v.assign(v.rbegin(), v.rend());
    CHECK_SAME(v, falling);
    CHECK(v.data() == memory);

    auto both = rising;
    both.insert(both.end(), falling.begin(), falling.end());
    v.insert(v.begin(), permuted, permuted + n);
    CHECK_SAME(v, both);

    v.assign(v.begin() + 1, v.end());
    both.erase(both.begin());
    CHECK_SAME(v, both);

    v.shrink_to_fit();
    v.push_back(v[1]);
    v.resize(v.capacity() + 1, v[2]);
    CHECK((v[both.size()] == 2 && v.back() == 3));
    v.assign(3, v[1]);
    CHECK_SAME(v, std::vector{2, 2, 2});
  }
}

TEST_CASE("a vector of rows can be assigned a zip that reads it") {
  using row = ramjet::tuple<int, int>;
  ramjet::host_vector<row> v{{1, 2}, {3, 4}};
  const auto firsts = ramjet::make_transform_iterator(v.rbegin(), [](const row& r) { return ramjet::get<0>(r); });
  const auto rows = ramjet::make_zip_iterator(firsts, ramjet::counting_iterator<int>(0));
  v.assign(rows, rows + 2);
  CHECK((v[0] == row{3, 0} && v[1] == row{1, 1}));
}

TEST_CASE("a vector can be assigned references to its own items") {
  ramjet::host_vector<int> v{1, 2, 3};
  const std::vector<std::reference_wrapper<int>> backwards{v[2], v[1], v[0]};
  v = backwards;
  CHECK_SAME(v, std::vector{3, 2, 1});
  v = ramjet::host_vector<std::reference_wrapper<int>>(backwards);
  CHECK_SAME(v, std::vector{1, 2, 3});

  const std::string a(40, 'a'), b(40, 'b');
  ramjet::host_vector<std::string> words{a, b};
  const std::vector<const char*> texts{words[1].c_str(), words[0].c_str()};
  words.assign(texts.begin(), texts.end());
  CHECK_SAME(words, std::vector{b, a});

  const std::vector<int> order{1, 0};
  const auto permuted = ramjet::make_permutation_iterator(words.begin(), order.begin());
  words.assign(permuted, permuted + 2);
  CHECK_SAME(words, std::vector{a, b});
}

TEST_CASE("a source that is plainly elsewhere is assigned in place") {
  const std::string a(40, 'a'), b(40, 'b');
  ramjet::host_vector<std::string> words{a, a}, others{a, b};
  const std::string* const memory = words.data();  // items that own memory are not staged, but get new memory
  words = others;
  words.assign(others.rbegin(), others.rend());
  CHECK_SAME(words, std::vector{b, a});
  words.assign(2, b);
  CHECK_SAME(words, std::vector{b, b});
  CHECK(words.data() == memory);
}
