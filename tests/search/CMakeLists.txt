find_package(nlohmann_json REQUIRED)

kernelab_add_test(search_test
    SOURCES backend_test.cpp command_test.cpp formula_test.cpp functor_test.cpp host_test.cpp input_test.cpp log_test.cpp
        portable_test.cpp problems_test.cpp rounding_test.cpp text_test.cpp
    LIBRARIES kernelab_search nlohmann_json::nlohmann_json)
add_dependencies(search_test kernelab)
target_compile_definitions(search_test PRIVATE KERNELAB_TOOL="$<TARGET_FILE:kernelab>"
    KERNELAB_SAMPLE_LOG="${CMAKE_CURRENT_SOURCE_DIR}/sample_log.jsonl")
if(KERNELAB_GPU)
    target_compile_definitions(search_test PRIVATE KERNELAB_GPU)
    kernelab_cuda_sources(search_test gpu device_functor.cu)
endif()
# Unoptimized and in one piece, they compile in a third of the time. The library does the work.
target_compile_options(search_test PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O0>")
set_target_properties(search_test PROPERTIES UNITY_BUILD ${KERNELAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)

find_package(muparser QUIET)
if(TARGET muparser::muparser)
    target_link_libraries(search_test PRIVATE muparser::muparser)
    target_compile_definitions(search_test PRIVATE KERNELAB_MUPARSER)
endif()

# The same tests of a back end, on the cuda back end built for the simulator.
kernelab_add_test(search_simulated_test SOURCES backend_test.cpp LIBRARIES kernelab_search_host kernelab_kit_sim)
kernelab_cuda_sources(search_simulated_test sim "${PROJECT_SOURCE_DIR}/common/search/cuda/cuda_engine.cu"
    device_functor.cu)
