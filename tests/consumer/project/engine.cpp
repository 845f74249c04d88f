// A component brings its engine's header and library, and Ramjet's headers.
#include <ramjet/version.h>

#ifdef WITH_nccl
#include <nccl.h>

int main() { return ncclGetErrorString(ncclSuccess) == nullptr; }
#else
#include <mpi.h>

int main() {
  int started = 0;
  return MPI_Initialized(&started);
}
#endif
