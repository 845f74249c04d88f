#pragma once

#include <catch2/catch_test_macros.hpp>
#include <stdexcept>
#include <string>

/// `expected` if `call` throws a `std::invalid_argument` that starts with it, and otherwise what happened.
template <class Call>
std::string rejection(const std::string& expected, Call call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return std::string(error.what()).starts_with(expected) ? expected : error.what();
  }
  return "nothing was thrown";
}

/// The call throws, with a message that starts with "ramjet::" and `start`.
#define REJECTED(start, ...) CHECK(rejection("ramjet::" start, [&] { __VA_ARGS__; }) == "ramjet::" start)
