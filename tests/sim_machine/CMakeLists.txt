add_library(sim_form_cases STATIC EXCLUDE_FROM_ALL forms/form_cases.cpp)
target_link_libraries(sim_form_cases PUBLIC kernelab_sim_machine)
add_executable(sim-record-forms EXCLUDE_FROM_ALL forms/record.cpp)
target_link_libraries(sim-record-forms PRIVATE sim_form_cases ${CMAKE_DL_LIBS})

set(programs "${CMAKE_CURRENT_BINARY_DIR}/programs")
kernelab_add_test(sim_machine_test
    SOURCES checks_test.cpp executor_test.cpp programs_test.cpp ptx_test.cpp
        forms/forms_test.cpp fuzz/fuzz_test.cpp fuzz/target.cpp
    LIBRARIES sim_form_cases kernelab_sim_checks kernelab_sim_profile)
target_compile_definitions(sim_machine_test PRIVATE
    SIM_MACHINE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}"
    SIM_MACHINE_PROGRAMS="${programs}"
    SIM_MACHINE_HAS_CLANG=$<BOOL:${KERNELAB_CLANG}>)
kernelab_compile_quickly(sim_form_cases sim-record-forms sim_machine_test)
set_target_properties(sim_machine_test PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

# add_machine_program(NAME FILE...): a program that the front end builds, for programs_test.cpp to run.
function(add_machine_program name)
    add_custom_command(OUTPUT "${programs}/${name}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${programs}"
        COMMAND kernelab-simcc --cache "${programs}/cache" ${ARGN} -o "${programs}/${name}"
        DEPENDS kernelab-simcc kernelab_cuda_sim ${ARGN}
        COMMENT "Building ${name} for the PTX machine" VERBATIM)
    add_custom_target(sim-machine-${name} DEPENDS "${programs}/${name}")
    add_dependencies(sim_machine_test sim-machine-${name})
endfunction()

if(KERNELAB_CLANG)
    file(GLOB cases CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/sim/cases/*.cu")
    add_machine_program(cases ${cases})
    add_machine_program(patterns "${PROJECT_SOURCE_DIR}/tests/sim/programs/patterns.cu")
    add_machine_program(runtime "${CMAKE_CURRENT_SOURCE_DIR}/programs/runtime.cu")
    add_machine_program(sampling "${CMAKE_CURRENT_SOURCE_DIR}/programs/sampling.cu")
endif()
