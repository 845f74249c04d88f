cmake_minimum_required(VERSION 3.25)

include(cmake/version.cmake)
project(ramjet VERSION ${ramjet_release} DESCRIPTION "Parallel algorithms for CUDA" LANGUAGES CXX)

include(cmake/ramjet-toolkit.cmake)
include(cmake/ramjet-systems.cmake)
include(cmake/ramjet-engines.cmake)
if(NOT TARGET ramjet::toolkit)
  message(FATAL_ERROR "${ramjet_NOT_FOUND_MESSAGE}")
endif()

add_library(ramjet INTERFACE)
add_library(ramjet::ramjet ALIAS ramjet)
# Compilers would hide the warnings that Ramjet gives on purpose, if they came from system headers.
set_target_properties(ramjet PROPERTIES EXPORT_NO_SYSTEM ON)
target_include_directories(ramjet INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(ramjet INTERFACE ramjet::toolkit)

# For add_subdirectory and FetchContent: set RAMJET_COMPONENTS to mpi, nccl or both beforehand.
foreach(component IN LISTS RAMJET_COMPONENTS)
  ramjet_find_engine(${component})
  if(NOT TARGET ramjet::${component})
    message(FATAL_ERROR "${ramjet_NOT_FOUND_MESSAGE}")
  endif()
endforeach()

option(RAMJET_INSTALL "Install Ramjet's headers, CMake package and port script" ${PROJECT_IS_TOP_LEVEL})
if(RAMJET_INSTALL)
  include(cmake/install.cmake)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(BUILD_TESTING "Build Ramjet's tests" ON)
option(RAMJET_BUILD_EXAMPLES "Build Ramjet's examples" ${BUILD_TESTING})
if(BUILD_TESTING OR RAMJET_BUILD_EXAMPLES)
  include(cmake/development.cmake)
endif()
if(BUILD_TESTING)
  enable_testing()
  find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
  add_subdirectory(tests)
endif()
if(RAMJET_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
