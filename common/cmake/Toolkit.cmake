# kernelab_examine_toolkit(): whether KERNELAB_NVCC can build for this machine. It sets:
#   gpu_obstacle          why not, and what to do, in one line; empty if it can
#   device_architectures  those of the devices to build for, such as "86;90"; empty if there is no device
#   usable_devices        how many devices, from the first on, it builds for; empty if that is all of them
#
# With DEVICES_OPTIONAL a machine that has no device will do, and so will any machine if the user has
# named the architectures: that is a build for another machine.

# Asks the driver itself, which needs no toolkit. Sets `capabilities` and `driver_version`.
function(kernelab_probe_devices)
    try_run(status compiled "${PROJECT_BINARY_DIR}/probe" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/probe_device.cpp"
        LINK_LIBRARIES ${CMAKE_DL_LIBS} RUN_OUTPUT_VARIABLE said)
    set(capabilities "" PARENT_SCOPE)
    set(driver_version "" PARENT_SCOPE)
    if(compiled AND status EQUAL 0 AND said MATCHES "([0-9;]+)\n([0-9.]*)")
        set(capabilities "${CMAKE_MATCH_1}" PARENT_SCOPE)
        set(driver_version "${CMAKE_MATCH_2}" PARENT_SCOPE)
    endif()
endfunction()

# Sets `succeeded`, `said`, and `complaint`: the line of that which tells most about a failure.
function(kernelab_ask_nvcc)
    execute_process(COMMAND "${KERNELAB_NVCC}" ${ARGN} TIMEOUT 300
        RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
    string(COMPARE EQUAL "${status}" 0 succeeded)
    set(complaint "it ended with '${status}'")
    foreach(pattern "#error[- ]*([^\n!]+)" "([^\n]*(error|fatal)[^\n]*)" "([^\n]+)")
        if(said MATCHES "${pattern}")
            string(SUBSTRING "${CMAKE_MATCH_1}" 0 200 complaint)
            break()
        endif()
    endforeach()
    foreach(name succeeded said complaint)
        set(${name} "${${name}}" PARENT_SCOPE)
    endforeach()
endfunction()

# Compiles a kernel as the build will, with the standard headers on which a mismatched g++ shows.
function(kernelab_try_nvcc)
    set(trial "${PROJECT_BINARY_DIR}/probe/trial.cu")
    file(WRITE "${trial}" "#include <cmath>\n#include <functional>\n__global__ void nothing() {}\n")
    if(DEFINED CMAKE_CUDA_FLAGS)
        separate_arguments(flags UNIX_COMMAND "${CMAKE_CUDA_FLAGS}")
    else()
        separate_arguments(flags UNIX_COMMAND "$ENV{CUDAFLAGS}")
    endif()
    if(NOT "$ENV{CUDAHOSTCXX}" STREQUAL "")
        list(APPEND flags "-ccbin=$ENV{CUDAHOSTCXX}")
    elseif(CMAKE_CUDA_HOST_COMPILER)
        list(APPEND flags "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    kernelab_ask_nvcc(-std=c++20 ${flags} -c "${trial}" -o "${trial}.o")
    set(succeeded ${succeeded} PARENT_SCOPE)
    set(complaint "${complaint}" PARENT_SCOPE)
endfunction()

# Programs run on the first device, so the toolkit must know that one. From the first that it does not
# know, the rest are left out. Reads `capabilities` and `version`, and sets all three results.
function(kernelab_match_devices)
    kernelab_ask_nvcc(--list-gpu-code)
    string(REGEX MATCHALL "sm_[0-9]+" known "${said}")
    list(TRANSFORM known REPLACE "sm_" "")
    list(SORT known COMPARE NATURAL)
    if(NOT succeeded OR NOT known)
        set(gpu_obstacle "${KERNELAB_NVCC} does not list the GPUs that it builds for: ${complaint}. \
Install the CUDA Toolkit again" PARENT_SCOPE)
        return()
    endif()

    set(leading "")  # the capabilities up to the first that is not known
    set(supported "")  # the numbers of all the devices that are
    set(device 0)
    foreach(capability IN LISTS capabilities)
        list(LENGTH leading count)
        if(capability IN_LIST known)
            list(APPEND supported ${device})
            if(count EQUAL device)
                list(APPEND leading ${capability})
            endif()
        endif()
        math(EXPR device "${device} + 1")
    endforeach()

    if(leading)
        if(NOT leading STREQUAL capabilities)
            list(LENGTH leading count)
            set(usable_devices ${count} PARENT_SCOPE)
        endif()
        list(REMOVE_DUPLICATES leading)
        set(device_architectures ${leading} PARENT_SCOPE)
        return()
    endif()

    list(GET capabilities 0 first)
    list(GET known 0 oldest)
    list(GET known -1 newest)
    if(NOT supported STREQUAL "")
        # These numbers count the visible devices, and the variable counts all.
        if(NOT "$ENV{CUDA_VISIBLE_DEVICES}" STREQUAL "")
            string(REPLACE "," ";" visible "$ENV{CUDA_VISIBLE_DEVICES}")
            list(GET visible ${supported} supported)
        endif()
        list(JOIN supported "," supported)
        set(remedy "To use the other GPUs, export CUDA_VISIBLE_DEVICES=${supported}")
    elseif(first LESS 50)
        set(remedy "No toolkit from CUDA 12 on supports it")
    elseif(first LESS oldest)
        set(remedy "Install an older toolkit, such as CUDA 12.9")
    else()
        set(remedy "Install a newer toolkit")
    endif()
    set(gpu_obstacle "the first GPU is sm_${first}, and CUDA ${version} builds only for sm_${oldest} to \
sm_${newest}. ${remedy}" PARENT_SCOPE)
endfunction()

# A macro's argument is read twice. So another program's words are passed as \${variable}, to be read once.
macro(kernelab_give_up why)
    set(gpu_obstacle "${why}" PARENT_SCOPE)
    return()
endmacro()

function(kernelab_examine_toolkit)
    cmake_parse_arguments(PARSE_ARGV 0 arg DEVICES_OPTIONAL "" "")
    foreach(name gpu_obstacle device_architectures usable_devices)
        set(${name} "")
        set(${name} "" PARENT_SCOPE)
    endforeach()
    if(NOT KERNELAB_NVCC)
        kernelab_give_up("no CUDA Toolkit: nvcc was not found. For a GPU, put the toolkit's bin folder on PATH")
    endif()

    set(capabilities "")
    if(NOT arg_DEVICES_OPTIONAL OR NOT (DEFINED CMAKE_CUDA_ARCHITECTURES OR DEFINED ENV{CUDAARCHS}))
        kernelab_probe_devices()
    endif()
    if(NOT capabilities AND NOT arg_DEVICES_OPTIONAL)
        kernelab_give_up("nvcc is here, but no working device")
    endif()

    kernelab_ask_nvcc(--version)
    if(NOT succeeded OR NOT said MATCHES "release (([0-9]+)\\.[0-9]+)")
        kernelab_give_up("\${KERNELAB_NVCC} does not run: \${complaint}. Install the CUDA Toolkit again")
    endif()
    set(version ${CMAKE_MATCH_1})
    set(major ${CMAKE_MATCH_2})
    if(major LESS 12)
        kernelab_give_up("the toolkit is CUDA ${version}, which has no C++20. Install CUDA 12 or later")
    endif()

    if(capabilities)
        kernelab_match_devices()
        if(gpu_obstacle)
            kernelab_give_up("\${gpu_obstacle}")
        endif()
        # A driver runs the machine code of any toolkit of its own major version, or of an earlier one.
        if(driver_version AND driver_version VERSION_LESS major)
            kernelab_give_up("the driver runs CUDA ${driver_version} at most, and the toolkit is CUDA ${version}. \
Update the driver, or install a toolkit of CUDA 12 or later that is no newer than it")
        endif()
    endif()

    kernelab_try_nvcc()
    if(NOT succeeded)
        kernelab_give_up("CUDA ${version} does not compile a kernel with this machine's g++: \${complaint}. \
Install a newer toolkit, or set both CXX and CUDAHOSTCXX to a g++ that this one supports")
    endif()
    set(device_architectures "${device_architectures}" PARENT_SCOPE)
    set(usable_devices "${usable_devices}" PARENT_SCOPE)
endfunction()
