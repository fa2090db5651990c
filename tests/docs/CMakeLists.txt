find_package(nlohmann_json REQUIRED)
find_path(KERNELAB_MD4C_PARSER_HEADERS md4c.h)
find_library(KERNELAB_MD4C_PARSER md4c)
if(NOT KERNELAB_MD4C_PARSER_HEADERS OR NOT KERNELAB_MD4C_PARSER)
    add_test(NAME Docs COMMAND sh -c "echo It needs md4c.; exit 77")
    set_tests_properties(Docs PROPERTIES LABELS project SKIP_RETURN_CODE 77)
    return()
endif()

kernelab_add_test(docs-test SOURCES commands.cpp docs_test.cpp page.cpp paths.cpp
    LIBRARIES kernelab_commands kernelab_course nlohmann_json::nlohmann_json "${KERNELAB_MD4C_PARSER}")
target_include_directories(docs-test SYSTEM PRIVATE "${KERNELAB_MD4C_PARSER_HEADERS}")
target_compile_definitions(docs-test PRIVATE SOURCE="${PROJECT_SOURCE_DIR}" BUILD="${PROJECT_BINARY_DIR}")
kernelab_compile_quickly(docs-test)
