# CUDA without a GPU. Here is the report, which all of its parts share; each folder beside this file is one of them.

# Where the device is installed. A program is only right with the device of the version that built it.
set(KERNELAB_DEVICE_FOLDER lib/kernelab/${PROJECT_VERSION} CACHE INTERNAL "")

# cudart/client/libbacktrace.hpp explains the second.
function(kernelab_find_backtrace)
    foreach(name libbacktrace.a libstdc++exp.a)
        execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${name}
            OUTPUT_VARIABLE file OUTPUT_STRIP_TRAILING_WHITESPACE)
        if(IS_ABSOLUTE "${file}")
            set(KERNELAB_BACKTRACE "${file}" CACHE INTERNAL "")
            return()
        elseif(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14)
            break()
        endif()
    endforeach()
    message(FATAL_ERROR
        "The simulator needs libbacktrace, which this g++ ${CMAKE_CXX_COMPILER_VERSION} lacks. Use g++ 14, "
        "as in: conda env create -f environment.yml && conda activate kernelab")
endfunction()
kernelab_find_backtrace()

add_library(kernelab_sim_report STATIC report/counters.cpp report/describe.cpp report/write.cpp)
target_link_libraries(kernelab_sim_report PUBLIC kernelab_os)
target_compile_options(kernelab_sim_report PRIVATE -O1)
set_target_properties(kernelab_sim_report PROPERTIES UNITY_BUILD ${KERNELAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
if(KERNELAB_WITH_TOOL)
    find_package(nlohmann_json 3.10 REQUIRED)
    target_sources(kernelab_sim_report PRIVATE report/parse.cpp report/tables.cpp)
    target_link_libraries(kernelab_sim_report PRIVATE nlohmann_json::nlohmann_json)
    set_source_files_properties(report/parse.cpp report/tables.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
