# The second engine's front end: Clang compiles CUDA to PTX and to a host object that holds it.
# The library builds anywhere. To compile CUDA it needs Clang 22, which KERNELAB_CLANG names.

if(DEFINED ENV{KERNELAB_CLANG})
    set(KERNELAB_CLANG "$ENV{KERNELAB_CLANG}" CACHE FILEPATH "Clang 22")
endif()
find_program(KERNELAB_CLANG NAMES clang-22 DOC "Clang 22")

set(runtime "")
if(TARGET kernelab_cudart)
    set(runtime "$<TARGET_FILE:kernelab_cudart>")
endif()
configure_file(build_tree.hpp.in build_tree.hpp.in @ONLY)
file(GENERATE OUTPUT generated/sim/frontend/build_tree.hpp INPUT "${CMAKE_CURRENT_BINARY_DIR}/build_tree.hpp.in")

add_library(kernelab_sim_frontend STATIC EXCLUDE_FROM_ALL
    build.cpp build_cache.cpp commands.cpp compiler.cpp debug_trimming.cpp diagnostics.cpp explanations.cpp
    gpu_arithmetic.cpp hints.cpp leniency.cpp linker.cpp managed_variables.cpp nvcc_rules.cpp outline.cpp
    search_path.cpp spaced_launches.cpp toolchain.cpp type_alignment.cpp vector_copies.cpp)
target_include_directories(kernelab_sim_frontend PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(kernelab_sim_frontend PUBLIC kernelab_sim_report)
target_compile_options(kernelab_sim_frontend PRIVATE -O1)
set_target_properties(kernelab_sim_frontend PROPERTIES UNITY_BUILD ${KERNELAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)

add_executable(kernelab-ptxcc EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(kernelab-ptxcc PRIVATE kernelab_sim_frontend)
target_compile_options(kernelab-ptxcc PRIVATE -O0)
if(TARGET kernelab_cudart)
    add_dependencies(kernelab-ptxcc kernelab_cudart)
endif()
