#pragma once

#include <cuda/std/type_traits>

namespace ramjet {

using ::cuda::std::conjunction;
using ::cuda::std::conjunction_v;
using ::cuda::std::disjunction;
using ::cuda::std::disjunction_v;
using ::cuda::std::negation;
using ::cuda::std::negation_v;

}  // namespace ramjet
