# Another project, as it was written against Kernelab 1.0.
#
# NEVER EDIT THIS FOLDER to follow a change. If it stops building or prints something else, that change breaks
# every such project: undo it. What a later release adds gets a client of its own, beside this one.

cmake_minimum_required(VERSION 3.22)
project(client LANGUAGES CXX)

if(KERNELAB_URL)
    include(FetchContent)
    FetchContent_Declare(kernelab GIT_REPOSITORY "${KERNELAB_URL}" GIT_TAG "${KERNELAB_TAG}")
    FetchContent_MakeAvailable(kernelab)
else()
    find_package(kernelab 1.0 REQUIRED)
endif()

# The kit and the optimizer, on whichever back end Kernelab has.
add_executable(client main.cpp)
kernelab_cuda_sources(client scale.cu)
target_compile_definitions(client PRIVATE BLOCK=64)
target_link_libraries(client PRIVATE kernelab::kit kernelab::search)

# The simulator alone, whatever the back end.
add_executable(overrun)
kernelab_cuda_sources(overrun sim overrun.cu)
target_link_libraries(overrun PRIVATE kernelab::sim)

file(WRITE "${PROJECT_BINARY_DIR}/back-end.txt" "KERNELAB_GPU=${KERNELAB_GPU}\n")
