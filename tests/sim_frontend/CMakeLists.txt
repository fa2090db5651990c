# Where there is no nvcc, the tests that need it are reported as skipped.

kernelab_add_test(sim_frontend_test
    SOURCES cache_test.cpp object_test.cpp program_test.cpp ptx_test.cpp refusal_test.cpp search_path_test.cpp
        text_test.cpp
    LIBRARIES kernelab_sim_frontend)
add_dependencies(sim_frontend_test kernelab-simcc)
target_compile_definitions(sim_frontend_test PRIVATE
    SIMCC="$<TARGET_FILE:kernelab-simcc>"
    PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
    HEADER_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
kernelab_compile_quickly(sim_frontend_test)
