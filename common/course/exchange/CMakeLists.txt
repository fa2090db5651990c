find_package(Boost 1.74 CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

add_library(kernelab_exchange STATIC EXCLUDE_FROM_ALL
    archive.cpp csv.cpp encoding.cpp moodle.cpp roster.cpp sheet.cpp workbook.cpp)
target_link_libraries(kernelab_exchange PUBLIC kernelab_os PRIVATE Boost::headers ICU::uc)
kernelab_compile_quickly(kernelab_exchange)
set_source_files_properties(roster.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)

# This is optional. Without it, what needs it says which package to install.
find_path(KERNELAB_LIBARCHIVE_HEADERS archive.h)
find_library(KERNELAB_LIBARCHIVE archive)
if(KERNELAB_LIBARCHIVE_HEADERS AND KERNELAB_LIBARCHIVE)
    target_include_directories(kernelab_exchange SYSTEM PRIVATE "${KERNELAB_LIBARCHIVE_HEADERS}")
    target_link_libraries(kernelab_exchange PRIVATE "${KERNELAB_LIBARCHIVE}")
    target_compile_definitions(kernelab_exchange PUBLIC KERNELAB_LIBARCHIVE)
endif()
