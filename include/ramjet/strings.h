// Columns of strings: reading them, and packing strings into a new column.
#pragma once

#include <ramjet/detail/algorithm/declare.h>
#include <ramjet/detail/container/pack_strings.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/string_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_ALGORITHM(pack_strings, 2, none)
RAMJET_DETAIL_ALGORITHM(gather_strings, 3, none)

inline namespace RAMJET_DETAIL_ABI {

/// Replaces the contents of two vectors with the strings of [first, last), in the layout that `make_string_iterator`
/// reads: their bytes side by side in `chars`, and in `offsets` where each starts and where the last ends. The strings
/// may lie in those vectors. If the offsets' type cannot hold the number of bytes, it throws `std::length_error`, and
/// the vectors are as they were.
template <class D, class Strings, class Chars, class Offsets>
void pack_strings(const detail::policy<D>& exec, Strings first, Strings last, Chars& chars, Offsets& offsets) {
  const auto call = detail::enter(RAMJET_DETAIL_NAMED(pack_strings, exec, first, last, chars, offsets));
  if constexpr (call.is_diverted) {
    call.divert();
  } else if constexpr (detail::can_pack<D, Strings, Chars, Offsets>()) {
    detail::pack_into_vectors(exec, first, detail::length(first, last), chars, offsets);
  }
}

/// `pack_strings` of `strings[index]` for each index of [first, last).
template <class D, class Indices, class Strings, class Chars, class Offsets>
void gather_strings(const detail::policy<D>& exec, Indices first, Indices last, Strings strings, Chars& chars,
                    Offsets& offsets) {
  const auto call = detail::enter<detail::need::indices<Indices>, detail::need::indexed<Strings>>(
      RAMJET_DETAIL_NAMED(gather_strings, exec, first, last, strings, chars, offsets));
  if constexpr (call.is_diverted) {
    call.divert();
  } else {
    ramjet::pack_strings(exec, ramjet::make_permutation_iterator(strings, first),
                         ramjet::make_permutation_iterator(strings, last), chars, offsets);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
