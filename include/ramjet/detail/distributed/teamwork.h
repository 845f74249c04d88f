// One distributed call. Its local work goes through `attempt`, which holds an exception back until the ranks next
// `agree` or `gather`. Then they all throw, so no rank deadlocks waiting for a rank that has left the call.
#pragma once

#include <ramjet/detail/algorithm/early_steps.h>
#include <ramjet/detail/common/string_keys.h>
#include <ramjet/detail/distributed/communicator.h>
#include <ramjet/type_traits/is_trivially_relocatable.h>

#include <cstring>
#include <exception>
#include <span>

namespace ramjet::detail::net {

/// Whether a call with these types can be compiled. If not, it says why.
template <class Engine, class D, class... Sent>
constexpr bool can_send() {
  constexpr bool reached = Engine::takes_host_data || on_cuda<D>;
  static_assert(reached, "ramjet: NCCL moves device data. Pass a CUDA policy, or use mpi_communicator.");
  static_assert((plain<Sent> && ...),
                "ramjet: values travel between ranks as bytes, so their type must be trivially copyable");
  static_assert(!(is_string_key<Sent> || ...),
                "ramjet: a string_view cannot travel between ranks, since its bytes would stay behind");
  return reached && (plain<Sent> && ...) && !(is_string_key<Sent> || ...);
}

template <class T>
struct report {
  T value;
  bool failed;
};

template <class Engine, class D>
class teamwork {
  using state = std::remove_reference_t<decltype(access::state(std::declval<communicator<Engine>&>()))>;

 public:
  static constexpr bool on_gpu = on_cuda<D>;
  /// Scratch memory on the policy's system.
  template <class T>
  using array = scratch<T, std::conditional_t<on_gpu, typename with_engine_of<D>::type, D>>;

  teamwork(const char* name, const policy<D>& users, const communicator<Engine>& comm)
      : exec(detail::for_early_steps(users)),
        rank(comm.rank()),
        size(comm.size()),
        named_(name),
        state_(access::state(comm)) {
#ifdef RAMJET_DETAIL_HAS_CUDA
    if constexpr (on_gpu) {
      if (gpu::is_capturing(ramjet::cuda::stream(exec)))
        detail::fail<std::logic_error>("this call waits for other ranks, so it cannot be captured in a graph");
    }
#endif
  }

  /// The policy for local work, which need not wait since `attempt` does.
  const decltype(detail::for_early_steps(std::declval<const policy<D>&>())) exec;
  const int rank, size;

  /// Runs `work` and waits for it, unless earlier work has failed.
  template <class Work>
  void attempt(Work work) {
    if (failure_) return;
    const auto whole = [&] {
      work();
      wait();
    };
    const auto note_memory = [&] {
      lacked_memory_ = true;
      detail::rethrow();
    };
    detail::attempt([&] { detail::attempt<std::bad_alloc>(whole, note_memory); },
                    [&] { failure_ = std::current_exception(); });
  }

  /// Throws on every rank if work has failed on any. The others name the first such rank.
  void agree() {
    auto worst = static_cast<std::uint64_t>(failure_ ? 2 * (size - rank) + (lacked_memory_ ? 1 : 0) : 0);
    all_reduce({&worst, 1}, combined::maximum);
    if (worst == 0) return;
    if (failure_) std::rethrow_exception(failure_);
    const std::string culprit = detail::describe("rank " + std::to_string(size - static_cast<int>(worst / 2)));
    if (worst % 2 != 0) detail::raise(out_of_memory(culprit + " ran out of memory"));
    detail::raise(std::runtime_error(culprit + " threw an exception"));
  }

  template <class Work>
  void together(Work work) {
    attempt(work);
    agree();
  }

  /// An all-gather of `mine`; the result is valid until the next `gather`. It carries each rank's failure flag, so it
  /// also does the work of `agree`.
  template <class T>
  std::span<report<T>> gather(const T& mine) {
    static_assert(alignof(T) <= alignof(mailbox::page), "ramjet: this type is aligned too far to be sent");
    mailbox& mail = state_.mail;
    const auto ranks = static_cast<std::size_t>(size);
    if (const std::size_t bytes = ranks * sizeof(report<T>); bytes > mail.agreed_bytes) {
      together([&] { mail.pages.resize(detail::ceil_div(bytes, sizeof(mailbox::page))); });
      mail.agreed_bytes = mail.pages.size() * sizeof(mailbox::page);
    }
    const report<T> own{mine, failure_ != nullptr};
    const std::span all(reinterpret_cast<report<T>*>(mail.pages.data()), ranks);
    state_.engine.all_gather(exec, &own, all.data(), sizeof own);
    count_sent(1, sizeof own);
    for (const report<T>& each : all) {
      if (each.failed) agree();
    }
    return all;
  }

  void all_reduce(std::span<std::uint64_t> words, combined how) {
    state_.engine.all_reduce(exec, words.data(), words.size(), how);
    count_sent(std::ssize(words), sizeof words[0]);
  }

  /// Fills `way.in` from every rank's `way.out`.
  void announce(route& way) {
    state_.engine.all_to_all(exec, way.out.data(), way.in.data(), sizeof(part));
    count_sent(size - 1, sizeof(part));
    way.pack();
  }

  /// The engine's local setup. Call it inside `attempt`, and `agree` before `exchange`.
  void prepare() { state_.engine.prepare(exec); }

  template <class T>
  void exchange(const route& way, const T* from, T* to) {
    const part out = way.out[static_cast<std::size_t>(rank)], in = way.in[static_cast<std::size_t>(rank)];
    attempt([&] { copy(from + out.begin, out.count, to + in.begin); });
    state_.engine.exchange(*this, way, reinterpret_cast<const char*>(from), reinterpret_cast<char*>(to),
                           index_t{sizeof(T)});
    for (const part& each : way.out) count_sent(each.count, sizeof(T));
    count_sent(-out.count, sizeof(T));
  }

  /// Copies `n` items as bytes, within the policy's memory or between it and the host's, and waits.
  template <class T>
  void copy(const T* from, index_t n, T* to) const {
    if (n == 0) return;
    start_copy(from, n, to);
    wait();
  }

  template <class T>
  void start_copy(const T* from, index_t n, T* to) const {
    const std::size_t bytes = static_cast<std::size_t>(n) * sizeof(T);
    if constexpr (!on_gpu) std::memcpy(static_cast<void*>(to), from, bytes);
#ifdef RAMJET_DETAIL_HAS_CUDA
    if constexpr (on_gpu)
      gpu::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, ramjet::cuda::stream(exec)), "cudaMemcpyAsync");
#endif
  }

  void wait() const {
#ifdef RAMJET_DETAIL_HAS_CUDA
    if constexpr (on_gpu) gpu::wait_for(ramjet::cuda::stream(exec));
#endif
  }

 private:
  void count_sent(index_t items, std::size_t bytes) { state_.bytes_sent += items * static_cast<index_t>(bytes); }

  const named_call named_;
  state& state_;
  std::exception_ptr failure_;
  bool lacked_memory_ = false;
};

}  // namespace ramjet::detail::net
