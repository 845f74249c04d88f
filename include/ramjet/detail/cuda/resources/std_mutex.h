// `std::mutex` and `std::lock_guard`. Every file with a vector parses these, so they come from libstdc++'s own small
// header if it has one: <mutex> also brings the clocks.
#pragma once

#include <version>

#if defined(__GLIBCXX__) && __has_include(<bits/std_mutex.h>)
#include <bits/std_mutex.h>
#else
#include <mutex>
#endif
