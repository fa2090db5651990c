# Processes, files and text, on the standard library and the system alone.
find_package(Threads REQUIRED)
add_library(kernelab_os STATIC descriptor.cpp files.cpp installation.cpp names.cpp process.cpp spawn.cpp text.cpp)
target_link_libraries(kernelab_os PUBLIC kernelab_headers Threads::Threads)
target_compile_options(kernelab_os PRIVATE -O1)
