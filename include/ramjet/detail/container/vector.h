// What every vector's header includes: the vector, and the everyday names that programs written for Thrust expect to
// come with it. Nothing here may include CUB, which would double the time to build.
#pragma once

#include <ramjet/copy.h>
#include <ramjet/detail/container/vector_base.h>
#include <ramjet/detail/container/vector_compare.h>
#include <ramjet/detail/container/vector_erase.h>
#include <ramjet/equal.h>
#include <ramjet/fill.h>
#include <ramjet/find.h>
#include <ramjet/for_each.h>
#include <ramjet/functional.h>
#include <ramjet/generate.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/discard_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/memory.h>
#include <ramjet/reduce.h>
#include <ramjet/replace.h>
#include <ramjet/scan.h>
#include <ramjet/scatter.h>
#include <ramjet/swap.h>
#include <ramjet/system_error.h>
#include <ramjet/transform.h>
#include <ramjet/uninitialized_fill.h>
#include <ramjet/zip_function.h>

#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <limits>
#include <sstream>
