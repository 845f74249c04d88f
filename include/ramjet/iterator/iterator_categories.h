// An iterator's category tells how it moves and, unless that is the host, which system its items live in.
#pragma once

#include <ramjet/detail/base/systems.h>

#include <iterator>

namespace ramjet {

/// An iterator that cannot move.
struct no_traversal_tag {};
/// One that has `++`.
struct incrementable_traversal_tag : no_traversal_tag {};
/// One that can also be compared, to go over a range once.
struct single_pass_traversal_tag : incrementable_traversal_tag {};
/// One that can go over a range again.
struct forward_traversal_tag : single_pass_traversal_tag {};
/// One that also has `--`.
struct bidirectional_traversal_tag : forward_traversal_tag {};
/// One that moves any distance in one step.
struct random_access_traversal_tag : bidirectional_traversal_tag {};

namespace detail {

template <class Standard, class System>
struct category_on : Standard {
  using system = System;
};

// Overload resolution picks the nearest base, so these map any tag to the other family.
no_traversal_tag traversal_of(no_traversal_tag);
incrementable_traversal_tag traversal_of(incrementable_traversal_tag);
incrementable_traversal_tag traversal_of(std::output_iterator_tag);
single_pass_traversal_tag traversal_of(single_pass_traversal_tag);
single_pass_traversal_tag traversal_of(std::input_iterator_tag);
forward_traversal_tag traversal_of(forward_traversal_tag);
forward_traversal_tag traversal_of(std::forward_iterator_tag);
bidirectional_traversal_tag traversal_of(bidirectional_traversal_tag);
bidirectional_traversal_tag traversal_of(std::bidirectional_iterator_tag);
random_access_traversal_tag traversal_of(random_access_traversal_tag);
random_access_traversal_tag traversal_of(std::random_access_iterator_tag);

std::output_iterator_tag standard_category_of(no_traversal_tag);
std::input_iterator_tag standard_category_of(single_pass_traversal_tag);
std::forward_iterator_tag standard_category_of(forward_traversal_tag);
std::bidirectional_iterator_tag standard_category_of(bidirectional_traversal_tag);
std::random_access_iterator_tag standard_category_of(random_access_traversal_tag);

/// The category of an iterator of `System` that moves as `Tag`, a traversal tag or a category, says.
template <class System, class Tag, class Standard = decltype(detail::standard_category_of(detail::traversal_of(Tag{})))>
using category_t =
    std::conditional_t<std::is_same_v<System, host_system_tag> && !std::is_same_v<System, device_system_tag>, Standard,
                       category_on<Standard, System>>;

}  // namespace detail

/// The category of input iterators over host memory.
using input_host_iterator_tag = std::input_iterator_tag;
/// The category of output iterators over host memory.
using output_host_iterator_tag = std::output_iterator_tag;
/// The category of forward iterators over host memory.
using forward_host_iterator_tag = std::forward_iterator_tag;
/// The category of bidirectional iterators over host memory.
using bidirectional_host_iterator_tag = std::bidirectional_iterator_tag;
/// The category of random-access iterators over host memory.
using random_access_host_iterator_tag = std::random_access_iterator_tag;

/// The category of input iterators over device memory.
using input_device_iterator_tag = detail::category_on<std::input_iterator_tag, device_system_tag>;
/// The category of output iterators over device memory.
using output_device_iterator_tag = detail::category_on<std::output_iterator_tag, device_system_tag>;
/// The category of forward iterators over device memory.
using forward_device_iterator_tag = detail::category_on<std::forward_iterator_tag, device_system_tag>;
/// The category of bidirectional iterators over device memory.
using bidirectional_device_iterator_tag = detail::category_on<std::bidirectional_iterator_tag, device_system_tag>;
/// The category of random-access iterators over device memory.
using random_access_device_iterator_tag = detail::category_on<std::random_access_iterator_tag, device_system_tag>;

}  // namespace ramjet
