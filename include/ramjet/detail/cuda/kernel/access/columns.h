// A gather or a scatter of a zip is a job for each of its arrays.
#pragma once

#include <ramjet/detail/cuda/kernel/access/job.h>

namespace ramjet::detail {

template <class... Iterators>
struct zip_step;

namespace gpu::inline RAMJET_DETAIL_ABI {

template <class... Zipped, class... Columns>
auto columns_of(const map_iterator<zip_step<Zipped...>, Columns...>& zip) {
  return zip.sources();
}

/// A permutation of a zip is a zip of permutations.
template <class... Zipped, class... Columns, class Index>
auto columns_of(const map_iterator<element_at<map_iterator<zip_step<Zipped...>, Columns...>>, Index*>& permuted) {
  return permuted.function().elements.sources().apply([&](const Columns&... each) {
    return pack<map_iterator<element_at<Columns>, Index*>...>{
        {detail::map(element_at<Columns>{each}, permuted.source())}...};
  });
}

template <class Job, class... Others>
inline constexpr bool are_alike =
    ((Others::scatters == Job::scatters && std::is_same_v<decltype(Others::indices), decltype(Job::indices)>) && ...);

template <class Input, class Output>
using access_job_t = decltype(gpu::access_job_of(std::declval<Input>(), std::declval<Output>()));

template <std::size_t... I, class... Inputs, class... Outputs>
  requires(one_access_job<Inputs, Outputs> && ...) && are_alike<access_job_t<Inputs, Outputs>...>
auto column_jobs(const indexed_pack<std::index_sequence<I...>, Inputs...>& in,
                 const indexed_pack<std::index_sequence<I...>, Outputs...>& out) {
  return pack<access_job_t<Inputs, Outputs>...>{{gpu::access_job_of(detail::member<I>(in), detail::member<I>(out))}...};
}

template <class Input, class Output>
concept accesses_by_index = one_access_job<Input, Output> || requires(const Input& in, const Output& out) {
  gpu::column_jobs(gpu::columns_of(in), gpu::columns_of(out));
};

/// The jobs of a call that `accesses_by_index`, as a `pack`.
template <class Input, class Output>
auto access_jobs_of(const Input& in, const Output& out) {
  if constexpr (one_access_job<Input, Output>) {
    return pack<access_job_t<Input, Output>>{{gpu::access_job_of(in, out)}};
  } else {
    return gpu::column_jobs(gpu::columns_of(in), gpu::columns_of(out));
  }
}

/// Whether jobs of `n` items can run one after another by one plan: they share their indices, and none writes over
/// them.
template <class Job, class... Others>
bool can_take_turns([[maybe_unused]] index_t n, const Job& first, const Others&... others) {
  [[maybe_unused]] const auto keeps_indices = [&](const auto& job) {
    if constexpr (Job::scatters) {
      return true;
    } else {
      const auto address = [](const auto* item) { return reinterpret_cast<std::uintptr_t>(item); };
      return address(job.items + n) <= address(job.indices.values) ||
             address(job.indices.values + n) <= address(job.items);
    }
  };
  return ((others.indices.values == first.indices.values && keeps_indices(first) && keeps_indices(others)) && ...);
}

}  // namespace gpu::inline RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
