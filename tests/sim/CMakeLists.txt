file(GLOB cases CONFIGURE_DEPENDS cases/*.cu)
foreach(flavour IN LISTS KERNELAB_FLAVOURS)
    add_executable(sim-cases-${flavour} EXCLUDE_FROM_ALL)
    kernelab_cuda_sources(sim-cases-${flavour} ${flavour} ${cases})
endforeach()

kernelab_add_test(sim_test
    SOURCES cases_test.cpp counters_test.cpp host_code_test.cpp race_property_test.cpp
    LIBRARIES kernelab_sim_frontend)
add_dependencies(sim_test sim-cases-sim)
target_compile_definitions(sim_test PRIVATE
    SIM_CASES="$<TARGET_FILE:sim-cases-sim>"
    SIM_PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs")
if(KERNELAB_GPU)
    set_target_properties(sim-cases-gpu PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
    target_link_options(sim-cases-gpu PRIVATE "$<DEVICE_LINK:-Xnvlink=--suppress-stack-size-warning>")
    target_link_libraries(sim-cases-gpu PRIVATE CUDA::curand)
    add_dependencies(sim_test sim-cases-gpu)
    target_compile_definitions(sim_test PRIVATE GPU_CASES="$<TARGET_FILE:sim-cases-gpu>")
endif()

kernelab_add_test(sim_run_test SOURCES run_test.cpp LIBRARIES kernelab_sim_frontend)
add_dependencies(sim_run_test kernelab)
target_compile_definitions(sim_run_test PRIVATE KERNELAB_TOOL="$<TARGET_FILE:kernelab>")

kernelab_compile_quickly(sim_test sim_run_test)
