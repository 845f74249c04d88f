include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/ramjet")
# Every release keeps older programs working, so it meets a request for any earlier one.
write_basic_package_version_file(ramjet-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/ramjet TYPE INCLUDE)
install(PROGRAMS tools/ramjet-port TYPE BIN)
install(DIRECTORY tools/ramjet_port DESTINATION "${CMAKE_INSTALL_BINDIR}/../share/ramjet" FILES_MATCHING PATTERN "*.py"
        PATTERN __pycache__ EXCLUDE)
install(FILES tools/ramjet_gdb.py DESTINATION "${CMAKE_INSTALL_DATADIR}/ramjet")
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples benchmarks TYPE DOC PATTERN __pycache__ EXCLUDE) # the manual links to the other two
install(TARGETS ramjet EXPORT ramjet-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT ramjet-targets NAMESPACE ramjet:: DESTINATION "${package_dir}")
install(FILES cmake/ramjet-config.cmake cmake/ramjet-engines.cmake cmake/ramjet-systems.cmake cmake/ramjet-toolkit.cmake
              "${PROJECT_BINARY_DIR}/ramjet-config-version.cmake"
        DESTINATION "${package_dir}")

# The pkg-config file finds the headers from its own place, so an install can be moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig"
           OUTPUT_VARIABLE path_to_headers)
configure_file(cmake/ramjet.pc.in ramjet.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/ramjet.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME ramjet-${PROJECT_VERSION}) # headers suit every platform, so the name has none
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build" "/__pycache__/" "/\\.[a-z]+_cache/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
