#pragma once

#include <cuda/std/utility>

namespace ramjet {

using ::cuda::std::index_sequence;
using ::cuda::std::integer_sequence;
using ::cuda::std::make_index_sequence;
using ::cuda::std::make_integer_sequence;

}  // namespace ramjet
