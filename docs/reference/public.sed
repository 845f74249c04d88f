# Rewrites what Doxygen should not show or cannot parse, and keeps the line numbers.

# The inline namespace that keeps builds apart
s/^( *)inline namespace RAMJET_DETAIL_ABI \{/\1extern "C++" {/
s/::inline RAMJET_DETAIL_ABI//

# Marks for nvcc, and the forms of an algorithm that index.md describes once for all
s/^ *RAMJET_DETAIL_(BEGIN|END|EXEC_CHECK_DISABLE)$//
s/^RAMJET_DETAIL_(ALGORITHM|PROBE|POLICY_OPTIONAL|MAPS)\(.*\)$//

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

# Names that are another library's, and those that async.h makes with a macro
s/^using (::cuda::(std::)?|std::)(\w+);/\/** The same as `\1\3`. *\/ using \3 = \1\3;/
s/^RAMJET_DETAIL_(COMPUTES|ASYNC)\((\w+),.*/namespace async { \/** Enqueues `ramjet::\2`, and writes its result through the last argument. *\/ template <class Policy, class... Arguments> void \2(const Policy\& exec, Arguments... arguments); }/

# What interop declares in Thrust's namespace
/^THRUST_NAMESPACE_BEGIN$/,/^THRUST_NAMESPACE_END$/s/.*//
