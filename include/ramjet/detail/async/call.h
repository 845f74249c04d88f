// Calls an algorithm whose result stays on the device, or whose length comes from there.
#pragma once

#include <ramjet/detail/async/at_once.h>

#ifdef __CUDACC__
#include <ramjet/detail/async/enqueue.h>
#endif

namespace ramjet::detail::inline RAMJET_DETAIL_ABI {

/// Reports arguments that no kernel could be launched for. Returns whether there is none.
template <class D, class Arguments>
constexpr bool suit_async_call() {
  constexpr bool can_run = need::can_launch || !on_cuda<D>;
  static_assert(Arguments::ends_in_place, RAMJET_DETAIL_NO_DEVICE_END);
  if constexpr (Arguments::ends_in_place && !(Arguments::has_ranges && can_run)) {
    using mistaken = verdict<can_run ? mistake::no_such_form : mistake::host_compiler, Arguments>;
    static_cast<void>(sizeof(decltype(mistaken::divert())));
  }
  return Arguments::ends_in_place && Arguments::has_ranges && can_run;
}

/// An end of the output, or a pair of them, as an `async::end`. `returned` lies `short_by` items before the capacity.
template <class Returned, class Count>
auto as_device_end(const Returned& returned, index_t short_by, const device_length<Count>& n) {
  if constexpr (!has_count<device_length<Count>> || std::is_same_v<Returned, hidden_value>) {
    return returned;
  } else if constexpr (!has_category<Returned> && requires { returned.second; }) {
    return ::cuda::std::make_pair(detail::as_device_end(returned.first, short_by, n),
                                  detail::as_device_end(returned.second, short_by, n));
  } else if constexpr (multi_pass<Returned> || std::forward_iterator<Returned>) {
    return device_end<Returned, Count>{ramjet::next(returned, short_by), n.count, n.full};
  } else {
    return returned;
  }
}

/// Runs an algorithm that `computes_nothing`. An end that it returns depends on the counts of its input.
template <class D, class Arguments>
auto run_without_result(const policy<D>& exec, [[maybe_unused]] bool waits, const Arguments& arguments) {
  const auto run = [&] {
#ifdef __CUDACC__
    if constexpr (on_cuda<D>) return detail::defer(exec, waits, arguments, gpu::no_output{});
#endif
    if constexpr (!on_cuda<D>) return detail::run_at_once(exec, arguments);
  };
  if constexpr (std::is_void_v<decltype(run())>) {
    run();
  } else {
    const auto n = arguments.output_length();
    index_t short_by = 0;
    if constexpr (!on_cuda<D>) short_by = n.capacity - detail::fetch_length(exec, n);
    return detail::as_device_end(run(), short_by, n);
  }
}

}  // namespace ramjet::detail::inline RAMJET_DETAIL_ABI

namespace ramjet::detail::exposed::inline RAMJET_DETAIL_ABI {

/// `async::name`: the last of `all` is where its result goes.
template <class Algorithm, class D, class... All>
void call_async(Algorithm /*algorithm*/, const policy<D>& exec, const All&... all) {
  constexpr std::size_t others = sizeof...(All) - 1;
  constexpr bool has_result = others > 1 && has_category<std::tuple_element_t<others, std::tuple<All...>>>;
  constexpr bool many_values = Algorithm::async == async_form::search && others > 4;
  static_assert(has_result, "ramjet: an async call's last argument is a pointer to where its result goes");
  static_assert(!many_values, "ramjet: a search for many values has no async form. Call it with cuda::par_nosync.");
  if constexpr (has_result && !many_values) {
    const std::tuple<const All&...> given(all...);
    auto arguments = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return async_arguments<Algorithm, std::tuple_element_t<I, std::tuple<All...>>...>{{std::get<I>(given)...}};
    }(std::make_index_sequence<others>{});
    if constexpr (detail::suit_async_call<D, decltype(arguments)>()) {
#ifdef __CUDACC__
      if constexpr (on_cuda<D>) detail::enqueue_with_result(exec, arguments, std::get<others>(given));
#endif
      if constexpr (!on_cuda<D>) detail::finish_at_once(exec, arguments, std::get<others>(given));
    }
  }
}

/// `name` with an `async::end`. A call that returns something computed waits in any case, so it fetches the count
/// first.
template <class Algorithm, class D, class... All>
  requires(Algorithm::async != async_form::none)
auto call_with_end(Algorithm /*algorithm*/, const policy<D>& exec, const All&... all) {
  using arguments = async_arguments<Algorithm, All...>;
  if constexpr (!detail::suit_async_call<D, arguments>()) {
    return hidden_value{};
  } else if constexpr (computes_nothing<Algorithm, sizeof...(All)>) {
    bool waits = true;
    if constexpr (on_cuda<D>) waits = detail::policy_waits(exec);
    return detail::run_without_result(exec, waits, arguments{{all...}});
  } else {
    const arguments given{{all...}};
#ifdef __CUDACC__
    if constexpr (on_cuda<D>) {  // for their checks
      detail::lowered_length(given.length(), detail::gpu::stream_of(exec));
      detail::lowered_length(given.second_length(), detail::gpu::stream_of(exec));
    }
#endif
    return detail::run_at_once(exec, given);
  }
}

}  // namespace ramjet::detail::exposed::inline RAMJET_DETAIL_ABI
