add_library(kernelab_kit STATIC
    figures.cpp format.cpp host.cpp json.cpp options.cpp random.cpp results.cpp statistics.cpp table.cpp validate.cpp)
target_link_libraries(kernelab_kit PUBLIC kernelab_headers)

# A newcomer waits for the kit, and only its inputs and its timing are worth optimizing fully.
set(cold_files figures.cpp format.cpp json.cpp options.cpp results.cpp table.cpp bench.cpp device.cpp program.cpp)
set_source_files_properties(${cold_files} PROPERTIES COMPILE_OPTIONS -Og)

add_library(kernelab_svg STATIC svg.cpp)
target_link_libraries(kernelab_svg PUBLIC kernelab_kit)
kernelab_compile_quickly(kernelab_svg)

# The part that calls CUDA is plain C++, built once for each back end.
foreach(flavour IN LISTS KERNELAB_FLAVOURS)
    add_library(kernelab_kit_${flavour} STATIC bench.cpp cuda_error.cpp device.cpp program.cpp timer.cpp)
    target_link_libraries(kernelab_kit_${flavour} PUBLIC kernelab_kit kernelab_cuda_${flavour})
endforeach()

add_library(kernelab_whole_kit INTERFACE)
target_link_libraries(kernelab_whole_kit INTERFACE kernelab_kit_${KERNELAB_FLAVOUR} kernelab_svg)
kernelab_publish(kernelab_whole_kit kit)
