// Runs jobs/group_by.h on random sales, and checks the answer.
// Usage: group_by [ROWS]
#include "jobs/group_by.h"

#include <ramjet/host_vector.h>

#include <map>

#include "example.h"

int main(int argc, char** argv) {
  const int n = size_argument(argc, argv, 100'000);
  const auto shop = random_numbers(n, 1000), price = random_numbers(n, 2000);

  sales all{shop, price};
  const sales totals = totals_of_large_sales(all);
  std::cout << n << " sales became " << totals.shop.size() << " totals\n";

  std::map<int, std::int64_t> by_shop;
  for (int i = 0; i < n; ++i) {
    if (price[i] >= least_price) by_shop[shop[i]] += price[i];
  }
  ramjet::host_vector<int> expected_shops;
  ramjet::host_vector<std::int64_t> expected_totals;
  for (const auto& [key, total] : by_shop) {
    expected_shops.push_back(key);
    expected_totals.push_back(total);
  }
  return verdict(totals.shop == expected_shops && totals.price == expected_totals);
}
