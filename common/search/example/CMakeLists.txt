# A project of its own: copy this folder anywhere. docs/install.md has the commands.

cmake_minimum_required(VERSION 3.22)
project(kernelab_example LANGUAGES CXX)

find_package(kernelab 1.0 REQUIRED)

add_executable(fit fit.cpp)
target_link_libraries(fit PRIVATE kernelab::search)

if(KERNELAB_GPU)
    add_executable(can)
    kernelab_cuda_sources(can can.cu)
    target_link_libraries(can PRIVATE kernelab::search)
endif()
