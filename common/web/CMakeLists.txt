# The tool links only kernelab_web, which builds and starts the workbench's own program on first use.
add_library(kernelab_web STATIC launch.cpp)
target_link_libraries(kernelab_web PUBLIC kernelab_course)
target_include_directories(kernelab_web PRIVATE "${PROJECT_BINARY_DIR}/common/course/generated")
kernelab_compile_quickly(kernelab_web)

# Nothing here is remembered as missing, so configuring again finds what was installed since.
find_path(KERNELAB_HTTPLIB_HEADERS httplib.h)
find_path(KERNELAB_KATEX katex.min.js PATHS /usr/share/javascript/katex /usr/local/share/javascript/katex)

# conda-forge has httplib whole in its header. Debian has a library, whose flags only pkg-config knows.
if(EXISTS "${KERNELAB_HTTPLIB_HEADERS}/httplib.h")
    file(STRINGS "${KERNELAB_HTTPLIB_HEADERS}/httplib.h" whole_header REGEX "^inline Server::Server" LIMIT_COUNT 1)
    find_package(PkgConfig QUIET)
    if(NOT whole_header AND PKG_CONFIG_FOUND)
        pkg_check_modules(KERNELAB_HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
    endif()
endif()

set(marker "${PROJECT_BINARY_DIR}/workbench-available")
if(NOT whole_header AND NOT TARGET PkgConfig::KERNELAB_HTTPLIB)
    file(REMOVE "${marker}")
    return()
endif()
file(TOUCH "${marker}")

find_package(Threads REQUIRED)
add_executable(kernelab-workbench EXCLUDE_FROM_ALL
    files.cpp guard.cpp labs.cpp main.cpp recorder.cpp search_form.cpp searches.cpp server.cpp)
target_include_directories(kernelab-workbench SYSTEM PRIVATE "${KERNELAB_HTTPLIB_HEADERS}")
target_link_libraries(kernelab-workbench PRIVATE
    kernelab_course kernelab_html kernelab_search_options Threads::Threads
    $<TARGET_NAME_IF_EXISTS:PkgConfig::KERNELAB_HTTPLIB>)
target_compile_definitions(kernelab-workbench PRIVATE KERNELAB_PAGES="${CMAKE_CURRENT_SOURCE_DIR}/pages"
    KERNELAB_KATEX="$<$<BOOL:${KERNELAB_KATEX}>:${KERNELAB_KATEX}>")
kernelab_compile_quickly(kernelab-workbench)
set_source_files_properties(server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
