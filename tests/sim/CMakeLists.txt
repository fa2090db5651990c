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
if(EXISTS "${PROJECT_SOURCE_DIR}/solutions")
    file(GLOB counted_labs "${PROJECT_SOURCE_DIR}/labs/0[3-7]-*")
    add_executable(sim-solutions EXCLUDE_FROM_ALL)
    target_include_directories(sim-solutions PRIVATE "${PROJECT_SOURCE_DIR}/solutions" ${counted_labs})
    target_link_libraries(sim-solutions PRIVATE kernelab_kit_sim)
    kernelab_cuda_sources(sim-solutions sim programs/solutions.cu)
    add_dependencies(sim_test sim-solutions)
    target_compile_definitions(sim_test PRIVATE SIM_SOLUTIONS="$<TARGET_FILE:sim-solutions>")

    # With a GPU, the labs' programs are built for it, and give no modelled times.
    if(KERNELAB_PYTHON AND KERNELAB_FLAVOUR STREQUAL sim)
        kernelab_add_python_test(SimTimeModel.AgreesWithTheRecordedFigures time_model_test.py "${PROJECT_BINARY_DIR}/bin"
            PROPERTIES TIMEOUT 600)
        file(GLOB timed_labs RELATIVE "${PROJECT_SOURCE_DIR}/solutions"
            "${PROJECT_SOURCE_DIR}/solutions/0[4-9]-*" "${PROJECT_SOURCE_DIR}/solutions/1[0-3]-*")
        list(TRANSFORM timed_labs APPEND -solution)
        add_dependencies(tests ${timed_labs})
    endif()
endif()
if(KERNELAB_GPU)
    set_target_properties(sim-cases-gpu PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
    if(NOT KERNELAB_CUDA_ARCHITECTURES MATCHES "^([89][0-9]|1[0-9][0-9])[^;]*$")  # the cases need 8.0 or later
        set_target_properties(sim-cases-gpu PROPERTIES CUDA_ARCHITECTURES 80)
    endif()
    target_link_options(sim-cases-gpu PRIVATE "$<DEVICE_LINK:-Xnvlink=--suppress-stack-size-warning>")
    target_link_libraries(sim-cases-gpu PRIVATE CUDA::curand CUDA::cublas CUDA::cublasLt)
    add_dependencies(sim_test sim-cases-gpu)
    target_compile_definitions(sim_test PRIVATE GPU_CASES="$<TARGET_FILE:sim-cases-gpu>")
endif()

kernelab_add_test(sim_libraries_test SOURCES libraries_test.cpp LIBRARIES kernelab_sim_frontend)
add_dependencies(sim_libraries_test kernelab-simcc)
target_compile_definitions(sim_libraries_test PRIVATE
    SIMCC="$<TARGET_FILE:kernelab-simcc>"
    SIM_PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs")

kernelab_add_test(sim_run_test SOURCES long_run_test.cpp run_test.cpp LIBRARIES kernelab_sim_frontend)
add_dependencies(sim_run_test kernelab)
target_compile_definitions(sim_run_test PRIVATE KERNELAB_TOOL="$<TARGET_FILE:kernelab>")

kernelab_add_test(sim_causes_test SOURCES causes_test.cpp LIBRARIES kernelab_sim_frontend)
add_dependencies(sim_causes_test kernelab_cuda_sim)
target_compile_definitions(sim_causes_test PRIVATE SIM_PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs")

kernelab_compile_quickly(sim_test sim_run_test sim_causes_test sim_libraries_test)
