// The main of every test program. It tells ctest apart what passed, what failed and what could not run.
#include <catch2/catch_session.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#ifdef RAMJET_TESTS_NEED_GPU
#include <cuda_runtime_api.h>
#endif

namespace {

constexpr int exit_skipped = 77;

bool all_skipped = false;

struct skip_listener : Catch::EventListenerBase {
  using EventListenerBase::EventListenerBase;
  void testRunEnded(const Catch::TestRunStats& stats) override {
    const auto& cases = stats.totals.testCases;
    all_skipped = cases.skipped > 0 && cases.skipped == cases.total();
  }
};

// Why the tests cannot run here, or null if they can.
const char* missing_gpu() {
#ifdef RAMJET_TESTS_NEED_GPU
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) return cudaGetErrorString(status);
  if (count == 0) return "no device is visible";
#endif
  return nullptr;
}

bool gpu_required() {
  const char* value = std::getenv("RAMJET_REQUIRE_GPU");
  return value != nullptr && std::string_view(value) == "1";
}

}  // namespace

CATCH_REGISTER_LISTENER(skip_listener)

int main(int argc, char** argv) {
  Catch::Session session;
  if (session.applyCommandLine(argc, argv) != 0) return EXIT_FAILURE;

  const auto& options = session.configData();
  const bool only_lists = options.showHelp || options.listTests || options.listTags;
  if (const char* reason = only_lists ? nullptr : missing_gpu()) {
    std::fprintf(stderr, "These tests need a GPU: %s\n", reason);
    return gpu_required() ? EXIT_FAILURE : exit_skipped;
  }

  // Catch2 returns the number of failures, and 77 of those must not read as a skip.
  const int failures = session.run();
  if (all_skipped) return exit_skipped;
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
