// What RAMJET_CHECKED can tell from a call's arguments alone: their memory, order, length and overlap.
#pragma once

#ifndef RAMJET_CHECKED
#define RAMJET_DETAIL_CHECK(...) static_cast<void>(0)
#define RAMJET_DETAIL_CHECK_CALL(...) static_cast<void>(0)
#else
/// Calls a function of `detail::check`.
#define RAMJET_DETAIL_CHECK(...) detail::check::__VA_ARGS__
/// Lasts until the end of the scope. Only the first `iterators` arguments are looked at.
#define RAMJET_DETAIL_CHECK_CALL(iterators, exec, ...) \
  const detail::check::call checked_call(exec, iterators, #__VA_ARGS__, __VA_ARGS__)

#include <ramjet/detail/base/arrays.h>
#include <ramjet/detail/diagnostics/check_allocations.h>
#include <ramjet/detail/memory/scratch.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

#include <exception>
#include <string_view>
#include <utility>
#include <vector>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

template <class... Iterators>
struct zip_step;

namespace exposed {
template <class Base, class System>
class wrapped_iterator;
}

namespace check::inline RAMJET_DETAIL_ABI {

/// An array that an iterator walks along. A zip has several, and a `counting_iterator` none.
struct strand {
  std::intptr_t base, item_bytes;
  int step;        ///< 1 or -1; 0 if the array is indexed indirectly, as by a permutation
  bool of_vector;  ///< whether it is a vector's own iterator

  /// The lowest address of `n` items.
  std::intptr_t low(index_t n) const { return step < 0 ? base - n * item_bytes : base; }
  std::intptr_t high(index_t n) const { return low(n) + n * item_bytes; }
  bool operator==(const strand& other) const {
    return base == other.base && item_bytes == other.item_bytes && step == other.step;
  }
};

template <class Iterator>
concept walks_array = has_category<Iterator> && random_access<Iterator> && is_contiguous_iterator_v<Iterator>;

template <class Iterator>
inline constexpr bool walks_vector = false;
template <class Base>
inline constexpr bool walks_vector<wrapped_iterator<Base, use_default>> = true;

/// An `offset_iterator` whose offset is a number.
template <class Iterator>
concept has_fixed_offset = rebuilder::knows<Iterator> && requires(const Iterator& it) { it.base() + it.offset(); };

template <class F>
inline constexpr bool zips = false;
template <class... Iterators>
inline constexpr bool zips<zip_step<Iterators...>> = true;

/// Collects the strands inside an iterator. It has the interface of a backend's lowering, so `rebuilder` drives it.
struct tracer {
  std::vector<strand>* found;
  bool writes;
  int step;

  template <class Iterator>
  Iterator iterator(const Iterator& it) const {
    if constexpr (walks_array<Iterator>) {
      const auto* address = ramjet::unwrap_contiguous_iterator(it);
      found->push_back({reinterpret_cast<std::intptr_t>(address), sizeof *address, step, walks_vector<Iterator>});
    } else if constexpr (goes_backwards<Iterator>) {
      times(-1).iterator(it.base());
    } else if constexpr (has_fixed_offset<Iterator>) {
      iterator(it.base() + it.offset());
    } else if constexpr (rebuilder::knows<Iterator>) {
      rebuilder::rebuild(it, times(requires { it.offset(); } ? 0 : 1));
    } else if constexpr (known_foreign<Iterator>) {
      iterator(detail::native(it));
    }
    return it;
  }

  template <class F>
  F function(const F& f) const {
    if constexpr (rebuilder::knows<F>) rebuilder::rebuild(f, times(0));
    return f;
  }

  /// A write through a map goes wherever its functor says, so its sources count as indirect, except in a zip.
  template <class F, class... Sources>
  void map(const F& /*f*/, const Sources&... sources) const {
    (times(writes && !zips<F> ? 0 : 1).iterator(sources), ...);
  }

  tracer times(int factor) const { return {found, writes, step * factor}; }
};

template <class Iterator>
std::vector<strand> strands_of([[maybe_unused]] const Iterator& it, [[maybe_unused]] bool writes = false) {
  std::vector<strand> found;
  if constexpr (has_category<Iterator>) tracer{&found, writes, 1}.iterator(it);
  return found;
}

/// The arguments of the user's outermost call, so that checks in nested calls can name them in their messages.
struct users_call {
  struct named_strand {
    std::string_view argument;
    strand items;
  };

  bool is_running = false;
  std::vector<named_strand> strands;
  std::string_view out_of_reach;  ///< an argument that no kernel may touch
};

inline thread_local users_call current;

/// The name of the argument that has this strand. If several have it, an input is the first and an output the last.
inline std::string name_of(const strand& sought, bool is_output, const char* fallback = nullptr) {
  std::string_view name;
  for (const auto& [argument, known] : current.strands) {
    if (known.base == sought.base && known.step * sought.step >= 0 && (is_output || name.empty())) name = argument;
  }
  if (!name.empty()) return "`" + std::string(name) + "`";
  return fallback ? fallback : is_output ? "the output" : "the input";
}

[[noreturn]] inline void reject(const std::string& problem) {
  detail::raise(std::invalid_argument(detail::describe(problem)));
}

/// How many items the memory has in the strand's direction; or, with -1, in the other.
inline index_t room(const strand& items, int direction = 1) {
  if (items.step == 0) return unbounded;
  const index_t bytes = check::bytes_beside(items.base, items.step * direction > 0, items.of_vector);
  return bytes == unbounded ? unbounded : bytes / items.item_bytes;
}

template <class Iterator>
index_t room(const Iterator& it, int direction = 1) {
  index_t fewest = unbounded;
  for (const strand& each : check::strands_of(it)) fewest = detail::min(fewest, check::room(each, direction));
  return fewest;
}

/// Refuses `n` positions from `it` if they run past the end of its memory.
template <class Iterator>
void fits(index_t n, const Iterator& it) {
  if (n <= 0) return;
  for (const strand& each : check::strands_of(it)) {
    if (const index_t found = check::room(each); found < n) {
      check::reject(check::name_of(each, false, "a range") + " is too short: its memory ends after " +
                    std::to_string(found) + " items, but the call needs " + std::to_string(n) +
                    ". Give it that size first.");
    }
  }
}

/// Under an `async::end`, the length that the host sees is only a limit.
template <class D>
concept knows_length =
    !is_deferred<D> || (std::is_empty_v<decltype(D::n.count)> && std::is_empty_v<decltype(D::second_n.count)>);

/// Whether `D` hands argument `index` of `count` to the GPU. A `cross_system` has another system for its output.
template <class D>
constexpr bool for_gpu([[maybe_unused]] std::size_t index, [[maybe_unused]] std::size_t count) {
  if constexpr (requires {
                  typename D::stock_policy;
                  &D::rotate;
                }) {
    return index + 1 < count ? on_cuda<std::remove_reference_t<decltype(D::sys1)>>
                             : on_cuda<std::remove_reference_t<decltype(D::sys2)>>;
  } else {
    return on_cuda<D>;
  }
}

#ifdef RAMJET_DETAIL_HAS_CUDA
/// An address may be just past the end of its array.
inline bool lies_in(cudaMemoryType kind, std::intptr_t address) {
  const auto found = check::kind_of(address);
  return (found == cudaMemoryTypeUnregistered ? check::kind_of(address - 1) : found) == kind;
}
#endif

/// Rejects GPU memory in a CPU call. Pageable memory in a GPU call is only noted for `launch`, since a copy may use it.
inline void memory([[maybe_unused]] std::string_view name, [[maybe_unused]] std::intptr_t address,
                   [[maybe_unused]] bool on_gpu) {
#ifdef RAMJET_DETAIL_HAS_CUDA
  if (address == 0) return;
  if (!on_gpu && check::lies_in(cudaMemoryTypeDevice, address)) {
    check::reject("`" + std::string(name) +
                  "` points to GPU memory, but the CPU would access it. Wrap the pointer with device_pointer_cast, or "
                  "pass ramjet::device as the policy.");
  }
  if (on_gpu && current.out_of_reach.empty() && check::lies_in(cudaMemoryTypeUnregistered, address) &&
      gpu::device_attribute(cudaDevAttrPageableMemoryAccess) == 0)
    current.out_of_reach = name;
#endif
}

#ifdef RAMJET_DETAIL_HAS_CUDA
/// Before a launch, rejects the pageable argument that `memory` noted. Not under capture, where a graph's own
/// allocations are still unmapped and look pageable.
inline void launch(cudaStream_t stream) {
  if (current.out_of_reach.empty() || gpu::is_capturing(stream)) return;
  check::reject("`" + std::string(current.out_of_reach) +
                "` points to pageable host memory, which this GPU cannot reach. Use a device_vector, or pinned or "
                "managed memory, or pass ramjet::host as the policy.");
}
#endif

/// Checks the arguments of the user's call. It synchronises before and after, to tell an earlier fault from the call's.
class call {
 public:
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class D, class... Arguments>
  RAMJET_HOST_DEVICE call([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] std::size_t iterators,
                          [[maybe_unused]] const char* names, [[maybe_unused]] const Arguments&... arguments)
      : call() {
#ifndef __CUDA_ARCH__
    is_users_ = !std::exchange(current.is_running, true);
    exceptions_ = std::uncaught_exceptions();
    inspect<D>({names, {}, 0, iterators}, nullptr, arguments...);
    if (!is_users_) return;
#ifdef RAMJET_DETAIL_HAS_CUDA
    if constexpr (on_cuda<D> && !is_deferred<D>) {
      auto capture = cudaStreamCaptureStatusNone;
      const cudaError_t status = cudaStreamIsCapturing(gpu::stream_of(exec), &capture);
      gpu::succeeded(status);  // after a fault, the wait says more
      if (status == cudaErrorStreamCaptureImplicit || capture != cudaStreamCaptureStatusNone) return;
      stream_ = gpu::stream_of(exec);
      wait("work before this call");
    }
#endif
#endif
  }
  call(const call&) = delete;

  RAMJET_HOST_DEVICE ~call() noexcept(false) {
#ifndef __CUDA_ARCH__
    if (!is_users_) return;
    current = {};
    if (stream_ && std::uncaught_exceptions() == exceptions_) wait("its work on the GPU");
#endif
  }

 private:
  call() = default;  // delegating to this makes the destructor run even if the other constructor throws

  struct place {
    std::string_view names, previous_name;
    std::size_t index, iterators;
  };

  template <class D, class Previous, class Argument, class... Rest>
  void inspect(place at, const Previous& previous, const Argument& argument, const Rest&... rest) const {
    if (at.index == at.iterators) return;
    const std::size_t comma = at.names.find(", ");
    const std::string_view name = at.names.substr(0, comma);
    const bool is_end = name.find("last") != name.npos;
    if constexpr (std::is_same_v<Previous, Argument> && has_category<Argument>) {
      if constexpr (random_access<Argument>) {
        if (is_end && argument - previous < 0) {
          check::reject("`" + std::string(name) + "` comes before `" + std::string(at.previous_name) +
                        "`. Pass the start of a range and then the end of that same range.");
        }
        if (is_end && knows_length<D>) check::fits(static_cast<index_t>(argument - previous), previous);
      }
    }
    // A policy that belongs to no system may bring a backend of its own.
    constexpr bool knows_memory = requires { typename D::tag_type; } || requires { &D::rotate; };
    for (strand each : is_users_ ? check::strands_of(argument) : std::vector<strand>()) {
      if (is_end) each.step = -each.step;  // as an algorithm that goes backwards sees the range
      current.strands.push_back({is_end ? at.previous_name : name, each});
      if (knows_memory && !is_end) check::memory(name, each.base, check::for_gpu<D>(at.index, at.iterators));
    }
    if constexpr (sizeof...(Rest) > 0)
      inspect<D>({at.names.substr(comma + 2), name, at.index + 1, at.iterators}, argument, rest...);
  }

  void wait([[maybe_unused]] const char* what) const {
#ifdef RAMJET_DETAIL_HAS_CUDA
    const gpu::beside_captures relaxed;
    gpu::check(cudaStreamSynchronize(stream_), what);
#endif
  }

  bool is_users_ = false;
  int exceptions_ = 0;
  CUstream_st* stream_ = nullptr;
};

/// The length of a range; without random access 0, which checks nothing.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Iterator>
RAMJET_HOST_DEVICE index_t known_length([[maybe_unused]] const Iterator& first, [[maybe_unused]] const Iterator& last) {
  if constexpr (random_access<Iterator>) {
    return static_cast<index_t>(last - first);
  } else {
    return 0;
  }
}

[[noreturn]] inline void reject_overlap(const strand& written, const strand& read, bool in_place) {
  check::reject(check::name_of(written, true) + " overlaps " + check::name_of(read, false) +
                (in_place ? ". They may be the same range, item for item; otherwise use separate memory."
                          : ". Use separate memory."));
}

/// Refuses `written` items at `out` that share memory with `read` items at any of `inputs`.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Output, class... Inputs>
RAMJET_HOST_DEVICE void overlap([[maybe_unused]] bool in_place, [[maybe_unused]] index_t written,
                                [[maybe_unused]] const Output& out, [[maybe_unused]] index_t read,
                                [[maybe_unused]] const Inputs&... inputs) {
#ifndef __CUDA_ARCH__
  if (!current.is_running || written <= 0 || read <= (in_place ? 1 : 0)) return;
  for (const strand& to : check::strands_of(out, true)) {
    for (const std::vector<strand>& input : {check::strands_of(inputs)...}) {
      for (const strand& from : input) {
        if (to.step == 0 || from.step == 0 || (in_place && to == from)) continue;
        if (to.low(written) < from.high(read) && from.low(read) < to.high(written))
          check::reject_overlap(to, from, in_place);
      }
    }
  }
#endif
}

/// For an output as long as [first, last) and each of the `others`, which may be exactly one of those ranges.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Output, class Input, class... Others>
RAMJET_HOST_DEVICE void in_place_or_apart(const Output& out, const Input& first, const Input& last,
                                          const Others&... others) {
  const index_t n = check::known_length(first, last);
  check::overlap(true, n, out, n, first, others...);
}

/// For an output of `written` items.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Output, class Input, class... Others>
RAMJET_HOST_DEVICE void apart(index_t written, const Output& out, const Input& first, const Input& last,
                              const Others&... others) {
  check::overlap(false, written, out, check::known_length(first, last), first, others...);
}

/// For an output of unknown length. Only its start is sure to be written to.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class Output, class Input, class... Others>
RAMJET_HOST_DEVICE void starts_apart(const Output& out, const Input& first, const Input& last,
                                     const Others&... others) {
  check::apart(1, out, first, last, others...);
}

}  // namespace check::inline RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
RAMJET_DETAIL_END
#endif
