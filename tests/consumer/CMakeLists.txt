# Ramjet as other projects meet it.
function(ramjet_add_consumer way)
  add_test(NAME consumer.${way} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/consume" ${way} ${ARGN})
  set_tests_properties(consumer.${way} PROPERTIES LABELS build ENVIRONMENT
    "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR};CCCL=${RAMJET_CCCL_INCLUDE_DIR}")
endfunction()

list(JOIN ramjet_components , engines)
ramjet_add_consumer(git_url)
ramjet_add_consumer(submodule -DENGINES=${engines})
ramjet_add_consumer(pkg_config)
if(NOT "CUDA" IN_LIST RAMJET_SYSTEMS)
  ramjet_add_consumer(archive -DENGINES=${engines})
  return()
endif()

# The one consumer that pays for nvcc also tries -rdc=true, and clang as the host compiler.
find_program(RAMJET_CLANG NAMES clang++-19 clang++)
list(GET CMAKE_CUDA_ARCHITECTURES -1 architecture)
ramjet_add_consumer(archive -DENGINES=${engines}
                    "-DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER}" -DCMAKE_CUDA_ARCHITECTURES=${architecture}
                    "-DCMAKE_CUDA_HOST_COMPILER=$<IF:$<BOOL:${RAMJET_CLANG}>,${RAMJET_CLANG},${CMAKE_CXX_COMPILER}>")

# A host_vector crosses from a g++ file to an nvcc file. No GPU is needed.
add_executable(two_compilers two_compilers/main.cpp two_compilers/total.cu)
target_link_libraries(two_compilers PRIVATE ramjet_strict)
add_test(NAME consumer.two_compilers COMMAND two_compilers)

# Two libraries for different architectures both sort. At -O0 nothing is inlined, so any symbol they share is merged.
foreach(build oldest current)
  add_library(sort_${build} SHARED two_builds/sorts.cu)
  target_compile_definitions(sort_${build} PRIVATE SORTS=${build}_sorts)
  target_compile_options(sort_${build} PRIVATE -O0)
  target_link_libraries(sort_${build} PRIVATE ramjet_strict)
endforeach()
set_target_properties(sort_oldest PROPERTIES CUDA_ARCHITECTURES 75-virtual)

foreach(order "oldest;current" "current;oldest")
  list(GET order 0 first)
  list(TRANSFORM order PREPEND sort_)
  add_executable(two_builds_${first} two_builds/main.cpp)
  target_link_libraries(two_builds_${first} PRIVATE ${order})
  ramjet_add_gpu_test(consumer.two_builds.${first}_first $<TARGET_FILE:two_builds_${first}>)
endforeach()
