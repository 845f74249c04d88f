// Algorithms that make a column of strings.
#pragma once

#include <ramjet/ranges/copy.h>
#include <ramjet/strings.h>

namespace ramjet::ranges::inline RAMJET_DETAIL_ABI {

/// Replaces the contents of two vectors with the bytes and the offsets of the strings. It takes a filtered view too.
template <class D, detail::range R, class Chars, class Offsets>
void pack_strings(const detail::policy<D>& exec, R&& strings, Chars& chars, Offsets& offsets) {
  RAMJET_DETAIL_RANGES_CALL(pack_strings, exec, strings);
  detail::with_positions<string_view>(
      exec, strings, [&](auto items) { ramjet::pack_strings(exec, items.first, items.last, chars, offsets); });
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(pack_strings, 1)

/// `pack_strings` of `strings[index]` for each of the indices.
template <class D, detail::range Indices, detail::range R, class Chars, class Offsets>
void gather_strings(const detail::policy<D>& exec, Indices&& indices, R&& strings, Chars& chars, Offsets& offsets) {
  RAMJET_DETAIL_RANGES_CALL(gather_strings, exec, indices, strings);
  const auto [first, last] = detail::ends_of(indices);
  ramjet::gather_strings(exec, first, last, detail::ends_of(strings).first, chars, offsets);
}
RAMJET_DETAIL_RANGES_POLICY_OPTIONAL(gather_strings, 2)

}  // namespace ramjet::ranges::inline RAMJET_DETAIL_ABI
