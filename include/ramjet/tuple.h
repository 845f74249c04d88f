#pragma once

#include <ramjet/detail/config.h>
#include <ramjet/pair.h>

#include <cuda/std/tuple>

namespace ramjet {

using ::cuda::std::get;
using ::cuda::std::make_tuple;
using ::cuda::std::tie;
using ::cuda::std::tuple;

}  // namespace ramjet
