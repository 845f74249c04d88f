# Each example checks its own answer, and is built for CUDA and for the serial CPU system.
file(GLOB sources CONFIGURE_DEPENDS *.cu)

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)

  if("CUDA" IN_LIST RAMJET_SYSTEMS)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE ramjet_strict)
  endif()
  if(name STREQUAL "word_stats") # takes a file, and falls back to the CPU by itself
    continue()
  endif()
  if(BUILD_TESTING AND TARGET ${name})
    ramjet_add_gpu_test(example.${name}.cuda $<TARGET_FILE:${name}>)
  endif()

  if("CPP" IN_LIST RAMJET_SYSTEMS AND NOT name STREQUAL "nucleus_sampling") # which is one kernel
    ramjet_wrap_source(wrapper "${source}" cpp)
    add_executable(${name}_cpp "${wrapper}")
    target_link_libraries(${name}_cpp PRIVATE ramjet_strict)
    ramjet_target_systems(${name}_cpp DEVICE CPP)
    add_test(NAME example.${name}.cpp COMMAND ${name}_cpp)
  endif()
endforeach()

if(BUILD_TESTING AND TARGET word_stats)
  add_test(NAME example.word_stats
           COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tests/tools/test_word_stats.py" $<TARGET_FILE:word_stats>)
endif()

if(BUILD_TESTING AND "CUDA" IN_LIST RAMJET_SYSTEMS) # PyTorch builds this one, when the test runs
  add_test(NAME example.pytorch COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/pytorch/group_sum.py")
  set_tests_properties(example.pytorch PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu
                       ENVIRONMENT "TORCH_EXTENSIONS_DIR=${CMAKE_CURRENT_BINARY_DIR}/pytorch")
endif()

if(TARGET ramjet::mpi)
  add_subdirectory(distributed)
endif()
