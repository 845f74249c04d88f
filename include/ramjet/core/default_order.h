#pragma once

#include <ramjet/core/functors.h>

namespace ramjet::detail {

/// `<` between the items of two ranges. Items of different types are compared as they are, so neither is narrowed.
template <class A, class B>
using default_order = std::conditional_t<visible_values<B> && std::is_same_v<value_t<A>, value_t<B>>,
                                         default_for<::cuda::std::less, A>, ::cuda::std::less<>>;

}  // namespace ramjet::detail
