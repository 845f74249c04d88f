// Every rank runs the same tests in the same order. They use CHECK, never REQUIRE, so that none leaves the others.
#include <mpi.h>

#include <catch2/catch_session.hpp>
#include <cstdlib>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  Catch::Session session;
  session.configData().runOrder = Catch::TestRunOrder::Declared;
  const int failures = session.run(argc, argv);
  MPI_Finalize();
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
