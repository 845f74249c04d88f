// Each rank has some sales. Together they sort them by shop, and add up those of each shop.
// Usage: mpirun -n 3 sort_and_group [ROWS ON EACH RANK]
#include <ramjet/device_vector.h>
#include <ramjet/distributed/mpi.h>

#include <numeric>

#include "../example.h"

namespace distributed = ramjet::distributed;
using money = std::int64_t;

constexpr int shop_count = 1000;

bool sort_and_group(const std::vector<int>& shop, const std::vector<int>& price) {
  const distributed::mpi_communicator comm(MPI_COMM_WORLD);
  ramjet::device_vector<int> shops = shop;
  ramjet::device_vector<money> prices = price;

  distributed::sort_by_key(ramjet::device, comm, shops, prices);

  ramjet::device_vector<int> names(shop_count);
  ramjet::device_vector<money> totals(shop_count);
  const auto end = distributed::reduce_by_key(ramjet::device, comm, shops.begin(), shops.end(), prices.begin(),
                                              names.begin(), totals.begin());
  names.erase(end.first, names.end());
  totals.erase(end.second, totals.end());
  const money takings = distributed::reduce(ramjet::device, comm, totals.begin(), totals.end());
  std::printf("rank %d: %zu sales became %zu totals, of %jd in all\n", comm.rank(), shop.size(), totals.size(),
              std::intmax_t{takings});

  std::vector<money> expected(shop_count);
  for (std::size_t i = 0; i < shop.size(); ++i) expected[shop[i]] += price[i];
  MPI_Allreduce(MPI_IN_PLACE, expected.data(), shop_count, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  bool right = takings == std::accumulate(expected.begin(), expected.end(), money{0});
  for (std::size_t i = 0; i < names.size(); ++i) right = right && totals[i] == expected[names[i]];
  return right;
}

int main(int argc, char** argv) {
  const int n = size_argument(argc, argv, 100'000);
  MPI_Init(&argc, &argv);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#ifdef __CUDACC__
  int cards = 0;
  if (cudaGetDeviceCount(&cards) == cudaSuccess && cards > 0) cudaSetDevice(rank % cards);
#endif

  random_numbers(rank, 1);  // so that each rank draws other sales
  const auto shop = random_numbers(n, shop_count), price = random_numbers(n, 2000);
  int right = sort_and_group(shop, price) ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &right, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
  MPI_Finalize();
  return rank == 0 ? verdict(right != 0) : EXIT_SUCCESS;
}
