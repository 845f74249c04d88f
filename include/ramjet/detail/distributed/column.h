// A user's vector whose items move between ranks. They arrive in scratch memory, so the vector keeps its old items
// until every rank has its new ones, and needs no new memory if its share fits.
#pragma once

#include <ramjet/detail/container/resizable.h>
#include <ramjet/detail/distributed/teamwork.h>

#include <optional>

namespace ramjet::detail::net {

template <class Engine, class D, class... Vectors>
constexpr bool can_move() {
  static_assert(
      (resizable_vector<Vectors> && ...),
      "ramjet: this call resizes its argument. Pass a device_vector, host_vector or std::vector that is not const.");
  if constexpr ((resizable_vector<Vectors> && ...)) {
    return net::can_send<Engine, D, typename Vectors::value_type...>();
  } else {
    return false;
  }
}

/// Equal shares of `total` items. The first ranks take one more each if some are left over.
struct shares {
  index_t total, ranks;

  index_t begin(index_t rank) const { return total / ranks * rank + detail::min(rank, total % ranks); }
  index_t size(index_t rank) const { return begin(rank + 1) - begin(rank); }
};

inline shares share_out(std::span<const report<index_t>> sizes) {
  shares all{0, std::ssize(sizes)};
  for (const auto& each : sizes) all.total += each.value;
  return all;
}

template <class Team, class Vector>
class column {
 public:
  using value_type = typename Vector::value_type;

  column(Team& team, Vector& items) : team_(team), items_(items) {}
  ~column() {
    if (in_scratch_) detail::quietly([this] { settle(); });
  }

  index_t size() const { return static_cast<index_t>(items_.size()); }
  /// Where the items are now, and the other place that has room for them.
  value_type* data() const { return in_scratch_ ? scratch_->data() : in_vector(); }
  value_type* spare() const { return in_scratch_ || !scratch_ ? in_vector() : scratch_->data(); }
  /// Says that the items have moved to `spare`.
  void flip() { in_scratch_ = !in_scratch_; }

  /// Makes every allocation needed to receive `share` items.
  void make_room(index_t share) {
    team_.wait();  // a vector copies itself on a stream of its own
    items_.reserve(static_cast<std::size_t>(share));
    scratch_.emplace(team_.exec, share);
    share_ = share;
  }

  /// Replaces the vector's items with those that have arrived in `spare`.
  void accept() {
    detail::set_size(items_, share_);
    flip();
  }

  /// Leaves the items in the vector, and frees the scratch memory.
  void settle() {
    if (std::exchange(in_scratch_, false)) team_.copy(scratch_->data(), share_, in_vector());
    scratch_.reset();
  }

 private:
  value_type* in_vector() const { return ramjet::raw_pointer_cast(items_.data()); }

  Team& team_;
  Vector& items_;
  std::optional<typename Team::template array<value_type>> scratch_;
  index_t share_ = 0;
  bool in_scratch_ = false;
};

/// Sends the items along `way`, once the ranks have agreed that all have made room.
template <class Team, class... Columns>
void move_items(Team& team, const route& way, Columns&... columns) {
  (team.exchange(way, columns.data(), columns.spare()), ...);
  team.agree();
  team.attempt([&] { (columns.accept(), ...); });
}

}  // namespace ramjet::detail::net
