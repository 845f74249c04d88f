// Lets an algorithm take one of Thrust's policies, without naming any type of Thrust's.
//
// Thrust dispatches by unqualified calls, which find our overloads too if an iterator is ours. Those must never match
// better than Thrust's own. So the policy goes through a converting constructor, and the other arguments are constant.
#pragma once

#include <ramjet/detail/base/foreign.h>
#include <ramjet/detail/nvcc/visibility.h>
#include <ramjet/system/cuda/execution_policy.h>

RAMJET_DETAIL_BEGIN
namespace ramjet::detail {

/// Our policy for the system `Tag`, made from one of Thrust's. It takes none until interop/thrust.h is included.
template <class Tag, class Native>
struct converted_policy {
  Native exec;

  RAMJET_DETAIL_EXEC_CHECK_DISABLE
  template <foreign_policy Policy>
    requires std::is_same_v<typename foreign<Policy>::system, Tag>
  RAMJET_HOST_DEVICE converted_policy(const Policy& theirs) : exec(detail::native(theirs)) {}
};

using converted_cuda = converted_policy<cuda::tag, cuda::par_t>;
using converted_cpp = converted_policy<cpp::tag, host_policy<cpp::execution_policy>>;
using converted_omp = converted_policy<omp::tag, host_policy<omp::execution_policy>>;
using converted_tbb = converted_policy<tbb::tag, host_policy<tbb::execution_policy>>;

}  // namespace ramjet::detail
RAMJET_DETAIL_END

// A conversion deduces nothing, so each system has an overload. The last one asks for interop/thrust.h.
#define RAMJET_DETAIL_TAKES_THRUST_POLICY(name, Parameter)       \
  RAMJET_DETAIL_TAKES_CONVERTED(name, Parameter, converted_cuda) \
  RAMJET_DETAIL_TAKES_CONVERTED(name, Parameter, converted_cpp)  \
  RAMJET_DETAIL_TAKES_CONVERTED(name, Parameter, converted_omp)  \
  RAMJET_DETAIL_TAKES_CONVERTED(name, Parameter, converted_tbb)  \
  template <class... Arguments>                                  \
  detail::hidden_value name(detail::unknown_policy, Parameter...);

#define RAMJET_DETAIL_TAKES_CONVERTED(name, Parameter, Policy)                     \
  RAMJET_DETAIL_EXEC_CHECK_DISABLE                                                 \
  template <class... Arguments>                                                    \
  RAMJET_HOST_DEVICE auto name(detail::Policy converted, Parameter... arguments) { \
    return name(converted.exec, arguments...);                                     \
  }
