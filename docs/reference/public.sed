# Rewrites what Doxygen should not show or cannot parse, and keeps the line numbers.

# The inline namespace that keeps builds apart
s/^( *)inline namespace RAMJET_DETAIL_ABI \{/\1extern "C++" {/
s/::inline RAMJET_DETAIL_ABI//

# Marks for nvcc, and the forms of an algorithm that index.md describes once for all
s/^ *RAMJET_DETAIL_(BEGIN|END|EXEC_CHECK_DISABLE)$//
s/^RAMJET_DETAIL_ALGORITHM\((\w+), .*, (value|count|both_counts|found|not_found|search)\)$/namespace async { \/** Enqueues `ramjet::\1`, and writes its result through the last argument. *\/ template <class Policy, class... Arguments> void \1(const Policy\& exec, Arguments... arguments); }/
s/^RAMJET_DETAIL_(ALGORITHM|PROBE|FORMS|SEGMENTED_FORMS|POLICY_OPTIONAL|TAKES_THRUST_POLICY)\(.*\)$//

# What an algorithm returns, unless it is an async call
s/detail::result_t<D, (\w+|detail::difference_t<\w+>|pair<\w+, \w+>)>/\1/

# Members through which the library's own code recognises a type
/^ *using (collective_group|cub_engine|contiguous_self|only_reads|pointer_tag|stock_policy|tag_type) =/s/.*//
/^ *static constexpr detail::visibility value_visibility/{
  /;$/!N
  s/[^\n]//g
}

# Doxygen cannot follow these
/^namespace (cuda::)?std \{$/,/^\}  \/\/ namespace (cuda::)?std$/s/.*//
s/^inline constexpr bool std::ranges::.*;$/class hidden;/
s/^namespace \w+ = .*//
s/requires \{[^}]*\}/true/g

# Names that are another library's
s/^using (::cuda::(std::)?|std::)(\w+);/\/** The same as `\1\3`. *\/ using \3 = \1\3;/

# What interop declares in Thrust's namespace
/^THRUST_NAMESPACE_BEGIN$/,/^THRUST_NAMESPACE_END$/s/.*//
