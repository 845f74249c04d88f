# The manual's snippets get as far as nvcc's front end, which is where a wrong one fails.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
find_package(MPI QUIET COMPONENTS CXX)
list(TRANSFORM MPI_CXX_INCLUDE_DIRS PREPEND -isystem= OUTPUT_VARIABLE mpi_includes)

add_test(NAME docs.snippets
         COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/snippets.py" ${pages} --
                 "${CMAKE_CUDA_COMPILER}" -std=c++20 --extended-lambda -ptx -fdevice-syntax-only
                 -diag-suppress=177,550,940 # results go unused, and `main` is in a namespace
                 -Werror=all-warnings "-I${PROJECT_SOURCE_DIR}/include" ${mpi_includes})
set_tests_properties(docs.snippets PROPERTIES LABELS build)
