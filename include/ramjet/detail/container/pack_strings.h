// Packs strings side by side. The work is cut by the bytes of the output, so it is even for any mix of lengths.
#pragma once

#include <ramjet/detail/algorithm/early_steps.h>
#include <ramjet/detail/base/string_view.h>
#include <ramjet/detail/common/merge_path.h>
#include <ramjet/detail/container/refilled_vector.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/reduce.h>
#include <ramjet/scan.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The length of each of `n` strings, and then 0.
struct string_length_at {
  using only_reads = void;
  const string_view* strings;
  index_t n;

  RAMJET_HOST_DEVICE index_t operator()(index_t i) const { return i < n ? static_cast<index_t>(strings[i].size()) : 0; }
};

/// Fills one chunk of the packed bytes.
template <class Offset>
struct pack_chunk {
  using only_reads = void;
  /// A thread of a kernel makes one wide store. One of the host has enough to pay for its search.
  static constexpr index_t device_bytes = 16, host_bytes = 4096;

  const string_view* strings;
  const Offset* offsets;
  index_t n, total;
  char* chars;

  RAMJET_HOST_DEVICE void operator()(index_t chunk) const {
    constexpr index_t size = device_pass ? device_bytes : host_bytes;
    const index_t begin = chunk * size, end = detail::min(begin + size, total);
    [[maybe_unused]] __uint128_t bytes = 0;
    index_t string = detail::bisect(index_t{0}, n, [&](index_t i) { return start_of(i + 1) <= begin; });
    for (index_t at = begin; at < end; ++string) {
      string += detail::gallop(n - string, [&](index_t i) { return start_of(string + i + 1) <= at; });  // empty ones
      const string_view part =
          strings[string].substr(static_cast<std::size_t>(at - start_of(string)), static_cast<std::size_t>(end - at));
      if constexpr (device_pass) {
        const string_view upper = part.substr(8);
        bytes |= (__uint128_t{detail::load_word(upper.data(), upper.size())} << 64 |
                  detail::load_word(part.data(), part.size()))
                 << 8 * (at - begin);
      } else {
        memcpy(chars + at, part.data(), part.size());
      }
      at += static_cast<index_t>(part.size());
    }
    if constexpr (device_pass) {
      if (end - begin == size && reinterpret_cast<std::uintptr_t>(chars) % size == 0) {
        reinterpret_cast<__uint128_t*>(chars)[chunk] = bytes;
      } else {
        for (index_t at = begin; at < end; ++at, bytes >>= 8) chars[at] = static_cast<char>(bytes);
      }
    }
  }

 private:
  RAMJET_HOST_DEVICE index_t start_of(index_t string) const { return static_cast<index_t>(offsets[string]); }
};

template <class D, class Strings, class Chars, class Offsets>
constexpr bool can_pack() {
  constexpr bool are_strings = !visible_values<Strings> || std::is_convertible_v<value_t<Strings>, string_view>;
  static_assert(are_strings, "ramjet: these items are no strings. Pass string_views, as make_string_iterator gives.");
  constexpr bool are_vectors = requires {
    requires resizable_vector<Chars> && sizeof(typename Chars::value_type) == 1;
    requires resizable_vector<Offsets> && std::is_integral_v<typename Offsets::value_type>;
  };
  static_assert(are_vectors,
                "ramjet: packing strings resizes its outputs. Pass a vector of bytes and one of integers.");
  if constexpr (are_vectors) {
    static_assert(writes_to<D, Chars> && writes_to<D, Offsets>,
                  "ramjet: the chars and the offsets must be on the system of the strings");
  }
  return are_strings && are_vectors;
}

inline namespace RAMJET_DETAIL_ABI {

template <class D, class Strings, class Chars, class Offsets>
void pack_into_vectors(const policy<D>& exec, Strings first, index_t n, Chars& chars, Offsets& offsets) {
  static_assert(std::is_lvalue_reference_v<reference_t<Strings>> || !std::is_class_v<value_t<Strings>> ||
                    std::is_trivially_destructible_v<value_t<Strings>>,
                "ramjet: these strings are temporaries that own their bytes. Store them first, or yield string_views.");
  using offset = typename Offsets::value_type;
  const auto& early = detail::for_early_steps(exec);
  const scratch<string_view, D> strings(exec, n);
  primitive::copy(early, first, ramjet::next(first, n), strings.data());
  const auto lengths = detail::map(string_length_at{strings.data(), n}, index_iterator(0));
  const index_t total = ramjet::reduce(early, lengths, lengths + n, index_t{0});
  if (static_cast<std::uint64_t>(total) > static_cast<std::uint64_t>(std::numeric_limits<offset>::max()))
    detail::fail<std::length_error>("the offset type is too narrow for this many bytes. Use a wider one.");

  // New vectors, since the strings may lie in the old ones.
  Chars new_chars(chars.get_allocator());
  Offsets new_offsets(offsets.get_allocator());
  auto* const bytes = refilled_vector(new_chars).resize(total);
  offset* const starts = refilled_vector(new_offsets).resize(n + 1);
  detail::wait_for_owners(exec, bytes);
  detail::wait_for_owners(exec, starts);
  ramjet::exclusive_scan(early, lengths, lengths + n + 1, starts, index_t{0});
  using chunk = pack_chunk<offset>;
  const auto chunks =
      detail::map(chunk{strings.data(), starts, n, total, reinterpret_cast<char*>(bytes)}, index_iterator(0));
  primitive::evaluate(exec, chunks,
                      chunks + detail::ceil_div(total, on_cuda<D> ? chunk::device_bytes : chunk::host_bytes));
  chars.swap(new_chars);
  offsets.swap(new_offsets);
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
