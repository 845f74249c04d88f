"""What to write in place of the things that Thrust has and Ramjet lacks. The porting page has the same table."""

from __future__ import annotations

import re
from collections.abc import Sequence

# Each key is a pattern for a header, a macro or one part of a qualified name.
INSTEAD = {
    "is_proxy_reference": "delete the specialisation, since any type that can be assigned to will do as an output",
    "true_type|false_type|integral_constant|enable_if|eval_if|is_same|is_convertible|remove_cvref_t|void_t": (
        "use the trait of that name, or its nearest kin, from <cuda/std/type_traits>"
    ),
    "bad_alloc": "use std::bad_alloc",
    "select_system": "use ramjet::select_system, or call the algorithm without a policy",
    "temporary_array": "use ramjet::device_vector, or ramjet::buffer for uninitialised memory on a stream",
    "normal_iterator|make_normal_iterator": "use the vector's own iterator type, or ramjet::device_ptr<T>",
    "any_assign": "use ramjet::discard_iterator<>::value_type",
    "vector_equal": "use ramjet::equal, or == on the vectors",
    "throw_on_error": "if the status is not cudaSuccess, throw ramjet::system_error(status, ramjet::cuda_category())",
    "detail/config.h|system/cuda/config.h": "include <ramjet/execution_policy.h>, which defines the systems' macros",
    "execute_on_stream|execute_on_stream_nosync|par_nosync_t": "use ramjet::cuda::par_t",
    "execute_with_allocator|execute_on_stream_base": "use auto or decltype(ramjet::cuda::par(allocator))",
    "it_value_t|it_reference_t|it_difference_t": "use ramjet::iterator_value_t, _reference_t or _difference_t",
    "pinned_allocator": "use ramjet::pinned_vector, or ramjet::universal_host_pinned_allocator",
    "numeric_limits|limits.h": "use cuda::std::numeric_limits, from <cuda/std/limits>",
    "not1|not2|unary_negate|binary_negate": "use ramjet::not_fn",
    "null_type": "delete it, since a tuple takes any number of types",
    "THRUST_DEBUG|THRUST_DEBUG_SYNC": "define RAMJET_CHECKED, for a checked build",
    r"THRUST_IGNORE_CUB_VERSION_CHECK|THRUST_(IGNORE|FORCE|DISABLE)_\w+": "delete it, unless Thrust is still in use",
    "optional|nullopt|optional.h": "use cuda::std::optional",
    "async|async/.*|future|future.h|event|device_future|device_event": (
        "use cuda::par_nosync, or a call in ramjet::async, which writes its result through a pointer"
    ),
}


def advice_for(parts: Sequence[str]) -> str | None:
    """What to write for the last of `parts` that is in the table."""
    known = (advice for part in reversed(parts) for pattern, advice in INSTEAD.items() if re.fullmatch(pattern, part))
    return next(known, None)


def missing(kind: str, name: str) -> str:
    """The note for a header, a macro or a qualified name that has no counterpart."""
    parts = [name.removeprefix("thrust/")] if kind == "header" else name.split("::")
    default = "include the public header of each name that you use" if kind == "header" else "remove or rewrite it"
    return f"Ramjet has no counterpart of the {kind} {name}; {advice_for(parts) or default}"
