// What a grouping computes for each key.
#pragma once

#include <ramjet/detail/base/convert.h>
#include <ramjet/detail/common/key_sample.h>
#include <ramjet/detail/iterator/keyed_rows.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// The total of each group, as a `T`. With `no_values` to read, each item counts as 1; if `T` is `no_values` too, there
/// are only keys.
template <class T, class Op>
struct aggregate {
  using total = T;
  Op op;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Value>
  RAMJET_HOST_DEVICE static T of([[maybe_unused]] Value&& value) {
    if constexpr (!has_values<T>) {
      return {};
    } else if constexpr (!has_values<std::remove_cvref_t<Value>>) {
      return 1;
    } else {
      return detail::convert<T>(value);
    }
  }
};

using keys_only = aggregate<no_values, no_values>;

/// The bytes that a `T` adds to a row.
template <class T>
inline constexpr int column_bytes = has_values<T> ? static_cast<int>(sizeof(T)) : 0;

}  // namespace ramjet::detail
RAMJET_DETAIL_END
