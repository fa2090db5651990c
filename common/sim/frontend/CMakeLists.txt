# The front end: Clang compiles CUDA to PTX, and to a host object that holds it.

kernelab_find_clang()

configure_file(build_tree.hpp.in build_tree.hpp.in @ONLY)
file(GENERATE OUTPUT generated/sim/frontend/build_tree.hpp INPUT "${CMAKE_CURRENT_BINARY_DIR}/build_tree.hpp.in")

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources main.cpp)
if(NOT KERNELAB_WITH_TOOL)
    list(REMOVE_ITEM sources program.cpp)
endif()
add_library(kernelab_sim_frontend STATIC ${sources})
target_include_directories(kernelab_sim_frontend PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(kernelab_sim_frontend PUBLIC kernelab_sim_report)
target_compile_options(kernelab_sim_frontend PRIVATE -O1)
set_target_properties(kernelab_sim_frontend PROPERTIES UNITY_BUILD ${KERNELAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)

add_executable(kernelab-simcc main.cpp)
target_link_libraries(kernelab-simcc PRIVATE kernelab_sim_frontend)
target_compile_options(kernelab-simcc PRIVATE -O0)
add_dependencies(kernelab-simcc kernelab_cuda_sim)
kernelab_publish(kernelab-simcc simcc)
