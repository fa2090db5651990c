find_package(nlohmann_json REQUIRED)

kernelab_add_test(compatibility-test SOURCES commands_test.cpp formats_test.cpp labs_test.cpp
    LIBRARIES kernelab_commands kernelab_gradebook kernelab_grader kernelab_release kernelab_report
              nlohmann_json::nlohmann_json)
target_compile_definitions(compatibility-test PRIVATE SOURCE="${PROJECT_SOURCE_DIR}" LISTS="${CMAKE_CURRENT_BINARY_DIR}"
    KERNELAB="$<TARGET_FILE:kernelab>")
add_dependencies(compatibility-test kernelab kernelab-grader)
kernelab_compile_quickly(compatibility-test)

find_program(KERNELAB_PYTHON python3)
foreach(part Documents Routes)
    if(KERNELAB_PYTHON AND (part STREQUAL Documents OR TARGET kernelab-workbench))
        add_test(NAME Pinned.${part} COMMAND "${KERNELAB_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/json_test.py" ${part})
    else()
        add_test(NAME Pinned.${part} COMMAND sh -c "echo It needs Python, and the routes cpp-httplib.; exit 77")
    endif()
    set_tests_properties(Pinned.${part} PROPERTIES LABELS project TIMEOUT 600 SKIP_RETURN_CODE 77
        ENVIRONMENT "KERNELAB=$<TARGET_FILE:kernelab>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/web")
endforeach()
