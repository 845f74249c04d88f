# Ramjet as other projects meet it.
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/prefix")

# Configures, builds and runs project/, which gets Ramjet in the way that `how` names.
function(ramjet_add_consumer name how with_cuda)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(options -DHOW=${how} -DWITH_CUDA=${with_cuda} -DRELEASE=${PROJECT_VERSION} "-DCHECKOUT=${PROJECT_SOURCE_DIR}"
              "-DCMAKE_PREFIX_PATH=${prefix}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}")
  if(with_cuda)
    list(GET CMAKE_CUDA_ARCHITECTURES -1 architecture)
    list(APPEND options "-DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER}" -DCMAKE_CUDA_ARCHITECTURES=${architecture})
    ramjet_add_gpu_test(consumer.${name}.run "${folder}/sum_cuda")
    set_tests_properties(consumer.${name}.run PROPERTIES FIXTURES_REQUIRED ${name})
  endif()
  add_test(NAME consumer.${name}
           COMMAND "${CMAKE_CTEST_COMMAND}" --build-and-test "${CMAKE_CURRENT_SOURCE_DIR}/project" "${folder}"
                   --build-generator "${CMAKE_GENERATOR}" --build-noclean --build-options ${options}
                   --test-command "${folder}/sum_cpp")
  set_tests_properties(consumer.${name} PROPERTIES FIXTURES_SETUP ${name} LABELS build ENVIRONMENT
                       CMAKE_BUILD_PARALLEL_LEVEL=1)
  if(how STREQUAL "find_package")
    set_tests_properties(consumer.${name} PROPERTIES FIXTURES_REQUIRED installed)
  endif()
endfunction()

set(with_cuda OFF)
if("CUDA" IN_LIST RAMJET_SYSTEMS)
  set(with_cuda ON)
endif()

if(RAMJET_INSTALL)
  add_test(NAME consumer.install COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "${prefix}")
  set_tests_properties(consumer.install PROPERTIES FIXTURES_SETUP installed LABELS build)
  ramjet_add_consumer(find_package find_package ${with_cuda})
  ramjet_add_consumer(cxx_only find_package OFF)
endif()
ramjet_add_consumer(add_subdirectory add_subdirectory ${with_cuda})
ramjet_add_consumer(fetch_content fetch_content ${with_cuda})

if(NOT with_cuda)
  return()
endif()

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
