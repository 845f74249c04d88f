// A user's allocator or memory resource with its type erased, and the policies that carry one.
#pragma once

#include <ramjet/detail/base/pointer.h>
#include <ramjet/detail/policy/resource_calls.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Where a call's temporary memory comes from. An empty one stands for the system's own.
struct scratch_source {
  void* owner = nullptr;
  void* (*allocate)(void* owner, std::size_t bytes, CUstream_st* stream) = nullptr;
  void (*deallocate)(void* owner, void* block, std::size_t bytes, CUstream_st* stream) = nullptr;

  RAMJET_HOST_DEVICE explicit operator bool() const { return owner != nullptr; }

  /// `Calls` has a static `allocate(Owner&, bytes, stream)` and `deallocate(Owner&, block, bytes, stream)`.
  template <class Calls, class Owner>
  RAMJET_HOST_DEVICE static scratch_source from(Owner& owner) {
    return {__builtin_addressof(owner), &allocate_with<Calls, Owner>, &deallocate_with<Calls, Owner>};
  }

 private:
  template <class Calls, class Owner>
  RAMJET_HOST_DEVICE static void* allocate_with(void* owner, std::size_t bytes, CUstream_st* stream) {
    return ramjet::raw_pointer_cast(Calls::allocate(*static_cast<Owner*>(owner), bytes, stream));
  }
  template <class Calls, class Owner>
  RAMJET_HOST_DEVICE static void deallocate_with(void* owner, void* block, std::size_t bytes, CUstream_st* stream) {
    Calls::deallocate(*static_cast<Owner*>(owner), block, bytes, stream);
  }
};

struct allocator_calls {
  template <class Allocator>
  RAMJET_HOST_DEVICE static auto allocate(Allocator& allocator, std::size_t bytes, CUstream_st* /*stream*/) {
    return detail::allocate_address(allocator, detail::ceil_div(bytes, sizeof(typename Allocator::value_type)));
  }
  template <class Allocator>
  RAMJET_HOST_DEVICE static void deallocate(Allocator& allocator, void* block, std::size_t bytes,
                                            CUstream_st* /*stream*/) {
    using value = typename Allocator::value_type;
    detail::deallocate_address(allocator, static_cast<value*>(block), detail::ceil_div(bytes, sizeof(value)));
  }
};

template <class T>
concept names_value_type = requires { typename T::value_type; };

/// An allocator names its `value_type`, and a resource has none.
template <class Policy, class Owner>
using calls_for = std::conditional_t<names_value_type<Owner>, allocator_calls, resource_calls<on_cuda<Policy>>>;

namespace exposed {

template <class Policy, class Allocator>
class owning_policy;

/// Gives `Policy` its `(allocator)` and `(&resource)`, which return an edited copy.
template <class Policy>
class allocator_aware {
 public:
  /// Scratch memory comes from `allocator`, or a resource, which must outlive the policy.
  template <class Allocator>
    requires(!std::is_const_v<Allocator> && !std::is_pointer_v<Allocator>)
  RAMJET_HOST_DEVICE Policy operator()(Allocator& allocator) const {
    return with(scratch_source::from<calls_for<Policy, Allocator>>(allocator));
  }
  /// Scratch memory comes from `*resource`, which must outlive the policy.
  template <class Resource>
  RAMJET_HOST_DEVICE Policy operator()(Resource* resource) const {
    return with(scratch_source::from<resource_calls<on_cuda<Policy>>>(*resource));
  }
  /// A temporary or constant allocator or resource is kept inside the policy that is returned.
  template <class Allocator, class Kept = std::remove_cvref_t<Allocator>>
    requires(!std::is_pointer_v<Kept> && !std::is_same_v<Allocator, Kept&>)
  RAMJET_HOST_DEVICE owning_policy<Policy, Kept> operator()(Allocator&& allocator) const {
    return {static_cast<const Policy&>(*this), static_cast<Allocator&&>(allocator)};
  }

  /// For the library's own use.
  RAMJET_HOST_DEVICE Policy with(scratch_source source) const {
    Policy edited = static_cast<const Policy&>(*this);
    static_cast<allocator_aware&>(edited).scratch_ = source;
    return edited;
  }

  RAMJET_HOST_DEVICE friend scratch_source own_scratch(const allocator_aware& policy) { return policy.scratch_; }

 protected:
  scratch_source scratch_;
};

struct owns_allocator {};

/// `Policy`, pointing at an allocator that it holds itself.
template <class Policy, class Allocator>
class owning_policy : public Policy, public owns_allocator {
 public:
  RAMJET_HOST_DEVICE owning_policy(const Policy& policy, Allocator allocator)
      : Policy(policy), allocator_(static_cast<Allocator&&>(allocator)) {
    this->scratch_ = scratch_source::from<calls_for<Policy, Allocator>>(allocator_);
  }
  RAMJET_HOST_DEVICE owning_policy(const owning_policy& other) : owning_policy(other, other.allocator_) {}
  RAMJET_HOST_DEVICE owning_policy& operator=(const owning_policy& other) {
    if (this == &other) return *this;
    Policy::operator=(static_cast<const Policy&>(other));
    allocator_ = other.allocator_;
    this->scratch_ = scratch_source::from<calls_for<Policy, Allocator>>(allocator_);
    return *this;
  }

  template <class Stream>
  RAMJET_HOST_DEVICE owning_policy on(const Stream& stream) const {
    return {Policy::on(stream), allocator_};
  }
  RAMJET_HOST_DEVICE owning_policy deterministic() const { return {Policy::deterministic(), allocator_}; }
  RAMJET_HOST_DEVICE Allocator& get_allocator() { return allocator_; }

 private:
  Allocator allocator_;
};

/// The type of `seq` and of each host system's `par`.
template <template <class> class System>
struct host_policy : System<host_policy<System>>, allocator_aware<host_policy<System>> {
  using stock_policy = host_policy;

  host_policy() = default;
  /// Would point at an allocator that it does not keep alive: store the policy as `auto`.
  host_policy(const std::derived_from<owns_allocator> auto&) = delete;
};

}  // namespace exposed

}  // namespace ramjet::detail
RAMJET_DETAIL_END
