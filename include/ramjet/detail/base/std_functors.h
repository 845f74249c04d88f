// `std::plus`, `std::less` and their kin. Every file parses these, so they come from libstdc++'s own small header if it
// has one: <functional> also brings hash tables and most of <algorithm>.
#pragma once

#include <version>

#if defined(__GLIBCXX__) && __has_include(<bits/stl_function.h>)
#include <bits/stl_function.h>
#else
#include <functional>
#endif
