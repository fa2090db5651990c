# Processes, files and text, on the standard library and the system alone.
find_package(Threads REQUIRED)
add_library(kernelab_os STATIC descriptor.cpp files.cpp text.cpp cache.cpp installation.cpp names.cpp process.cpp spawn.cpp)
target_link_libraries(kernelab_os PUBLIC kernelab_headers Threads::Threads)
target_compile_options(kernelab_os PRIVATE -O1)

# In two runs of the compiler. The first three files are all that a simulated program links.
set_target_properties(kernelab_os PROPERTIES UNITY_BUILD ${KERNELAB_UNITY} UNITY_BUILD_MODE GROUP)
set_source_files_properties(descriptor.cpp files.cpp text.cpp PROPERTIES UNITY_GROUP files)
set_source_files_properties(cache.cpp installation.cpp names.cpp process.cpp spawn.cpp PROPERTIES UNITY_GROUP processes)
