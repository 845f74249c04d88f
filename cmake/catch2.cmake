# Provides Catch2::Catch2: an installed copy, else conda-forge's build, else one built from source.
set(catch2_version 3.5.4) # conda-forge's later builds need a newer libstdc++ than Debian 12 has
set(catch2_prefix "${PROJECT_BINARY_DIR}/catch2")

find_package(Catch2 3.3 QUIET HINTS "${catch2_prefix}")

if(NOT Catch2_FOUND)
  find_program(RAMJET_MICROMAMBA micromamba)
  if(RAMJET_MICROMAMBA)
    message(STATUS "Getting Catch2 ${catch2_version} with micromamba")
    execute_process(COMMAND "${RAMJET_MICROMAMBA}" create --yes --quiet --prefix "${catch2_prefix}"
                            --override-channels --channel conda-forge catch2=${catch2_version})
    find_package(Catch2 3.3 QUIET HINTS "${catch2_prefix}")
  endif()
endif()

if(NOT Catch2_FOUND)
  message(STATUS "Fetching Catch2 ${catch2_version}")
  include(FetchContent)
  FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v${catch2_version}
                       GIT_SHALLOW TRUE SYSTEM)
  FetchContent_MakeAvailable(Catch2)
  target_compile_features(Catch2 PUBLIC cxx_std_20) # or it lacks the printers that C++20 tests call
endif()

# scripts/lint reads this.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/catch2-includes.txt"
     CONTENT "$<JOIN:$<TARGET_PROPERTY:Catch2::Catch2,INTERFACE_INCLUDE_DIRECTORIES>,\n>\n")
