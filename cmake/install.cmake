include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/ramjet")
write_basic_package_version_file(ramjet-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/ramjet TYPE INCLUDE)
install(PROGRAMS tools/ramjet-port TYPE BIN)
install(FILES LICENSE TYPE DOC)
install(TARGETS ramjet EXPORT ramjet-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT ramjet-targets NAMESPACE ramjet:: DESTINATION "${package_dir}")
install(FILES cmake/ramjet-config.cmake cmake/ramjet-systems.cmake cmake/ramjet-toolkit.cmake
              "${PROJECT_BINARY_DIR}/ramjet-config-version.cmake"
        DESTINATION "${package_dir}")
