#pragma once

#include <ramjet/mr/memory_resource.h>

#include <type_traits>

namespace ramjet::mr {

/// A base for a class that takes a memory resource as a template argument. It compiles only if `Resource` is one.
template <class Resource>
struct validator {
  static_assert(std::is_base_of_v<memory_resource<typename Resource::pointer>, Resource>,
                "ramjet: a memory resource must derive from mr::memory_resource");
};

/// `validator` for two resources, which may have one type.
template <class First, class Second>
struct validator2 {
  static_assert(std::is_empty_v<validator<First>> && std::is_empty_v<validator<Second>>);
};

}  // namespace ramjet::mr
