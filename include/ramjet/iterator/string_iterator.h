#pragma once

#include <ramjet/detail/base/string_view.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/iterator/iterator_adaptor.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

RAMJET_DETAIL_BEGIN
namespace ramjet {
namespace detail {

/// Turns two offsets into the string between them.
struct string_between {
  using only_reads = void;
  using visible_result = void;
  const char* chars = nullptr;

  template <class Offset>
  RAMJET_HOST_DEVICE string_view operator()(const Offset& start, const Offset& end) const {
    return {chars + start, static_cast<std::size_t>(end - start)};
  }
};

}  // namespace detail

using detail::exposed::string_view;

/// Reads a column of strings in Arrow's layout: item `i` is a `string_view` of the bytes from `chars + offsets[i]` to
/// `chars + offsets[i + 1]`. So `n` strings have `n + 1` offsets, which ascend and need not start at 0.
template <class CharIterator, class OffsetIterator>
class string_iterator
    : public iterator_adaptor<string_iterator<CharIterator, OffsetIterator>, OffsetIterator, string_view,
                              detail::system_of<CharIterator, OffsetIterator>, use_default, string_view> {
  using adaptor = typename string_iterator::iterator_adaptor;
  static_assert(is_contiguous_iterator_v<CharIterator> && sizeof(detail::value_t<CharIterator>) == 1,
                "ramjet: the chars of strings must be bytes that lie next to each other in memory");
  static_assert(!detail::visible_values<OffsetIterator> || std::is_integral_v<detail::value_t<OffsetIterator>>,
                "ramjet: the offsets of strings must be integers");

 public:
  static constexpr detail::visibility value_visibility = detail::value_visibility<string_view*>;

  string_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE explicit string_iterator(CharIterator chars, OffsetIterator offsets)
      : adaptor(offsets), between_{reinterpret_cast<const char*>(ramjet::unwrap_contiguous_iterator(chars))} {}

 private:
  friend class iterator_core_access;
  friend struct detail::rebuilder;
  using rebuilt_self = string_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return lower.map(lower.function(between_), this->base(), this->base() + 1);
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE string_view dereference() const {
    const detail::value_t<OffsetIterator> start = *this->base(), end = *(this->base() + 1);
    return between_(start, end);
  }

  detail::string_between between_;
};

/// Makes a `string_iterator`, and deduces its type.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class CharIterator, class OffsetIterator>
RAMJET_HOST_DEVICE string_iterator<CharIterator, OffsetIterator> make_string_iterator(CharIterator chars,
                                                                                      OffsetIterator offsets) {
  return string_iterator<CharIterator, OffsetIterator>(chars, offsets);
}

}  // namespace ramjet
RAMJET_DETAIL_END
