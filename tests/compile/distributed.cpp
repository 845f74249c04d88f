// Distributed calls that cannot work. Each is one error. No engine is needed for that.
#define RAMJET_DEVICE_SYSTEM RAMJET_DEVICE_SYSTEM_CPP
#include <ramjet/distributed/algorithms.h>

#include <string>
#include <vector>

template <bool HostData>
struct engine {
  static constexpr bool takes_host_data = HostData;
};

using namespace ramjet;

void use([[maybe_unused]] detail::communicator<engine<true>>& like_mpi,
         [[maybe_unused]] detail::communicator<engine<false>>& like_nccl) {
  std::vector<std::string> words;
  const std::vector<int> numbers;
#if CASE == 1  // CASE 1 fails once: travel between ranks as bytes, so their type must be trivially copyable
  distributed::sort(host, like_mpi, words);
#elif CASE == 2  // CASE 2 fails once: NCCL moves device data. Pass a CUDA policy
  distributed::reduce(host, like_nccl, numbers.begin(), numbers.end());
#elif CASE == 3  // CASE 3 fails once: this call resizes its argument
  distributed::rebalance(host, like_mpi, numbers);
#endif
}
