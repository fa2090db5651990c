find_package(nlohmann_json 3.10 REQUIRED)

add_library(kernelab_report STATIC handout.cpp machine.cpp markdown.cpp page.cpp results.cpp)
target_link_libraries(kernelab_report PUBLIC kernelab_course kernelab_svg PRIVATE nlohmann_json::nlohmann_json)

find_path(MD4C_INCLUDE_DIR md4c-html.h)
find_library(MD4C_LIBRARY md4c-html)
if(MD4C_INCLUDE_DIR AND MD4C_LIBRARY)
    target_include_directories(kernelab_report SYSTEM PRIVATE "${MD4C_INCLUDE_DIR}")
    target_link_libraries(kernelab_report PRIVATE "${MD4C_LIBRARY}")
    target_compile_definitions(kernelab_report PUBLIC KERNELAB_MD4C)
endif()

kernelab_compile_quickly(kernelab_report)
