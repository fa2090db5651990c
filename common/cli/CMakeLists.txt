find_package(CLI11 REQUIRED)

# The commands of a student's first hour are also a program of their own, which ./lab can build sooner.
set(core check.cpp check_options.cpp hint.cpp list.cpp parser.cpp reset.cpp watch.cpp)
add_library(kernelab_cli_core OBJECT ${core})
target_link_libraries(kernelab_cli_core PUBLIC kernelab_course kernelab_options CLI11::CLI11)
add_executable(kernelab-quick quick/main.cpp)
target_link_libraries(kernelab-quick PRIVATE kernelab_cli_core)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources ${core} main.cpp)
add_library(kernelab_commands STATIC ${sources})
target_link_libraries(kernelab_commands PRIVATE kernelab_cli_core kernelab_course_folder kernelab_search_options kernelab_study kernelab_web)
add_executable(kernelab main.cpp)
target_link_libraries(kernelab PRIVATE kernelab_commands kernelab_os)

foreach(shell bash zsh fish)
    file(READ shells/completion.${shell} ${shell})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shells/completion.${shell})
endforeach()
configure_file(shells/shells.hpp.in generated/cli/shells.hpp @ONLY)
configure_file(kit_files.hpp.in kit_files.hpp.in @ONLY)
file(GENERATE OUTPUT generated/cli/kit_files.hpp INPUT "${CMAKE_CURRENT_BINARY_DIR}/kit_files.hpp.in")
target_include_directories(kernelab_commands PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

kernelab_compile_quickly(kernelab_cli_core kernelab-quick kernelab_commands kernelab)
set_target_properties(kernelab_cli_core PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(parser.cpp PROPERTIES COMPILE_DEFINITIONS KERNELAB_VERSION="${PROJECT_VERSION}")
