# Options whose tests need a program of their own.
add_test(NAME options.no_bare_throw COMMAND grep -rnE "^[^/\"]*\\b(try [{]|throw[ ;])" "${PROJECT_SOURCE_DIR}/include"
         --exclude=error.h)
set_tests_properties(options.no_bare_throw PROPERTIES WILL_FAIL ON)

function(ramjet_add_options_program name source)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE ramjet_strict ${CMAKE_DL_LIBS})
  target_include_directories(${name} SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>-fno-exceptions)
endfunction()

# The program's status says whether it aborted, and its output why.
set(expect_abort sh -c [["$0" 2> "$0.log" && grep "^ramjet::fill_n: .*negative" "$0.log" || ! cat "$0.log"]])

if(TARGET omp_tests AND CUDAToolkit_INCLUDE_DIRS)
  ramjet_add_options_program(options_omp profiled_without_exceptions.cpp)
  ramjet_target_systems(options_omp DEVICE OMP)
  add_test(NAME options.omp COMMAND ${expect_abort} $<TARGET_FILE:options_omp>)
endif()
if("CUDA" IN_LIST RAMJET_SYSTEMS)
  ramjet_wrap_source(wrapped "${CMAKE_CURRENT_SOURCE_DIR}/profiled_without_exceptions.cpp" cu)
  ramjet_add_options_program(options_cuda "${wrapped}")
  ramjet_add_gpu_test(options.cuda ${expect_abort} $<TARGET_FILE:options_cuda>)

  add_executable(kernel_fault kernel_fault.cu)
  target_link_libraries(kernel_fault PRIVATE ramjet_strict)
  ramjet_add_gpu_test(options.kernel_fault $<TARGET_FILE:kernel_fault>)

  add_executable(overflow_in_kernel overflow_in_kernel.cu)
  target_link_libraries(overflow_in_kernel PRIVATE ramjet_strict)
  foreach(what total count bin position)
    ramjet_add_gpu_test(options.overflow_in_kernel.${what} $<TARGET_FILE:overflow_in_kernel> ${what})
  endforeach()

  add_executable(wrong_block wrong_block.cu)
  target_link_libraries(wrong_block PRIVATE ramjet_strict)
  ramjet_add_gpu_test(options.wrong_block sh -c [["$0" | grep "block<64> is in a block of 32 x 2 x 1 threads"]]
                      $<TARGET_FILE:wrong_block>)

  add_executable(shared_vector_cache shared_vector_cache.cu)
  foreach(name first second)
    add_library(${name}_vector_library SHARED vector_library.cu)
    target_link_libraries(${name}_vector_library PRIVATE ramjet_strict)
    target_compile_definitions(${name}_vector_library PRIVATE LIBRARY=${name})
    target_compile_options(${name}_vector_library PRIVATE -Xcompiler=-fvisibility=hidden -Xcompiler=-fno-exceptions)
    target_link_libraries(shared_vector_cache PRIVATE ${name}_vector_library)
  endforeach()
  ramjet_add_gpu_test(options.shared_vector_cache $<TARGET_FILE:shared_vector_cache>)
endif()
