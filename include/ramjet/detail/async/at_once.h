// Async calls on the CPU systems, which read their counts, run as usual, and write the result before they return.
#pragma once

#include <ramjet/detail/async/arguments.h>
#include <ramjet/detail/common/counts.h>
#include <ramjet/two_system_copy.h>

namespace ramjet::detail::async_policy::inline RAMJET_DETAIL_ABI {

/// Under this policy a reduction writes its total to `result`, so that a sum can take that output's type.
template <class D, class Result>
struct totalling : ramjet::execution_policy<totalling<D, Result>> {
  using tag_type = cpp::tag;
  using stock_policy = totalling;
  using deferred_policy = totalling;

  const policy<D>& exec;
  Result result;
  device_length<no_count> n, second_n;
};

}  // namespace ramjet::detail::async_policy::inline RAMJET_DETAIL_ABI

namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

template <class Iterator>
void require_address([[maybe_unused]] const Iterator& it, [[maybe_unused]] const char* problem) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    if (!ramjet::unwrap_contiguous_iterator(it)) detail::fail<std::invalid_argument>(problem);
  }
}

/// The value that a length has now. Under a CUDA policy, that waits for the stream.
template <class D, class Count>
index_t fetch_length([[maybe_unused]] const policy<D>& exec, const device_length<Count>& n) {
  if constexpr (has_count<device_length<Count>>) {
    detail::require_address(n.count, "the count of async::end is a null pointer");
    return n.given(ramjet::get_iterator_value(exec, n.count));
  } else {
    return n.capacity;
  }
}

/// The blocking call, on the items that the ranges have now.
template <class D, class Arguments>
auto run_at_once(const policy<D>& exec, const Arguments& arguments) {
  return arguments.run(exec, detail::fetch_length(exec, arguments.length()),
                       detail::fetch_length(exec, arguments.second_length()));
}

/// The argument from which a returned `Iterator` counts: the last iterator of that type that is no range's end.
template <class Iterator, class Algorithm, class... Arguments>
constexpr std::size_t origin_of(const async_arguments<Algorithm, Arguments...>* /*arguments*/) {
  constexpr bool same[] = {std::is_same_v<Arguments, Iterator>...};
  constexpr std::size_t iterators = Algorithm::async == async_form::kept || Algorithm::async == async_form::search
                                        ? 1
                                        : Algorithm::template iterators<Arguments...>;
  std::size_t origin = 0;
  for (std::size_t i = 2; i < detail::min(iterators, sizeof...(Arguments)); ++i) origin = same[i] ? i : origin;
  return origin;
}

template <class Output>
void write_count(const Output& out, index_t index, index_t count) {
  detail::assign(detail::deref(out, index), check_count<count_limit<Output>>{}(count));
}

/// Writes what an algorithm has `returned` in the way of its `async_form`.
template <class Arguments, class Returned, class Output>
void report_at_once(const Arguments& arguments, const Returned& returned, const Output& out, index_t index = 0) {
  constexpr async_form form = Arguments::algorithm::async;
  if constexpr (std::is_integral_v<Returned>) {
    detail::write_count(out, index, static_cast<index_t>(returned));
  } else if constexpr (has_category<Returned> || !requires { returned.second; }) {
    static_assert(multi_pass<Returned> || std::forward_iterator<Returned>,
                  "ramjet: an async call cannot count the items of this output. Size a vector first.");
    constexpr std::size_t origin = detail::origin_of<Returned>(static_cast<const Arguments*>(nullptr));
    detail::write_count(out, index, ramjet::distance(std::get<origin>(arguments.all), returned));
  } else if constexpr (form == async_form::both_counts) {
    constexpr std::size_t rejected =
        detail::origin_of<decltype(returned.second)>(static_cast<const Arguments*>(nullptr));
    detail::write_count(out, 0, ramjet::distance(std::get<rejected - 1>(arguments.all), returned.first));
    detail::report_at_once(arguments, returned.second, out, 1);
  } else if constexpr (form == async_form::positions || form == async_form::search) {
    detail::report_at_once(arguments, returned.first, out, 0);
    detail::report_at_once(arguments, returned.second, out, 1);
  } else {
    detail::report_at_once(arguments, returned.second, out);
  }
}

template <class D, class Arguments, class Output>
void finish_at_once(const policy<D>& exec, const Arguments& arguments, const Output& result) {
  constexpr async_form form = Arguments::algorithm::async;
  detail::require_address(result, "the result's address is a null pointer");
  if constexpr (form == async_form::value) {
    const index_t n = detail::fetch_length(exec, arguments.length());
    arguments.run(async_policy::totalling<D, Output>{{}, exec, result, {{}, n}, {}}, n, 0);
  } else if constexpr (std::is_same_v<decltype(detail::run_at_once(exec, arguments)), hidden_value>) {
    // The algorithm has reported a mistake.
  } else if constexpr (computes_nothing<typename Arguments::algorithm, Arguments::size>) {
    const index_t count = detail::fetch_length(exec, arguments.output_length());
    detail::run_at_once(exec, arguments);
    detail::write_count(result, 0, count);
  } else {
    detail::report_at_once(arguments, detail::run_at_once(exec, arguments), result);
  }
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI
