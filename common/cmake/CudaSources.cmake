# kernelab_cuda_sources(TARGET [sim|gpu] FILE.cu...)
#
# Compiles CUDA files into a target, with the target's include folders and definitions, and links the CUDA API.
# Unless one is named, the back end is nvcc where KERNELAB_GPU is set, and otherwise the simulator.
# Other projects call it too, so this file is installed, and relies on no other of this folder.

# These two are macros, because a function cannot enable a language.
macro(kernelab_cuda_sources)
    if(KERNELAB_GPU)
        kernelab_enable_cuda()
    endif()
    kernelab_compile_cuda(${ARGV})
endmacro()

macro(kernelab_enable_cuda)
    if(NOT CMAKE_CUDA_COMPILER_LOADED)
        if(NOT CMAKE_CUDA_COMPILER)
            set(CMAKE_CUDA_COMPILER "${KERNELAB_NVCC}")
        endif()
        enable_language(CUDA)
    endif()
    if(CMAKE_VERSION VERSION_LESS 3.25.2)  # which does not know that nvcc has C++20
        set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
        set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
    endif()
endmacro()

function(kernelab_compile_cuda target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "sim;gpu" "" "")
    if(arg_gpu AND NOT KERNELAB_GPU)
        message(FATAL_ERROR "${target} asks for nvcc, but Kernelab was built without KERNELAB_BACKEND=gpu.")
    elseif(KERNELAB_GPU AND NOT arg_sim)
        kernelab_compile_with_nvcc(${target} ${arg_UNPARSED_ARGUMENTS})
    else()
        kernelab_compile_for_simulator(${target} ${arg_UNPARSED_ARGUMENTS})
    endif()
endfunction()

function(kernelab_compile_with_nvcc target)
    target_link_libraries(${target} PRIVATE kernelab::gpu)
    target_sources(${target} PRIVATE ${ARGN})

    get_target_property(standard ${target} CUDA_STANDARD)
    if(NOT standard)
        set_property(TARGET ${target} PROPERTY CUDA_STANDARD 20)
    endif()
    # A target has none if it was made before the language was enabled.
    get_target_property(architectures ${target} CUDA_ARCHITECTURES)
    if(architectures MATCHES "NOTFOUND$")
        set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES ${KERNELAB_CUDA_ARCHITECTURES})
    endif()
endfunction()

# Sets KERNELAB_CLANG: to what that variable of the environment names, or else to the clang-22 on PATH.
function(kernelab_find_clang)
    if(NOT "$ENV{KERNELAB_CLANG}" STREQUAL "")
        set(KERNELAB_CLANG "$ENV{KERNELAB_CLANG}" CACHE FILEPATH "Clang 22" FORCE)
    endif()
    find_program(KERNELAB_CLANG clang-22 DOC "Clang 22")
endfunction()

function(kernelab_require_clang)
    get_property(is_checked GLOBAL PROPERTY KERNELAB_CLANG_IS_CHECKED)
    if(is_checked)
        return()
    endif()
    kernelab_find_clang()
    set(cause "there is no clang-22 on PATH")
    if(KERNELAB_CLANG)
        execute_process(COMMAND "${KERNELAB_CLANG}" --version OUTPUT_VARIABLE version ERROR_QUIET)
        set(cause "${KERNELAB_CLANG} is not that")
    endif()
    if(NOT KERNELAB_CLANG OR NOT version MATCHES "clang version 22\\.")
        unset(KERNELAB_CLANG CACHE)  # so that the next run looks again
        message(FATAL_ERROR "Kernelab's simulator needs Clang 22, but ${cause}. Get it in one of these ways:\n"
            "  apt-get install clang-22\n"
            "  conda install -c conda-forge clang-22\n"
            "  export KERNELAB_CLANG=/path/of/a/copy/bin/clang-22\n")
    endif()
    set_property(GLOBAL PROPERTY KERNELAB_CLANG_IS_CHECKED ON)
endfunction()

# As under nvcc, OpenMP's pragmas are ignored. They would need LLVM's runtime, and a target may link g++'s.
function(kernelab_compile_for_simulator target)
    kernelab_require_clang()
    target_link_libraries(${target} PRIVATE kernelab::sim)
    set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source FILENAME name)
        string(MD5 folder "${source}")  # two files may have one name
        set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}.sim/${folder}/${name}.o")
        add_custom_command(OUTPUT "${object}"
            COMMAND "${CMAKE_COMMAND}" -E env "CXX=${CMAKE_CXX_COMPILER}" "OBJCOPY=${CMAKE_OBJCOPY}"
                "KERNELAB_CLANG=${KERNELAB_CLANG}"
                "$<TARGET_FILE:kernelab::simcc>" --cache "${CMAKE_BINARY_DIR}/kernelab-cache"
                -fno-openmp -c "${source}" -o "${object}" -MF "${object}.d"
                "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
                "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
                ${KERNELAB_SIM_FLAGS}
            DEPENDS "${source}" kernelab::simcc
            DEPFILE "${object}.d"
            COMMENT "Building ${name} for the simulator"
            COMMAND_EXPAND_LISTS VERBATIM)
        target_sources(${target} PRIVATE "${object}")
    endforeach()
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
