#pragma once

#include <ramjet/detail/serial/segmented_top_k.h>
#include <ramjet/detail/threads/elementwise.h>
#include <ramjet/detail/threads/rank.h>
#include <ramjet/detail/threads/segmented.h>

namespace ramjet::detail::threads {

/// The steps with which all threads select from a segment.
struct selection_steps {
  static auto extrema(const auto&... arguments) { return threads::extrema(arguments...); }
  static void rank(const auto&... arguments) { threads::rank(arguments...); }
  static void copy(const auto&... arguments) { threads::copy(arguments...); }
  static void sort(const auto&... arguments) { threads::sort(arguments...); }
};

template <class D, class Keys, class Offsets, class Compare, class Output>
void segmented_top_k(const policy<D>& exec, Keys keys, Offsets offsets, index_t segments, segment_sizes /*sizes*/,
                     index_t k, Compare less, Output out) {
  threads::for_each_segment(
      exec, offsets, segments,
      [&](const cpp::tag& heap, index_t s) {
        serial::top_k_of_segment<serial::selection_steps>(heap, keys, offsets, s, k, less, out);
      },
      [&](index_t s) { serial::top_k_of_segment<selection_steps>(exec, keys, offsets, s, k, less, out); });
}

}  // namespace ramjet::detail::threads
