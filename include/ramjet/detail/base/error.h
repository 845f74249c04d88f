// How the library fails, and the name of the call that is failing.
#pragma once

#include <ramjet/detail/config.h>

#include <cstdio>
#include <cstdlib>
#include <new>
#include <stdexcept>
#include <string>

#ifdef RAMJET_NVTX
#include <ramjet/detail/base/nvtx.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

// The library's only `throw` and `try`. Under -fno-exceptions, an error prints its message and aborts.
#ifdef __cpp_exceptions
template <class Exception>
[[noreturn]] void raise(const Exception& error) {
  throw error;
}

/// Runs `step`, and then `recover` if that throws an `Exception`, or by default anything.
template <class Exception = void, class Step, class Recover>
void attempt(Step step, Recover recover) {
  if constexpr (std::is_void_v<Exception>) {
    try {
      step();
    } catch (...) {
      recover();
    }
  } else {
    try {
      step();
    } catch (const Exception&) {
      recover();
    }
  }
}

/// In a `recover`, lets the exception go on.
[[noreturn]] inline void rethrow() { throw; }
#else
template <class Exception>
[[noreturn]] void raise(const Exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  std::abort();
}

template <class Exception = void, class Step, class Recover>
void attempt(Step step, Recover /*recover*/) {
  step();
}

[[noreturn]] inline void rethrow() { std::abort(); }
#endif

/// A `std::bad_alloc` that says what ran out. `runtime_error` holds the text because it copies without throwing.
class out_of_memory : public std::bad_alloc {
 public:
  explicit out_of_memory(const char* message) : message_(message) {}  // NOLINT(bugprone-throw-keyword-missing)
  explicit out_of_memory(const std::string& message) : out_of_memory(message.c_str()) {}
  const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;
};

inline thread_local const char* outermost_call = nullptr;

/// Names the call that the user made for as long as it runs, however many other algorithms it is built from.
class named_call {
 public:
  RAMJET_HOST_DEVICE explicit named_call([[maybe_unused]] const char* name) {
#ifndef __CUDA_ARCH__
    outermost_ = outermost_call == nullptr;
    if (outermost_) outermost_call = name;
#ifdef RAMJET_NVTX
    if (outermost_) nvtx::push(name);
#endif
#endif
  }
  named_call(const named_call&) = delete;
  RAMJET_HOST_DEVICE ~named_call() {
#ifndef __CUDA_ARCH__
    if (outermost_) outermost_call = nullptr;
#ifdef RAMJET_NVTX
    if (outermost_) nvtx::pop();
#endif
#endif
  }

 private:
  [[maybe_unused]] bool outermost_ = false;
};

/// "ramjet::reduce: ", `problem` and `more`. It is no `std::string`, whose code every file would have to optimise.
struct error_text {
  [[gnu::cold, gnu::noinline]] explicit error_text(const char* problem, const char* more = "") {
    std::snprintf(chars, sizeof chars, "ramjet%s%s: %s%s", outermost_call ? "::" : "",
                  outermost_call ? outermost_call : "", problem, more);
  }
  char chars[512];
};

/// The same for a `problem` of any length.
[[gnu::cold]] inline std::string describe(const std::string& problem) {
  return std::string(error_text("").chars).append(problem);
}

/// Throws on the host; in a kernel, where nothing can be thrown, stops it.
template <class Exception>
[[gnu::cold]] RAMJET_HOST_DEVICE void fail([[maybe_unused]] const char* problem) {
#ifdef __CUDA_ARCH__
  __trap();
#else
  detail::raise(Exception(error_text(problem).chars));
#endif
}

/// For destructors: runs `step`, and drops any exception.
template <class Step>
RAMJET_HOST_DEVICE void quietly(Step step) noexcept {
#ifdef __CUDA_ARCH__
  step();
#else
  detail::attempt(step, [] {});
#endif
}

template <class Size>
RAMJET_HOST_DEVICE index_t checked_count(Size n) {
  const auto count = static_cast<index_t>(n);
  if constexpr (sizeof(Size) > sizeof(index_t) && !std::is_class_v<Size> && !std::is_floating_point_v<Size>) {
    if (static_cast<Size>(count) != n) detail::fail<std::invalid_argument>("the size does not fit in 64 bits");
  } else if constexpr (std::is_unsigned_v<Size>) {
    if (count < 0) detail::fail<std::invalid_argument>("the size is 2^63 or more, as a negative one is once unsigned");
  }
  if (count < 0) detail::fail<std::invalid_argument>("the size is negative, or `last` comes before `first`");
  return count;
}

template <class T>
RAMJET_HOST_DEVICE std::size_t checked_bytes(std::size_t count) {
  if (count > PTRDIFF_MAX / sizeof(T)) detail::fail<out_of_memory>("the size in bytes overflows");
  return count * sizeof(T);
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
