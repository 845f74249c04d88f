// `std::move` of a range and `std::rotate`. Every file with a vector parses these, so they come from libstdc++'s own
// header if it has one: <algorithm> is twice as long, with the ranges and the parallel forms.
#pragma once

#include <version>

#if defined(__GLIBCXX__) && __has_include(<bits/stl_algo.h>)
#include <bits/stl_algobase.h>
// It needs the one above.
#include <bits/stl_algo.h>
#else
#include <algorithm>
#endif
