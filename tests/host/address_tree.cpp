// The tree behind padded blocks, stream claims and a capture's ancestors.
#include <ramjet/detail/base/address_tree.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <random>
#include <vector>

using ramjet::detail::address_node;
using ramjet::detail::address_tree;

namespace {

int height(const address_node* node) { return node ? 1 + std::max(height(node->below), height(node->above)) : 0; }

}  // namespace

TEST_CASE("an address tree agrees with std::map through random insertions and removals") {
  std::mt19937 draw(1);
  std::map<std::uintptr_t, address_node, std::greater<>> model;
  address_tree tree;
  int wrong = 0;
  for (int step = 0; step < 50'000; ++step) {
    const std::uintptr_t address = draw() % 500 * 256, probe = draw() % (500 * 256);
    if (const auto found = model.find(address); found != model.end()) {
      wrong += tree.extract(address) != &found->second;
      model.erase(found);
    } else {
      wrong += tree.extract(address) != nullptr;
      tree.insert(&(model[address] = {address}));
    }
    const auto expected = model.lower_bound(probe);
    wrong += tree.at_or_below(probe) != (expected == model.end() ? nullptr : &expected->second);
    wrong += tree.contains(address) != model.contains(address);
  }
  CHECK(wrong == 0);
}

TEST_CASE("an address tree stays shallow when addresses come in order") {
  for (const std::uintptr_t stride : {16U, 512U, 2U << 20}) {
    std::vector<address_node> nodes(20'000);
    address_tree tree;
    std::uintptr_t address = 0x7f0000000000;
    for (address_node& node : nodes) {
      node.address = address += stride;
      tree.insert(&node);
    }
    CHECK(std::ranges::all_of(nodes, [](const address_node& node) { return height(&node) < 60; }));
  }
}
