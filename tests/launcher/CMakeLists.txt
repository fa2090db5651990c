# Each function test_NAME of a script is a test.
foreach(suite Launcher Completion Editor Backend)
    string(TOLOWER "${suite}_test.sh" script)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
    file(STRINGS ${script} names REGEX "^test_[a-z_]+\\(\\)")
    list(TRANSFORM names REPLACE "^test_([a-z_]+).*" "\\1")
    foreach(name IN LISTS names)
        add_test(NAME ${suite}.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" test_${name})
        set_tests_properties(${suite}.${name} PROPERTIES LABELS project TIMEOUT 120 SKIP_RETURN_CODE 77
            ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};COMPILER=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
    endforeach()
endforeach()
add_dependencies(tests kernelab)

add_library(fake_driver MODULE EXCLUDE_FROM_ALL fake_driver.cpp)
set_target_properties(fake_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fake_driver")
add_dependencies(tests fake_driver)
