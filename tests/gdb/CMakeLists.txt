add_executable(gdb_vectors vectors.cpp)
target_link_libraries(gdb_vectors PRIVATE ramjet::ramjet) # never sanitized: the core file would hold the shadow memory
target_compile_options(gdb_vectors PRIVATE -O0 -g ${ramjet_cxx_warnings})
target_include_directories(gdb_vectors SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
ramjet_target_systems(gdb_vectors DEVICE CPP)

add_test(NAME tools.gdb
         COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/test_printers.py" $<TARGET_FILE:gdb_vectors>)
set_tests_properties(tools.gdb PROPERTIES SKIP_RETURN_CODE 77)
