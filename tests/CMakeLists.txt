include("${PROJECT_SOURCE_DIR}/cmake/catch2.cmake")

# The files of a line are compiled as one, so their headers are read once and the kernels that they share are built
# once. Their names at namespace scope must differ. A file that is on no line is compiled alone, as iterators.cpp must
# be: beside others, nvcc 13.0 gives a false warning about its lambda that owns a string.
set(batches
  "scan.cpp by_key.cpp reduce.cpp"
  "top_k.cpp contradictions.cpp cuda/top_k.cu"
  "one_order.cpp strings.cpp lexicographic.cpp"
  "group.cpp join.cpp cuda/group.cu"
  "segmented.cpp batched_copy.cpp cuda/segmented.cu"
  "merge.cpp search.cpp sequences.cpp cuda/ordering_in_kernels.cu cuda/large_merges.cu"
  "select.cpp histogram.cpp counting_reals.cpp elementwise.cpp"
  "ranges_algorithms.cpp ranges_outputs.cpp rows.cpp"
  "ranges.cpp async.cpp cuda/ranges.cu"
  "awkward.cpp properties.cpp"
  "fast_paths.cpp failures.cpp"
  "wide_sums.cpp interface.cpp cuda/wide_sums.cu cuda/objects.cu"
  "vector.cpp vector_aliasing.cpp policies.cpp cuda/recycling.cu"
  "complex.cpp complex_range.cpp random.cpp memory.cpp threads.cpp"
  "cuda/streams.cu cuda/errors.cu cuda/stream_order.cu cuda/graphs.cu cuda/capture.cu"
  "cuda/async.cu cuda/lambdas.cu cuda/shared_memory.cu cuda/building_blocks.cu cuda/in_kernels.cu")

function(ramjet_add_sources target extension)
  set(alone ${ARGN})
  foreach(batch IN LISTS batches)
    separate_arguments(batch)
    list(TRANSFORM batch PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
    set(members "")
    foreach(source IN LISTS batch)
      if(source IN_LIST alone)
        list(APPEND members "${source}")
      endif()
    endforeach()
    if(members)
      list(REMOVE_ITEM alone ${members})
      ramjet_wrap_source(wrapper "${members}" ${extension})
      target_sources(${target} PRIVATE "${wrapper}")
    endif()
  endforeach()
  foreach(source IN LISTS alone)
    if(NOT source MATCHES "\\.${extension}$")
      ramjet_wrap_source(source "${source}" ${extension})
    endif()
    target_sources(${target} PRIVATE "${source}")
  endforeach()
endfunction()

# Builds <suite>_tests for one device system, with a ctest entry <suite>.<name> for each source file.
function(ramjet_add_suite suite system)
  set(target ${suite}_tests)
  add_executable(${target} support/main.cpp)
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE ramjet_strict Catch2::Catch2)
  if(system STREQUAL "CUDA")
    target_compile_definitions(${target} PRIVATE RAMJET_TESTS_NEED_GPU)
    set(label gpu)
    ramjet_add_sources(${target} cu ${ARGN})
  else()
    ramjet_add_sources(${target} cpp ${ARGN})
    ramjet_target_systems(${target} DEVICE ${system})
    target_precompile_headers(${target} PRIVATE
      <catch2/catch_template_test_macros.hpp> <catch2/catch_test_macros.hpp> <catch2/generators/catch_generators.hpp>
      <algorithm> <functional> <iterator> <memory> <numeric> <random> <string> <vector>)
  endif()

  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM name)
    if(NOT TEST ${suite}.${name}) # x.cpp and cuda/x.cu have one tag, so they share an entry
      add_test(NAME ${suite}.${name} COMMAND ${target} --filenames-as-tags "[#${name}]")
      set_tests_properties(${suite}.${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${label}")
    endif()
  endforeach()
endfunction()

file(GLOB portable_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB cuda_sources CONFIGURE_DEPENDS cuda/*.cu)
file(GLOB host_sources CONFIGURE_DEPENDS host/*.cpp)

option(RAMJET_LONG_TESTS "Also build the tests that are slow to build or to run" OFF)
if(RAMJET_LONG_TESTS)
  file(GLOB portable_sources CONFIGURE_DEPENDS *.cpp long/*.cpp)
  file(GLOB cuda_sources CONFIGURE_DEPENDS cuda/*.cu long/*.cu)
  add_compile_definitions(RAMJET_LONG_TESTS)
  # Linked with files that use the legacy default stream, as in many programs.
  set_source_files_properties(long/load.cu PROPERTIES COMPILE_OPTIONS --default-stream=per-thread)
endif()

set(RAMJET_TEST_FILES "" CACHE STRING "A regular expression: only the test files that match go into the suites")
if(RAMJET_TEST_FILES)
  foreach(sources portable_sources cuda_sources host_sources)
    list(FILTER ${sources} INCLUDE REGEX "${RAMJET_TEST_FILES}")
  endforeach()
endif()

if(RAMJET_SANITIZE) # Thrust's references read through a null policy
  set_source_files_properties(host/thrust.cpp long/thrust.cpp long/thrust_algorithms.cpp
                              PROPERTIES COMPILE_OPTIONS -fno-sanitize=null SKIP_PRECOMPILE_HEADERS ON)
endif()

# A checked build knows its containers only in a program whose files are all checked.
file(GLOB checked_sources CONFIGURE_DEPENDS checked/*.cpp)

if("CUDA" IN_LIST RAMJET_SYSTEMS)
  ramjet_add_suite(cuda CUDA ${portable_sources} ${cuda_sources})
  ramjet_add_suite(checked_cuda CUDA ${checked_sources})
  if(RAMJET_LONG_TESTS) # Beside another test, these would skip for want of memory, or measure its use too.
    set_tests_properties(cuda.big_groups cuda.big_joins cuda.big_orders cuda.big_passes cuda.exhaustion cuda.full_card
                         cuda.large cuda.load PROPERTIES RUN_SERIAL ON)
  endif()
endif()
if("CPP" IN_LIST RAMJET_SYSTEMS)
  ramjet_add_suite(cpp CPP ${portable_sources})
  ramjet_add_suite(host CPP ${host_sources})
  ramjet_add_suite(fast_math CPP one_order.cpp)
  target_compile_options(fast_math_tests PRIVATE -O1 -ffast-math)
  target_link_options(fast_math_tests PRIVATE -ffast-math) # which makes the CPU flush subnormals
  ramjet_add_suite(checked_cpp CPP ${checked_sources})
endif()
if("OMP" IN_LIST RAMJET_SYSTEMS)
  find_package(OpenMP QUIET COMPONENTS CXX)
  if(OpenMP_CXX_FOUND)
    ramjet_add_suite(omp OMP ${portable_sources})
  else()
    message(STATUS "OpenMP was not found: leaving out the omp tests")
  endif()
endif()
if("TBB" IN_LIST RAMJET_SYSTEMS)
  find_package(TBB CONFIG QUIET)
  if(TBB_FOUND)
    ramjet_add_suite(tbb TBB ${portable_sources})
  else()
    message(STATUS "oneTBB was not found: leaving out the tbb tests")
  endif()
endif()

add_subdirectory(compile)
add_subdirectory(consumer)
add_subdirectory(options)
if(TARGET ramjet::mpi)
  add_subdirectory(distributed)
endif()
if("CPP" IN_LIST RAMJET_SYSTEMS)
  add_subdirectory(gdb)
endif()
if("CUDA" IN_LIST RAMJET_SYSTEMS)
  add_subdirectory(docs)
endif()
add_test(NAME tools.port COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/tools/test_port.py")
