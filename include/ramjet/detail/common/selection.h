// The tests by which a selection keeps an item.
#pragma once

#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/base/rebuild.h>
#include <ramjet/detail/functional/copied_arguments.h>
#include <ramjet/iterator/discard_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The output of a selection that has no use for the items that it rejects.
using drop_rejected = discard_iterator<>;

enum class tested { item, stencil };

/// Keeps an item if `pred`, of the item or of its stencil entry, is `Wanted`.
template <tested Subject, bool Wanted, class Predicate>
struct keep_if {
  using rebuilt_self = keep_if;
  Predicate pred;

  template <bool ResultCopied, class Item, class Mark>
  static constexpr bool takes_copies =
      detail::takes_copies<Predicate, true, std::conditional_t<Subject == tested::item, Item, Mark>>();
  template <class Lower>
  auto rebuilt(Lower lower) const {
    return keep_if<Subject, Wanted, decltype(lower.function(pred))>{lower.function(pred)};
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item, class Mark>
  RAMJET_HOST_DEVICE bool operator()([[maybe_unused]] Item&& item, [[maybe_unused]] Mark&& mark) {
    if constexpr (Subject == tested::item) {
      return static_cast<bool>(detail::invoke(pred, item)) == Wanted;
    } else {
      return static_cast<bool>(detail::invoke(pred, mark)) == Wanted;
    }
  }
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
