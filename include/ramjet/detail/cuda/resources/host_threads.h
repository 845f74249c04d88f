// `std::thread`, `std::mutex` and `std::lock_guard`. Every file with a vector parses these, so they come from
// libstdc++'s own small headers if it has them: <thread> and <mutex> also bring clocks and stop tokens.
#pragma once

#include <version>

#if defined(__GLIBCXX__) && __has_include(<bits/std_thread.h>) && __has_include(<bits/std_mutex.h>)
#include <bits/std_mutex.h>
#include <bits/std_thread.h>
#else
#include <mutex>
#include <thread>
#endif
