# Chooses what runs CUDA code, and sets:
#   KERNELAB_GPU        nvcc builds .cu files
#   KERNELAB_SIMULATOR  the simulator is built (always, unless only the labs are built, for a GPU)
#   KERNELAB_FLAVOURS   "sim", "gpu" or both: for each, kernelab_cuda_<flavour> is the CUDA API
#   KERNELAB_FLAVOUR    the one that the labs' own programs use

set(KERNELAB_BACKEND auto CACHE STRING "auto, cpu (the simulator) or gpu (nvcc)")
set_property(CACHE KERNELAB_BACKEND PROPERTY STRINGS auto cpu gpu)
if(NOT KERNELAB_BACKEND MATCHES "^(auto|cpu|gpu)$")
    message(FATAL_ERROR "KERNELAB_BACKEND is '${KERNELAB_BACKEND}'. Set it to auto, cpu or gpu.")
endif()

# Asks the driver itself, which needs no toolkit and is quicker than a first run of nvcc.
function(kernelab_probe_device result)
    try_run(status compiled "${PROJECT_BINARY_DIR}/probe" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/probe_device.cpp"
        LINK_LIBRARIES ${CMAKE_DL_LIBS} RUN_OUTPUT_VARIABLE architectures)
    if(NOT compiled OR NOT status EQUAL 0)
        set(architectures "")
    endif()
    set(${result} "${architectures}" PARENT_SCOPE)
endfunction()

set(KERNELAB_GPU OFF)
set(reason "asked for")
if(NOT KERNELAB_BACKEND STREQUAL "cpu")
    find_program(KERNELAB_NVCC NAMES ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX} nvcc
        HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
    if(KERNELAB_NVCC)
        kernelab_probe_device(device_architectures)
    endif()

    if(KERNELAB_NVCC AND (device_architectures OR KERNELAB_BACKEND STREQUAL "gpu"))
        set(KERNELAB_GPU ON)
    elseif(KERNELAB_BACKEND STREQUAL "gpu")
        message(FATAL_ERROR
            "The gpu back end needs nvcc, which was not found. Put the CUDA Toolkit's bin folder on "
            "PATH, or use the simulator: cmake --preset cpu")
    elseif(KERNELAB_NVCC)
        set(reason "nvcc is here, but no working device")
    else()
        set(reason "no CUDA Toolkit")
    endif()
endif()

set(KERNELAB_GPU ${KERNELAB_GPU} CACHE INTERNAL "")  # where a project that includes ours sees it

set(KERNELAB_FLAVOURS "")
set(KERNELAB_SIMULATOR OFF)
if(NOT KERNELAB_GPU OR NOT KERNELAB_LABS_ONLY)
    set(KERNELAB_SIMULATOR ON)
    list(APPEND KERNELAB_FLAVOURS sim)
endif()

if(KERNELAB_GPU)
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
        if(device_architectures)
            set(CMAKE_CUDA_ARCHITECTURES ${device_architectures})
        else()
            # The oldest that CUDA 13 knows. Its PTX runs on every later device.
            set(CMAKE_CUDA_ARCHITECTURES 75)
        endif()
    endif()
    kernelab_enable_cuda()
    set(KERNELAB_CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}" CACHE INTERNAL "")
    set(CMAKE_CUDA_STANDARD 20)
    set(CMAKE_CUDA_STANDARD_REQUIRED ON)
    add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>")
    find_package(CUDAToolkit 12 REQUIRED)

    # The static runtime lets a program start, and explain itself, where there is no driver.
    add_library(kernelab_cuda_gpu INTERFACE)
    target_link_libraries(kernelab_cuda_gpu INTERFACE CUDA::cudart_static)
    kernelab_publish(kernelab_cuda_gpu gpu)
    list(APPEND KERNELAB_FLAVOURS gpu)
    set(KERNELAB_FLAVOUR gpu)
    message(STATUS "Kernelab back end: gpu (nvcc ${CMAKE_CUDA_COMPILER_VERSION}, sm ${CMAKE_CUDA_ARCHITECTURES})")
else()
    set(KERNELAB_FLAVOUR sim)
    message(STATUS "Kernelab back end: cpu, the simulator (${reason})")
endif()
