// The only code that moves values from one system to another.
#pragma once

#include <ramjet/detail/algorithm/cross_system.h>
#include <ramjet/detail/algorithm/crossing.h>
#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/functional/functors.h>
#include <ramjet/detail/policy/foreign_policy.h>

#ifdef __CUDACC__
#include <ramjet/detail/cuda/kernel/mirror.h>
#endif

RAMJET_DETAIL_BEGIN
namespace ramjet {

RAMJET_DETAIL_PROBE(copy)

namespace detail {

template <class Policy>
inline constexpr bool is_cross_system = false;
template <class From, class To>
inline constexpr bool is_cross_system<cross_system<From, To>> = true;

template <class Policy>
struct writing_policy : std::type_identity<Policy> {};
template <class From, class To>
struct writing_policy<cross_system<From, To>> : std::type_identity<To> {};

template <class Iterator>
concept walks_deque =
    std::is_object_v<value_t<Iterator>> && !rebuilder::knows<Iterator> && !is_contiguous_iterator_v<Iterator> &&
    std::is_same_v<iterator_system_t<Iterator>, host_system_tag> && std::is_lvalue_reference_v<reference_t<Iterator>> &&
    std::is_convertible_v<Iterator, typename std::deque<value_t<Iterator>>::const_iterator>;

/// An iterator that no kernel can use, such as a `std::list`'s or a `std::deque`'s.
template <class Iterator>
concept host_only = has_category<Iterator> && std::is_same_v<iterator_system_t<Iterator>, host_system_tag> &&
                    (need::too_weak<true, Iterator> || walks_deque<Iterator>);

template <class Iterator>
concept in_host_container =
    host_only<Iterator> ||
    (is_contiguous_iterator_v<Iterator> && !std::is_pointer_v<Iterator> && !on_cuda<iterator_system_t<Iterator>>);

/// `Iterator` may refer to the host's memory: it is a container's, or it is unlike `Other`, which says that it refers
/// to the device's. Plain pointers on both sides say nothing, and are trusted.
template <class Iterator, class Other, class System = iterator_system_t<Iterator>>
concept may_be_host_side = !on_cuda<System> && !std::is_same_v<System, any_system_tag> &&
                           (on_cuda<iterator_system_t<Other>> || in_host_container<Iterator>);

template <class Input, class Output>
concept names_host_side = may_be_host_side<Input, Output> || may_be_host_side<Output, Input>;

/// [first, first + n) as a pair of iterators, even if `first` cannot jump or can be read only once.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE auto counted(Iterator first, index_t n) {
  if constexpr (multi_pass<Iterator>) {
    const Iterator last = ramjet::next(first, n);
    if constexpr (random_access<Iterator>) {
      if (static_cast<index_t>(last - first) != n)
        detail::fail<std::length_error>("the iterator cannot count that far");
    }
    return pair<Iterator, Iterator>(first, last);
  } else {
    const auto items = detail::map(second_of{}, index_iterator(0), first);
    return ::cuda::std::make_pair(items, items.until(index_iterator(n)));
  }
}

inline namespace RAMJET_DETAIL_ABI {

RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Input, class Output>
RAMJET_HOST_DEVICE Output copy_with(const detail::policy<D>& exec, Input first, Input last, Output out) {
  constexpr bool uploads = on_cuda<D> && !is_deferred<D> && host_only<Input> && !host_only<Output>;
  constexpr bool downloads = on_cuda<D> && !is_deferred<D> && host_only<Output> && !host_only<Input>;
  constexpr bool launches = on_cuda<D> && stock<D>;
  using rules = need::judged<need::copies<Input, Output>, need::leading<launches && !uploads, Input>,
                             need::leading<launches && !downloads, Output>>;
  if constexpr (overrides<probe::copy_probe, D, Input, Input, Output>) {
    return probe::copy_probe::call(detail::unwrapped(exec), first, last, out);
  } else if constexpr (rules::made != mistake::none) {
    rules::divert();
    __builtin_unreachable();
  } else if constexpr (uploads) {
    return detail::copy_with(cross_system<cpp::tag, D>(cpp::tag{}, exec), first, last, out);
  } else if constexpr (downloads) {
    return detail::copy_with(cross_system<D, cpp::tag>(exec, cpp::tag{}), first, last, out);
  } else if constexpr (!is_cross_system<D>) {
#ifdef __CUDACC__
    if constexpr (is_deferred<D> && names_host_side<Input, Output>) {
      if (!device_pass && detail::derived_cast(exec).copy_by_mirror(first, out))
        return ramjet::next(out, detail::length(first, last));
    } else if constexpr (on_cuda<D> && names_host_side<Input, Output> && !copies_as_bytes<Input, Output>) {
      if (const index_t n = detail::length(first, last); !device_pass && gpu::copy_by_mirror(exec, first, n, out))
        return ramjet::next(out, n);
    }
#endif
    return detail::assign_all(exec, first, last, out);
  } else {
    const D& systems = detail::derived_cast(exec);
    using from = std::remove_reference_t<decltype(systems.sys1)>;
    using to = std::remove_reference_t<decltype(systems.sys2)>;
    if constexpr (on_cuda<from> == on_cuda<to>) {
      return detail::copy_with(ramjet::select_system(systems.sys1, systems.sys2), first, last, out);
    } else {
      RAMJET_DETAIL_CHECK(as_long(systems.sys1, first, last));
      RAMJET_DETAIL_CHECK(within(systems.sys2, check::known_length(first, last), out));
      if (!device_pass) return detail::cross(systems.sys1, systems.sys2, first, last, out);
      if constexpr (device_pass) return serial::copy(exec, first, last, out);
      __builtin_unreachable();
    }
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace detail

inline namespace RAMJET_DETAIL_ABI {

/// Copies [first, last), read under the policy `from`, to `out`, written under `to`. Between the host and the GPU it
/// is ordered on the CUDA policy's stream, and returns when the items have arrived.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class From, class To, class Input, class Output>
RAMJET_HOST_DEVICE Output two_system_copy(const detail::policy<From>& from, const detail::policy<To>& to, Input first,
                                          Input last, Output out) {
  const detail::named_call named("copy");
  RAMJET_DETAIL_CHECK_CALL(3, ramjet::select_system(from, to), first, last, out);
#if defined(RAMJET_DETAIL_HAS_CUDA) && !defined(__CUDA_ARCH__)
  if constexpr (detail::names_no_stream<From>) detail::wait_for_owners(from, first);
  if constexpr (detail::names_no_stream<To>) detail::wait_for_owners(to, out);
  if constexpr (detail::on_cuda<From> && detail::on_cuda<To>) {
    if (cudaStream_t reading = detail::gpu::stream_of(from), writing = detail::gpu::stream_of(to); reading != writing) {
      detail::gpu::wait_for(reading);
      detail::gpu::wait_for(writing);
      out = detail::copy_with(ramjet::select_system(from, to), first, last, out);
      detail::gpu::wait_for(detail::gpu::stream_of(ramjet::select_system(from, to)));
      return out;
    }
  }
#endif
  return detail::copy_with(ramjet::select_system(from, to), first, last, out);
}

/// `two_system_copy` of the `n` items from `first`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class From, class To, class Input, class Size, class Output>
RAMJET_HOST_DEVICE Output two_system_copy_n(const detail::policy<From>& from, const detail::policy<To>& to, Input first,
                                            Size n, Output out) {
  const detail::named_call named("copy_n");
  const auto range = detail::counted(first, detail::count_of<Input>(n));
  return ramjet::two_system_copy(from, to, range.first, range.second, out);
}

/// The value of `*it`. With a CUDA policy it is computed on the GPU, in order on the policy's stream, so `it` may be a
/// fancy iterator over a plain device pointer. On the host, or inside a kernel, it is a plain read.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class D, class Iterator>
RAMJET_HOST_DEVICE detail::value_t<Iterator> get_iterator_value([[maybe_unused]] const detail::policy<D>& exec,
                                                                Iterator it) {
#ifdef RAMJET_DETAIL_HAS_CUDA
  if constexpr (detail::on_cuda<D>) {
    detail::require_visible_values<Iterator>();
    if (!detail::device_pass) {
      const detail::named_call named("get_iterator_value");
      RAMJET_DETAIL_CHECK_CALL(1, exec, it);
      detail::wait_for_owners(exec, it);
      detail::uninitialized<detail::value_t<Iterator>> arrived;
      detail::download_bytes(exec, it, 1, __builtin_addressof(arrived.value));
      return arrived.value;
    }
  }
#endif
  if constexpr (detail::device_pass || !detail::on_cuda<D>) {
    return detail::deref(it);
  } else {
    __builtin_unreachable();
  }
}

RAMJET_DETAIL_TAKES_THRUST_POLICY(get_iterator_value, const Arguments&)

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet
RAMJET_DETAIL_END
