# Defines ramjet::toolkit: what Ramjet needs from the compiler and the CUDA toolkit.
# An installed package runs this too, so it holds no path from the machine that installed it.
if(TARGET ramjet::toolkit)
  return()
endif()

# In a project that requires CMake 3.25, Debian 12's CMake 3.25.1 marks nvToolsExt as deprecated, and fails if the
# toolkit no longer has that library.
set(ramjet_required_cmake "${CMAKE_MINIMUM_REQUIRED_VERSION}")
set(CMAKE_MINIMUM_REQUIRED_VERSION 3.24)
find_package(CUDAToolkit QUIET)
set(CMAKE_MINIMUM_REQUIRED_VERSION "${ramjet_required_cmake}")

block(PROPAGATE ramjet_NOT_FOUND_MESSAGE)
  # CUDA 13 keeps libcu++ and CUB in include/cccl, CUDA 12 in include.
  find_path(RAMJET_CCCL_INCLUDE_DIR cuda/std/version HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl
            DOC "The folder that holds libcu++ and CUB")
  if(NOT RAMJET_CCCL_INCLUDE_DIR)
    set(ramjet_NOT_FOUND_MESSAGE
        "Ramjet needs libcu++ from the CUDA toolkit: put nvcc on PATH, or set CUDAToolkit_ROOT or RAMJET_CCCL_INCLUDE_DIR.")
  else()
    add_library(ramjet::toolkit INTERFACE IMPORTED)
    set(nvcc "$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>")
    target_compile_options(ramjet::toolkit INTERFACE "$<${nvcc}:--extended-lambda>")
    foreach(folder IN LISTS RAMJET_CCCL_INCLUDE_DIR CUDAToolkit_INCLUDE_DIRS)
      target_include_directories(ramjet::toolkit INTERFACE "$<$<NOT:${nvcc}>:${folder}>") # nvcc knows its own
    endforeach()

    target_compile_features(ramjet::toolkit INTERFACE cxx_std_20)
    if(CMAKE_VERSION VERSION_LESS 3.25.2) # these do not know that nvcc has C++20
      target_compile_options(ramjet::toolkit INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>")
    else()
      target_compile_features(ramjet::toolkit INTERFACE cuda_std_20)
    endif()

    # A .cpp file may use device memory, so link the runtime even where CMake sees no CUDA source.
    # The default, the static one, adds nothing to a program that never calls it.
    if(TARGET CUDA::cudart_static)
      set(runtime "$<UPPER_CASE:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>")
      target_link_libraries(ramjet::toolkit INTERFACE
        "$<$<STREQUAL:${runtime},SHARED>:CUDA::cudart>"
        "$<$<OR:$<STREQUAL:${runtime},STATIC>,$<STREQUAL:${runtime},>>:CUDA::cudart_static>")
    endif()
  endif()
endblock()
