// Recognises a gather or a scatter among lowered elementwise calls.
#pragma once

#include <ramjet/detail/cuda/thread/fetch.h>

namespace ramjet::detail {

template <class Elements>
struct element_at;
template <class Op>
struct assign_if_flagged;
template <class Output>
struct scatter_if_flagged;

namespace gpu::inline RAMJET_DETAIL_ABI {

/// In place of an output: the input is evaluated for its side effects.
struct no_output {};

/// In place of flags: every index is used.
struct every_index {
  __device__ bool operator[](std::ptrdiff_t /*i*/) const { return true; }
};

template <class Index, class Flags>
struct used_indices {
  const Index* values;
  Flags flags;

  __device__ bool is_used([[maybe_unused]] index_t i) const {
    if constexpr (std::is_same_v<Flags, every_index>) {
      return true;
    } else {
      return gpu::read(flags, i);
    }
  }
};

/// `items[i] = array[indices[i]]` for each index that is used, or the reverse if it `Scatters`.
template <bool Scatters, class Element, class Indices, class Items>
struct access_job {
  using value = std::remove_const_t<Element>;
  static constexpr bool scatters = Scatters;

  Element* array;
  Indices indices;
  Items items;

  __device__ void move_directly(index_t i) const {
    Element& element = array[static_cast<index_t>(indices.values[i])];
    if constexpr (Scatters) {
      gpu::store(element, gpu::read(items, i));
    } else {
      gpu::write(items, i, element);
    }
  }
};

/// Wider elements fill most of the sectors that they touch, so a detour would move more bytes than it saves.
template <class Element, class Index>
concept small_indexed =
    std::is_integral_v<Index> && sizeof(Index) >= 4 && sizeof(Index) <= 8 && !std::is_volatile_v<Index> &&
    preloadable<Element> && sizeof(Element) <= 16 && std::is_trivially_copyable_v<Element>;

/// Whether nothing can tell an assignment between the two from one by way of a copy of the `Element`.
template <class Item, class Element>
concept assigned_plainly =
    std::is_same_v<Item, std::remove_const_t<Element>> || (std::is_arithmetic_v<Item> && std::is_arithmetic_v<Element>);

/// A thread reads many items in an unrolled loop, which would copy a user's functor as often.
template <class Items, class Element>
concept scattered_items = (std::is_pointer_v<Items> || !runs_users_code<Items>) && visible_values<Items> &&
                          assigned_plainly<typename raw_value_of<item_t<Items>>::type, Element>;

/// A gather's detour is longer than a scatter's, and pays only for narrower elements.
template <class Items, class Element>
concept gathered_items =
    std::is_pointer_v<Items> && sizeof(Element) <= 8 && assigned_plainly<std::remove_pointer_t<Items>, Element>;

template <bool Scatters, class Element, class Index, class Flags, class Items>
auto make_access_job(Element* array, const Index* indices, const Flags& flags, const Items& items) {
  return access_job<Scatters, Element, used_indices<Index, Flags>, Items>{array, {indices, flags}, items};
}

template <class Element, class Index, class Output>
  requires small_indexed<Element, Index> && gathered_items<Output, Element>
auto access_job_of(const map_iterator<element_at<Element*>, Index*>& in, const Output& out) {
  return gpu::make_access_job<false, const Element>(in.function().elements, in.source(), every_index{}, out);
}

template <class Input, class Element, class Index>
  requires small_indexed<Element, Index> && scattered_items<Input, Element> &&
           (!requires(Input in) { in.function().elements; })
auto access_job_of(const Input& in, const map_iterator<element_at<Element*>, Index*>& out) {
  return gpu::make_access_job<true>(out.function().elements, out.source(), every_index{}, in);
}

template <class Element, class Index, class Output, class Flags>
  requires small_indexed<Element, Index> && gathered_items<Output, Element>
auto access_job_of(const map_iterator<assign_if_flagged<element_at<Element*>>, Index*, Output, Flags>& in,
                   no_output /*out*/) {
  return gpu::make_access_job<false, const Element>(in.function().op.elements, in.source(), in.template source<2>(),
                                                    in.template source<1>());
}

template <class Input, class Element, class Index, class Flags>
  requires small_indexed<Element, Index> && scattered_items<Input, Element>
auto access_job_of(const map_iterator<scatter_if_flagged<Element*>, Input, Index*, Flags>& in, no_output /*out*/) {
  return gpu::make_access_job<true>(in.function().out, in.template source<1>(), in.template source<2>(), in.source());
}

template <class Input, class Output>
concept one_access_job = requires(const Input& in, const Output& out) { gpu::access_job_of(in, out); };

}  // namespace gpu::inline RAMJET_DETAIL_ABI
}  // namespace ramjet::detail
