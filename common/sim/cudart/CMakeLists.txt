# The runtime API. A program links the client, which starts the device in a process of its own and forwards each call.

add_executable(kernelab-device EXCLUDE_FROM_ALL channel.cpp
    server/children.cpp server/copies.cpp server/curand.cpp server/host.cpp server/launches.cpp server/main.cpp
    server/memory.cpp server/properties.cpp server/registered_memory.cpp server/runtime.cpp server/session.cpp
    server/streams.cpp server/textures.cpp)
target_link_libraries(kernelab-device PRIVATE kernelab_sim_checks kernelab_sim_profile)

add_library(kernelab_cudart STATIC EXCLUDE_FROM_ALL channel.cpp
    client/api.cpp client/connection.cpp client/crashes.cpp client/curand.cpp client/launches.cpp client/places.cpp)
target_link_libraries(kernelab_cudart PRIVATE kernelab_headers)
target_compile_definitions(kernelab_cudart PRIVATE KERNELAB_DEVICE_PROGRAM="$<TARGET_FILE:kernelab-device>")
add_dependencies(kernelab_cudart kernelab-device)

foreach(side kernelab-device kernelab_cudart)
    target_include_directories(${side} SYSTEM PRIVATE ../frontend/include ../include)
    target_compile_options(${side} PRIVATE -O1 -g0)
    set_target_properties(${side} PROPERTIES
        POSITION_INDEPENDENT_CODE ON UNITY_BUILD ${KERNELAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endforeach()
