// Pointers to members, as functors and as iterators.
#pragma once

#include <ramjet/detail/base/invoke.h>
#include <ramjet/detail/base/uninitialized.h>
#include <ramjet/detail/common/key_order.h>
#include <ramjet/detail/iterator/map_iterator.h>
#include <ramjet/iterator/iterator_adaptor.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Whether `Pointer` is to a data member of `Item` itself, and not of a record that the item points to.
template <class Pointer, class Item>
concept points_into =
    std::is_member_object_pointer_v<Pointer> && requires(Item& item, Pointer pointer) { item.*pointer; };

/// Applies a pointer to a member. `Member` and `Record` are separate parameters, since nvcc misspells the pointer's
/// type in a kernel's name if the member is of a class type.
template <class Member, class Record>
struct member_call {
  using Pointer = Member Record::*;
  using rebuilt_self = member_call;
  Pointer pointer;

  template <class Lower>
  member_call rebuilt(Lower /*lower*/) const {
    static_assert(std::is_member_object_pointer_v<Pointer>,
                  "ramjet: a kernel cannot follow a pointer to a member function. Call the function in a lambda.");
    return *this;
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <class Item>
  RAMJET_HOST_DEVICE decltype(auto) operator()(Item&& item) const {
    if constexpr (requires { (item.*pointer)(); } && std::is_member_function_pointer_v<Pointer>) {
      return (item.*pointer)();
    } else if constexpr (!points_into<Pointer, Item>) {
      return (*this)(*item);
    } else if constexpr (std::is_lvalue_reference_v<Item>) {
      return (item.*pointer);
    } else {
      return static_cast<std::remove_cvref_t<decltype(item.*pointer)>>(item.*pointer);
    }
  }
};

template <class Member, class Record>
member_call(Member Record::*) -> member_call<Member, Record>;

/// A number in a record that is small enough for a kernel to keep in registers.
template <class F>
inline constexpr bool in_registers = false;
template <class Member, class Record>
  requires std::is_arithmetic_v<Member>
inline constexpr bool in_registers<member_call<Member, Record>> =
    device_pass && copied_as_bytes<Record> && sizeof(Member) <= detail::min<std::size_t>(alignof(Record), 8) &&
    sizeof(Record) <= 8 * sizeof(Member);

/// `f(item)`, to be read only.
RAMJET_DETAIL_EXEC_CHECK_DISABLE
template <class F, class Item>
RAMJET_HOST_DEVICE decltype(auto) peek(F& f, Item& item) {
  return detail::invoke(f, item);
}

/// Selects the member by comparing against each possible offset: indexing by a run-time offset would spill the record
/// from registers to local memory.
template <class Member, class Record, class Item>
  requires in_registers<member_call<Member, Record>> && points_into<Member Record::*, Item>
RAMJET_HOST_DEVICE auto peek(member_call<Member, Record>& f, Item& item) {
  std::size_t offset = 0;
  memcpy(&offset, &f.pointer, sizeof offset);
  unsigned_of<sizeof(Member)> places[sizeof(Record) / sizeof(Member)];
  memcpy(places, static_cast<const Record*>(__builtin_addressof(item)), sizeof places);
  auto found = places[0];
  for (std::size_t i = 1; i < sizeof(Record) / sizeof(Member); ++i)
    found = offset == i * sizeof(Member) ? places[i] : found;
  std::remove_cv_t<Member> number;
  memcpy(&number, &found, sizeof number);
  return number;
}

/// The pointer type, tagged or plain, for a member of what `Reference` refers to.
template <class Reference, class Pointer>
struct member_address : std::add_pointer<decltype(std::declval<Reference>().*std::declval<Pointer>())> {};
template <tagged_proxy Reference, class Pointer>
struct member_address<Reference, Pointer> {
  using raw = typename member_address<typename raw_type<Reference>::type, Pointer>::type;
  using type =
      typename std::pointer_traits<decltype(&std::declval<Reference&>())>::template rebind<std::remove_pointer_t<raw>>;
};

template <class Base, class Pointer>
using member_address_t = typename member_address<reference_t<Base>, Pointer>::type;

/// Yields one member of each record. Unlike a `transform_iterator`'s items, these can be assigned to.
template <class Base, class Pointer>
class member_iterator
    : public iterator_adaptor<member_iterator<Base, Pointer>, Base, value_t<member_address_t<Base, Pointer>>,
                              use_default, use_default, reference_t<member_address_t<Base, Pointer>>> {
  using address = member_address_t<Base, Pointer>;

 public:
  member_iterator() = default;
  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE member_iterator(const Base& records, Pointer member)
      : member_iterator::iterator_adaptor(records), member_{member} {}

 private:
  friend class ramjet::iterator_core_access;
  friend struct rebuilder;
  using rebuilt_self = member_iterator;

  template <class Lower>
  auto rebuilt(Lower lower) const {
    return lower.map(member_, this->base());
  }

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  RAMJET_HOST_DEVICE reference_t<address> dereference() const {
    return *address(__builtin_addressof(member_(detail::deref(this->base()))));
  }

  decltype(member_call{Pointer{}}) member_{};
};

}  // namespace ramjet::detail
RAMJET_DETAIL_END
