#pragma once

#include <ramjet/detail/base/error.h>
#include <ramjet/detail/base/functor_box.h>
#include <ramjet/detail/random/permutation.h>
#include <ramjet/iterator/counting_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

/// Yields each of 0 to `n - 1` once, in a random order, and stores nothing. With the same engine, that is the order in
/// which `shuffle_copy` reads its input. A `Bijection` of your own is called with each position.
template <class Index, class Bijection = detail::random_permutation>
class shuffle_iterator : public iterator_adaptor<shuffle_iterator<Index, Bijection>, counting_iterator<detail::index_t>,
                                                 Index, use_default, use_default, Index> {
  static_assert(std::is_integral_v<Index>, "ramjet: a shuffle_iterator yields integers");
  static constexpr bool is_ours = std::is_same_v<Bijection, detail::random_permutation>;
  using adaptor = typename shuffle_iterator::iterator_adaptor;
  using position = std::conditional_t<is_ours, detail::index_t, Index>;

 public:
  shuffle_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE shuffle_iterator(const Bijection& bijection)
      : adaptor(counting_iterator<detail::index_t>(0)), bijection_(bijection) {}
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Engine>
  RAMJET_HOST_DEVICE shuffle_iterator(Index n, Engine&& engine)
      : shuffle_iterator(Bijection(static_cast<position>(detail::checked_count(n)), engine)) {}

 private:
  friend class iterator_core_access;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE Index dereference() const {
    if constexpr (is_ours) {  // outside its range, the permutation might never return
      if (static_cast<std::uint64_t>(*this->base()) >= bijection_.get().size())
        detail::fail<std::out_of_range>("a shuffle_iterator was read outside its n items");
    }
    return static_cast<Index>(bijection_.get()(static_cast<position>(*this->base())));
  }

  detail::functor_box<Bijection> bijection_;
};

/// Makes a `shuffle_iterator` over `n` positions, from a few draws of `engine`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Index, class Engine>
RAMJET_HOST_DEVICE shuffle_iterator<Index> make_shuffle_iterator(Index n, Engine&& engine) {
  return {n, engine};
}

}  // namespace ramjet
RAMJET_DETAIL_END
