// Outputs of the ranges algorithms: an iterator, a range that must be long enough, or a vector that is resized.
#pragma once

#include <ramjet/copy.h>
#include <ramjet/detail/container/resizable.h>
#include <ramjet/detail/primitive/temporary.h>
#include <ramjet/detail/ranges/pipeline.h>

namespace ramjet::detail {

namespace exposed {

/// What `ranges::resized` returns.
template <class Container>
struct resized_output {
  Container* items;

  auto begin() const { return items->begin(); }
  auto end() const { return items->end(); }

  /// Returns whether that took more memory, in which case the old items are dropped.
  bool resize(index_t n) const {
    bool grows = false;
    if constexpr (requires { items->capacity(); }) grows = static_cast<std::size_t>(n) > items->capacity();
    if (grows) items->clear();
    detail::set_size(*items, n);
    return grows;
  }
};

}  // namespace exposed

template <class Output>
concept is_resized = requires(Output& out) { []<class Container>(const resized_output<Container>&) {}(out); };

/// Whether `other` is `items`, a part of it, or a filtered view of such a part.
template <class Container, class Other>
bool reads_from(Container& items, [[maybe_unused]] Other& other) {
  if constexpr (filtered<Other>) {
    return detail::reads_from(items, other.source);
  } else if constexpr (range<Other> && !is_resized<Other>) {
    if constexpr (is_contiguous_iterator_v<iterator_t<Other>> && is_contiguous_iterator_v<iterator_t<Container>>) {
      const auto address = [](const auto& it) {
        return reinterpret_cast<std::uintptr_t>(ramjet::unwrap_contiguous_iterator(it));
      };
      return address(detail::begin_of(other)) - address(items.begin()) < address(items.end()) - address(items.begin());
    }
  }
  return false;
}

/// Throws if a vector that a call would resize is also its input, whose items that would drop.
template <class... Arguments>
void require_resized_apart(Arguments&... arguments) {
  [[maybe_unused]] const auto check = [&]<class Output>([[maybe_unused]] Output& out) {
    if constexpr (is_resized<Output>) {
      if ((detail::reads_from(*out.items, arguments) || ...))
        detail::fail<std::invalid_argument>("a vector that is resized cannot also be an input. Write to another one.");
    }
  };
  if constexpr ((is_resized<Arguments> || ...)) (check(arguments), ...);
}

template <class Output, class Plain = std::remove_cvref_t<Output>>
concept output_range = range<Output> && (std::is_array_v<Plain> || !has_category<Plain>);

/// What tells an output from a functor in the same place.
template <class Output>
concept output = output_range<Output> || has_category<std::decay_t<Output>>;

template <class Output>
struct output_iterator : std::decay<Output> {};
template <output_range Output>
struct output_iterator<Output> : std::type_identity<iterator_t<Output>> {};

/// The iterator that an algorithm writes through, and returns.
template <class Output>
using output_t = typename output_iterator<Output>::type;

/// A number of items, given as itself, as a function or as a range. It is worked out only for an output that is a
/// range.
template <class Size>
index_t item_count(Size& size) {
  if constexpr (std::is_integral_v<Size>) {
    return size;
  } else if constexpr (!range<Size>) {
    return size();
  } else if constexpr (filtered<Size>) {
    return detail::item_count(size.source);
  } else {
    static_assert(multi_pass<iterator_t<Size>> || std::forward_iterator<iterator_t<Size>>,
                  "ramjet: the size of this input is unknown until it is read, so its output must be an iterator");
    return detail::size_of(size);
  }
}

template <class Output>
void require_room(Output& out, index_t n) {
  if (const index_t room = detail::size_of(out); room < n) {
    detail::fail<std::invalid_argument>(
        "the output is shorter than the result. Make it longer, or pass ranges::resized(vector).");
  }
}

/// The start of an output that gets exactly `size` items.
template <class Output, class Size>
output_t<Output> room_in(Output& out, [[maybe_unused]] Size&& size) {
  if constexpr (!output_range<Output>) {
    return out;
  } else {
    if constexpr (is_resized<Output>) {
      out.resize(detail::item_count(size));
    } else {
      detail::require_room(out, detail::item_count(size));
    }
    return detail::begin_of(out);
  }
}

/// The start of an output whose places are chosen by the data.
template <class Output>
output_t<Output> start_of(Output& out) {
  static_assert(!is_resized<Output>, "ramjet: this algorithm cannot tell its output's size. Size the vector first.");
  if constexpr (output_range<Output>) {
    return detail::begin_of(out);
  } else {
    return out;
  }
}

/// A range whose items can be gathered elsewhere first, since writing one only stores it.
template <class Output>
concept stageable = output_range<Output> && !is_resized<Output> &&
                    (std::is_reference_v<item_t<iterator_t<Output>>> || row_proxy<item_t<iterator_t<Output>>>);

inline namespace RAMJET_DETAIL_ABI {

/// Where an algorithm writes up to `most` items for `Output`: there, or if `Staged` to scratch memory.
template <class Output, class D, bool Staged>
class landing {
 public:
  landing(const policy<D>& /*exec*/, Output& out, index_t most) : out_(out), most_(most) {
    if constexpr (is_resized<Output>) {
      grew_ = out.resize(most);
    } else if constexpr (output_range<Output>) {
      detail::require_room(out, most);
    }
  }

  output_t<Output> begin() const { return detail::room_in(out_, most_); }
  void check(const output_t<Output>& /*end*/) const {}

  output_t<Output> deliver(const output_t<Output>& end) const {
    if constexpr (is_resized<Output>) {
      const index_t written = detail::length(out_.begin(), end);
      out_.resize(written);
      if constexpr (requires { out_.items->shrink_to_fit(); }) {
        if (grew_ && written < most_ / 2) out_.items->shrink_to_fit();
      }
      return out_.end();
    } else {
      return end;
    }
  }

 private:
  Output& out_;
  index_t most_;
  bool grew_ = false;
};

template <stageable Output, class D>
class landing<Output, D, true> {
 public:
  landing(const policy<D>& exec, Output& out, index_t most) : exec_(exec), out_(out), stage_(exec, most) {}

  auto begin() const { return stage_.output(); }
  template <class End>
  void check(const End& end) {
    stage_.hold(end - begin());
    detail::require_room(out_, end - begin());
  }
  template <class End>
  output_t<Output> deliver(const End& /*end*/) const {
    return ramjet::copy(exec_, stage_.begin(), stage_.end(), detail::begin_of(out_));
  }

 private:
  const policy<D>& exec_;
  Output& out_;
  temporary<value_t<output_t<Output>>, D> stage_;
};

template <bool Staged, class D, class Run, class Output>
output_t<Output> land(const policy<D>& exec, index_t most, Run& run, Output& out) {
  landing<Output, D, Staged> to(exec, out, most);
  const auto end = run(to.begin());
  to.check(end);
  return to.deliver(end);
}

template <bool Staged, class D, class Run, class A, class B>
pair<output_t<A>, output_t<B>> land(const policy<D>& exec, index_t most, Run& run, A& a, B& b) {
  landing<A, D, Staged> to_a(exec, a, most);
  landing<B, D, Staged> to_b(exec, b, most);
  const auto ends = run(to_a.begin(), to_b.begin());
  to_a.check(ends.first);
  to_b.check(ends.second);
  return {to_a.deliver(ends.first), to_b.deliver(ends.second)};
}

/// Calls `run` with an iterator for each of one or two outputs, to which it writes up to `size` items, and returns
/// their ends as `run` does. For a shorter range the items wait in scratch memory, until it is known that they fit.
template <class D, class Size, class Run, class... Outputs>
auto write_at_most([[maybe_unused]] const policy<D>& exec, [[maybe_unused]] Size&& size, Run run, Outputs&... outs) {
  if constexpr (!(output_range<Outputs> || ...)) {
    return run(outs...);
  } else {
    const index_t most = detail::item_count(size);
    if constexpr ((stageable<Outputs> || ...)) {
      const auto is_short = [&]<class Output>([[maybe_unused]] Output& out) {
        if constexpr (stageable<Output>) return detail::size_of(out) < most;
        if constexpr (!stageable<Output>) return false;
      };
      if ((is_short(outs) || ...)) return detail::land<true>(exec, most, run, outs...);
    }
    return detail::land<false>(exec, most, run, outs...);
  }
}

}  // namespace RAMJET_DETAIL_ABI
}  // namespace ramjet::detail

namespace ramjet::ranges {

/// As an algorithm's output: the container, which is given the size of the result.
template <detail::resizable Container>
detail::resized_output<Container> resized(Container& items) {
  return {&items};
}

}  // namespace ramjet::ranges
