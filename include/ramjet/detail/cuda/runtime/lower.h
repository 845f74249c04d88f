// Prepares arguments for a kernel: contiguous iterators become pointers, fancy ones are rebuilt over lowered parts, and
// every functor gets its __device__-only caller.
#pragma once

#include <ramjet/detail/base/arrays.h>
#include <ramjet/detail/cuda/thread/operators.h>
#include <ramjet/detail/iterator/from_libcu.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

namespace ramjet::detail::gpu {

struct lowering {
  template <class F>
  static auto function(const F& f) {
    if constexpr (rebuilder::knows<F>) {
      return rebuilder::rebuild(f, lowering{});
    } else if constexpr (known_foreign<F>) {
      return function(detail::native(f));
    } else if constexpr (is_bare_operator<F>) {
      return typename standard_call_for<F>::type{};
    } else {
      return device_call<F>{f};
    }
  }

  template <class Iterator>
  static auto iterator(const Iterator& it) {
    if constexpr (is_contiguous_iterator_v<Iterator>) {
      // Spelled anew: nvcc would name the kernel with a user's alias, such as `index_t*`, and then find ours instead.
      return static_cast<typename std::type_identity<unwrap_contiguous_iterator_t<Iterator>>::type>(
          ramjet::unwrap_contiguous_iterator(it));
    } else if constexpr (rebuilder::knows<Iterator>) {
      return rebuilder::rebuild(it, lowering{});
    } else if constexpr (known_foreign<Iterator>) {
      return iterator(detail::native(it));
    } else if constexpr (goes_backwards<Iterator>) {
      return ramjet::make_reverse_iterator(iterator(it.base()));
    } else {
      return it;
    }
  }

  template <class F, class... Sources>
  static auto map(const F& lowered, const Sources&... sources) {
    return detail::map(lowered, iterator(sources)...);
  }
};

template <class Iterator>
auto lower(const Iterator& it) {
  static_assert(random_access<Iterator> || std::random_access_iterator<Iterator>,
                "ramjet: CUDA algorithms need random-access iterators");
  return lowering::iterator(it);
}

template <class F>
auto on_device(const F& f) {
  return lowering::function(f);
}

template <class Iterator>
using lowered_t = decltype(gpu::lower(std::declval<Iterator>()));
template <class F>
using on_device_t = decltype(gpu::on_device(std::declval<F>()));

}  // namespace ramjet::detail::gpu
