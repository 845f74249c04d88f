// The common mistakes, each in every algorithm where it can be made. A line's comment is part of its one error.
// The compiler explains a mistake once for each type, so the macros give each line types of its own.
#include <ramjet/adjacent_difference.h>
#include <ramjet/device_vector.h>
#include <ramjet/inner_product.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/ranges.h>
#include <ramjet/segmented.h>
#include <ramjet/sequence.h>
#include <ramjet/transform_scan.h>
#include <ramjet/uninitialized_copy.h>
#include <ramjet/uninitialized_fill.h>

#include <list>
#include <random>

template <int Line>
struct record {
  int id;
};
template <int Line>
struct takes_three {
  RAMJET_HOST_DEVICE int operator()(int, int, int) const;
};
template <int Line>
struct same {
  RAMJET_HOST_DEVICE int operator()(int) const;
};
template <int Line>
struct no_result {
  RAMJET_HOST_DEVICE void operator()(int) const;
  RAMJET_HOST_DEVICE void operator()(int, int) const;
};

template <int Line>
struct to_pair {
  RAMJET_HOST_DEVICE ramjet::tuple<double, double> operator()(int) const;
};

template <class T>
T& some();

#define WRONG some<takes_three<__LINE__>>()
#define SILENT some<no_result<__LINE__>>()
#define RECORD some<record<__LINE__>>()
#define VECTOR some<device_vector<record<__LINE__>>>()
#define RECORDS some<device_vector<record<__LINE__>>::iterator>()
#define CONSTANTS some<device_vector<record<__LINE__>>::const_iterator>()
#define COMPUTED some<transform_iterator<same<__LINE__>, device_vector<int>::iterator>>()
#define PAIRS some<transform_iterator<to_pair<__LINE__>, device_vector<int>::iterator>>()
#define LISTED some<std::list<record<__LINE__>>::iterator>()

using namespace ramjet;

// clang-format off
void mistakes(device_vector<int>& v, device_vector<int>::iterator i, same<0> f, plus<> add, equal_to<> eq, std::minstd_rand g) {
  adjacent_difference(i, i, COMPUTED);                                    // output is read-only
  argsort(i, i, COMPUTED);                                                // output is read-only
  copy(RECORDS, RECORDS, CONSTANTS);                                      // output is read-only
  copy_if(i, i, COMPUTED, f);                                             // output is read-only
  copy_n(i, 1, COMPUTED);                                                 // output is read-only
  exclusive_scan(i, i, COMPUTED);                                         // output is read-only
  exclusive_scan_by_key(i, i, i, COMPUTED);                               // output is read-only
  expand(i, i, i, COMPUTED);                                              // output is read-only
  fill(CONSTANTS, CONSTANTS, RECORD);                                     // output is read-only
  gather(i, i, i, COMPUTED);                                              // output is read-only
  gather_if(i, i, i, i, COMPUTED);                                        // output is read-only
  ramjet::generate(COMPUTED, COMPUTED, g);                                // output is read-only
  histogram(i, i, COMPUTED, COMPUTED);                                    // output is read-only
  inclusive_scan_by_key(i, i, i, COMPUTED);                               // output is read-only
  lower_bound(i, i, i, i, COMPUTED);                                      // output is read-only
  merge(i, i, i, i, COMPUTED);                                            // output is read-only
  merge_by_key(i, i, i, i, i, i, i, COMPUTED);                            // output is read-only
  partition(COMPUTED, COMPUTED, f);                                       // output is read-only
  partition_copy(i, i, i, COMPUTED, f);                                   // output is read-only
  reduce_by_key(i, i, i, i, COMPUTED);                                    // output is read-only
  remove(COMPUTED, COMPUTED, 0);                                          // output is read-only
  replace(COMPUTED, COMPUTED, 0, 1);                                      // output is read-only
  replace_copy(i, i, COMPUTED, 0, 1);                                     // output is read-only
  reverse(CONSTANTS, CONSTANTS);                                          // output is read-only
  reverse_copy(i, i, COMPUTED);                                           // output is read-only
  run_length_encode(i, i, i, COMPUTED);                                   // output is read-only
  scatter(i, i, i, COMPUTED);                                             // output is read-only
  segmented_reduce(i, i, i, COMPUTED);                                    // output is read-only
  sequence(COMPUTED, COMPUTED);                                           // output is read-only
  set_union(i, i, i, i, COMPUTED);                                        // output is read-only
  ramjet::shuffle(COMPUTED, COMPUTED, g);                                 // output is read-only
  swap_ranges(i, i, COMPUTED);                                            // output is read-only
  top_k(i, i, 1, COMPUTED);                                               // output is read-only
  transform(i, i, COMPUTED, f);                                           // output is read-only
  uninitialized_fill(COMPUTED, COMPUTED, 0);                              // output is read-only
  unique(COMPUTED, COMPUTED);                                             // output is read-only
  unique_by_key(i, i, COMPUTED);                                          // output is read-only
  sort(COMPUTED, COMPUTED);                                               // keys are read-only
  sort_by_key(i, i, COMPUTED);                                            // values are read-only

  auto z = make_zip_iterator(i, i);
  project1st<> both;
  adjacent_difference(z, z, PAIRS, both);                                 // output is read-only
  copy(z, z, PAIRS);                                                      // output is read-only
  copy(z, z, make_zip_iterator(i, COMPUTED));                             // output is read-only
  copy_if(z, z, i, PAIRS, f);                                             // output is read-only
  ramjet::fill(PAIRS, PAIRS, make_tuple(1, 2));                           // output is read-only
  gather(i, i, z, PAIRS);                                                 // output is read-only
  inclusive_scan(z, z, PAIRS, both);                                      // output is read-only
  reduce_by_key(i, i, z, i, PAIRS, eq, both);                             // output is read-only
  replace_copy_if(z, z, i, PAIRS, f, make_tuple(1, 2));                   // output is read-only
  scatter(z, z, i, PAIRS);                                                // output is read-only
  ramjet::swap_ranges(z, z, PAIRS);                                       // output is read-only
  top_k_by_key(i, i, z, 1, i, PAIRS);                                     // output is read-only
  transform(z, z, z, PAIRS, both);                                        // output is read-only
  uninitialized_copy(z, z, PAIRS);                                        // output is read-only
  unique(PAIRS, PAIRS);                                                   // output is read-only

  copy(i, i, RECORDS);                                                    // cannot be assigned
  fill(i, i, RECORD);                                                     // cannot be assigned
  inclusive_scan(i, i, RECORDS);                                          // cannot be assigned
  remove_copy_if(i, i, RECORDS, f);                                       // cannot be assigned
  set_difference(i, i, i, i, RECORDS);                                    // cannot be assigned
  transform(i, i, RECORDS, f);                                            // cannot be assigned
  transform_if(i, i, RECORDS, f, f);                                      // cannot be assigned
  unique_copy(i, i, RECORDS);                                             // cannot be assigned

  adjacent_difference(i, i, i, WRONG);                                    // functor cannot be called
  for_each_n(i, 1, WRONG);                                                // functor cannot be called
  for_each_in_segments(i, i, WRONG);                                      // functor cannot be called
  histogram(i, i, i, i, WRONG);                                           // functor cannot be called
  inner_product(i, i, i, 0, add, WRONG);                                  // functor cannot be called
  tabulate(i, i, WRONG);                                                  // functor cannot be called
  transform(RECORDS, RECORDS, i, f);                                      // functor cannot be called
  transform(i, i, i, i, WRONG);                                           // functor cannot be called
  transform_inclusive_scan(i, i, i, WRONG, add);                          // functor cannot be called
  transform_reduce(i, i, WRONG, 0, add);                                  // functor cannot be called
  generate(i, i, WRONG);                                                  // generator cannot be called

  all_of(i, i, WRONG);                                                    // predicate cannot test
  copy_if(i, i, i, SILENT);                                               // predicate cannot test
  count_if(i, i, WRONG);                                                  // predicate cannot test
  gather_if(i, i, i, i, i, WRONG);                                        // predicate cannot test
  is_partitioned(i, i, WRONG);                                            // predicate cannot test
  partition(i, i, i, WRONG);                                              // predicate cannot test
  remove_if(i, i, WRONG);                                                 // predicate cannot test
  replace_copy_if(i, i, i, WRONG, 0);                                     // predicate cannot test
  replace_if(i, i, WRONG, 0);                                             // predicate cannot test
  scatter_if(i, i, i, i, i, WRONG);                                       // predicate cannot test
  transform_if(i, i, i, f, WRONG);                                        // predicate cannot test

  binary_search(i, i, 0, WRONG);                                          // cannot compare
  equal(i, i, i, WRONG);                                                  // cannot compare
  exclusive_scan_by_key(i, i, i, i, 0, WRONG);                            // cannot compare
  is_sorted(i, i, WRONG);                                                 // cannot compare
  max_element(i, i, WRONG);                                               // cannot compare
  nth_element(i, i, i, WRONG);                                            // cannot compare
  segmented_sort(i, i, i, WRONG);                                         // cannot compare
  set_intersection_by_key(i, i, i, i, i, i, i, WRONG);                    // cannot compare
  sort(i, i, SILENT);                                                     // cannot compare
  unique_count(i, i, WRONG);                                              // cannot compare
  upper_bound(i, i, i, i, i, WRONG);                                      // cannot compare

  exclusive_scan(i, i, i, 0, SILENT);                                     // cannot combine
  reduce(i, i, 0, WRONG);                                                 // cannot combine
  reduce_by_key(i, i, i, i, i, eq, WRONG);                                // cannot combine
  segmented_inclusive_scan(i, i, i, i, WRONG);                            // cannot combine
  reduce(some<float*>(), some<float*>(), 0);                              // integer init would drop the fractions
  reduce(RECORDS, RECORDS, 0);                                            // do not convert to the type of init

  lower_bound(RECORDS, RECORDS, 0);                                       // have no <
  merge(RECORDS, RECORDS, RECORDS, RECORDS, RECORDS);                     // have no <
  min_element(RECORDS, RECORDS);                                          // have no <
  sort_by_key(RECORDS, RECORDS, i);                                       // have no <
  top_k(RECORDS, RECORDS, 1, RECORDS);                                    // have no <
  count(RECORDS, RECORDS, RECORD);                                        // have no ==
  find(RECORDS, RECORDS, 0);                                              // have no ==
  mismatch(RECORDS, RECORDS, i);                                          // have no ==
  reduce_by_key(RECORDS, RECORDS, i, RECORDS, i);                         // have no ==
  unique(RECORDS, RECORDS);                                               // have no ==
  inclusive_scan(RECORDS, RECORDS, RECORDS);                              // have no \+
  exclusive_scan_by_key(i, i, RECORDS, RECORDS);                          // have no \+
  reduce(RECORDS, RECORDS);                                               // have no \+

  copy(i, i, VECTOR);                                                     // is a container
  equal(i, i, VECTOR);                                                    // is a container
  transform(i, i, VECTOR, f);                                             // is a container
  copy_if(i, i, WRONG, i);                                                // must be an iterator
  gather(RECORDS, RECORDS, i, i);                                         // indices must be integers
}

// A template. Outside one, nvcc would stop early after some of these, and not give the line of others.
template <class Vector>
void mistaken_calls(Vector& v, typename Vector::iterator i, same<0> f) {
  ranges::copy(v, COMPUTED);                                              // output is read-only
  ranges::fill(std::as_const(v), 0);                                      // output is read-only
  ranges::count_if(v, WRONG);                                             // predicate cannot test
  ranges::sort(v, WRONG);                                                 // cannot compare
  ranges::lower_bound(v, RECORD);                                         // have no <
  ranges::for_each(v, WRONG);                                             // functor cannot be called
  ranges::transform(v, i, WRONG);                                         // functor cannot be called
  ranges::remove_if(v, WRONG);                                            // predicate cannot test
  ranges::find(v, 0, WRONG);                                              // projection cannot be called

  sort(v);                                                                // no form of this algorithm
  copy(v, i);                                                             // no form of this algorithm
  reduce(device, v, 0);                                                   // no form of this algorithm
  find(v.begin(), v.cend(), 0);                                           // no form of this algorithm
  transform(i, i, f);                                                     // no form of this algorithm
  fill(device, i, i, 0, 1);                                               // no form of this algorithm
  ranges::sort(i, i);                                                     // no form of this algorithm

#ifdef __CUDACC__
  for_each(device, i, i, [](int) {});                                     // write \[\] __device__
  sort(i, i, [](int a, int b) { return a < b; });                         // write \[\] __device__
  transform(i, i, static_cast<int*>(nullptr), f);                         // mix host and device memory
  transform(device, LISTED, LISTED, i, f);                                // need random-access iterators
  copy_if(device, i, i, std::back_inserter(VECTOR), f);                   // need random-access iterators
  ranges::count_if(v, [](int x) { return x < 0; });                       // write \[\] __device__
#endif
}
void use(device_vector<int>& v) { mistaken_calls(v, v.begin(), {}); }
// clang-format on
