// SELECT shop, SUM(price) FROM sales WHERE price >= 500 GROUP BY shop ORDER BY shop
// Usage: group_by [ROWS]
#include <ramjet/copy.h>
#include <ramjet/device_vector.h>
#include <ramjet/functional.h>
#include <ramjet/host_vector.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/sort.h>

#include <cstdint>
#include <map>

#include "example.h"

constexpr int least_price = 500;

struct sales {
  ramjet::device_vector<int> shop;
  ramjet::device_vector<std::int64_t> price;

  auto rows() { return ramjet::make_zip_iterator(shop.begin(), price.begin()); }
  void resize(std::size_t n) {
    shop.resize(n);
    price.resize(n);
  }
};

sales totals_of_large_sales(sales& all) {
  using ramjet::placeholders::_1;
  const auto n = all.shop.size();

  sales large;
  large.resize(n);
  const auto kept = ramjet::copy_if(all.rows(), all.rows() + n, all.price.begin(), large.rows(), _1 >= least_price);
  large.resize(kept - large.rows());

  ramjet::sort_by_key(large.shop.begin(), large.shop.end(), large.price.begin());

  sales totals;
  totals.resize(large.shop.size());
  const auto ends = ramjet::reduce_by_key(large.shop.begin(), large.shop.end(), large.price.begin(),
                                          totals.shop.begin(), totals.price.begin());
  totals.resize(ends.first - totals.shop.begin());
  return totals;
}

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
