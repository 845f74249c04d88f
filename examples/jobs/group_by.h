// SELECT shop, SUM(price) FROM sales WHERE price >= 500 GROUP BY shop ORDER BY shop
#pragma once

#ifndef LIB  // the race brings its own library
#include <ramjet/copy.h>
#include <ramjet/device_vector.h>
#include <ramjet/functional.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/sort.h>
#endif

#include <cstdint>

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

inline sales totals_of_large_sales(sales& all) {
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
