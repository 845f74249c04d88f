// Each chunk is scanned by itself, and its sums are then added to the total of all chunks before it.
#pragma once

#include <ramjet/advance.h>
#include <ramjet/detail/serial/scan.h>
#include <ramjet/detail/threads/chain.h>
#include <ramjet/type_traits/unwrap_contiguous_iterator.h>

namespace ramjet::detail::threads {

/// An output that is an array of sums can keep a chunk's own sums until the total before them is known.
template <class Output, class T>
concept holds_sums = is_contiguous_iterator_v<Output> && std::is_same_v<value_t<Output>, T> && copied_as_bytes<T>;

/// Goes on from `sum` over `count` items, and gives `emit` each new sum (inclusive) or old (exclusive). An item is read
/// before its sum is emitted. Returns the last sum.
template <class Kind, class T, class Input, class Op, class Emit>
T running_sums(T sum, Input in, index_t count, Op& op, Emit& emit) {
  for (; count > 0; --count, ++in) {
    T next = detail::convert<T>(detail::call_with(op, sum, detail::deref(in)));
    emit(std::is_same_v<Kind, inclusive> ? next : sum);
    sum = static_cast<T&&>(next);
  }
  return sum;
}

template <class D, class Kind, class Input, class Output, class Init, class Op>
Output scan(const policy<D>& exec, Kind kind, Input first, Input last, Output out, Init init, Op op) {
  using T = accumulator_t<Init, Input>;
  constexpr bool in_output = holds_sums<Output, T>;
  constexpr index_t shift =
      std::is_same_v<Kind, exclusive>;  // an exclusive scan's first sum is a chunk's second output
  const pieces cut = threads::chunks_of(detail::length(first, last), sizeof(T), 512);
  if (cut.count <= 1) return serial::scan(exec, kind, first, last, out, init, op);

  const chain<D> chunks(exec, cut, in_output ? buffered::no : buffered::yes);
  const scratch<T, D> buffers(exec, chunks.buffer_items());
  std::optional<T> total;  // of `init` and the linked chunks
  if constexpr (has_init<Init>) total.emplace(detail::init_value<T>(init));

  struct note {
    stash<T> sums;
    T sum;
    std::optional<T> before;
  };
  const auto output_of = [&](index_t i) {
    if constexpr (in_output) {
      return ramjet::unwrap_contiguous_iterator(out) + i;
    } else {
      return ramjet::next(out, i);
    }
  };
  const auto first_of = [&](const chunk& part) -> T { return detail::convert<T>(detail::deref(first, part.begin)); };
  // Emits the chunk's sums, which start from `sum` in place of its first item, and returns its total.
  const auto scan_chunk = [&](const chunk& part, T sum, Op& add, auto emit) -> T {
    if constexpr (shift == 0) emit(sum);
    return threads::running_sums<Kind, T>(sum, ramjet::next(first, part.begin + 1), part.end - part.begin - 1, add,
                                          emit);
  };
  const auto writer = [&](const chunk& part) {
    return [to = output_of(part.begin + shift)](T& sum) mutable {
      detail::assign(detail::deref(to), sum);
      ++to;
    };
  };
  const auto add_to_total = [&](T& sum) {
    Op add = op;
    total.emplace(total ? detail::convert<T>(add(*total, sum)) : sum);
  };

  const auto read = [&](const chunk& part) {
    Op add = op;
    if constexpr (in_output) {
      return note{stash<T>(nullptr), scan_chunk(part, first_of(part), add, writer(part)), std::nullopt};
    } else {
      stash<T> sums(buffers.data() + part.buffer);
      T sum = scan_chunk(part, first_of(part), add, [&](T& each) { sums.push(each); });
      return note{std::move(sums), sum, std::nullopt};
    }
  };
  const auto link = [&](note& noted) {
    if (total) noted.before.emplace(*total);
    add_to_total(noted.sum);
  };
  const auto write = [&](const chunk& part, note& noted) {
    Op add = op;
    auto put = writer(part);
    T* sums = noted.sums.begin();
    if constexpr (in_output) sums = output_of(part.begin + shift);
    T* const end = sums + (part.end - part.begin - shift);
    if (!noted.before) {
      for (; !in_output && sums != end; ++sums) put(*sums);
      return;
    }
    T prefix = *noted.before;
    if constexpr (shift == 1) detail::assign(detail::deref(out, part.begin), prefix);
    for (; sums != end; ++sums) {
      T sum = detail::convert<T>(add(prefix, *sums));
      put(sum);
    }
  };
  // Groups the terms as the three steps do, unless they are integers, whose grouping cannot matter.
  const auto at_once = [&](const chunk& part) {
    Op add = op;
    T item = first_of(part);
    if (!total) return static_cast<void>(total.emplace(scan_chunk(part, item, add, writer(part))));
    T prefix = *total;
    if constexpr (shift == 1) detail::assign(detail::deref(out, part.begin), prefix);
    if constexpr (std::is_integral_v<T> && std::is_integral_v<value_t<Input>>) {
      total.emplace(scan_chunk(part, detail::convert<T>(add(prefix, item)), add, writer(part)));
    } else {
      T sum = scan_chunk(part, item, add, [&add, prefix, put = writer(part)](T& own) mutable {
        T both = detail::convert<T>(add(prefix, own));
        put(both);
      });
      add_to_total(sum);
    }
  };
  chunks.run(read, link, write, at_once);
  return ramjet::next(out, cut.n);
}

}  // namespace ramjet::detail::threads
