find_package(Boost 1.74 CONFIG REQUIRED)

add_library(kernelab_exchange STATIC archive.cpp csv.cpp encoding.cpp roster.cpp sheet.cpp)
target_link_libraries(kernelab_exchange PUBLIC kernelab_os PRIVATE Boost::headers)
kernelab_compile_quickly(kernelab_exchange)

# Each of these is optional. Without one, what needs it says which package to install.
foreach(library archive utf8proc)
    string(TOUPPER KERNELAB_LIB${library} name)
    find_path(${name}_HEADERS ${library}.h)
    find_library(${name} ${library})
    if(${name}_HEADERS AND ${name})
        target_include_directories(kernelab_exchange SYSTEM PRIVATE "${${name}_HEADERS}")
        target_link_libraries(kernelab_exchange PRIVATE "${${name}}")
        target_compile_definitions(kernelab_exchange PUBLIC ${name})
    endif()
endforeach()

# The C library has iconv. But where GNU's is installed, as in a conda environment, its header is found first.
find_library(KERNELAB_LIBICONV iconv)
if(KERNELAB_LIBICONV)
    target_link_libraries(kernelab_exchange PRIVATE "${KERNELAB_LIBICONV}")
endif()
