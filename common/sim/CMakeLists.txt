# CUDA on the CPU: the report, the runtime that programs link, and the driver that builds them.

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context)
find_package(Threads REQUIRED)

add_library(kernelab_sim_report STATIC report/counters.cpp report/describe.cpp report/write.cpp)
target_link_libraries(kernelab_sim_report PUBLIC kernelab_os)
target_compile_options(kernelab_sim_report PRIVATE -O1)
if(KERNELAB_WITH_TOOL)
    find_package(nlohmann_json 3.10 REQUIRED)
    target_sources(kernelab_sim_report PRIVATE report/parse.cpp report/tables.cpp)
    target_link_libraries(kernelab_sim_report PRIVATE nlohmann_json::nlohmann_json)
    set_source_files_properties(report/parse.cpp report/tables.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

# The runtime is compiled as one file, so that the checks are inlined into the hooks.
file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(kernelab_sim_runtime OBJECT ${runtime_sources})
set_target_properties(kernelab_sim_runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(kernelab_sim_runtime PRIVATE -O2 -g0 -fno-strict-aliasing -fPIE)
target_include_directories(kernelab_sim_runtime SYSTEM PRIVATE include)
target_link_libraries(kernelab_sim_runtime PRIVATE kernelab_headers Boost::headers)

# runtime/libbacktrace.hpp explains these two.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libbacktrace.a
    OUTPUT_VARIABLE backtrace_file OUTPUT_STRIP_TRAILING_WHITESPACE)
if(IS_ABSOLUTE "${backtrace_file}")
    set(backtrace backtrace)
elseif(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
    set(backtrace stdc++exp)
    target_compile_definitions(kernelab_sim_runtime PRIVATE KERNELAB_BACKTRACE_FROM_LIBSTDCXX)
else()
    message(FATAL_ERROR
        "The simulator needs libbacktrace, which this g++ ${CMAKE_CXX_COMPILER_VERSION} lacks. Use g++ 14, "
        "as in: conda env create -f environment.yml && conda activate kernelab")
endif()

# Boost.Context's symbols change between versions, so an installed simulator cannot count on another machine's.
# Where there is an archive, it goes into the runtime. conda-forge has only the shared library.
get_target_property(boost_library Boost::context LOCATION)
cmake_path(REPLACE_FILENAME boost_library libboost_context.a OUTPUT_VARIABLE boost_archive)
if(EXISTS "${boost_archive}")
    set(boost_library "")
else()
    set(boost_archive "")
endif()

# Then it is sealed, with all that it calls and only its exports visible. Otherwise the linker might give it
# a program's copy of some template, full of hooks. symbols.cpp explains the wrap.
foreach(part kernelab_sim_runtime kernelab_sim_report kernelab_os)
    target_compile_options(${part} PRIVATE -fno-gnu-unique)  # objcopy cannot hide a unique symbol
endforeach()
set(sealed "${CMAKE_CURRENT_BINARY_DIR}/runtime.o")
add_custom_command(OUTPUT "${sealed}"
    COMMAND "${CMAKE_CXX_COMPILER}" -r -nostdlib -o "${sealed}.open" "$<TARGET_OBJECTS:kernelab_sim_runtime>"
        "$<TARGET_FILE:kernelab_sim_report>" "$<TARGET_FILE:kernelab_os>" -l${backtrace} ${boost_archive}
        -Wl,--wrap=dl_iterate_phdr -Wl,--force-group-allocation
    COMMAND "${CMAKE_OBJCOPY}" --strip-debug --wildcard
        "--keep-global-symbols=${CMAKE_CURRENT_SOURCE_DIR}/runtime/exports.txt" "${sealed}.open" "${sealed}"
    DEPENDS kernelab_sim_runtime "$<TARGET_OBJECTS:kernelab_sim_runtime>" kernelab_sim_report kernelab_os
        runtime/exports.txt
    COMMENT "Sealing the simulator's runtime"
    COMMAND_EXPAND_LISTS VERBATIM)

add_library(kernelab_cuda_sim STATIC "${sealed}")
set_target_properties(kernelab_cuda_sim PROPERTIES LINKER_LANGUAGE CXX)
target_compile_definitions(kernelab_cuda_sim INTERFACE KERNELAB_SIMULATED)
target_include_directories(kernelab_cuda_sim SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include/kernelab/sim/include>)
target_link_libraries(kernelab_cuda_sim INTERFACE kernelab_headers Threads::Threads -fopenmp)
if(boost_library)
    target_link_libraries(kernelab_cuda_sim INTERFACE Boost::context)
endif()
kernelab_publish(kernelab_cuda_sim sim)

configure_file(driver/build_tree.hpp.in build_tree.hpp.in @ONLY)
file(GENERATE OUTPUT generated/sim/driver/build_tree.hpp INPUT "${CMAKE_CURRENT_BINARY_DIR}/build_tree.hpp.in")

add_library(kernelab_sim_driver STATIC
    driver/compiler.cpp driver/declarations.cpp driver/diagnostics.cpp driver/hints.cpp driver/launches.cpp
    driver/nvcc_rules.cpp driver/rewriter.cpp driver/survey.cpp driver/tidying.cpp driver/tokens.cpp
    driver/toolchain.cpp driver/vector_widths.cpp)
target_include_directories(kernelab_sim_driver PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(kernelab_sim_driver PUBLIC kernelab_sim_report)
add_dependencies(kernelab_sim_driver kernelab_cuda_sim)
target_compile_options(kernelab_sim_driver PRIVATE -O1)
set_target_properties(kernelab_sim_report kernelab_sim_driver PROPERTIES
    UNITY_BUILD ${KERNELAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)

add_executable(kernelab-simcc driver/main.cpp)
target_link_libraries(kernelab-simcc PRIVATE kernelab_sim_driver)
target_compile_options(kernelab-simcc PRIVATE -O0)
kernelab_publish(kernelab-simcc simcc)

if(KERNELAB_WITH_TOOL)
    target_sources(kernelab_sim_driver PRIVATE driver/program.cpp)
endif()
