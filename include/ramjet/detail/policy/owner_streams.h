// A call without a policy runs on the default stream. Before that, it waits for the stream of each container that has
// one of its own and that the call's iterators point into.
#pragma once

#include <ramjet/detail/base/arrays.h>
#include <ramjet/detail/base/error.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

#include <atomic>
#include <string_view>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Waits for the stream that the byte at an address belongs to, if any. Null until some container has a stream.
RAMJET_DETAIL_PER_PROCESS inline std::atomic<void (*)(std::uintptr_t)> wait_for_owner_of = nullptr;

struct wait_for_array {
  template <class Iterator>
  void operator()(const Iterator& array, int step) const {
    const auto address = reinterpret_cast<std::uintptr_t>(ramjet::unwrap_contiguous_iterator(array));
    wait_for_owner_of.load()(step < 0 ? address - 1 : address);
  }
};

/// True of the policy of a CUDA call that was given none.
template <class D>
concept names_no_stream = std::is_same_v<D, cuda::tag>;

/// For an iterator that `exec` will use.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE void wait_for_owners(const policy<D>& /*exec*/, [[maybe_unused]] const Iterator& it) {
#ifndef __CUDA_ARCH__
  if constexpr (names_no_stream<D> && has_category<Iterator> && !std::is_function_v<std::remove_pointer_t<Iterator>>) {
    if (wait_for_owner_of.load()) detail::for_each_array(it, wait_for_array{});
  }
#endif
}

/// Takes the first of `names`, which commas separate, and tells whether it is that of a range's end.
inline bool take_name_of_end(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(detail::min(name.size() + 1, names.size()));
  return name.find("last") != name.npos;
}

/// For the first `iterators` arguments of a call. The end of a range is left out: it may be the start of another's.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class... Arguments>
RAMJET_HOST_DEVICE void wait_for_owners([[maybe_unused]] const char* algorithm, [[maybe_unused]] const policy<D>& exec,
                                        [[maybe_unused]] std::size_t iterators, [[maybe_unused]] const char* names,
                                        [[maybe_unused]] const Arguments&... arguments) {
#ifndef __CUDA_ARCH__
  if (!wait_for_owner_of.load()) return;
  const named_call named(algorithm);
  std::string_view rest = names;
  std::size_t index = 0;
  ((index++ < iterators && !detail::take_name_of_end(rest) ? detail::wait_for_owners(exec, arguments) : void()), ...);
#endif
}

}  // namespace ramjet::detail
RAMJET_DETAIL_END
