add_test(NAME Arrows.PointOneWay
    COMMAND "${CMAKE_COMMAND}" "-DCOMMON=${PROJECT_SOURCE_DIR}/common" -P "${CMAKE_CURRENT_SOURCE_DIR}/arrows.cmake")
set_tests_properties(Arrows.PointOneWay PROPERTIES LABELS project)
