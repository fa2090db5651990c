# CUDA without a GPU. Here is the report, which all of its parts share; each folder beside this file is one of them.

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
