# Settings and helpers for Ramjet's own tests and examples. A consumer never loads this.
set(RAMJET_SYSTEMS "CUDA;CPP;OMP;TBB" CACHE STRING "Device systems to build tests and examples for")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

foreach(system IN LISTS RAMJET_SYSTEMS)
  if(NOT system MATCHES "^(CUDA|CPP|OMP|TBB)$")
    message(FATAL_ERROR "RAMJET_SYSTEMS may hold CUDA, CPP, OMP and TBB, not '${system}'")
  endif()
endforeach()

if("CUDA" IN_LIST RAMJET_SYSTEMS)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    execute_process(COMMAND nvidia-smi -L OUTPUT_VARIABLE gpus ERROR_QUIET)
    if(gpus MATCHES "^GPU ")
      set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "CUDA architectures")
    else()
      set(CMAKE_CUDA_ARCHITECTURES 90-real CACHE STRING "CUDA architectures")
    endif()
  endif()
  if(NOT DEFINED CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX} AND CUDAToolkit_NVCC_EXECUTABLE)
    set(CMAKE_CUDA_COMPILER "${CUDAToolkit_NVCC_EXECUTABLE}")
  endif()
  enable_language(CUDA)
endif()

set(ramjet_cxx_warnings -Wall -Wextra -Wshadow -Werror)
list(JOIN ramjet_cxx_warnings , host_warnings)
set(ramjet_cuda_warnings -Werror=all-warnings -Xcompiler=${host_warnings})

# Ramjet, with warnings as errors.
add_library(ramjet_strict INTERFACE)
target_link_libraries(ramjet_strict INTERFACE ramjet::ramjet)
target_compile_options(ramjet_strict INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:${ramjet_cxx_warnings}>" "$<$<COMPILE_LANGUAGE:CUDA>:${ramjet_cuda_warnings}>")
# clang warns of a deprecated call inside libstdc++ 12's std::stable_sort.
target_compile_options(ramjet_strict INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)

option(RAMJET_SANITIZE "Build the tests and examples of the CPU systems with ASan and UBSan" OFF)
if(RAMJET_SANITIZE)
  if("CUDA" IN_LIST RAMJET_SYSTEMS)
    message(FATAL_ERROR "RAMJET_SANITIZE is for the CPU systems: add -DRAMJET_SYSTEMS='CPP;OMP;TBB'")
  endif()
  target_compile_options(ramjet_strict INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(ramjet_strict INTERFACE -fsanitize=address,undefined)
endif()

# A file that only includes `sources`, a list. CMake gives a file one language, so the other compiler gets one of these.
function(ramjet_wrap_source result sources extension)
  list(GET sources 0 first)
  cmake_path(GET first FILENAME name)
  list(JOIN sources "\"\n#include \"" included)
  set(wrapper "${CMAKE_CURRENT_BINARY_DIR}/wrapped/${name}.${extension}")
  file(CONFIGURE OUTPUT "${wrapper}" CONTENT "#include \"@included@\"\n" @ONLY)
  set(${result} "${wrapper}" PARENT_SCOPE)
endfunction()

# Adds a test whose command needs a GPU and does not check for one itself.
function(ramjet_add_gpu_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tests/tools/with_gpu.py" ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
endfunction()

set(ramjet_components "")
foreach(engine mpi nccl)
  ramjet_find_engine(${engine})
  if(TARGET ramjet::${engine})
    list(APPEND ramjet_components ${engine})
  else()
    message(STATUS "Leaving out some distributed tests. ${ramjet_NOT_FOUND_MESSAGE}")
  endif()
endforeach()

# Followed by a number of ranks and a program, which run on this machine however few cores it has. Open MPI leaks.
set(ramjet_mpirun "${CMAKE_COMMAND}" -E env ASAN_OPTIONS=detect_leaks=0 OMPI_ALLOW_RUN_AS_ROOT=1
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_btl=^tcp,openib,ofi OMPI_MCA_pml=ob1
    OMPI_MCA_oob_tcp_if_include=lo "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG})
