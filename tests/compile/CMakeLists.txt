# A ctest entry for each "// CASE n ..." line of the sources here; check.py gives the format.
set(common -std=c++20 "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/tests")

set(command.cpp "${CMAKE_CXX_COMPILER}" ${common} ${ramjet_cxx_warnings} -fsyntax-only)
foreach(folder IN LISTS RAMJET_CCCL_INCLUDE_DIR CUDAToolkit_INCLUDE_DIRS)
  list(APPEND command.cpp -isystem "${folder}")
endforeach()

add_test(NAME tools.ported_tree
         COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/tests/tools/test_ported_tree.py" ${command.cpp})
set_tests_properties(tools.ported_tree PROPERTIES LABELS build)

# -c runs the device pass and the host compiler; a virtual architecture spares making machine code.
set(command.cu "${CMAKE_CUDA_COMPILER}" ${common} ${ramjet_cuda_warnings} --extended-lambda -arch=compute_90 -c)
if(CMAKE_CUDA_HOST_COMPILER)
  list(APPEND command.cu "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.cu)
if(NOT "CUDA" IN_LIST RAMJET_SYSTEMS)
  list(FILTER sources EXCLUDE REGEX "\\.cu$")
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  cmake_path(GET source EXTENSION extension)
  file(READ "${source}" text)
  string(REGEX MATCHALL "// CASE [0-9]+" cases "${text}")
  if(NOT cases)
    message(FATAL_ERROR "${source} has no '// CASE n' line")
  endif()
  list(TRANSFORM cases REPLACE "// CASE " "")
  foreach(case IN LISTS cases)
    add_test(NAME compile.${name}.${case}
             COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/check.py" "${source}" ${case} ${command${extension}})
    set_tests_properties(compile.${name}.${case} PROPERTIES LABELS build)
  endforeach()
endforeach()
