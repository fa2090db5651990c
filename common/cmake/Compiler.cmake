# The language standard, the warnings and the include root that every target shares.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11)
    message(FATAL_ERROR
        "Kernelab needs g++ 11 or later, not ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. "
        "Delete the build folder and configure again with CXX=g++.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# A project that includes ours decides these for itself.
if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

    find_program(KERNELAB_CCACHE ccache)
    if(KERNELAB_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_CXX_COMPILER_LAUNCHER "${KERNELAB_CCACHE}")
        set(CMAKE_CUDA_COMPILER_LAUNCHER "${KERNELAB_CCACHE}")
    endif()

    # Designated initializers leave fields out on purpose, and g++ 12 sees an overlap in "text" + std::string.
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers;-Wno-restrict>")
    if(KERNELAB_WERROR)
        add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>" "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
        set(KERNELAB_SIM_FLAGS -Werror)
    endif()
endif()

# A conda environment's libraries may need a newer libstdc++ than the system's g++ links with. They find
# their own at run time.
add_link_options(LINKER:--allow-shlib-undefined)

# A cluster's CUDA module or conda's nvcc puts NVIDIA's headers where they would hide the simulator's.
# Naming such a folder again moves it last.
separate_arguments(include_folders UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
list(FILTER include_folders INCLUDE REGEX "^-I")
list(TRANSFORM include_folders REPLACE "^-I" "")
string(REPLACE ":" ";" cpath "$ENV{CPATH}")
foreach(folder IN LISTS include_folders cpath)
    if(EXISTS "${folder}/cuda_runtime.h")
        add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-idirafter${folder}>")
    endif()
endforeach()

# Headers are named from common/, as in #include "kit/buffer.hpp".
add_library(kernelab_headers INTERFACE)
target_include_directories(kernelab_headers INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/common>")
target_compile_features(kernelab_headers INTERFACE cxx_std_20)
if(NOT PROJECT_IS_TOP_LEVEL)  # whose warnings are not meant for our headers
    target_include_directories(kernelab_headers SYSTEM INTERFACE "${PROJECT_SOURCE_DIR}/common")
endif()

# Gives a target the name by which other projects know it, whether it is installed or built beside them.
function(kernelab_publish target name)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
        add_executable(kernelab::${name} ALIAS ${target})
    else()
        add_library(kernelab::${name} ALIAS ${target})
    endif()
endfunction()

# For code that is never hot, and that a newcomer waits for: unoptimized, and several files to a run of the
# compiler, which then reads the standard headers once.
function(kernelab_compile_quickly)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE -O0)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ${KERNELAB_UNITY} UNITY_BUILD_BATCH_SIZE 6)
    endforeach()
endfunction()
