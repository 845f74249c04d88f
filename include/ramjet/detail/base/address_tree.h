// An ordered set of addresses. <map> and <set> would do, but they add a noticeable part to the build of every file.
#pragma once

#include <ramjet/detail/config.h>

namespace ramjet::detail {

/// The base of what an `address_tree` holds.
struct address_node {
  std::uintptr_t address = 0;
  address_node* below = nullptr;
  address_node* above = nullptr;
};

/// An intrusive treap: a search tree by address and a max-heap by the address's hash, so its expected depth is
/// logarithmic. It neither allocates nor owns its nodes.
class address_tree {
 public:
  /// The node with the largest address that is at most `address`, or null.
  address_node* at_or_below(std::uintptr_t address) const noexcept {
    address_node* found = nullptr;
    for (address_node* node = root_; node; node = node->address <= address ? node->above : node->below) {
      if (node->address <= address) found = node;
    }
    return found;
  }

  bool contains(std::uintptr_t address) const noexcept {
    const address_node* node = at_or_below(address);
    return node && node->address == address;
  }

  /// The node's address must not be in the tree.
  [[gnu::noinline]] void insert(address_node* node) noexcept {
    address_node** link = &root_;
    while (*link && priority(*link) > priority(node)) link = towards(*link, node->address);
    // The subtree that the node displaces is split between its two sides.
    address_node **below = &node->below, **above = &node->above;
    for (address_node* rest = *link; rest;) {
      address_node**& side = rest->address < node->address ? below : above;
      *side = rest;
      side = towards(rest, node->address);
      rest = *side;
    }
    *below = *above = nullptr;
    *link = node;
  }

  /// Unlinks the node at `address` and returns it, or null if there is none.
  [[gnu::noinline]] address_node* extract(std::uintptr_t address) noexcept {
    address_node** link = &root_;
    while (*link && (*link)->address != address) link = towards(*link, address);
    address_node* const node = *link;
    if (!node) return nullptr;
    // Its two subtrees are merged in its place.
    address_node *below = node->below, *above = node->above;
    while (below && above) {
      address_node*& top = priority(below) > priority(above) ? below : above;
      *link = top;
      link = towards(top, address);
      top = *link;
    }
    *link = below ? below : above;
    return node;
  }

 private:
  static address_node** towards(address_node* from, std::uintptr_t address) {
    return address < from->address ? &from->below : &from->above;
  }
  static std::uint64_t priority(const address_node* node) {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
    const std::uint64_t mixed = node->address * odd;
    return (mixed ^ mixed >> 32) * odd;
  }

  address_node* root_ = nullptr;
};

}  // namespace ramjet::detail
